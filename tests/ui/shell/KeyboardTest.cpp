#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/ui/charts/TradingSweep.h"
#include "ui/charts/ChartView.h"
#include "ui/widgets/ReportTable.h"

#include <QAction>
#include <QMenu>
#include <QPushButton>

#include <set>

namespace gatehouse::test {
namespace {

void waitForFocusOn(const QString& name) {
    Driver::waitUntil([&] { return focusedName() == name; }, name + " to have the focus");
}

} // namespace

class KeyboardTest : public QObject {
    Q_OBJECT

private slots:
    void leadsFromFreezingToTheTableWithEnter() {
        const SmallSweep sweep;
        Driver driver;
        driver.open(sweep.study());
        driver.type("name", "Owner");
        typeKeys("\n");
        waitForFocusOn("nextStep");
        driver.settle();
        typeKeys("\n");
        waitForFocusOn("reportTable");
    }

    void ringsAViewThatTabReaches() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.find("reportTable").setFocus();
        press(Qt::Key_Tab);
        QCOMPARE(driver.find("focusRing").parent()->objectName(), "inspector");
        press(Qt::Key_Tab);
        QVERIFY(!driver.isShown("focusRing"));
    }

    void tabsInTheOrderOfTheLayout() {
        const TradingSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Trade-offs");
        QStringList visited;
        for (int presses = 0; presses < 6; ++presses) {
            press(Qt::Key_Tab);
            visited << focusedName();
        }
        QCOMPARE(visited.join(' '), "rowChooser up across saveChart trade-offs matchups");
        driver.find("up").setFocus();
        press(Qt::Key_Backtab, Qt::ShiftModifier);
        QCOMPARE(focusedName(), "rowChooser");
    }

    void givesAClickedPageItsKeys() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        driver.goTo("Review");
        driver.find("reviewMembers");
        driver.goTo("Table");
        driver.goTo("Review");
        typeKeys("m"); // in the sidebar, this would go to Models
        QVERIFY(driver.isShown("Review"));
    }

    void sortsFromAMenu() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        QMenu& menu = *driver.find<QPushButton>("sort").menu();
        for (const auto& [entry, first] : {std::pair{"name", "bad"}, {"name, reversed", "good"}}) {
            emit menu.aboutToShow();
            QCOMPARE(menu.actions().at(2)->text(), entry);
            menu.actions().at(2)->trigger();
            QCOMPARE(driver.find<ui::ReportTable>("reportTable").report().rowAt(1).name, first);
        }
    }

    void stepsThroughAChartsPoints() {
        const TradingSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Trade-offs");
        auto& chart = driver.find<ui::ChartView>("trade-offs");
        std::set<std::string> reached;
        for (const Qt::Key step : {Qt::Key_Left, Qt::Key_Left, Qt::Key_Right, Qt::Key_Right}) {
            QTest::keyClick(&chart, step);
            reached.insert(driver.session().selection());
        }
        QCOMPARE(joined(Names(reached.begin(), reached.end())), "CURRENT, bad, good");
    }
};

GATEHOUSE_TEST(KeyboardTest)

} // namespace gatehouse::test

#include "KeyboardTest.moc"
