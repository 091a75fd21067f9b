#include "core/clusters/sheet/ReaderProgress.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"
#include "ui/base/Theme.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>
#include <QProcess>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTabWidget>

#include <iostream>

namespace gatehouse::test {
namespace {

Names shownTexts(Driver& driver) {
    const auto& list = driver.find<QListWidget>("members");
    Names texts;
    for (int i = 0; i < list.count(); ++i) {
        texts.push_back(list.item(i)->text().toStdString());
    }
    return texts;
}

void startReading(Driver& driver, const Path& study, const QString& reader = "Ann") {
    driver.open(study);
    driver.goTo("Label");
    driver.type("name", reader);
    press(Qt::Key_Return);
    driver.find("members");
}

void waitUntilSaved(Driver& driver) {
    Driver::waitUntil([&] { return driver.text("labelSaved") == "✓ Saved"; }, "the labels to be saved");
}

struct RoundToLabel : SmallClusters {
    RoundToLabel() {
        addRound();
        lock();
    }

    clusters::LabelBook book() const { return bookOf(study(), "first", clusters::Pass::Label, "Ann"); }
    void labelTheRest(Driver& driver) const {
        while (focusedName() != "finishLabelling") {
            const clusters::Label label = truthOf(shownTexts(driver));
            typeKeys(std::to_string(*label.value) + (label.value > 0 ? label.name + "\n" : ""));
        }
    }
};

} // namespace

class LabelWindowTest : public QObject {
    Q_OBJECT

private slots:
    void labelsAWholeSheetAndUnblindsByKeyboardAlone() {
        const RoundToLabel small;
        Driver driver;
        driver.open(small.study());
        press(static_cast<Qt::Key>(Qt::Key_1 + driver.window().study()->pageTitles().indexOf("Label")),
              Qt::ControlModifier);
        typeKeys("Ann\n");
        driver.find("members");
        small.labelTheRest(driver);
        press(Qt::Key_Return);
        Driver::waitUntil([] { return focusedName() == "unblind"; }, "Unblind to have the focus");
        press(Qt::Key_Return);
        QTest::keyClick(&driver.find("confirm"), Qt::Key_Space);
        QCOMPARE(driver.text("roundVerdict"), "✓ PASS");
        QCOMPARE(small.value("first", "made.all.positives2"), 8);
        QCOMPARE(small.value("first", "made.all.situations"), 10);
    }

    void takesOneKeyForAZeroAndNoShortcutFromAName() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        const std::string first = driver.text("clusterId");
        typeKeys("0");
        const std::string second = driver.text("clusterId");
        QVERIFY(second != first);
        QKeyEvent held(QEvent::KeyPress, Qt::Key_0, {}, "0", true);
        QApplication::sendEvent(QApplication::focusWidget(), &held);
        typeKeys("2");
        QApplication::sendEvent(QApplication::focusWidget(), &held);
        typeKeys("f0 n1/u 2");
        press(Qt::Key_Left);
        QCOMPARE(driver.text("clusterId"), second);
        QCOMPARE(driver.text("labelSaved"), "Saving…");
        typeKeys("\nfnhard 0\n");
        const std::string third = driver.text("clusterId");
        waitUntilSaved(driver);
        const clusters::Labels saved = small.book().read();
        QCOMPARE(saved.size(), 3U);
        QVERIFY(saved.at(first).saysTheSameAs({0}));
        QVERIFY(saved.at(second).saysTheSameAs({2, "f0 n1/u 2"}));
        QVERIFY(saved.at(third).saysTheSameAs({std::nullopt, "", "hard 0", true}));
        QCOMPARE(driver.text("labelProgress"), "2 of 14 labelled");
    }

    void completesNamesOnlyWhenAsked() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        typeKeys("2debt collection\n1an old debt\n2debt");
        QCOMPARE(driver.find<QListWidget>("nameOffers").count(), 2);
        press(Qt::Key_Tab);
        QCOMPARE(driver.text("clusterName"), "debt collection");
        press(Qt::Key_Down);
        QCOMPARE(driver.text("clusterName"), "an old debt");
        typeKeys("\n2debt\n");
        press(Qt::Key_Left);
        QCOMPARE(driver.text("clusterName"), "debt");
        press(Qt::Key_Left);
        QCOMPARE(driver.text("clusterName"), "an old debt");
    }

    void undoesOnDiskAndReturnsToTheCluster() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        const std::string first = driver.text("clusterId");
        typeKeys("2debt\n01");
        for (int step = 0; step < 3; ++step) {
            press(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(driver.text("clusterId"), first);
        waitUntilSaved(driver);
        QCOMPARE(countLabelled(small.sheet("first"), small.book().read()), 0U);
        press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        waitUntilSaved(driver);
        QVERIFY(small.book().read().at(first).saysTheSameAs({2, "debt"}));
    }

    void searchesSkipsAndReopensWhereTheReaderLeft() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        typeKeys("0/LANTERN\n");
        QCOMPARE(driver.text("found"), "in 1 cluster");
        VERIFY_CONTAINS(shownTexts(driver).front(), "lantern");
        press(Qt::Key_Escape);
        press(Qt::Key_Right);
        typeKeys("1half a na");
        const std::string left = driver.text("clusterId");
        driver.window().closeView();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        driver.open(small.study());
        driver.goTo("Label");
        QCOMPARE(driver.text("clusterId"), left);
        QCOMPARE(driver.text("clusterName"), "half a na");
    }

    void letsAReaderWithoutTheStudySendOneFileBack() {
        const RoundToLabel small;
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.click("saveSheet");
        driver.choose(small / "sheet.zip");
        driver.settle();
        driver.window().openPath((small / "sheet.zip").c_str());
        driver.find("startLabelling");
        QVERIFY(regainKeyboard(driver.window()));
        driver.screenshot("sheet-welcome");
        typeKeys("Bo\n");
        small.labelTheRest(driver);
        press(Qt::Key_Return);
        driver.choose(small / "bo.json");
        VERIFY_CONTAINS(driver.text("confirmDetail"), "bo.json holds 14 of 14 labels. Send that file");
        driver.click("confirm");

        driver.open(small.study());
        driver.goTo("Label");
        driver.click("takeLabels");
        driver.choose(small / "bo.json");
        driver.settle();
        QCOMPARE(driver.text("messageBanner"), "Took 14 new labels from Bo.");
        Driver::waitUntil([&] { return driver.text("reader Bo") == "Bo has labelled 14 of 14."; });
    }

    void showsWhoIsOutstandingAndWarnsBeforeUnblinding() {
        const RoundToLabel small;
        small.handIn("first", "Ann", small.trueLabels("first"));
        small.handIn("first", "Ann again", small.trueLabels("first"));
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.type("name", "Owner");
        driver.type("recipient", "Bo");
        driver.click("saveSheet");
        driver.choose(small / "for-bo");
        QCOMPARE(driver.text("reader Bo"), "Bo is expected, and has not replied.");
        VERIFY_CONTAINS(small.read("for-bo.html"), R"("reader": "Bo")");
        VERIFY_CONTAINS(driver.text("reader Ann again"), "the very same answers as Ann");
        driver.screenshot("round-readers");
        driver.click("unblind");
        VERIFY_CONTAINS(driver.text("confirmDetail"), "Still outstanding: Bo (0 of 14)");
        driver.click("cancel");

        driver.find<QPushButton>("change Bo").menu()->actions().at(1)->trigger();
        QVERIFY(!driver.find("confirm").isEnabled());
        driver.type("answer0", "on leave");
        driver.click("confirm");
        Driver::waitUntil([&] { return driver.text("reader Bo") == "Bo is withdrawn, and does not count."; });
        QCOMPARE(Study(small.study()).events().back().reason, "on leave");
    }

    void countsLabelsThatArrivedWhileItWasOutOfSight() {
        const RoundToLabel small;
        const clusters::Labels labels = small.trueLabels("first");
        small.handIn("first", "Ann", labels);
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.find("reader Ann");
        driver.goTo("Table");
        bookOf(small.study(), "first", clusters::Pass::Label, "Bo").save({*labels.begin()});
        driver.goTo("Label");
        QCOMPARE(driver.text("reader Bo"), "Bo has labelled 1 of 14.");
        VERIFY_CONTAINS(driver.text("unblindObstacles"), "Still outstanding: Bo");
    }

    void asksForTheNameAndTheReasonThatAbandoningNeeds() {
        const RoundToLabel small;
        small.sheet("first");
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.click("abandon");
        for (const char* answer : {"Owner", "the wrong sets"}) {
            driver.type("answer0", answer);
            driver.click("confirm");
        }
        driver.settle();
        QCOMPARE(small.result("first").row.reason, "abandoned: the wrong sets");
        QCOMPARE(Study(small.study()).events().back().by, "Owner");
        QCOMPARE(ui::userName(), "Owner");
    }

    void showsOthersNamesOnlyOnTheRecord() {
        const RoundToLabel small;
        small.handIn("first", "Ann", small.trueLabels("first"));
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.type("name", "Cem");
        driver.find("revealNames");
        QCOMPARE(driver.window().findChild<QComboBox*>("mergeFrom")->count(), 0);
        driver.click("revealNames");
        driver.click("confirm");
        QCOMPARE(driver.find<QComboBox>("mergeFrom").count(), 10);
        driver.click("startLabelling");
        VERIFY_CONTAINS(driver.text("messageBanner"), "no longer independent");
    }

    void showsTheWholeTextOfAQuestion() {
        Driver driver;
        for (const int sentences : {1, 12, 400}) {
            ui::confirm(&driver.window(), QString("A long question. ").repeated(5),
                        QString("It cannot be undone, <b>ever</b>. ").repeated(sentences), "Go", [] {});
            for (const char* name : {"confirmQuestion", "confirmDetail"}) {
                const auto& words = driver.find<QLabel>(name);
                QVERIFY(words.height() >= words.heightForWidth(words.width()));
                QCOMPARE(words.textFormat(), Qt::PlainText);
            }
            const QWidget* dialog = driver.find("confirm").window();
            QCOMPARE(dialog->findChild<QScrollArea*>()->verticalScrollBar()->maximum() > 0, sentences == 400);
            driver.click("cancel");
        }
    }

    void keepsWhatAnotherWindowOrCommandSaved() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        const std::string id = driver.text("clusterId");
        small.book().save({{id, clusters::replacing({}, {2, "storm"})}});
        typeKeys("f");
        waitUntilSaved(driver);
        QVERIFY(small.book().read().at(id).saysTheSameAs({2, "storm", "", true}));
        QCOMPARE(driver.text("clusterName"), "storm");
        press(Qt::Key_Z, Qt::ControlModifier);
        waitUntilSaved(driver);
        QVERIFY(small.book().read().at(id).saysTheSameAs({2, "storm"}));
    }

    void asksBeforeACsvReplacesSavedLabels() {
        const RoundToLabel small;
        const std::string id = small.sheet("first").ids().front();
        small.handIn("first", "Ann", {{id, {2}}});
        small.write("again.csv", "id,label\n" + id + ",0\n");
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.click("takeLabels");
        driver.choose(small / "again.csv");
        VERIFY_CONTAINS(driver.text("confirmDetail"), "Still to reply: Ann.");
        driver.type("answer0", "Ann");
        driver.click("confirm");
        Driver::waitUntil([&] { return driver.text("confirmQuestion") == "Replace saved labels of Ann?"; });
        QCOMPARE(small.book().read().at(id).value, 2);
        driver.click("confirm");
        VERIFY_CONTAINS(driver.text("messageBanner"), "from 2 to 0");
    }

    void settlesDisagreements() {
        const RoundToLabel small;
        clusters::Labels labels = small.trueLabels("first");
        small.handIn("first", "Ann", inOtherWords(labels));
        labels.begin()->second = {(*labels.begin()->second.value + 1) % 3, "<b>odd", "Only <i>half</i> fit"};
        small.handIn("first", "Bo", labels);
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        QCOMPARE(driver.find("settle").property("role").toString(), "primary");
        driver.screenshot("round-disputed");
        driver.click("settle");
        driver.type("answer0", "Cem");
        driver.click("confirm");
        VERIFY_CONTAINS(driver.text("confirmDetail"), "Labels that Cem has given so far");
        driver.click("confirm");
        QCOMPARE(driver.text("clusterId"), labels.begin()->first);
        VERIFY_CONTAINS(driver.text("givenLabels"), "Note: Only &lt;i&gt;half");
        QVERIFY(regainKeyboard(driver.window()));
        driver.screenshot("settle");
        typeKeys("0\n");
        driver.click("unblind");
        driver.click("confirm");
        driver.find("roundVerdict");
        QVERIFY(small.value("first", "agreement.alpha") < 1);
        driver.find<QTabWidget>("resultTabs").setCurrentIndex(2);
        VERIFY_CONTAINS(driver.text("readers"), "labelled 0: Only <i>half</i> fit");
        driver.screenshot("results-notes");
    }

    void keepsLabelsThatTheDiskRefuses() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        small.write("study/rounds/first/labels", "a file where the folder belongs");
        typeKeys("00");
        VERIFY_CONTAINS(driver.text("labelFailure"), "cannot be written");
        QCOMPARE(driver.text("labelSaved"), "✗ Not saved");
        QCOMPARE(driver.text("labelProgress"), "0 of 14 labelled");
        QVERIFY(!driver.window().study()->unsavedWork().isEmpty());
        driver.screenshot("label-failed");
        driver.click("saveLabelsCopy");
        driver.choose(small / "copy.json");
        QCOMPARE(parseLabelsFile(readFile(small / "copy.json"), "", small.sheet("first")).labels.size(), 2U);
        std::filesystem::remove(small / "study/rounds/first/labels");
        driver.click("retrySave");
        waitUntilSaved(driver);
        QCOMPARE(small.book().read().size(), 2U);
    }

    void keepsItsLabelsWhenTheirFolderGoesAway() {
        const RoundToLabel small;
        Driver driver;
        startReading(driver, small.study());
        typeKeys("000");
        waitUntilSaved(driver);
        std::filesystem::remove_all(small / "study/rounds/first/labels");
        typeKeys("0");
        waitUntilSaved(driver);
        QCOMPARE(driver.text("labelProgress"), "4 of 14 labelled");
        QCOMPARE(small.book().read().size(), 4U);

        std::filesystem::rename(small.study(), small / "moved");
        typeKeys("0");
        VERIFY_CONTAINS(driver.text("labelFailure"), "is gone or has been replaced");
        QCOMPARE(driver.text("labelSaved"), "✗ Not saved");
        QVERIFY(!small.has("study"));
        driver.screenshot("label-study-gone");
        std::filesystem::rename(small / "moved", small.study());
        driver.click("retrySave");
        waitUntilSaved(driver);
        QCOMPARE(small.book().read().size(), 5U);
    }

    void keepsASheetsLabelsWhenTheirFolderGoesAway() {
        const RoundToLabel small;
        saveSheet(small.sheet("first"), small / "sheet.zip");
        Driver driver;
        driver.window().openPath((small / "sheet.zip").c_str());
        driver.find("startLabelling");
        QVERIFY(regainKeyboard(driver.window()));
        driver.type("name", "Bo");
        press(Qt::Key_Return);
        typeKeys("00");
        waitUntilSaved(driver);
        const clusters::LabelBook book = bookBesideSheet(ui::applicationFolder("sheets"), small.sheet("first"), "Bo");
        QVERIFY(std::filesystem::remove_all(book.journal.parent_path()) > 0);
        typeKeys("0");
        waitUntilSaved(driver);
        QCOMPARE(book.read().size(), 3U);
    }

    // The test runs itself again as the reader, who prints each label once the screen says that it is saved.
    void losesNoSavedLabelWhenKilled() {
        if (const QString study = qEnvironmentVariable("GATEHOUSE_STUDY_TO_LABEL"); !study.isEmpty()) {
            Driver driver;
            startReading(driver, study.toStdString());
            for (int turn = 0;; ++turn) {
                const std::string id = driver.text("clusterId");
                typeKeys("2name " + std::to_string(turn) + "\n");
                waitUntilSaved(driver);
                std::cout << "saved " << id << " " << turn << '\n' << std::flush;
            }
        }
        for (const int labelsBeforeKill : {1, 4, 9}) {
            const RoundToLabel small;
            QProcess reader;
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("GATEHOUSE_STUDY_TO_LABEL", small.study().c_str());
            environment.insert("QT_QPA_PLATFORM", "offscreen");
            environment.insert("TMPDIR", small.path().c_str());
            reader.setProcessEnvironment(environment);
            reader.start(QCoreApplication::applicationFilePath(), {"LabelWindowTest", "losesNoSavedLabelWhenKilled"});
            QByteArray said;
            while (said.count("saved ") < labelsBeforeKill && reader.waitForReadyRead(60'000)) {
                said += reader.readAll();
            }
            reader.kill();
            reader.waitForFinished();
            said += reader.readAll();
            QVERIFY(said.count("saved ") >= labelsBeforeKill);
            const clusters::Labels saved = small.book().read();
            for (const auto& match : QRegularExpression("saved (\\S+) (\\d+)\n").globalMatch(said)) {
                const clusters::Label& label = saved.at(match.captured(1).toStdString());
                QCOMPARE(label.value, 2);
                QVERIFY(std::stoi(label.name.substr(5)) >= match.captured(2).toInt());
            }
            small.handIn("first", "Ann", small.trueLabels("first"));
            QCOMPARE(small.verified(), "");
        }
    }
};

GATEHOUSE_TEST(LabelWindowTest)

} // namespace gatehouse::test

#include "LabelWindowTest.moc"
