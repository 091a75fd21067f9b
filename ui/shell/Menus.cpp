
// The window's menus and their shortcuts.
#include "core/io/Version.h"
#include "ui/base/Theme.h"
#include "ui/packet/ExportMenu.h"
#include "ui/shell/HelpWindow.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/StudyView.h"

#include <QAction>
#include <QActionGroup>
#include <QMenuBar>
#include <QMessageBox>

namespace gatehouse::ui {
namespace {

using StateTest = std::function<bool(const Snapshot&)>;

/// An action that needs an open study in a state that passes `test`.
QAction* addStudyAction(QMenu& menu, MainWindow& window, const QString& text, const QKeySequence& keys,
                        const StateTest& test, const std::function<void(StudyView&)>& act) {
    QAction* action = menu.addAction(text, keys, &window, [&window, act] { act(*window.study()); });
    QObject::connect(&window, &MainWindow::viewChanged, action, [&window, action, test] {
        action->setEnabled(window.study() != nullptr && test(*window.study()->session().snapshot()));
    });
    return action;
}

void addFileMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&File");
    menu.addAction("&New Study…", QKeySequence::New, &window, &MainWindow::startNewStudy);
    menu.addAction("&Open…", QKeySequence::Open, &window, &MainWindow::chooseFile);
    menu.addAction("Open &Folder…", QKeySequence("Ctrl+Shift+O"), &window, &MainWindow::chooseStudy);
    menu.addAction("&History", QKeySequence("Ctrl+Shift+H"), &window, &MainWindow::showHistory)
        ->setObjectName("showHistory");
    menu.addSeparator();
    QMenu* exports = exportMenu(&menu, [&window]() -> Session& { return window.study()->session(); });
    menu.addMenu(exports);
    QObject::connect(&window, &MainWindow::viewChanged, exports, [&window, exports] {
        exports->setEnabled(window.study() != nullptr && window.study()->session().snapshot()->report);
    });
    menu.addSeparator();
    menu.addAction("&Close", QKeySequence("Ctrl+W"), &window, &MainWindow::closeView);
    menu.addAction("&Quit", QKeySequence("Ctrl+Q"), &window, &QWidget::close)->setMenuRole(QAction::QuitRole);
}

void addStudyMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Study");
    const auto runnable = [](const Snapshot& state) {
        return state.study.isFrozen() && state.study.finalEvent() == nullptr;
    };
    addStudyAction(menu, window, "&Run", QKeySequence("Ctrl+R"), runnable, [](StudyView& view) {
        view.session().runStudy();
    })->setObjectName("run");
    addStudyAction(
        menu, window, "Start the &Next Study…", {}, [](const Snapshot& state) { return state.study.isFrozen(); },
        [&window](StudyView&) { window.startNextStudy(); });
}

void addViewMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&View");
    constexpr int mostPages = 10;
    for (int position = 0; position < mostPages; ++position) {
        QAction* action = menu.addAction({}, QKeySequence(QString("Ctrl+%1").arg((position + 1) % 10)), &window,
                                         [&window, position] { window.study()->showPageAt(position); });
        QObject::connect(&window, &MainWindow::viewChanged, action, [&window, action, position] {
            action->setText(window.study() == nullptr ? "" : window.study()->pageTitles().value(position));
            action->setVisible(!action->text().isEmpty());
        });
    }
    menu.addSeparator();
    auto* group = new QActionGroup(&menu);
    for (const auto& [text, appearance] : {std::pair{"Follow the &System", Appearance::System},
                                           {"&Light", Appearance::Light},
                                           {"&Dark", Appearance::Dark}}) {
        QAction* action = group->addAction(menu.addAction(text, &window, [&window, chosen = appearance] {
            applyTheme(chosen);
            if (window.study() != nullptr) {
                window.study()->refreshPages();
            }
        }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    }
}

void addHelpMenu(MainWindow& window) {
    QMenu& menu = *window.menuBar()->addMenu("&Help");
    menu.addAction("&Manual", QKeySequence::HelpContents, &window, [&window] { showHelp(&window, "README.md"); })
        ->setObjectName("showManual");
    menu.addAction("&Keyboard Shortcuts", &window, [&window] { showHelp(&window, "keys.md"); })
        ->setObjectName("showKeys");
    menu.addAction("What the &Values Mean", &window, [&window] { showHelp(&window, "values.md"); })
        ->setObjectName("showValues");
    menu.addSeparator();
    menu.addAction("&About Gatehouse", &window,
                   [&window] {
                       QMessageBox::about(&window, "About Gatehouse",
                                          QString("Gatehouse %1\nDecisions that a person takes on evidence.\nFree "
                                                  "software under the GNU GPL, version 3.")
                                              .arg(programVersion()));
                   })
        ->setMenuRole(QAction::AboutRole);
}

} // namespace

void addMenus(MainWindow& window) {
    addFileMenu(window);
    addStudyMenu(window);
    addViewMenu(window);
    addHelpMenu(window);
}

} // namespace gatehouse::ui
