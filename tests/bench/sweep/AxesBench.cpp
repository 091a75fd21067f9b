// A sweep's whole life from raw files, at the usual size and at ten times it along one axis at a time.
#include "core/data/PlanBasics.h"
#include "core/io/Sha256.h"
#include "tests/bench/sweep/Painting.h"
#include "tests/bench/sweep/ShapedFiles.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/Stopwatch.h"

#include <QTabBar>

namespace gatehouse::test {
namespace {

void timeCommand(const Names& line) {
    printFigure(line.front(), cliMs(line, 1));
}

/// Prints the step that takes longest to fill its page, and the one that holds up the window longest.
void timeWindow(const Scratch& scratch) {
    Driver driver;
    std::pair<double, std::string> slowest;
    std::pair<double, std::string> longestStall;
    const auto step = [&](const QString& name, const std::function<void()>& start) {
        double stall = 0;
        const double whole = medianMs(1, [&] {
            stall = longestStallMs([&] {
                start();
                paintNow();
                spinUntil([&] {
                    return std::ranges::none_of(driver.window().findChildren<ui::Worker*>(), &ui::Worker::busy);
                });
                paintNow();
            });
        });
        slowest = std::max(slowest, {whole, name.toStdString()});
        longestStall = std::max(longestStall, {stall, name.toStdString()});
    };
    step("opening", [&] {
        driver.window().openPath((scratch / "lab/study").c_str());
        spinUntil([&] { return driver.window().study() != nullptr; });
    });
    for (const QString& page : driver.window().study()->pageTitles()) {
        step(page, [&] { driver.goTo(page); });
        for (int tab = 1; page == "Sources" && tab < driver.find<QTabBar>("sourcesViews").count(); ++tab) {
            auto& tabs = driver.find<QTabBar>("sourcesViews");
            step(tabs.tabText(tab), [&] { tabs.setCurrentIndex(tab); });
        }
    }
    step("New Study", [&] { driver.drop({scratch / "files"}); });
    printFigure("window, slowest to fill (" + slowest.second + ")", slowest.first);
    printFigure("window, longest stall (" + longestStall.second + ")", longestStall.first);
}

void timeLife(const Shape& shape, std::uint32_t replicates = 2000) {
    const Scratch scratch;
    writeShapedFiles(scratch, shape);
    const std::string study = scratch / "lab/study";
    const std::string best = fmt::format("m{}", shape.systems - 1);
    Names draft{"draft", study, scratch / "files", "--current", "m0", "--main", "set1", "--hold-back", "set2"};
    if (shape.output == Shape::Output::Scores) {
        draft.insert(draft.end(), {"--higher", "spoof"});
    }
    timeCommand(draft);
    Json plan = planDocument(scratch.read("lab/study/plan.json")).json();
    plan["bootstrap"]["replicates"] = replicates;
    scratch.write("lab/study/plan.json", plan.dump());
    timeCommand({"freeze", study, "--by", "Bench"});
    timeCommand({"run", study, "--require-pick"});
    timeWindow(scratch);
    timeCommand({"slices", study, best, "--population", "set1"});
    timeCommand({"confirm", study, "--by", "Bench"});
    timeCommand({"ratify", study, "--candidate", best, "--by", "Bench", "--reason", "timing", "--report-sha256",
                 sha256(scratch.read("lab/study/report.json"))});
    timeCommand({"export", study, "--to", scratch / "packet.pdf"});
    timeCommand({"new", scratch / "lab/next", "--from", study});
    if (shape.output != Shape::Output::Logs) {
        timeCommand({"compare", scratch / "files/outputs/m0/set1.csv", scratch / "files/outputs/m1/set1.csv",
                     scratch / "files/keys/set1.csv"});
    }
}

} // namespace

class AxesBench : public QObject {
    Q_OBJECT

    using enum Shape::Output;

private slots:
    void detectors() { timeLife({}); }
    void rows() { timeLife({.rows = 300'000}); }
    void systems() { timeLife({.systems = 50}); }
    void systemsWithGaps() { timeLife({.systems = 50, .hasGaps = true}); }
    void datasets() { timeLife({.rows = 300'000, .datasets = 30}); }
    void fields() { timeLife({.fields = 20}); }
    void slices() { timeLife({.values = 100}); }
    void speakers() { timeLife({.speakers = 1000}); }
    void folds() { timeLife({.folds = 50}); }
    void replicates() { timeLife({}, 20'000); }
    void classifiers() { timeLife({.output = Classes}); }
    void items() { timeLife({.output = Classes, .rows = 300'000}); }
    void models() { timeLife({.output = Classes, .systems = 50}); }
    void classes() { timeLife({.output = Classes, .classes = 100}); }
    void transcripts() { timeLife({.output = Transcripts}); }
    void words() { timeLife({.output = Transcripts, .words = 200}); }
    void logs() { timeLife({.output = Logs, .rows = 6000}); }
    void longLogs() { timeLife({.output = Logs, .rows = 60'000}); }
};

GATEHOUSE_TEST(AxesBench)

} // namespace gatehouse::test

#include "AxesBench.moc"
