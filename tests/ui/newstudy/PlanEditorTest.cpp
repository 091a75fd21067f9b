#include "ui/widgets/PlanEditor.h"

#include "tests/core/features/SmallScreen.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "ui/base/Theme.h"

#include <QApplication>
#include <QTabWidget>
#include <QTextCursor>
#include <QTextLayout>

namespace gatehouse::test {
namespace {

/// The colour that the highlighter gives the first `word` in the editor.
QColor inkOf(const ui::PlanEditor& editor, const QString& word) {
    const QTextCursor found = editor.document()->find(word);
    const int place = found.selectionStart() - found.block().position();
    for (const QTextLayout::FormatRange& range : found.block().layout()->formats()) {
        if (place >= range.start && place < range.start + range.length) {
            return range.format.foreground().color();
        }
    }
    return {};
}

/// Keys go to the list of completions while it is open, as they do from a keyboard.
void typeInEditor(ui::PlanEditor& editor, const std::string& keys) {
    for (const char key : keys) {
        QTest::keyClick(QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget() : &editor,
                        key);
    }
}

} // namespace

class PlanEditorTest : public QObject {
    Q_OBJECT

private slots:
    void coloursKeysTextsNumbersAndComments() {
        ui::PlanEditor editor;
        editor.setPlainText("{\"key\": \"a //text\", \"n\": 0.5} // line\n/* block\n\"still\" */ \"after\": true");
        editor.applyColours();
        const ui::Colours& ink = ui::colours();
        for (const auto& [word, colour] : {std::pair{"key", ink.accent},
                                           {"text", ink.pass},
                                           {"0.5", ink.warn},
                                           {"line", ink.muted},
                                           {"still", ink.muted},
                                           {"after", ink.accent}}) {
            QCOMPARE(inkOf(editor, word), colour);
        }
    }

    void completesValueNamesOnlyInsideARule() {
        ui::PlanEditor editor;
        editor.setValueNames({"corpus", "auc[source=a b]", "delta.wild.brief"});
        editor.show();
        editor.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor));
        for (const auto& [keys, text] : {std::pair{"\"DEL\r", "\"delta.wild.brief"},
                                         {"\"x > 2*cor\r", "\"x > 2*corpus"},
                                         {"\"auc[source=a \r", "\"auc[source=a b]"},
                                         {"  cor\r", "  cor\n  "},
                                         {"// \"cor\r", "// \"cor\n"}}) {
            editor.clear();
            typeInEditor(editor, keys);
            QCOMPARE(editor.toPlainText(), text);
        }
    }

    void showsAProblemAtItsLineUntilItIsMended() {
        SmallScreen study;
        study.check();
        study.edit(planFile, "auc < 0.2", "auk < 0.2");
        Driver driver;
        driver.open(study.path());
        auto& problems = driver.find<QListWidget>("problems");
        VERIFY_CONTAINS(problems.item(0)->text().toStdString(), R"(Did you mean "auc"?)");
        problems.setCurrentRow(0);
        QTest::keyClick(&problems, Qt::Key_Return);
        auto& editor = driver.find<ui::PlanEditor>("planEditor");
        QVERIFY(editor.textCursor().block().text().contains("auk"));
        QCOMPARE(editor.extraSelections().at(0).cursor.blockNumber(), editor.textCursor().blockNumber());
        VERIFY_CONTAINS(editor.problemsAt(editor.textCursor().blockNumber() + 1).toStdString(), "matches no value");

        editor.find("auk");
        typeInEditor(editor, "sep");
        driver.screenshot("plan-editor");
        typeInEditor(editor, "\r");
        QVERIFY(editor.textCursor().block().text().contains("separation[generator=g1] < 0.2"));
        Driver::waitUntil([&] { return !driver.isShown("problems"); }, "the problem to go");
        QVERIFY(editor.extraSelections().isEmpty());
    }
};

GATEHOUSE_TEST(PlanEditorTest)

} // namespace gatehouse::test

#include "PlanEditorTest.moc"
