#include "core/sweep/ruling/SpotChecks.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "ui/charts/ChartView.h"
#include "ui/packet/ExportMenu.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"
#include "ui/widgets/ReportTable.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace gatehouse::test {
namespace {

QString tabsOn(Driver& driver, const QString& bar) {
    const auto& tabs = driver.find<QTabBar>(bar);
    QStringList titles;
    for (int i = 0; i < tabs.count(); ++i) {
        titles << (tabs.isTabVisible(i) ? QStringList{tabs.tabText(i)} : QStringList{});
    }
    return titles.join(", ");
}

void pressTabAt(Driver& driver, const QString& bar, int position) {
    auto& tabs = driver.find<QTabBar>(bar);
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(position).center());
}

void awaitItem(Driver& driver, const std::string& words) {
    Driver::waitUntil([&] { return driver.text("item").find(words) != std::string::npos; }, ui::qs(words));
}

QString underlinedWords(Driver& driver) {
    QStringList words;
    for (QTextBlock block = driver.find<QTextBrowser>("item").document()->begin(); block.isValid();
         block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            words << (part.fragment().charFormat().fontUnderline() ? QStringList{part.fragment().text()}
                                                                   : QStringList{});
        }
    }
    return words.join('|');
}

QString lineOfTable(const QTableView& table, int row) {
    QStringList cells;
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        cells << table.model()->index(row, column).data().toString();
    }
    return cells.join('|');
}

} // namespace

class ItemPagesTest : public QObject {
    Q_OBJECT

private slots:
    void listsOnlyThePagesThatFitEvenInADraft() {
        ComparedModels models;
        models.writeSolvers();
        Driver driver;
        driver.open(models.study());
        QCOMPARE(driver.window().study()->pageTitles().join(' '), "Plan Table Trade-offs Sources Ruling Ledger");
        const auto isInAMenu = [&] {
            return std::ranges::any_of(driver.window().findChildren<QAction*>(),
                                       [](const QAction* action) { return action->text() == "Explore"; });
        };
        QVERIFY(!isInAMenu());
        models.plan.erase("metrics");
        models.savePlan();
        Driver::waitUntil(isInAMenu, "Explore");
    }

    void showsABrokenItemSideBySide() {
        ComparedModels models;
        models.writeSolvers();
        models.lock();
        Driver driver;
        driver.open(models.study());
        const auto& table = driver.find<ui::ReportTable>("reportTable");
        VERIFY_CONTAINS(table.model()->headerData(2, Qt::Horizontal, Qt::ToolTipRole).toString().toStdString(),
                        "Higher is better");
        driver.goTo("Sources");
        awaitItem(driver, "What is 0 doubled?");
        const auto& rows = driver.find<QTableView>("cellRows");
        const QAbstractItemModelTester tester(rows.model());
        QCOMPARE(driver.text("cellTitle"), "new on test[topic=t0]");
        QCOMPARE(tabsOn(driver, "listings"), "Fixed 0, Broken 10, Wrong 20, All 20");
        QCOMPARE(lineOfTable(rows, 1), "q06|What is 6 doubled?|✗ wrong|✓ right|");
        VERIFY_CONTAINS(driver.text("item"), "It is 0.");
        VERIFY_CONTAINS(driver.text("item"), "<b>0</b> twice.");
        QCOMPARE(underlinedWords(driver), "add|0|take|-1");
        QVERIFY(!driver.isShown("distributions"));
        const QAbstractItemModel& map = *driver.find<ui::HeatMap>("heatMap").model();
        QCOMPARE(map.index(0, 2).data(Qt::BackgroundRole).value<QColor>(), ui::heatColour(1));
        QCOMPARE(map.index(3, 2).data(Qt::BackgroundRole).value<QColor>(), ui::heatColour(0));

        driver.goTo("Intervals"); // the new model is both better and faster
        QCOMPARE(tabsOn(driver, "views"), "Intervals");
        ui::exportTo(driver.session(), models / "packet.html");
        driver.settle();
        VERIFY_CONTAINS(models.read("packet.html"), "new: latency, resampled, with its worst slices");
        QCOMPARE(models.read("packet.html").find("Detection errors"), std::string::npos);
    }

    void opensOnQualityAgainstExpense() {
        ComparedModels models;
        models.writeSolvers();
        models.plan["metrics"]["latency"]["q"] = 0.99;
        models.savePlan();
        models.lock();
        Driver driver;
        driver.open(models.study());
        driver.goTo("Trade-offs");
        QCOMPARE(tabsOn(driver, "views"), "Scatter, All values, Intervals");
        const Plot& plot = driver.find<ui::ChartView>("trade-offs").plot();
        QCOMPARE(plot.y.title + " against " + plot.x.title,
                 "test.accuracy (higher is better) against test.latency (lower is better)");
    }

    void leadsFromAConfusionToItsItems() {
        ComparedModels models;
        models.writeClassifiers();
        models.lock();
        Driver driver;
        driver.open(models.study());
        driver.goTo("Sources");
        awaitItem(driver, "fox");
        QCOMPARE(tabsOn(driver, "listings"), "Fixed 10, Broken 5, Wrong 11, All 90, Confusions");
        pressTabAt(driver, "listings", 4);
        auto& confusions = driver.find<QTableView>("confusions");
        const QAbstractItemModelTester tester(confusions.model());
        const auto& rows = driver.find<QTableView>("cellRows");
        QCOMPARE(lineOfTable(confusions, 0), "cat → dog|12|2|−10");
        QCOMPARE(rows.model()->rowCount(), 12);
        QTest::keyClick(&confusions, Qt::Key_Down);
        QCOMPARE(rows.model()->rowCount(), 5);
        QCOMPARE(lineOfTable(rows, 0), "78|fox|✗ cat|✓ right|");
    }

    void playsAndChecksTheMostWorsenedClip() {
        ComparedModels models;
        models.writeTranscribers();
        models.write("data/clips/clip00.txt", "a clip");
        models.lock();
        Driver driver;
        driver.open(models.study());
        driver.goTo("Sources");
        awaitItem(driver, "a quack round box");
        QCOMPARE(tabsOn(driver, "listings"), "Improved 18, Worsened 3, All 30");
        QCOMPARE(underlinedWords(driver), "the quick brown fox|a quack round box");
        QVERIFY(driver.find("play").isEnabled());
        driver.type("name", "Owner");
        driver.click("label wrong");
        QCOMPARE(sweep::spotChecksOf(Study(models.study())).at(0).id, "clip00");
        awaitItem(driver, "number 10");
        QVERIFY(!driver.find("play").isEnabled());

        driver.goTo("Intervals");
        QCOMPARE(tabsOn(driver, "views"), "Intervals");
        const Plot& plot = driver.find<ui::ChartView>("trade-offs").plot();
        Driver::waitUntil([&] { return !plot.marks.empty(); }, "the intervals");
        QCOMPARE(plot.y.ticks.at(0).text, "new");
        VERIFY_NEAR(plot.marks.at(0).at.x(), (30.0 - 12) / 180, 1e-4);
    }
};

GATEHOUSE_TEST(ItemPagesTest)

} // namespace gatehouse::test

#include "ItemPagesTest.moc"
