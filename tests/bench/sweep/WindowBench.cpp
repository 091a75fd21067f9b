#include "tests/bench/sweep/LargeSweep.h"
#include "tests/bench/sweep/Painting.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/Stopwatch.h"
#include "ui/charts/ChartView.h"

#include <QApplication>
#include <QProcess>
#include <QScrollBar>
#include <QSlider>
#include <QTabBar>
#include <QTableView>

namespace gatehouse::test {
namespace {

void timePages(const Path& study, const std::string& name, double targetMs) {
    Driver driver;
    driver.open(study);
    for (const char* visit : {"first opening", "return"}) {
        std::pair<double, QString> slowest;
        for (const QString& page : driver.window().study()->pageTitles()) {
            slowest = std::max(slowest, {medianMs(1,
                                                  [&] {
                                                      driver.window().study()->showPageAt(static_cast<int>(
                                                          driver.window().study()->pageTitles().indexOf(page)));
                                                      paintNow();
                                                  }),
                                         page});
            QTest::qWait(400);
        }
        printFigure(name + ", slowest " + visit + " of a page (" + slowest.second.toStdString() + ")", slowest.first,
                    targetMs);
    }
}

} // namespace

class WindowBench : public QObject {
    Q_OBJECT

private slots:
    /// Not a measurement: `start` runs this in a process of its own, and times that.
    void openAndLeave() {
        if (const QString study = qEnvironmentVariable("GATEHOUSE_OPEN"); !study.isEmpty()) {
            ui::MainWindow window;
            window.openPath(study);
            window.show();
            spinUntil([&] { return window.study() != nullptr; });
            paintNow();
            std::_Exit(window.findChild<QWidget*>("reportTable")->isVisible() ? 0 : 1);
        }
    }

    void start() {
        for (const std::uint32_t rows : {25'000, 1'000'000}) {
            const LargeSweep sweep(rows);
            runCli({"run", sweep.study()});
            qputenv("GATEHOUSE_OPEN", sweep.study().c_str());
            const auto open = [] {
                QProcess process;
                process.start(QApplication::applicationFilePath(), {"WindowBench", "openAndLeave"});
                QVERIFY(process.waitForFinished() && process.exitCode() == 0);
            };
            printFigure("process start to a locked table, " + counted(rows, "row"), medianMs(7, open), 300);
            qunsetenv("GATEHOUSE_OPEN");
        }
    }

    void pagesOnPublishedScores() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("published-eer")) {
            QSKIP("The reference studies are not beside the project.");
        }
        runCli({"freeze", scratch / "studies/published-eer", "--by", "Bench"});
        runCli({"run", scratch / "studies/published-eer"});
        timePages(scratch / "studies/published-eer", "published-eer", 50);
    }

    void explore() {
        const LargeSweep sweep(26'700); // 16,000 fit rows
        runCli({"run", sweep.study()});
        Driver driver;
        driver.open(sweep.study());
        const auto openCloud = [&] {
            driver.goTo("Explore");
            spinUntil(
                [&] { return driver.isShown("blends") && !driver.find<ui::ChartView>("blends").plot().marks.empty(); });
            paintNow();
        };
        printFigure("Explore, from the click to a cloud of 2,000 blends on 16,000 rows", medianMs(1, openCloud), 1000);
        auto& slider = driver.find<QSlider>("weight-c");
        auto& costs = driver.find<QLabel>("blendCosts");
        const auto slide = [&] {
            const QString before = costs.text();
            slider.setValue(100 - slider.value());
            spinUntil([&] { return costs.text() != before; });
            paintNow();
        };
        printFigure("Explore, from a slider's move to its painted costs", medianMs(41, slide), 16);
    }

    void millionRows() {
        const LargeSweep sweep(1'000'000);
        {
            Driver driver;
            driver.open(sweep.study());
            const auto runStudy = [&] {
                driver.click("nextStep");
                spinUntil([&] { return driver.isShown("reportTable"); });
                paintNow();
            };
            printFigure("longest stall during a run, 1,000,000 rows", longestStallMs(runStudy), 50);
            driver.goTo("Sources");
            auto& map = driver.find<QTableView>("heatMap");
            auto& list = driver.find<QTableView>("cellRows");
            for (int part = 0; list.model()->rowCount() < 500'000; ++part) {
                map.setCurrentIndex(map.model()->index(part, 1));
                Driver::waitUntil([&] { return driver.find<ui::ChartView>("distributions").plot().message.empty(); });
                driver.find<QTabBar>("listings").setCurrentIndex(4);
            }
            const auto scroll = [&] {
                list.verticalScrollBar()->setValue((list.verticalScrollBar()->value() + 37'003) %
                                                   list.model()->rowCount());
                paintNow();
            };
            printFigure("one jump through a list of " + counted(list.model()->rowCount(), "row"), medianMs(41, scroll),
                        16);
        }
        timePages(sweep.study(), "1,000,000 rows", 50);
    }
};

GATEHOUSE_TEST(WindowBench)

} // namespace gatehouse::test

#include "WindowBench.moc"
