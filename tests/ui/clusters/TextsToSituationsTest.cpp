#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/PlainTexts.h"

#include <QListWidget>

namespace gatehouse::test {
namespace {

/// Notes whether the plan's JSON was ever in view, or a lock ever broken.
struct PathWatcher : QObject {
    bool sawJson = false;
    bool sawBrokenLock = false;

    PathWatcher() { QCoreApplication::instance()->installEventFilter(this); }
    bool eventFilter(QObject* watched, QEvent* event) override {
        sawJson = sawJson || (event->type() == QEvent::Show && watched->objectName() == "planEditor");
        sawBrokenLock = sawBrokenLock || (watched->objectName() == "lockState" &&
                                          watched->property("text").toString().contains("broken"));
        return false;
    }
};

void labelAndUnblind(Driver& driver, const PlainTexts& truth) {
    driver.click("startLabelling");
    const auto& members = driver.find<QListWidget>("members");
    while (focusedName() != "finishLabelling") {
        Names texts(members.count());
        std::ranges::generate(texts, [&, row = 0]() mutable { return members.item(row++)->text().toStdString(); });
        const clusters::Label label = truth.truthOf(texts);
        typeKeys(std::to_string(*label.value) + (label.value > 0 ? label.name + "\n" : ""));
    }
    typeKeys("\n");
    driver.click("unblind");
    driver.click("confirm");
    driver.find("roundFinding");
    QVERIFY(regainKeyboard(driver.window()));
}

void freezeTheStep(Driver& driver, const QString& screenshot) {
    driver.screenshot(screenshot);
    driver.click("freezeAmendment");
    Driver::waitUntil([&] { return !driver.isShown("methodDialog") || driver.isShown("amendmentBanner"); });
    QCOMPARE(driver.isShown("amendmentBanner") ? driver.text("amendmentBanner") : "", "");
    driver.settle();
    QVERIFY(regainKeyboard(driver.window()));
}

} // namespace

class TextsToSituationsTest : public QObject {
    Q_OBJECT

private slots:
    void goesFromPlainTextsToSituationsWithoutJson() {
        const PlainTexts texts(60);
        const PathWatcher watcher;
        Driver driver;
        driver.click("newStudy");
        driver.click("bringFiles");
        driver.choose(texts / "texts/texts.csv");
        VERIFY_CONTAINS(driver.text("promptHelp"), "wording, not meaning");
        for (const char* answer : {"vectors/built-in", "seek/topics", "readers/1", "success/2"}) {
            driver.click(answer);
        }
        driver.find("findings");
        driver.goTo("Rules");
        driver.type("sample", "30");
        driver.goTo("Create");
        driver.click("next");
        driver.find("freeze");
        driver.type("name", "Owner");
        driver.click("freeze");
        driver.click("nextStep");
        VERIFY_CONTAINS(driver.text("headline"), "Round first is sealed");
        QVERIFY(regainKeyboard(driver.window()));
        QVERIFY(!driver.window().study()->pageTitles().contains("Models"));
        driver.click("nextStep");
        labelAndUnblind(driver, texts);
        VERIFY_CONTAINS(driver.text("roundFinding"), "that gate topic accepts were labelled 2: a precision of");

        driver.click("tuneGate");
        VERIFY_CONTAINS(driver.text("amendmentWords"), "Searches 30 labels");
        freezeTheStep(driver, "method-tune");
        VERIFY_CONTAINS(driver.text("proposal"), "Proposed from 30 labels");
        VERIFY_CONTAINS(driver.text("advice"), "mean cosine");
        driver.click("validateTuned");
        VERIFY_CONTAINS(driver.text("sample#note"), "It needs 10 accepted clusters");
        freezeTheStep(driver, "method-validate");
        labelAndUnblind(driver, texts);
        QCOMPARE(driver.text("roundVerdict"), "✓ PASS");
        VERIFY_CONTAINS(driver.text("roundContext"), "The whole interval lies above the bar of 0.5");
        VERIFY_CONTAINS(driver.text("roundContext"), "by more than luck");
        QVERIFY(driver.isShown("notAdopted"));
        QCOMPARE(driver.find("adopt").property("role").toString(), "primary");
        driver.click("adopt");
        VERIFY_CONTAINS(driver.text("amendmentWords"), "from gate tuned");
        freezeTheStep(driver, "method-adopt");

        driver.find("reviewMembers").setFocus();
        for (int turn = 0; driver.isShown("reviewFaults") && turn < 200; ++turn) {
            typeKeys("ksituation " + driver.text("candidateId") + "\n");
        }
        typeKeys("fOwner\n");
        Driver::waitUntil([&] { return texts.has(texts.inStudy("situations.json")); }, "situations.json");
        driver.settle();
        QVERIFY(texts.json(texts.inStudy("situations.json")).at("situations").size() >= 15);
        QCOMPARE(texts.verified(), "");
        QVERIFY(!watcher.sawJson);
        QVERIFY(!watcher.sawBrokenLock);
    }

    void leavesThePlanAloneOnCancelOrRefusal() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        small.labelRound("first");
        const FolderContents before = small.contents();
        Driver driver;
        driver.open(small.study());
        driver.goTo("Results");
        VERIFY_CONTAINS(driver.text("roundContext"), "Not a comfortable pass");
        driver.click("tuneGate");
        driver.type("recall", "2");
        QVERIFY(!driver.find("freezeAmendment").isEnabled());
        driver.click("cancelAmendment");
        QVERIFY(!driver.isShown("methodDialog"));

        driver.click("tryRecovery");
        driver.type("amendedBy", "Owner");
        driver.click("freezeAmendment");
        VERIFY_CONTAINS(driver.text("amendmentBanner"), "could not pass");
        driver.click("cancelAmendment");
        driver.settle();
        QVERIFY(!driver.isShown("methodDialog"));
        QVERIFY(small.contents() == before);
    }
};

GATEHOUSE_TEST(TextsToSituationsTest)

} // namespace gatehouse::test

#include "TextsToSituationsTest.moc"
