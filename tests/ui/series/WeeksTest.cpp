#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

#include <QCheckBox>
#include <QTableWidget>

namespace gatehouse::test {
namespace {

void freezeRunAndRule(Driver& driver, const char* ruling) {
    driver.type("name", "Owner");
    driver.click("freeze");
    driver.click("nextStep");
    driver.find("headline");
    driver.settle();
    QVERIFY(driver.session().snapshot()->report->sound);
    driver.goTo("Ruling");
    driver.find("brief");
    driver.type("reason", "few rows");
    driver.click(ruling);
    driver.click("confirm");
    driver.find("nextStudy");
    driver.settle();
}

void waitForFinding(Driver& driver, const char* part) {
    Driver::waitUntil([&] { return driver.text("findings").find(part) != std::string::npos; }, part);
}

void addExport(Driver& driver, const Path& file) {
    driver.click("addExports");
    driver.choose(file);
    driver.find(ui::qs("use:" + file.filename().string()));
}

void createTheDraft(Driver& driver, const char* folder) {
    driver.click("createNext");
    driver.settle();
    QCOMPARE(driver.session().folder().filename(), folder);
}

void addRowsToHold(SmallSweep& sweep) {
    for (SmallSweep::Clip clip : SmallSweep(9, 40).clips) {
        if (clip.set == "hold") {
            clip.id = "new-" + clip.id;
            clip.scores["d"] = clip.scores["c"];
            sweep.clips.push_back(clip);
        }
    }
    sweep.writeData();
}

} // namespace

class WeeksTest : public QObject {
    Q_OBJECT

private slots:
    void goesThroughThreeWeeksWithoutJson() {
        SmallSweep sweep;
        sweep.set("/title", R"("Week 0")");
        sweep.set("/gates/gain/rules/hold", R"("delta.hold.even >= 0.03")");
        sweep.set("/decision", R"({"lowest": "hold.even"})");
        Driver driver;
        driver.open(sweep.study());
        freezeRunAndRule(driver, "ratify");

        sweep.exportColumn("d", 0.5, 5);
        driver.click("nextStudy");
        addExport(driver, sweep / "data/d.csv");
        waitForFinding(driver, "in order");
        QVERIFY(!driver.find<QCheckBox>("retry/bad").isChecked());
        driver.screenshot("next-study");
        createTheDraft(driver, "study-2");
        freezeRunAndRule(driver, "keep");
        QCOMPARE(namesOf(driver.session().snapshot()->report->rows), (Names{"CURRENT", "add d", "d alone"}));

        sweep.exportColumn("d", 4.5, 6); // over last week's
        Driver::waitUntil([&] { return !driver.session().locks().value_or(Problems{}).empty(); });
        QCOMPARE(driver.text("lockState"), "✓ inputs verified");
        driver.click("nextStudy");
        QVERIFY(driver.find<QCheckBox>("retry/add d").isChecked());
        createTheDraft(driver, "study-3");
        freezeRunAndRule(driver, "ratify");

        addRowsToHold(sweep);
        sweep.exportColumn("e", 0.5, 7);
        driver.click("nextStudy");
        addExport(driver, sweep / "data/e.csv");
        waitForFinding(driver, "will fail on hold.");
        driver.screenshot("next-study-changed-rows");
        driver.find<QCheckBox>("mendNext").click();
        createTheDraft(driver, "study-4");
        freezeRunAndRule(driver, "keep");

        driver.window().closeView();
        driver.click("history");
        auto& studies = driver.find<QTableWidget>("historyStudies");
        VERIFY_CONTAINS(driver.text("historyAnswer"), "Over 4 rulings, CURRENT's hold.even went from");
        QCOMPARE(studies.rowCount(), 4);
        QCOMPARE(studies.item(3, 1)->text(), "Week 3");
        QCOMPARE(driver.find<QTableWidget>("historyWear").item(0, 3)->text(), "4");
        driver.screenshot("history");

        studies.setCurrentCell(1, 0);
        driver.click("openStudy");
        driver.settle();
        QCOMPARE(driver.session().folder().filename(), "study-2");
        for (const QString& page : driver.window().study()->pageTitles()) {
            driver.goTo(page);
            QVERIFY2(!driver.isShown("messageBanner") && !driver.isShown("lockBanner"), qPrintable(page));
        }
        driver.click("verify");
        driver.settle();
        VERIFY_CONTAINS(driver.text("verifyVerdict"), "a recomputation agrees");
    }

    void mendsOnThePlanPageWhatChangedAfterDrafting() {
        SmallSweep sweep;
        sweep.lock();
        sweep.ratify(sweep.request());
        QCOMPARE(runCli({"new", sweep / "next", "--from", sweep.study()}).status, 0);
        addRowsToHold(sweep);
        Driver driver;
        driver.open(sweep / "next");
        driver.click("mend");
        driver.find("messageBanner");
        driver.screenshot("plan-mended");
        freezeRunAndRule(driver, "keep");
    }

    void opensAWaitingStudyAndGoesBackFromTheNext() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.click("history");
        driver.choose(sweep.path());
        auto& waits = driver.find<QTableWidget>("historyWaits");
        QCOMPARE(waits.item(0, 1)->text(), "a ruling: the plan picks good");
        waits.setCurrentCell(0, 0);
        emit waits.activated(waits.currentIndex());
        driver.settle();
        driver.window().startNextStudy();
        driver.find("title");
        driver.click("cancelNext");
        driver.settle();
        QCOMPARE(driver.session().folder().filename(), "study");
        QVERIFY(!sweep.has("study-2"));
    }
};

GATEHOUSE_TEST(WeeksTest)

} // namespace gatehouse::test

#include "WeeksTest.moc"
