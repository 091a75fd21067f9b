#include "core/study/Lifecycle.h"
#include "core/sweep/SweepKind.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"
#include "ui/packet/ExportMenu.h"
#include "ui/widgets/ReportTable.h"

#include <future>

namespace gatehouse::test {

class SweepWindowTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromTheStartPageToARuling() {
        Driver driver;
        driver.screenshot("start");
        driver.click("example-sweep");
        Driver::waitUntil([&] { return driver.isShown("problems"); });
        VERIFY_CONTAINS(driver.text("planWords"), "0.45 spectral + 0.2 waveform + 0.35 selfsup");
        driver.screenshot("plan");
        driver.type("name", "Owner");
        driver.click("freeze");
        driver.click("nextStep");
        VERIFY_CONTAINS(driver.text("headline"), "PICK add selfsup");

        auto& table = driver.find<ui::ReportTable>("reportTable");
        VERIFY_CONTAINS(driver.text("inspector"), "✓ PASS");
        QTest::keyClick(&table, Qt::Key_Down);
        VERIFY_CONTAINS(driver.text("inspector"), "0.0299, needs ≥ 0.03");
        driver.screenshot("table");

        driver.goTo("Ruling");
        QCOMPARE(driver.text("name"), "Owner");
        driver.find("brief");
        driver.screenshot("ruling");
        driver.click("ratify");
        driver.click("confirm");
        driver.find("nextStudy");
        VERIFY_CONTAINS(driver.text("recommendation"), "add selfsup is ratified");
        QVERIFY(QString::fromStdString(driver.text("grounds")).startsWith("Owner ratified add selfsup on "));
        const Json review = parseJson(viewOf(readFile(driver.session().folder() / "review.json")), "");
        QCOMPARE(textOf(review, "reviewer"), "Owner");
        QCOMPARE(textOf(review, "report_sha256"), driver.session().snapshot()->reportSha256);

        driver.goTo("Ledger");
        driver.settle();
        driver.click("verify");
        driver.settle();
        VERIFY_CONTAINS(driver.text("verifyVerdict"), "a recomputation agrees");
        VERIFY_CONTAINS(driver.text("history"), "Owner ratified add selfsup");
        driver.screenshot("ledger");
    }

    void ratifiesOnceTheWorkInProgressHasEnded() {
        for (const bool fails : {false, true}) {
            SmallSweep sweep;
            sweep.set("/candidates/good/blend", R"({"a": 3, "c": 7})");
            sweep.lock();
            Driver driver;
            driver.open(sweep.study());
            driver.goTo("Ruling");
            driver.type("name", "Owner");
            driver.type("reason", "few rows");
            VERIFY_CONTAINS(driver.text("notes"), "its weights sum to 10");
            driver.screenshot("ruling-runner");
            std::promise<void> release;
            driver.session().act(
                "Exporting",
                [fails, released = release.get_future().share()](Job&) {
                    released.wait();
                    return fails ? throw Refusal("The disk is full.") : true;
                },
                [](bool) {});
            driver.click("ratify");
            driver.click("confirm");
            VERIFY_CONTAINS(driver.text("messageBanner"), "Ratifying will start");
            QCOMPARE(driver.window().study()->unsavedWork(), "Ratifying has not started.");
            driver.screenshot("ruling-waiting");
            release.set_value();
            driver.settle();
            QCOMPARE(sweep.has("study/constants.json"), !fails);
            if (fails) {
                VERIFY_CONTAINS(driver.text("messageBanner"), "Ratifying has not started");
                driver.screenshot("ruling-called-off");
            }
        }
    }

    void callsNoLockBrokenBecauseAWriteOvertookTheCheck() {
        SmallSweep sweep;
        sweep.lock();
        const ui::SharedSnapshot stale = ui::takeSnapshot(sweep.study());
        sweep.set("/title", R"("Amended")");
        sweep.lock();
        ui::Session session(stale, nullptr);
        Driver::waitUntil([&] { return session.locks().has_value(); });
        QVERIFY(session.locks()->empty());
        QCOMPARE(session.snapshot()->report->title, "Amended");
    }

    void dropsThePickWhenTheDeadlinePasses() {
        SmallSweep sweep;
        sweep.set("/deadline", inQuotes(isoTime(timeNow() + std::chrono::seconds(2))));
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        Driver::waitUntil([&] { return driver.text("headline").starts_with("KEEP · by default"); });
        driver.screenshot("table-late");
        driver.goTo("Ruling");
        QCOMPARE(driver.text("recommendation"), "Keep, by default");
        driver.screenshot("ruling-late");
        ui::exportTo(driver.session(), sweep / "packet.html");
        driver.settle();
        VERIFY_CONTAINS(sweep.read("packet.html"), "<b>KEEP · by default");
    }
};

GATEHOUSE_TEST(SweepWindowTest)

} // namespace gatehouse::test

#include "SweepWindowTest.moc"
