#include "tests/core/intake/Benchmark.h"
#include "tests/core/intake/Exports.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "ui/base/Theme.h"

#include <QApplication>
#include <QComboBox>
#include <QTabWidget>
#include <QTableWidget>
#include <QTreeWidget>

namespace gatehouse::test {
namespace {

/// Until the last answer has been taken in.
void awaitQuestions(Driver& driver) {
    Driver::waitUntil([&] { return !driver.text("newStudyStatus").starts_with("Reading"); }, "the questions");
}

void answerWith(Driver& driver, const QStringList& buttons) {
    for (const QString& name : buttons) {
        driver.click(name);
        awaitQuestions(driver);
    }
}

/// Counts presses of the mouse anywhere in the program, and notes whether the plan's JSON was ever in view.
struct Onlooker : QObject {
    int clicks = 0;
    bool sawJson = false;

    Onlooker() { QCoreApplication::instance()->installEventFilter(this); }
    bool eventFilter(QObject* watched, QEvent* event) override {
        clicks += event->type() == QEvent::MouseButtonPress && watched->isWidgetType() ? 1 : 0;
        sawJson = sawJson || (event->type() == QEvent::Show && watched->objectName() == "planEditor");
        return false;
    }
};

/// By typing the start of its text, as a keyboard user does.
void pickByKeys(Driver& driver, const QString& name, const QString& text) {
    auto& choice = driver.find<QComboBox>(name);
    choice.setFocus();
    QTest::keyClicks(&choice, text.left(1));
    awaitQuestions(driver);
}

void tickByKeys(Driver& driver, const QString& name) {
    driver.find(name).setFocus();
    QTest::keyClick(&driver.find(name), Qt::Key_Space);
    awaitQuestions(driver);
}

std::string awaitFindings(Driver& driver) {
    awaitQuestions(driver);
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
        driver.drop({scratch / "example/data"});
        const QWidget& rightmost = driver.find("startAgain");
        QTest::qWait(50);
        QCOMPARE(rightmost.visibleRegion().boundingRect(), rightmost.rect());
        QCOMPARE(driver.window().width(), 1024);
    }

    void freezesNineSystemsOnFourDatasetsInFewClicks() {
        const Scratch scratch;
        nineByFour().writeTo(scratch);
        Driver driver;
        const Onlooker onlooker;
        driver.click("newStudy");
        driver.click("bringFolder");
        driver.choose(scratch / "bench");
        const int clicksInTheFileDialog = 2;
        VERIFY_CONTAINS(driver.text("prompt"), R"("in_the_wild/" in the scores the same folder as "wild/")");
        const auto& matches = driver.find<QTableWidget>("matches");
        QCOMPARE(std::pair(matches.rowCount(), matches.columnCount()), std::pair(9, 4));
        QCOMPARE(matches.item(8, 3)->text(), "✗ 0");
        VERIFY_CONTAINS(driver.text("matchDetail"), "in_the_wild/");
        driver.screenshot("new-matrix-unmatched");
        answerWith(driver, {"same-folder:wild/yes"});
        QCOMPARE(matches.item(8, 3)->text(), "✓ 120");
        QVERIFY(!driver.find("next").isEnabled());
        driver.screenshot("new-matrix-current");
        answerWith(driver, {"current/aasist", "fit/asv19", "higher/negative", "main/wild", "hold-back/"});
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        VERIFY_CONTAINS(driver.text("planWords"), "Should one of 8 candidates replace aasist?");
        driver.screenshot("new-matrix-create");
        driver.click("next");
        driver.click("name");
        driver.type("name", "Owner");
        driver.click("freeze");
        Driver::waitUntil([&] { return Study(scratch / "bench-study").isFrozen(); }, "the freeze");
        QVERIFY2(onlooker.clicks >= 10 && onlooker.clicks + clicksInTheFileDialog < 15,
                 qPrintable(QString::number(onlooker.clicks)));
        QVERIFY(!onlooker.sawJson);
        driver.click("nextStep");
        driver.find("headline");
        QVERIFY(driver.session().snapshot()->report->rows.at(0).values.find("wild[generator=vits].asvspoof5"));
    }

    void goesBackToAnAnswerAndWillNotCreateWhatCannotRun() {
        const Scratch scratch;
        writeScoreExports(scratch);
        Driver driver;
        driver.drop({scratch / "exports/protocol.txt", scratch / "exports/baseline.txt"});
        VERIFY_CONTAINS(driver.text("promptFault"), "There is only baseline");
        driver.drop({scratch / "exports/new.model.csv"});
        answerWith(driver, {"current/new-model", "back"});
        QVERIFY(driver.find("current/new-model").property("checked").toBool());
        answerWith(driver, {"current/baseline", "higher/negative"});
        QCOMPARE(driver.text("previewCaption"), "The first rows of new.model.csv");
        QCOMPARE(driver.find<QTreeWidget>("broughtFiles").topLevelItem(2)->text(1), "ASVspoof 2019 protocol, 400 rows");
        answerWith(driver, {"higher:new-model/negative", "next"});
        VERIFY_CONTAINS(awaitFindings(driver), "new-model points the wrong way");
        QVERIFY(!driver.find("next").isEnabled());
        driver.screenshot("new-findings");
        pickByKeys(driver, "higher:new-model", "s");
        VERIFY_CONTAINS(awaitFindings(driver), "in order");

        driver.goTo("Rules");
        driver.find("blend-1/baseline").setFocus();
        for (const char key : std::string("0.6\t0.4")) {
            QTest::keyClick(QApplication::focusWidget(), key);
        }
        awaitQuestions(driver);
        QVERIFY(driver.isShown("blend-2/baseline"));
        VERIFY_CONTAINS(driver.text("planWords"), "0.6 baseline + 0.4 new-model");
        driver.find<QTabWidget>("draftTabs").setCurrentIndex(3);
        const auto gatesOn = [&](const char* value) {
            return driver.find("planEditor").property("plainText").toString().contains(value);
        };
        QVERIFY(gatesOn("all.asvspoof5.luck") && gatesOn("all.asvspoof5.actual"));
        pickByKeys(driver, "ships", "o");
        QVERIFY(gatesOn("all.asvspoof5.luck") && !gatesOn("all.asvspoof5.actual"));
        driver.click("next");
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
        answerWith(driver, {"seek/situations", "readers/0"});
        VERIFY_CONTAINS(awaitFindings(driver), "in order");
        VERIFY_CONTAINS(createFreezeAndRun(driver), "Gate situation accepts");
        QVERIFY(driver.session().snapshot()->report->rows.size() >= 3);
    }

    void goesFromAFolderOfFeaturesToALockedTable() {
        const Scratch scratch;
        runCli({"example", "features", scratch / "example"});
        Driver driver;
        driver.drop({scratch / "example/data"});
        driver.find("findings");
        driver.goTo("Fields");
        driver.screenshot("new-features-fields");
        driver.click("next");
        driver.click("blind#fold");
        for (const char* seen : {"blind/flow", "blind/splice", "blind/vocoder"}) {
            tickByKeys(driver, seen);
        }
        driver.screenshot("new-features-rules");
        driver.click("next");
        VERIFY_CONTAINS(createFreezeAndRun(driver), "Flagged shifted: breath_rate");
        driver.drop({scratch / "example"});
        Driver::waitUntil([&] { return driver.session().folder().filename() == "example"; }, "a dropped study to open");
    }

    void saysWhatIsWrongAndAsksBeforeLosingAnswers() {
        const Scratch scratch;
        Driver driver;
        driver.drop({scratch.path()});
        VERIFY_CONTAINS(driver.text("newStudyBanner"), "no tables or vectors");
        writeScoreExports(scratch);
        driver.drop({scratch / "exports"});
        answerWith(driver, {"current/baseline"});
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
        driver.drop({scratch / "exports"});
        answerWith(driver, {"holds/detectors"});
        VERIFY_CONTAINS(driver.text("prompt"), "holds the true class");
        driver.screenshot("new-open-label");
        answerWith(driver, {"all.csv:label/target"});
        VERIFY_CONTAINS(driver.text("prompt"), "hold scores");
        driver.screenshot("new-open-score");
    }

    void takesThePublishedScoreFiles() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("published-eer")) {
            QSKIP("The reference data is not beside the project.");
        }
        Driver driver;
        driver.drop({scratch / "data/asvspoof-2019-la"});
        answerWith(driver, {"current/rawgat_mul", "higher/negative", "higher:resnet_ocsoftmax/positive", "next"});
        for (const char* step : {"Files", "Fields", "Rules"}) {
            driver.goTo(step);
            driver.screenshot(QString("new-asv-") + step);
        }
        tickByKeys(driver, "grid#fold");
        tickByKeys(driver, "grid/rawgat_mul");
        tickByKeys(driver, "grid/resnet_ocsoftmax");
        driver.click("blend-1#fold");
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
        driver.drop({scratch / "data/scenes"});
        answerWith(driver, {"seek/situations", "readers/0"});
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
