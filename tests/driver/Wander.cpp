#include "tests/driver/Wander.h"

#include "ui/widgets/SharedTexts.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QPointer>
#include <QTabBar>

#include <set>

namespace gatehouse::test {
namespace {

using Moves = std::vector<std::pair<QString, std::function<void()>>>;

void addMenuMoves(const QString& way, QMenu& menu, Moves& moves) {
    emit menu.aboutToShow();
    for (QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            addMenuMoves(way + action->text(), *action->menu(), moves);
        } else if (action->isEnabled() && action->isVisible()) {
            moves.emplace_back(way + action->text(), [action] { action->trigger(); });
        }
    }
}

/// Each under a name that outlasts its control. Choices come before buttons, which may lead away from them.
Moves movesIn(const QWidget& place, bool withButtons) {
    Moves moves;
    Moves presses;
    for (QWidget* widget : place.findChildren<QWidget*>()) {
        if (!widget->isVisible() || !widget->isEnabled()) {
            continue;
        }
        const QString name =
            widget->objectName().isEmpty() ? widget->property("text").toString() : widget->objectName();
        auto* box = qobject_cast<QComboBox*>(widget);
        auto* tabs = qobject_cast<QTabBar*>(widget);
        for (int i = 0; i < (box != nullptr || tabs != nullptr ? widget->property("count").toInt() : 0); ++i) {
            moves.emplace_back(name + QString::number(i), [=] {
                widget->setProperty("currentIndex", i);
                if (box != nullptr) {
                    emit box->activated(i);
                }
            });
        }
        if (auto* opener = qobject_cast<QPushButton*>(widget); opener != nullptr && opener->menu() != nullptr) {
            addMenuMoves(name, *opener->menu(), presses);
        } else if (auto* pressed = qobject_cast<QAbstractButton*>(widget)) {
            presses.emplace_back(name, [pressed] { pressed->click(); });
        }
    }
    if (withButtons) {
        std::ranges::move(presses, std::back_inserter(moves));
    }
    return moves;
}

/// A page says that it is at work with a sentence that trails off.
void waitForRest(Driver& driver) {
    QTest::qWait(10);
    driver.settle();
    Driver::waitUntil(
        [&] {
            return !ui::SharedTexts::of(driver.session()).isReading() &&
                   std::ranges::none_of(driver.window().findChildren<QLabel*>(), [](const QLabel* label) {
                       return label->isVisible() && label->text().endsWith("…");
                   });
        },
        "the page to finish its work");
}

std::string answerDialogs(Driver& driver, const Path& saved) {
    std::string shown;
    while (QWidget* popup = QApplication::activePopupWidget()) {
        shown += everythingShownIn(*popup);
        popup->close();
    }
    for (QPointer<QDialog> dialog; (dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) != nullptr;) {
        const auto* files = qobject_cast<QFileDialog*>(dialog);
        if (files != nullptr && files->acceptMode() == QFileDialog::AcceptSave) {
            const auto earlier = std::distance(std::filesystem::directory_iterator(saved), {});
            driver.choose(saved / fmt::format("{}.{}", earlier, files->defaultSuffix().toStdString()));
        } else {
            for (std::size_t i = 0; files == nullptr && i < movesIn(*dialog, false).size(); ++i) {
                movesIn(*dialog, false)[i].second();
                waitForRest(driver);
                shown += everythingShownIn(*dialog);
            }
            shown += files == nullptr ? everythingShownIn(*dialog) : "";
            dialog->reject();
        }
        waitForRest(driver);
    }
    return shown;
}

} // namespace

std::string everythingShownIn(const QWidget& widget) {
    QStringList texts;
    for (const QObject* part : widget.findChildren<QObject*>()) {
        for (const char* property : {"text", "plainText", "placeholderText", "currentText", "toolTip", "accessibleName",
                                     "accessibleDescription", "windowTitle"}) {
            texts << part->property(property).toString();
        }
    }
    for (const QAbstractItemView* view : widget.findChildren<QAbstractItemView*>()) {
        const QAbstractItemModel* model = view->model();
        for (int row = 0; model != nullptr && row < model->rowCount(); ++row) {
            for (int column = 0; model->index(row, column).isValid(); ++column) {
                for (const int role : {Qt::DisplayRole, Qt::ToolTipRole, Qt::AccessibleTextRole,
                                       Qt::AccessibleDescriptionRole, Qt::UserRole}) {
                    texts << model->index(row, column).data(role).toString();
                }
            }
        }
    }
    texts.removeDuplicates();
    return texts.join('\n').toStdString() + "\n";
}

std::string wanderOver(Driver& driver, const QString& page, const Path& saved) {
    std::filesystem::create_directories(saved);
    std::string shown;
    for (std::set<QString> made;;) {
        driver.goTo(page);
        waitForRest(driver);
        shown += everythingShownIn(driver.find(page));
        const Moves moves = movesIn(driver.find(page), true);
        const auto next = std::ranges::find_if(moves, [&](const auto& move) { return made.insert(move.first).second; });
        if (next == moves.end()) {
            return shown;
        }
        next->second();
        waitForRest(driver);
        shown += driver.isShown("messageBanner") ? driver.text("messageBanner") : "";
        shown += answerDialogs(driver, saved);
    }
}

} // namespace gatehouse::test
