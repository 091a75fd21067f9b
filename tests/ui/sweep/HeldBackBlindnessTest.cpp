#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/HeldBackSweep.h"

#include <QAbstractItemView>
#include <QRegularExpression>
#include <QTabBar>

#include <array>

namespace gatehouse::test {
namespace {

/// Without what differs between any two studies: their folders, hashes and times.
std::string comparable(const std::string& text, const Scratch& scratch) {
    static const QRegularExpression accidents(R"((?<![.\d])[0-9a-f]{8,}|\d\d:\d\d(:\d\d)?)");
    return QString::fromStdString(replacedAll(text, scratch.path().string(), "")).remove(accidents).toStdString();
}

/// The first line in which they differ.
std::string differenceOf(const std::string& one, const std::string& other) {
    const auto ours = linesOf(one);
    const auto theirs = linesOf(other);
    const auto [own, their] = std::ranges::mismatch(ours, theirs);
    return own == ours.end() || their == theirs.end() ? (ours.size() == theirs.size() ? "" : "their lengths")
                                                      : fmt::format("{}\n{}", *own, *their);
}

std::string lineWithHeldBackId(const std::string& text) {
    const auto lines = linesOf(text);
    const auto found = std::ranges::find_if(
        lines, [](std::string_view line) { return line.find("sealed-") != std::string_view::npos; });
    return found == lines.end() ? "" : std::string(*found);
}

/// Two studies that differ in every held-back label and score, so much that one would confirm its pick and one not.
/// Wildcards, readouts, the added step and gaps in the scores all get their chance.
struct Twin : HeldBackSweep {
    explicit Twin(bool holdsUp) {
        drawHeldBack(holdsUp ? 7 : 8, holdsUp ? 3 : -1);
        clips.back().scores.erase("c");
        writeData();
        write("data/b.csv", replacedAll(read("data/b.csv"), "sealed-", "clips/sealed-"));
        set("/gates/gain/rules/each", R"(["delta.*.even > -1", "*.rows > 0", "delta.*.even.luck <= 1"])");
        set("/candidates/bad/known", R"(["*[generator=*].even > 0", "*.looks == 0"])");
        set("/gates/harmless", R"({"rules": {"r": "delta.*.even > -1"}})");
        set("/decision/then", R"({"step": "floor", "gates": ["harmless"]})");
        set("/current", R"({"column": "a", "steps": ["floor"]})");
        set("/ablation", "true");
    }
};

std::string saidAndWrittenBy(const Twin& twin) {
    const std::string study = twin.study();
    const std::string out = twin.path();
    std::string said;
    const auto say = [&](const Names& line) {
        const CliResult result = runCli(line);
        said += result.out + result.err;
    };
    say({"check", study});
    say({"freeze", study, "--by", "Owner"});
    say({"run", study});
    const std::string report = twin.request().reportSha256;
    for (const Names& line : std::vector<Names>{{"show", study, "--json"},
                                                {"show", study, "good"},
                                                {"slices", study, "good", "--json"},
                                                {"slices", study, "bad", "--against", "good"},
                                                {"slices", study, "good", "--population", "final"},
                                                {"verify", study},
                                                {"history", out},
                                                {"score", out + "/data/c.csv", out + "/data/key.csv", "--positive",
                                                 "fake", "--allow-missing", "--study", study},
                                                {"export", study, "--to", out + "/table.csv"},
                                                {"export", study, "--to", out + "/table.md"},
                                                {"export", study, "--to", out + "/packet.html"},
                                                {"export", study, "--to", out + "/package.zip"},
                                                {"ratify", study, "--by", "Owner", "--candidate", "good+floor",
                                                 "--report-sha256", report, "--reason", "sure"},
                                                {"confirm", study, "--by", "Guest"},
                                                {"new", out + "/next", "--from", study}}) {
        say(line);
    }
    Names files;
    for (const auto& [name, text] : twin.contents()) {
        files.push_back(name.starts_with("data/") ? "" : comparable(name + "\n" + text, twin));
    }
    std::ranges::sort(files);
    return comparable(said, twin) + joined(files, "\n");
}

std::string wordsOnPage(const QWidget& window) {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->isVisible()) {
            texts << widget->property("text").toString() << widget->property("plainText").toString()
                  << widget->toolTip();
        }
    }
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>()) {
        const QAbstractItemModel* model = view->model();
        const int rows = model == nullptr ? 0 : model->rowCount();
        for (int cell = 0; rows > 0 && cell < rows * model->columnCount(); ++cell) {
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole}) {
                texts << model->index(cell % rows, cell / rows).data(role).toString();
            }
        }
    }
    return texts.join('\n').toStdString();
}

} // namespace

class HeldBackBlindnessTest : public QObject {
    Q_OBJECT

private slots:
    void noCommandOrFileDependsOnHeldBackRows() {
        const Twin one(true);
        const Twin other(false);
        const std::string shown = saidAndWrittenBy(one);
        QCOMPARE(differenceOf(shown, saidAndWrittenBy(other)), "");
        QCOMPARE(lineWithHeldBackId(shown), "");
        for (const char* words :
             {"c lacks 1 of the 120 rows held back", "would give the held-back rows away", "until it is confirmed",
              "Confirming measures", "held back as final", "strip_prefixes"}) {
            VERIFY_CONTAINS(shown, words);
        }
        // The same comparison does tell them apart once they are read.
        const auto confirmed = [](const Twin& twin) {
            return comparable(runCli({"confirm", twin.study(), "--by", "Owner"}).out, twin);
        };
        const std::string outcome = confirmed(one);
        VERIFY_CONTAINS(outcome, "confirmed on the held-back rows of final");
        QVERIFY(!differenceOf(outcome, confirmed(other)).empty());
    }

    void noMessageNamesAHeldBackRow() {
        for (const auto& [file, from, to] : {std::tuple{"c.csv", "sealed-2,", "sealed-1,"},
                                             {"key.csv", "sealed-2,", "sealed-1,"},
                                             {"key.csv", "hold-2,", "sealed-1,"},
                                             {"own.csv", "id,score\n", ""}}) {
            HeldBackSweep sweep;
            const std::string scores = sweep.read("data/b.csv");
            sweep.write("data/own.csv", "id,score\n" + scores.substr(scores.find("sealed-0")));
            sweep.set("/columns/b", R"({"file": "b.csv", "for": {"final": "own.csv"}})");
            sweep.edit(std::string("data/") + file, from, to);
            const std::string said = sweep.problems();
            QVERIFY2(!said.empty() && said.find("sealed") == std::string::npos, said.c_str());
        }
    }

    void noPageDependsOnHeldBackRows() {
        const Twin one(true);
        const Twin other(false);
        std::array<Driver, 2> drivers;
        for (std::size_t i = 0; i < drivers.size(); ++i) {
            (i == 0 ? one : other).lock();
            drivers.at(i).open((i == 0 ? one : other).study());
        }
        // What a page works out in the background is there once it says this.
        const std::map<QString, std::string> whenReady{
            {"Sources", "hold-"}, {"Explore", "fit.brief"}, {"Ruling", "Held-back rows: not read"}};
        const auto compare = [&](const std::string& view, const std::string& readyWith) {
            std::string shown;
            std::string difference;
            const bool settled = QTest::qWaitFor(
                [&] {
                    shown = comparable(wordsOnPage(drivers[0].window()), one);
                    difference = differenceOf(shown, comparable(wordsOnPage(drivers[1].window()), other));
                    return difference.empty() && shown.find(readyWith) != std::string::npos;
                },
                20'000);
            QVERIFY2(settled, (view + ": " + difference).c_str());
            QCOMPARE(lineWithHeldBackId(shown), "");
        };
        for (const QString& page : drivers[0].window().study()->pageTitles()) {
            drivers[0].goTo(page);
            drivers[1].goTo(page);
            compare(page.toStdString(), whenReady.contains(page) ? whenReady.at(page) : "");
        }
        for (const auto& [tab, readyWith] : {std::pair{1, "Tried"}, {2, "are paired"}, {3, "stands alone"}}) {
            for (Driver& driver : drivers) {
                driver.goTo("Sources");
                driver.find<QTabBar>("sourcesViews").setCurrentIndex(tab);
            }
            compare(readyWith, readyWith);
            compare(readyWith, "hold-");
        }
    }

    void confirmsOnTheRulingPage() {
        for (const bool holdsUp : {true, false}) {
            HeldBackSweep sweep;
            sweep.drawHeldBack(7, holdsUp ? 3 : 0);
            sweep.lock();
            Driver driver;
            driver.open(sweep.study());
            driver.goTo("Ruling");
            driver.type("name", "Owner");
            VERIFY_CONTAINS(driver.text("heldBackWords"), "measures good and CURRENT on final, once");
            QVERIFY(!driver.isShown("ratify") && !driver.isShown("passer"));
            driver.click("confirmPick");
            QCOMPARE(sweep.reads(), 0U);
            VERIFY_CONTAINS(driver.text("confirmDetail"), "only once");
            driver.click("confirm");
            driver.settle();
            VERIFY_CONTAINS(driver.text("heldBackLines"), "gain: delta.final.even is");
            QCOMPARE(driver.text("heldBackTitle"),
                     holdsUp ? "✓ Confirmed on held-back rows" : "✗ Not confirmed on held-back rows");
            driver.type("reason", "few rows");
            QVERIFY(!driver.isShown("confirmPick"));
            QCOMPARE(driver.find("ratify").isEnabled(), holdsUp);
            for (const QString& page : driver.window().study()->pageTitles()) {
                driver.goTo(page);
                QCOMPARE(lineWithHeldBackId(wordsOnPage(driver.window())), "");
            }
            QCOMPARE(runCli({"export", sweep.study(), "--to", sweep / "packet.html"}).status, 0);
            VERIFY_CONTAINS(sweep.read("packet.html"), "They were read once, for good");
        }
    }
};

GATEHOUSE_TEST(HeldBackBlindnessTest)

} // namespace gatehouse::test

#include "HeldBackBlindnessTest.moc"
