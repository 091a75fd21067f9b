#include "core/clusters/ClusterKind.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"
#include "tests/support/SmallClusters.h"
#include "ui/base/Theme.h"

#include <QComboBox>
#include <QTabWidget>
#include <QTableWidget>
#include <QTextBrowser>

namespace gatehouse::test {
namespace {

void shootBothThemes(Driver& driver, const QString& name) {
    if (qEnvironmentVariableIsSet("GATEHOUSE_SCREENSHOTS")) {
        for (const auto appearance : {ui::Appearance::Dark, ui::Appearance::Light}) {
            ui::applyTheme(appearance);
            driver.window().study()->refreshPages();
            driver.screenshot(name + (appearance == ui::Appearance::Dark ? "-dark" : ""));
        }
    }
}

Json finishReviewAs(Driver& driver, const std::string& reviewer) {
    typeKeys("f" + reviewer + "\n");
    const Path file = driver.session().folder() / "situations.json";
    Driver::waitUntil([&] { return std::filesystem::exists(file); }, "situations.json");
    driver.settle();
    return parseJson(viewOf(readFile(file)), "");
}

void keepWhatIsLeft(Driver& driver) {
    while (driver.isShown("reviewFaults")) {
        typeKeys("ksituation " + driver.text("candidateId") + "\n");
    }
}

} // namespace

class ClusterPagesTest : public QObject {
    Q_OBJECT

private slots:
    void ticksLabelOnlyAfterABlindRound() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        const auto step = [&] {
            return driver.find<QListWidget>("sidebar")
                .findItems("Label", Qt::MatchExactly)
                .at(0)
                ->data(Qt::AccessibleDescriptionRole)
                .toString();
        };
        QCOMPARE(step(), "");
        small.addRound();
        small.lock();
        Driver::waitUntil([&] { return step() == "next"; });
        small.labelRound("first");
        Driver::waitUntil([&] { return step() == "done"; });
    }

    void advisesARunOnlyIfThatWouldHelp() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        small.sheet("first");
        for (const auto& entry : std::filesystem::directory_iterator(small.study() / "sealed")) {
            if (entry.path().extension() == ".map") {
                std::filesystem::remove(entry.path());
            }
        }
        Driver driver;
        driver.open(small.study());
        QCOMPARE(driver.text("lockState"), "! see the warning");
        QCOMPARE(driver.text("bannerAction"), "Open the ledger");
    }

    void takesTheExampleFromTheStartPageToSituations() {
        Driver driver;
        driver.click("example-clusters");
        driver.type("name", "Owner");
        driver.click("freeze");
        driver.click("nextStep");
        VERIFY_CONTAINS(driver.text("headline"), "accepts 15 of 34 open candidates. Round first is sealed");
        shootBothThemes(driver, "clusters-table");
        driver.goTo("Tune");
        QCOMPARE(driver.text("nextStep"), "Go to labelling");
        driver.click("nextStep");
        shootBothThemes(driver, "round");
        driver.click("startLabelling");
        driver.find("members");
        typeKeys("2a debt is called in\n01rivalry\nf02asking to be taught\n2a");
        shootBothThemes(driver, "label");
        typeKeys("\n");
        for (int turn = 0; focusedName() != "finishLabelling"; ++turn) {
            typeKeys(turn % 3 == 0 ? "0" : "2want " + std::to_string(turn) + "\n");
        }
        shootBothThemes(driver, "label-done");
        typeKeys("\n");
        driver.find("mergeNames");
        shootBothThemes(driver, "round-done");
        driver.click("unblind");
        driver.click("confirm");
        Driver::waitUntil([&] { return driver.find<QListWidget>("resultMembers").count() > 0; });
        QVERIFY(regainKeyboard(driver.window()));
        shootBothThemes(driver, "results");
        driver.find<QTabWidget>("resultTabs").setCurrentIndex(1);
        shootBothThemes(driver, "results-signals");
        driver.goTo("Tune");
        driver.click("nextStep");
        VERIFY_CONTAINS(driver.text("proposal"), "20 labels");
        shootBothThemes(driver, "tune");
        driver.goTo("Review");
        driver.find("reviewMembers");
        typeKeys("kA debt is called in\n1d");
        shootBothThemes(driver, "review");
        driver.window().resize(1024, 700);
        typeKeys("m");
        driver.screenshot("review-merge");
        press(Qt::Key_Escape);
        QCOMPARE(driver.window().width(), 1024);
        driver.window().resize(1280, 720);
        typeKeys("d");
        keepWhatIsLeft(driver);
        QCOMPARE(finishReviewAs(driver, "Owner")["sufficiency"]["have"], 14);
    }

    void finishesAReviewByKeyboardAlone() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        press(static_cast<Qt::Key>(Qt::Key_1 + driver.window().study()->pageTitles().indexOf("Review")),
              Qt::ControlModifier);
        driver.find("reviewMembers");
        Driver::waitUntil([] { return focusedName() == "reviewMembers"; }, "the members to have the focus");
        press(Qt::Key_Down);
        typeKeys("dnclear 1\nkDebt 1k\nm\n2");
        QCOMPARE(driver.text("candidateId"), "made/4");
        typeKeys("3");
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.text("candidateId"), "made/4");
        typeKeys("kdebt 1K");
        VERIFY_CONTAINS(driver.text("candidateHints"), "has the same name as made/1");
        press(Qt::Key_Escape);
        keepWhatIsLeft(driver);
        VERIFY_CONTAINS(driver.text("sufficiency"), "✓ 5 situations of 5 wanted");
        const Json first = finishReviewAs(driver, "Rae")["situations"][0];
        QCOMPARE(first["name"], "Debt 1k");
        QCOMPARE(first["note"], "clear 1");
        QCOMPARE(first["from"], Json({"made/1", "made/2"}));
        QCOMPARE(first["members"].size(), 16U);
        QCOMPARE(small.json("study/review.json")["decisions"][2]["reason"], "register");
    }

    void explainsAnAbsentAlphaAndAsksAboutAFailedSituation() {
        SmallClusters small;
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.text = replacedAll(scene.text, " by the lantern.", "他在医院里等");
        }
        small.writeCorpus();
        small.addRound();
        small.amend(R"({"review": {"set": "made"}})");
        small.lock();
        clusters::Labels labels;
        for (const std::string& id : small.sheet("first").ids()) {
            labels[id] = {2, "Situation " + id};
        }
        small.handIn("first", "Ann", labels);
        small.handIn("first", "Bo", inOtherWords(labels));
        small.unblind("first");
        Driver driver;
        driver.open(small.study());
        driver.goTo("Results");
        auto& tabs = driver.find<QTabWidget>("resultTabs");
        tabs.setCurrentIndex(2);
        VERIFY_CONTAINS(tabs.currentWidget()->findChild<QTextBrowser*>()->toPlainText().toStdString(),
                        "the same label");
        driver.screenshot("results-no-alpha");
        driver.goTo("Review");
        QCOMPARE(driver.text("candidateId"), "made/0");
        VERIFY_CONTAINS(driver.text("candidateHints"), "it was labelled a situation");
        driver.screenshot("review-failed-situation");
    }

    void keepsDecisionsWhenTheReviewGoesAway() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        driver.goTo("Review");
        driver.find("candidateId");
        typeKeys("2");
        Driver::waitUntil([&] { return driver.text("reviewSaved") == "✓ Saved"; });
        const std::string saved = small.read("study/review.json");
        std::filesystem::remove(small / "study/review.json");
        VERIFY_CONTAINS(driver.text("reviewFailure"), "is gone");
        driver.screenshot("review-gone");
        driver.click("retrySave");
        Driver::waitUntil([&] { return driver.text("reviewSaved") == "✓ Saved"; });
        QCOMPARE(small.read("study/review.json"), saved);
    }

    void reviewsTheReferenceStudy() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("scene-signals")) {
            QSKIP("The reference studies are absent.");
        }
        Driver driver;
        driver.open(scratch / "studies/scene-signals");
        driver.type("name", "Owner");
        driver.click("freeze");
        driver.click("nextStep");
        driver.find("headline");
        driver.goTo("Review");
        driver.find("reviewMembers");
        driver.screenshot("review-real");
        keepWhatIsLeft(driver);
        QCOMPARE(finishReviewAs(driver, "Owner")["sufficiency"]["have"], 13);
    }

    void opensTheClustersBehindANumberToOverruleOrCheck() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        small.labelRound("first");
        Driver driver;
        driver.open(small.study());
        driver.goTo("Results");
        auto& table = driver.find<QTableWidget>("resultsTable");
        table.setCurrentCell(1, 6);
        QCOMPARE(table.currentItem()->text(), "0.88");
        QCOMPARE(driver.text("behindHeading"), "8 clusters behind made.tight.recall2");
        driver.find<QListWidget>("clustersBehind").setCurrentRow(1);
        Driver::waitUntil([&] { return driver.find<QListWidget>("resultMembers").count() == 8; });
        driver.find<QComboBox>("overruleLabel").setCurrentIndex(0);
        driver.type("name", "Cem");
        driver.type("overruleReason", "only a mood");
        driver.click("overrule");
        driver.settle();
        QCOMPARE(table.item(1, 3)->text(), "1.00 → 0.86");
        QCOMPARE(driver.text("behindHeading"), "8 clusters behind made.tight.recall2");
        VERIFY_CONTAINS(driver.text("clusterAbout"), "overruled by Cem: only a mood");

        driver.find<QTabWidget>("resultTabs").setCurrentIndex(2);
        driver.click("checkSample");
        driver.find("members");
        typeKeys("0000000000\n");
        Driver::waitUntil(
            [&] { return driver.text("readers").find("Cem relabelled 10 clusters blind") != std::string::npos; });
        driver.screenshot("results-readers");
    }

    void asksAJudgeAndProposesAGateOnItsFit() {
        const SmallClusters small;
        FakeOllama server;
        server.answer = [&](const FakeOllama::Request& request) { return truthfulReply(small, request); };
        small.addRound();
        small.amend(R"({"judges": {"j": {"model": "small", "endpoint": ")" + server.endpoint() +
                    R"("}}, "tuning": {"fit": {"rounds": ["first"],
            "terms": [{"signal": "FIT.j", "direction": ">="}], "objective": {"maximise": "positives1", "precision1": 0.95}}}})");
        small.lock();
        small.labelRound("first");
        Driver driver;
        driver.open(small.study());
        driver.goTo("Models");
        QVERIFY(server.requests.empty());
        driver.click("pilot");
        driver.settle();
        driver.screenshot("models");
        driver.click("judge");
        driver.settle();
        QCOMPARE(driver.text("modelOutcome"), "Answered now: 21. Answered before: 5.");
        driver.goTo("Tune");
        driver.click("nextStep");
        driver.click("validateTuned");
        VERIFY_CONTAINS(driver.find<QComboBox>("gate").currentText().toStdString(), "FIT.j >= 0.");
    }
};

GATEHOUSE_TEST(ClusterPagesTest)

} // namespace gatehouse::test

#include "ClusterPagesTest.moc"
