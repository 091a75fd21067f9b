#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"
#include "ui/base/Theme.h"
#include "ui/packet/ExportMenu.h"
#include "ui/widgets/Choosers.h"

#include <QScrollBar>
#include <QSettings>

namespace gatehouse::test {
namespace {

void openTheBrief(Driver& driver, const Path& study) {
    driver.open(study);
    driver.goTo("Ruling");
    driver.type("name", "Owner");
    driver.find("brief");
}

std::string wordsIn(Driver& driver, const QString& card) {
    Names words;
    for (const QLabel* label : driver.find(card).findChildren<QLabel*>()) {
        words.push_back(label->text().toStdString());
    }
    return joined(words, "|");
}

bool fitsOneScreen(Driver& driver) {
    QCoreApplication::processEvents();
    QCoreApplication::processEvents();
    const auto& area = driver.find<QScrollArea>("briefArea");
    return driver.window().size() == QSize(1280, 720) && area.verticalScrollBar()->maximum() == 0 &&
           area.horizontalScrollBar()->maximum() == 0;
}

/// "weaker" passes too, but "good" is the pick.
void addASecondPasser(SmallSweep& sweep) {
    sweep.set("/candidates/weaker", R"({"blend": {"a": 0.6, "c": 0.4}, "gates": ["gain"]})");
    sweep.set("/decision", R"({"lowest": "hold.even"})");
}

void choosePasser(Driver& driver, const std::string& name) {
    auto& passers = driver.find<ui::NameChooser>("passer");
    passers.choose(name);
    emit passers.activated(passers.currentIndex());
    Driver::waitUntil([&] { return driver.text("recommendation").starts_with(name + " passes"); });
}

std::string packetFrom(Driver& driver, const SmallSweep& sweep) {
    ui::exportTo(driver.session(), sweep / "packet.html");
    driver.settle();
    return sweep.read("packet.html");
}

} // namespace

class RulingPageTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheExamplesBriefOnOneScreen() {
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", "sweep", study});
        runCli({"freeze", study, "--by", "Owner"});
        runCli({"run", study});
        Driver driver;
        openTheBrief(driver, study);
        QCOMPARE(driver.text("recommendation"), "add selfsup passes and is the pick, with no caution.");
        VERIFY_CONTAINS(driver.text("currentRule"), "spectral");
        VERIFY_CONTAINS(driver.text("interval"), "90% interval");
        VERIFY_CONTAINS(driver.text("luck"), "rivals");
        VERIFY_CONTAINS(driver.text("runnerUp"), "add highband fails");
        QVERIFY(driver.isShown("worse") && !driver.isShown("cautions") && !driver.isShown("passer"));
        QVERIFY(fitsOneScreen(driver));
    }

    void showsBothKindsOfPasserAmongModelsAndRatifiesOne() {
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", "models", study});
        runCli({"freeze", study, "--by", "Owner"});
        runCli({"run", study});
        const Report report = Study(study).lockedReport();
        Driver driver;
        openTheBrief(driver, study);
        QCOMPARE(driver.text("gain"), fixed(valueOf(report, "heron-3", "delta.test.accuracy"), 4));
        VERIFY_CONTAINS(driver.text("interval"), "Its accuracy is");
        VERIFY_CONTAINS(driver.text("unanswered"), "heron-3 gave no answer");
        VERIFY_CONTAINS(wordsIn(driver, "shipped"), "|fixes ");
        QVERIFY(!driver.isShown("held") && fitsOneScreen(driver));

        choosePasser(driver, "heron-mini");
        QCOMPARE(driver.text("gain"), fixed(valueOf(report, "heron-mini", "delta.test.price"), 4));
        VERIFY_CONTAINS(driver.text("allowance"), "allow a loss of 0.02, and the interval stays within that");
        driver.screenshot("ruling-no-worse");
        driver.type("reason", "it costs a quarter");
        driver.click("ratify");
        driver.click("confirm");
        driver.find("nextStudy");
        QCOMPARE(scratch.json("example/constants.json").at("model").at("name"), "heron-mini");
        QCOMPARE(scratch.json("example/review.json").at("cautions").get<Names>(), Names{"Not the pick"});
    }

    void countsTheErrorsThatTheTableRates() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        openTheBrief(driver, sweep.study());
        const auto negatives = std::ranges::count_if(
            sweep.clips, [](const SmallSweep::Clip& clip) { return clip.set == "hold" && !clip.positive; });
        const auto alarms = [&](const std::string& row) {
            const double rate = valueOf(report, row, "hold.p_fa");
            return fmt::format("{} of {} ({}%)", std::lround(rate * static_cast<double>(negatives)), negatives,
                               fixed(100 * rate, 1));
        };
        VERIFY_CONTAINS(wordsIn(driver, "shipped"), "|hold|" + alarms("good") + "|" + alarms("CURRENT"));
        QCOMPARE(driver.text("gain"), fixed(valueOf(report, "good", "delta.hold.even"), 4));
    }

    void asksForAReasonAndFitsSeveralCautions() {
        SmallSweep sweep;
        sweep.lock();
        sweep.set("/gates/gain/rules/fit", R"("delta.fit.even >= 0")");
        sweep.set("/candidates", R"({"stacked": {"stack": ["a", "c"], "gates": ["gain"]},
                                     "bad": {"column": "b", "gates": ["gain"]}})");
        for (SmallSweep::Clip& clip : sweep.clips) {
            clip.scores["c"] += clip.set == "hold" ? 20 : 0;
        }
        std::ranges::find(sweep.clips, "hold", &SmallSweep::Clip::set)->scores.erase("c");
        sweep.writeData();
        sweep.lock();
        for (const auto& [appearance, look] :
             {std::pair{ui::Appearance::Dark, "dark"}, {ui::Appearance::Light, "light"}}) {
            ui::applyTheme(appearance);
            Driver driver;
            openTheBrief(driver, sweep.study());
            driver.screenshot(QString("ruling-cautions-") + look);
            for (const char* caution : {"Post hoc", "Fails as shipped", "Rows left out", "In sample"}) {
                VERIFY_CONTAINS(wordsIn(driver, "cautions"), caution);
            }
            QVERIFY(fitsOneScreen(driver));
            QVERIFY(!driver.find("ratify").isEnabled() && driver.find("keep").isEnabled());
            VERIFY_CONTAINS(driver.text("ratifyObstacles"), "needs a reason");
            driver.type("reason", "it is for a trial only");
            QVERIFY(driver.find("ratify").isEnabled());
        }
    }

    void ratifiesAnotherPasserWithAReason() {
        SmallSweep sweep;
        addASecondPasser(sweep);
        QCOMPARE(sweep.lock().decision->pick, "good");
        Driver driver;
        openTheBrief(driver, sweep.study());
        VERIFY_CONTAINS(driver.text("runnerUp"), "weaker passes");
        choosePasser(driver, "weaker");
        VERIFY_CONTAINS(wordsIn(driver, "cautions"), "Not the pick");
        QVERIFY(!driver.find("ratify").isEnabled());
        driver.type("reason", "it leans less on c");
        driver.screenshot("ruling-another");
        driver.click("ratify");
        driver.click("confirm");
        driver.find("nextStudy");
        QCOMPARE(textOf(sweep.json("study/review.json"), "candidate"), "weaker");

        driver.open(sweep.study());
        driver.goTo("Ruling");
        VERIFY_CONTAINS(driver.text("candidateRule"), "0.6 a + 0.4 c");
        VERIFY_CONTAINS(wordsIn(driver, "cautions"), "Not the pick");
        driver.screenshot("ruling-ruled");
        VERIFY_CONTAINS(packetFrom(driver, sweep), "<p class=lead>weaker passes");
    }

    void tellsNothingBetterFromTooFewRows() {
        for (const auto& [rows, finding] : {std::pair{4000, "Nothing is better"}, {120, "too few rows to tell"}}) {
            SmallSweep sweep(1, rows);
            sweep.remove("/candidates/good");
            for (SmallSweep::Clip& clip : sweep.clips) {
                clip.scores["b"] += clip.positive ? 0.6 : 0; // as good as a
            }
            sweep.writeData();
            sweep.lock();
            Driver driver;
            openTheBrief(driver, sweep.study());
            driver.screenshot(QString("ruling-keep-%1").arg(rows));
            QCOMPARE(driver.text("recommendation"), "The plan says: keep the current rule");
            VERIFY_CONTAINS(driver.text("finding"), finding);
            QVERIFY(!driver.find("ratify").isEnabled() && fitsOneScreen(driver));
            driver.click("keep");
            driver.click("confirm");
            driver.find("nextStudy");
            VERIFY_CONTAINS(driver.text("finding"), finding);
        }
    }

    void withholdsOnlyRatifyUntilTheBriefIsThere() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        QSettings().setValue("userName", "Owner");
        driver.open(sweep.study());
        driver.goTo("Ruling"); // no result is delivered before the next wait
        QVERIFY(!driver.find("ratify").isEnabled() && driver.find("keep").isEnabled());
        VERIFY_CONTAINS(driver.text("ratifyObstacles"), "waits for the brief");
        driver.find("brief");
        driver.type("reason", "few rows");
        QVERIFY(driver.find("ratify").isEnabled());
    }

    void saysWhyThereIsNoBrief() {
        const SmallSweep sweep;
        sweep.lock();
        const std::string scores = sweep.read("data/c.csv");
        sweep.edit("data/c.csv", "hold-7,", "hold-7,1");
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Ruling");
        driver.type("name", "Owner");
        driver.type("reason", "few rows");
        Driver::waitUntil([&] { return driver.text("briefStatus").find("c.csv") != std::string::npos; });
        driver.screenshot("ruling-no-brief");
        QVERIFY(!driver.find("ratify").isEnabled() && driver.find("keep").isEnabled());
        VERIFY_CONTAINS(packetFrom(driver, sweep), "cannot be computed again as it was");
        sweep.write("data/c.csv", scores);
        Driver::waitUntil([&] { return driver.find("ratify").isEnabled(); });
    }

    void opensThePacketWithTheBrief() {
        SmallSweep sweep;
        addASecondPasser(sweep);
        sweep.set("/populations/fit/folds", R"("source")");
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        const std::string packet = packetFrom(driver, sweep);
        const auto positives = std::ranges::count_if(
            sweep.clips, [](const SmallSweep::Clip& clip) { return clip.set == "hold" && clip.positive; });
        QCOMPARE(packet.find("<h2>"), packet.find("<h2>The brief"));
        std::size_t from = 0;
        for (const std::string& part :
             Names{"good passes and is the pick", "Errors as shipped", "The populations",
                   fmt::format(">120</td><td align=right>{}</td><td align=right>{}<", positives, 120 - positives),
                   "2 folds by source", "A false alarm costs 4, a miss costs 1, and 30%", "The locked table",
                   "<h3>good: PASS", "<h3>weaker: PASS", "The other rows", "fails gain/hold"}) {
            from = packet.find(part, from);
            QVERIFY2(from != std::string::npos, part.c_str());
        }
        QVERIFY(packet.find("<h3>bad") == std::string::npos);
    }
};

GATEHOUSE_TEST(RulingPageTest)

} // namespace gatehouse::test

#include "RulingPageTest.moc"
