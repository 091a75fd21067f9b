#include "tests/core/features/SmallScreen.h"
#include "tests/driver/Driver.h"
#include "ui/base/Theme.h"
#include "ui/features/ColumnTable.h"
#include "ui/features/RidgeChart.h"
#include "ui/packet/ExportMenu.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QProcess>
#include <QScreen>

namespace gatehouse::test {
namespace {

ui::ColumnTable& openFeaturesPage(Driver& driver) {
    driver.goTo("Features");
    auto& table = driver.find<ui::ColumnTable>("columnTable");
    Driver::waitUntil([&] { return table.selectionModel()->hasSelection(); }, "the columns");
    table.setFocus();
    return table;
}

void pressKeys(const QString& keys) {
    for (const QChar key : keys) {
        QTest::keyClick(QApplication::focusWidget(), key.toLatin1());
    }
}

void waitUntilSaved(Driver& driver) {
    Driver::waitUntil([&] { return driver.text("reviewSaved") == "✓ Saved"; }, "the save");
}

/// The headings of the cells that are framed in the selected line.
std::string framedCells(const ui::ColumnTable& table) {
    Names titles;
    for (int section = ui::ColumnModel::FirstValueColumn; section < table.model()->columnCount(); ++section) {
        if (table.currentIndex().siblingAtColumn(section).data(ui::ColumnModel::MarkRole).isValid()) {
            titles.push_back(table.model()->headerData(section, Qt::Horizontal).toString().toStdString());
        }
    }
    return joined(titles);
}

} // namespace

class FeaturesPageTest : public QObject {
    Q_OBJECT

private slots:
    void printsEveryRowsNameWhole() {
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", "features", study});
        runCli({"freeze", study, "--by", "Owner"});
        runCli({"run", study});
        Driver driver;
        driver.open(study);
        ui::exportTo(driver.session(), scratch / "packet.pdf");
        driver.settle();
        QCOMPARE(QProcess::execute("pdftotext", {ui::qs((scratch / "packet.pdf").string())}), 0);
        // Without ligatures.
        const std::string text =
            ui::qs(scratch.read("packet.txt")).normalized(QString::NormalizationForm_KC).toStdString();
        const std::string table = text.substr(0, text.find("Rule by rule"));
        for (const Row& row : driver.session().snapshot()->report->rows) {
            VERIFY_CONTAINS(table, row.name);
            VERIFY_CONTAINS(text, row.name + ": " + std::string(spellingOf(row.verdict)));
        }
    }

    void goesFromTheExampleToColumnsByKeyboard() {
        Driver driver;
        driver.click("example-features");
        Driver::waitUntil([&] { return !driver.text("planWords").empty(); });
        VERIFY_CONTAINS(driver.text("planWords"), "300 rows from each generator");
        driver.type("name", "Owner");
        driver.click("freeze");
        driver.click("nextStep");
        VERIFY_CONTAINS(driver.text("headline"), "Flagged shifted: breath_rate");
        driver.screenshot("features-table");
        auto& table = openFeaturesPage(driver);
        const QAbstractItemModelTester tester(table.model());
        const Path folder = driver.session().folder();
        const auto saved = [&](const char* file) { return parseJson(viewOf(readFile(folder / file)), file); };

        driver.session().select("phase_delay_spread");
        pressKeys("kcheap to compute\r");
        QCOMPARE(driver.text("columnName"), "pitch_jitter");
        waitUntilSaved(driver);
        QCOMPARE(saved("review.json").at("decisions").at(2).dump(),
                 R"({"id":"phase_delay_spread","action":"keep","reason":"cheap to compute","note":""})");
        driver.screenshot("features-example");

        QTest::keySequence(&table, QKeySequence::Undo);
        QCOMPARE(driver.text("columnName"), "phase_delay_spread");
        QCOMPARE(driver.text("reviewFaults"), "! 1 to settle");
        driver.click("finishReview");
        VERIFY_CONTAINS(driver.text("messageBanner"), "Give a reason");
        QVERIFY(!std::filesystem::exists(folder / "columns.json"));
        table.setFocus();
        QTest::keySequence(&table, QKeySequence::Redo);
        QVERIFY(!driver.isShown("messageBanner"));
        QTest::keyClick(&driver.find("name"), Qt::Key_Return);
        Driver::waitUntil([&] { return isReviewApplied(driver.session().snapshot()->study); }, "the review");
        QCOMPARE(textOf(saved("columns.json"), "reviewer"), "Owner");
        QVERIFY(contains(saved("columns.json").at("keep"), "phase_delay_spread"));
        driver.screenshot("features-finished");

        table.setFocus();
        pressKeys("d");
        Driver::waitUntil([&] { return driver.text("finishReview") == "Finish the revision"; }, "the revision");
    }

    void marksAndFiltersARedundantColumn() {
        SmallScreen study;
        std::string rows = "id,label,generator,source,level,doubled,other";
        for (int i = 0; i < 40; ++i) {
            rows += fmt::format("\nr{0},{1},{0}.5,{2}.5,{3}.5", i,
                                i < 20 ? fmt::format("real,,s{}", i % 2) : "fake,g1,", 2 * i, i * 7 % 11);
        }
        study.write("rows.csv", rows);
        study.screen();
        Driver driver;
        driver.open(study.path());
        const auto& table = openFeaturesPage(driver);
        driver.type("columnFilter", "redundant");
        QCOMPARE(table.model()->rowCount(), 2); // with its family
        QCOMPARE(table.model()->index(1, 0).data(ui::ColumnModel::SignsRole).toString().trimmed(), "≈");
        VERIFY_CONTAINS(driver.text("columnCautions"), "Redundant with level");
    }

    void showsWhyEachPlantedColumnFails() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("feature-screen")) {
            QSKIP("The reference studies are not beside the project.");
        }
        Job job;
        freeze(features::kind(), scratch / "studies/feature-screen", "Owner", "", job);
        run(features::kind(), scratch / "studies/feature-screen", job);
        Driver driver;
        driver.open(scratch / "studies/feature-screen");
        const auto& table = openFeaturesPage(driver);
        Driver::waitUntil([&] { return driver.find<ui::RidgeChart>("ridges").distribution().ridges.size() == 18; });
        for (const auto& [name, cells] : {std::pair{"planted_corpus", "corpus, gap"},
                                          {"planted_codec", "codec"},
                                          {"planted_noise", "A10, A17, A18"},
                                          {"planted_gaps", ""},
                                          {"planted_shift", "pos, neg"}}) {
            driver.session().select(name);
            QCOMPARE(framedCells(table), cells);
            driver.screenshot(name);
        }
        VERIFY_CONTAINS(driver.text("columnCautions"), "Flagged shifted");
        ui::applyTheme(ui::Appearance::Dark);
        driver.session().select("planted_codec");
        VERIFY_CONTAINS(driver.text("columnFailures"), "codec: twin_shift is 1.052466, needs ≤ 0.5");
        driver.screenshot("features-dark");
        ui::applyTheme(ui::Appearance::Light);
    }

    void decidesAFamilyOrWhatAFilterShows() {
        SmallScreen study;
        study.screen();
        Driver driver;
        driver.open(study.path());
        auto& table = openFeaturesPage(driver);
        driver.type("columnFilter", "pass");
        QCOMPARE(table.model()->rowCount(), 3);
        table.setFocus();
        QTest::keyClick(&table, Qt::Key_Up);
        pressKeys("dcostly\r");
        QCOMPARE(driver.text("columnTally"), "0 of 4 columns kept, with 2 departures from the proposal.");
        driver.type("columnFilter", "no such column");
        QVERIFY(!driver.find("dropColumn").isEnabled());
    }

    void savesWhatIsWaitingWhenItCloses() {
        SmallScreen study;
        study.screen();
        {
            Driver driver;
            driver.open(study.path());
            openFeaturesPage(driver);
            pressKeys("dcostly");
        }
        QCOMPARE(textOf(study.json("review.json").at("decisions").at(0), "reason"), "costly");
    }

    void followsEditsOnDiskAndNeverOverwritesThem() {
        SmallScreen study;
        study.screen();
        Driver driver;
        driver.open(study.path());
        openFeaturesPage(driver);
        pressKeys("dcostly");
        waitUntilSaved(driver);
        study.edit("review.json", "costly", "by hand");
        Driver::waitUntil([&] { return driver.text("columnReason") == "by hand"; }, "the edit to show");

        study.edit("review.json", "by hand", "again");
        driver.type("columnReason", "mine");
        VERIFY_CONTAINS(driver.text("reviewFailure"), "changed by another program");
        QCOMPARE(driver.text("reviewSaved"), "✗ Not saved");
        QVERIFY(!driver.window().study()->unsavedWork().isEmpty());
        driver.screenshot("features-unsaved");
        driver.click("saveReviewCopy");
        driver.choose(study / "copy.json");
        VERIFY_CONTAINS(study.read("copy.json"), "mine");
        VERIFY_CONTAINS(study.read("review.json"), "again");

        study.edit("review.json", R"("drop")", R"("drip")");
        driver.click("reloadReview");
        driver.click("confirm");
        driver.find("nextStep");
        study.edit("review.json", "drip", "drop");
        Driver::waitUntil([&] { return driver.text("columnReason") == "again"; }, "the mended file to open");
    }
};

GATEHOUSE_TEST(FeaturesPageTest)

} // namespace gatehouse::test

#include "FeaturesPageTest.moc"
