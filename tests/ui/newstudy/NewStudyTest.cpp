#include "tests/core/intake/Exports.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "ui/base/Theme.h"

#include <QApplication>
#include <QComboBox>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QMimeData>
#include <QTreeWidget>
#include <QUrl>

namespace gatehouse::test {
namespace {

void dropOnWindow(Driver& driver, const std::vector<Path>& paths) {
    QList<QUrl> urls;
    for (const Path& path : paths) {
        urls << QUrl::fromLocalFile(path.c_str());
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
    QDropEvent drop({}, Qt::CopyAction, &data, {}, {});
    QApplication::sendEvent(&driver.window(), &enter);
    QApplication::sendEvent(&driver.window(), &drop);
}

/// By typing the start of its text, as a keyboard user does.
void pickByKeys(Driver& driver, const QString& name, const QString& text) {
    auto& choice = driver.find<QComboBox>(name);
    choice.setFocus();
    QTest::keyClicks(&choice, text);
}

void tickByKeys(Driver& driver, const QString& name) {
    driver.find(name).setFocus();
    QTest::keyClick(&driver.find(name), Qt::Key_Space);
}

std::string awaitFindings(Driver& driver) {
    Driver::waitUntil([&] { return !driver.text("findings").starts_with("Checking"); }, "the check");
    return driver.text("findings");
}

/// From the last step to the locked table, and returns its headline.
std::string createFreezeAndRun(Driver& driver) {
    driver.click("next");
    driver.find("freeze");
    driver.type("name", "Owner");
    driver.click("freeze");
    driver.click("nextStep");
    return driver.text("headline");
}

} // namespace

class NewStudyTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheWholeFormInANarrowWindow() {
        const Scratch scratch;
        runCli({"example", "sweep", scratch / "example"});
        Driver driver;
        driver.window().resize(1024, 700);
        dropOnWindow(driver, {scratch / "example/data"});
        const QWidget& rightmost = driver.find("startAgain");
        QTest::qWait(50);
        QCOMPARE(rightmost.visibleRegion().boundingRect(), rightmost.rect());
        QCOMPARE(driver.window().width(), 1024);
    }

    void goesFromDroppedScoresToALockedTable() {
        const Scratch scratch;
        writeScoreExports(scratch);
        Driver driver;
        dropOnWindow(driver, {scratch / "exports/protocol.txt", scratch / "exports/baseline.txt"});
        driver.find("kind");
        dropOnWindow(driver, {scratch / "exports/new.model.csv"});
        driver.find("scores/new.model.csv");
        QCOMPARE(driver.find<QTreeWidget>("broughtFiles").topLevelItem(2)->text(1), "ASVspoof 2019 protocol, 400 rows");
        driver.click("next");
        driver.click("next");
        VERIFY_CONTAINS(driver.text("newStudyStatus"), "Still open: A higher score means");
        QCOMPARE(QApplication::focusWidget(), &driver.find("higher"));
        pickByKeys(driver, "higher", "b");
        QCOMPARE(QApplication::focusWidget(), &driver.find("higher"));
        driver.click("next");

        driver.find("blend-1/baseline").setFocus();
        for (const char key : std::string("0.6\t0.4")) {
            QTest::keyClick(QApplication::focusWidget(), key);
        }
        QVERIFY(driver.isShown("blend-2/baseline"));
        VERIFY_CONTAINS(driver.find("planEditor").property("plainText").toString().toStdString(),
                        "0.6 baseline + 0.4 new-model");
        const auto gatesOn = [&](const char* value) {
            return driver.find("planEditor").property("plainText").toString().contains(value);
        };
        QVERIFY(gatesOn("all.asvspoof5.luck") && gatesOn("all.asvspoof5.actual"));
        pickByKeys(driver, "ships", "o");
        QVERIFY(gatesOn("all.asvspoof5.luck") && !gatesOn("all.asvspoof5.actual"));
        driver.click("next");
        VERIFY_CONTAINS(awaitFindings(driver), "new-model points the wrong way");
        driver.screenshot("new-findings");

        driver.goTo("Fields");
        pickByKeys(driver, "higher:new-model", "s");
        QCOMPARE(driver.text("previewCaption"), "The first rows of new.model.csv");
        driver.goTo("Create");
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        VERIFY_CONTAINS(createFreezeAndRun(driver), "PICK 0.6 baseline + 0.4 new-model");
        QCOMPARE(driver.session().folder(), std::filesystem::canonical(scratch / "exports-study"));
    }

    void goesFromAFolderOfTextsToALockedTable() {
        const Scratch scratch;
        writeTextExports(scratch);
        Driver driver;
        driver.click("newStudy");
        driver.screenshot("new-drop");
        driver.click("bringFolder");
        driver.choose(scratch / "exports");
        QCOMPARE(driver.find<QComboBox>("kind").currentData().toString(), "clusters");
        for (int step = 0; step < 3; ++step) {
            driver.click("next");
        }
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        createFreezeAndRun(driver);
        QCOMPARE(driver.session().snapshot()->report->rows.size(), 3U);
    }

    void goesFromAFolderOfFeaturesToALockedTable() {
        const Scratch scratch;
        runCli({"example", "features", scratch / "example"});
        Driver driver;
        dropOnWindow(driver, {scratch / "example/data"});
        driver.click("next");
        driver.screenshot("new-features-fields");
        driver.click("next");
        for (const char* seen : {"blind/flow", "blind/splice", "blind/vocoder"}) {
            tickByKeys(driver, seen);
        }
        driver.screenshot("new-features-rules");
        driver.click("next");
        VERIFY_CONTAINS(createFreezeAndRun(driver), "Flagged shifted: breath_rate");
        dropOnWindow(driver, {scratch / "example"});
        Driver::waitUntil([&] { return driver.session().folder().filename() == "example"; }, "a dropped study to open");
    }

    void saysWhatIsWrongAndAsksBeforeLosingAnswers() {
        const Scratch scratch;
        Driver driver;
        dropOnWindow(driver, {scratch.path()});
        VERIFY_CONTAINS(driver.text("newStudyBanner"), "no tables or vectors");
        writeScoreExports(scratch);
        dropOnWindow(driver, {scratch / "exports"});
        tickByKeys(driver, "scores/baseline.txt");
        driver.click("cancelNewStudy");
        driver.click("confirm");
        driver.find("newStudy");
        QVERIFY(!scratch.has("exports-study"));
    }

    void waitsForTheLabelAndTheScoreWhereItCannotTell() {
        const Scratch scratch;
        scratch.write("exports/all.csv",
                      "id,target,Label,pred,confidence\na,1,1,1,0.9\nb,0,0,0,0.8\nc,1,0,0,0.6\nd,0,1,1,0.7\n");
        Driver driver;
        dropOnWindow(driver, {scratch / "exports"});
        driver.click("next");
        driver.click("next");
        VERIFY_CONTAINS(driver.text("newStudyStatus"), "Still open: Label");
        driver.screenshot("new-open-label");
        pickByKeys(driver, "all.csv:label", "t");
        driver.click("next");
        VERIFY_CONTAINS(driver.text("newStudyStatus"), "Still open: all.csv");
        driver.screenshot("new-open-score");
    }

    void takesThePublishedScoreFiles() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("published-eer")) {
            QSKIP("The reference data is not beside the project.");
        }
        Driver driver;
        dropOnWindow(driver, {scratch / "data/asvspoof-2019-la"});
        driver.find("kind");
        driver.screenshot("new-asv-files");
        driver.click("next");
        driver.screenshot("new-asv-fields");
        pickByKeys(driver, "higher", "b");
        pickByKeys(driver, "higher:resnet_ocsoftmax", "s");
        driver.screenshot("new-asv-directions");
        driver.click("next");
        pickByKeys(driver, "current", "raw");
        driver.screenshot("new-asv-rules");
        tickByKeys(driver, "grid/rawgat_mul");
        tickByKeys(driver, "grid/resnet_ocsoftmax");
        driver.find("blend-1/rawgat_mul").setFocus();
        ui::applyTheme(ui::Appearance::Dark);
        driver.screenshot("new-asv-candidates");
        ui::applyTheme(ui::Appearance::Light);
        driver.click("next");
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        driver.screenshot("new-asv-create");
        createFreezeAndRun(driver);
        const Report& report = *driver.session().snapshot()->report;
        QCOMPARE(report.rows.at(0).values.find("all.asvspoof5"), 0.0299);
        QCOMPARE(findNamed(report.rows, "scl_conf3")->values.find("all.eer"), 0.0288);
        driver.screenshot("new-asv-table");
    }

    void takesTheScenes() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("scene-signals")) {
            QSKIP("The reference data is not beside the project.");
        }
        Driver driver;
        dropOnWindow(driver, {scratch / "data/scenes"});
        for (const char* step : {"files", "fields", "rules"}) {
            driver.find("next");
            driver.screenshot(QString("new-scenes-") + step);
            driver.click("next");
        }
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        createFreezeAndRun(driver);
        driver.screenshot("new-scenes-table");
        const Row& row = driver.session().snapshot()->report->rows.at(0);
        const Json expected = scratch.json("studies/scene-signals/expected.json").at("rows").at(row.name).at("values");
        for (const char* signal : {"S1", "S4", "W"}) {
            VERIFY_NEAR(*row.values.find(signal), expected.at(signal).get<double>(), 5e-6);
        }
    }
};

GATEHOUSE_TEST(NewStudyTest)

} // namespace gatehouse::test

#include "NewStudyTest.moc"
