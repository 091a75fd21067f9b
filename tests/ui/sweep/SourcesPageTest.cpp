#include "core/sweep/readouts/Subsets.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/SmallSweep.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"

#include <QAbstractItemModelTester>
#include <QTabBar>

namespace gatehouse::test {
namespace {

void openSourcesView(Driver& driver, const QString& title) {
    auto& tabs = driver.find<QTabBar>("sourcesViews");
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
        }
    }
}

void pickFrom(Driver& driver, const QString& chooser, const std::string& name) {
    auto& list = driver.find<ui::NameChooser>(chooser);
    list.choose(name);
    emit list.activated(list.currentIndex());
}

void awaitWords(Driver& driver, const QString& label, const std::string& words) {
    Driver::waitUntil([&] { return driver.text(label).find(words) != std::string::npos; }, ui::qs(words));
}

/// Gives the cell's text, once the panel has its rows.
QString clickFigure(Driver& driver, const QString& name, int down, int across) {
    auto& table = driver.find<ui::HeatMap>(name);
    const QModelIndex cell = table.model()->index(down, across);
    table.scrollTo(cell);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
    Driver::waitUntil([&] { return driver.find("listings").isEnabled(); }, "the rows");
    return cell.data().toString();
}

QString countOfListedRows(Driver& driver) {
    return QString::number(driver.find<QTableView>("cellRows").model()->rowCount());
}

QString openListing(Driver& driver) {
    const auto& tabs = driver.find<QTabBar>("listings");
    return tabs.tabText(tabs.currentIndex());
}

} // namespace

class SourcesPageTest : public QObject {
    Q_OBJECT

private slots:
    void showsErrorRatesBesideCosts() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.session().select("bad");
        driver.goTo("Sources");
        QCOMPARE(driver.window().width(), 1280);
        const QAbstractItemModel& map = *driver.find<ui::HeatMap>("heatMap").model();
        const std::string worst = map.headerData(0, Qt::Vertical).toString().toStdString();
        QCOMPARE(clickFigure(driver, "heatMap", 0, 4).toStdString(),
                 sweep::percentOf(valueOf(report, "bad", worst + ".p_miss")));
        QVERIFY(openListing(driver).startsWith("Misses"));
        QCOMPARE(clickFigure(driver, "heatMap", 0, 3).toStdString(),
                 sweep::percentOf(valueOf(report, "bad", worst + ".p_fa")));
        clickFigure(driver, "heatMap", 0, 5);
        QCOMPARE(driver.session().selection(), "good");
        QCOMPARE(driver.text("cellTitle"), "good on " + worst);
    }

    void putsAnyTwoRowsSideBySide() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.session().select("good");
        driver.goTo("Sources");
        openSourcesView(driver, "Side by side");
        const QAbstractItemModelTester tester(driver.find<ui::HeatMap>("twoRows").model());
        awaitWords(driver, "answer", "On hold, good is better than CURRENT");
        pickFrom(driver, "against", "bad");
        awaitWords(driver, "notes", "paired, by speaker");
        VERIFY_CONTAINS(driver.text("answer"), "good is better than bad");
        QVERIFY(clickFigure(driver, "twoRows", 0, 3).contains(" to +"));
        const QString fixed = clickFigure(driver, "twoRows", 3, 4);
        QCOMPARE(openListing(driver), "Fixed " + fixed);
        QCOMPARE(driver.text("cellTitle"), "good against bad on hold");
        pickFrom(driver, "population", "fit");
        pickFrom(driver, "rowChooser", "bad");
        awaitWords(driver, "answer", "On fit, bad is worse than CURRENT");
    }

    void opensEachCountOfTheAtlas() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Sources");
        openSourcesView(driver, "Error atlas");
        awaitWords(driver, "answer", "On hold, CURRENT misses");
        for (int count = 0; count < 3 + 2 * 6; ++count) {
            const QString figure = count < 3 ? clickFigure(driver, "errorGroups", count, 0)
                                             : clickFigure(driver, "atlasColumns", count % 2, (count - 3) / 2);
            QCOMPARE(countOfListedRows(driver), figure.section(' ', 0, 0));
        }
        QCOMPARE(driver.text("cellTitle"), "Errors that c and CURRENT share, on hold");
        openSourcesView(driver, "Map");
        VERIFY_CONTAINS(driver.text("answer"), "does worst on");
    }

    void showsTheTextsOfBothModelsCompared() {
        ComparedModels models;
        models.writeSolvers();
        models.lock();
        Driver driver;
        driver.open(models.study());
        driver.session().select("CURRENT");
        driver.goTo("Sources");
        openSourcesView(driver, "Side by side");
        awaitWords(driver, "answer", "It fixes 10 items and breaks 20");
        awaitWords(driver, "item", "We take");
        VERIFY_CONTAINS(driver.text("item"), "We add");
        openSourcesView(driver, "Error atlas");
        awaitWords(driver, "answer", "No model fixes 10, all with topic=t0.");
        QCOMPARE(clickFigure(driver, "atlasColumns", 0, 0), "20");
        QCOMPARE(countOfListedRows(driver), "20");
    }
};

GATEHOUSE_TEST(SourcesPageTest)

} // namespace gatehouse::test

#include "SourcesPageTest.moc"
