// A sweep's whole life from raw files, at the usual size and at ten times it along one axis at a time.
#include "core/data/PlanBasics.h"
#include "core/io/Sha256.h"
#include "core/stats/Random.h"
#include "tests/bench/sweep/Painting.h"
#include "tests/bench/sweep/ShapedFiles.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/Stopwatch.h"
#include "tests/support/Workbooks.h"

#include <QTabBar>

#include <ctime>

namespace gatehouse::test {
namespace {

void timeCommand(const Names& line) {
    printFigure(line.front(), cliMs(line, 1));
}

/// Until this process has stopped working, on all of its threads.
double msUntilIdle(const std::function<void()>& start) {
    constexpr int sampleMs = 20;
    constexpr int quietMs = 120; // longer than the pause before background work
    QElapsedTimer timer;
    timer.start();
    start();
    qint64 lastBusy = timer.elapsed();
    while (!timer.hasExpired(lastBusy + quietMs)) {
        const std::clock_t before = std::clock();
        spinUntil([&, end = timer.elapsed() + sampleMs] { return timer.hasExpired(end); });
        const double busyMs = 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
        lastBusy = busyMs > sampleMs / 4.0 ? timer.elapsed() : lastBusy;
    }
    return static_cast<double>(lastBusy);
}

/// Prints the step that takes longest to fill its page, and the one that holds up the window longest.
void timeWindow(const Scratch& scratch) {
    Driver driver;
    std::pair<double, std::string> slowest;
    std::pair<double, std::string> longestStall;
    const auto step = [&](const QString& name, const std::function<void()>& start) {
        double whole = 0;
        const double stall = longestStallMs([&] { whole = msUntilIdle(start); });
        slowest = std::max(slowest, {whole, name.toStdString()});
        longestStall = std::max(longestStall, {stall, name.toStdString()});
    };
    step("opening", [&] {
        driver.window().openPath((scratch / "lab/study").c_str());
        spinUntil([&] { return driver.window().study() != nullptr; });
    });
    printFigure("window, until the first rows' intervals are there", std::exchange(slowest, {}).first);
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
    if (shape.output != Shape::Output::Logs && !shape.hasGaps) {
        timeCommand({"compare", scratch / "files/outputs/m0/set1.csv", scratch / "files/outputs/m1/set1.csv",
                     scratch / "files/keys/set1.csv"});
    }
}

/// The same scores, in each format that takes a reader of its own.
void timeFormats(int rows) {
    const Scratch scratch;
    Random random(1);
    std::vector<Names> cells{{"id", "label", "score"}};
    std::string text = "id,label,score\n";
    std::string lines;
    for (int row = 0; row < rows; ++row) {
        const Names& own = cells.emplace_back(
            Names{fmt::format("c{}", row), row % 2 == 0 ? "real" : "fake", fixed(row % 2 + random.bell(), 5)});
        text += joined(own, ",") + "\n";
        lines += fmt::format(R"({{"id": "{}", "label": "{}", "out": {{"score": {}}}}})", own[0], own[1], own[2]) + "\n";
    }
    scratch.write("scores.csv", text);
    scratch.write("scores.jsonl", lines);
    scratch.write("scores.xlsx", viewOf(workbookOf({sheetOf(cells)})));
    QCOMPARE(QProcess::execute("gzip", {"-k", (scratch / "scores.csv").c_str()}), 0);
    for (const std::string name : {"scores.csv", "scores.csv.gz", "scores.jsonl", "scores.xlsx"}) {
        printFigure(fmt::format("score, {} of {}", counted(rows, "row"), name),
                    cliMs({"score", scratch / name, scratch / name, "--replicates", "0"}, 3));
    }
}

/// Each study follows the one before it, beside it and on the same rows.
void timeWeeks(int weeks) {
    const Scratch scratch;
    const auto week = [&](int number) { return (scratch / fmt::format("week-{}", number)).string(); };
    runCli({"example", "sweep", week(1)});
    for (int number = 1; number <= weeks; ++number) {
        const double ms = medianMs(1, [&] {
            runCli({"freeze", week(number), "--by", "Owner"});
            const Json report = parseJson(runCli({"run", week(number), "--json"}).out, "run");
            runCli({"keep", week(number), "--by", "Owner", "--report-sha256", textOf(report, "report_sha256")});
            QCOMPARE(runCli({"new", week(number + 1), "--from", week(number)}).status, 0);
        });
        if (number == weeks / 10 || number == weeks) {
            printFigure(fmt::format("freeze, run, keep and new, in week {}", number), ms);
        }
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
    void formats() { std::ranges::for_each(std::array{30'000, 300'000}, timeFormats); }
    void weeks() { timeWeeks(50); }
};

GATEHOUSE_TEST(AxesBench)

} // namespace gatehouse::test

#include "AxesBench.moc"
