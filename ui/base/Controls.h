// The small controls that every page builds from. Text given to them is always shown as text, never as markup.
#pragma once

#include "core/io/Files.h"
#include "core/io/Html.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>
#include <QTableView>

namespace gatehouse::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
/// For a widget that shows markup.
inline QString qs(const Html& html) {
    return qs(html.markup());
}
/// Qt guesses whether a tooltip is markup, so every tooltip that holds users' text goes through this.
QString tooltipOf(const QString& text);
/// Buttons, menus and tabs read "&" as a shortcut mark.
QString withoutMnemonic(QString text);
/// An ISO 8601 time as a person here would write it.
QString localTime(const std::string& isoTime);

/// Chooses one of the looks in resources/styles/gatehouse.qss.
void setRole(QWidget* widget, const char* role);

/// Tests find a control by the first name, and screen readers speak the second.
void nameControl(QWidget* widget, const QString& objectName, const QString& accessibleName);

QLabel* label(const QString& text = {}, const char* role = "", const char* objectName = "");
/// A label that wraps, and whose text can be selected.
QLabel* paragraph(const QString& text = {}, const char* role = "", const char* objectName = "");
QPushButton* button(const QString& text, const char* objectName, const char* role = "");
/// `prompt` is its placeholder and its accessible name.
QLineEdit* field(const QString& prompt, const char* objectName);
/// A field for the user's name, which is remembered and shared by every page.
QLineEdit* nameField();
QString userName();
/// Where the window keeps its own files of one sort, such as "examples".
Path applicationFolder(const char* name);

/// A widget in a `row` or `column`, with its share of the spare room. A null widget is a stretch.
struct Placed {
    Placed(QWidget* placed, int share = 0) : widget(placed), stretch(share) {}
    QWidget* widget;
    int stretch;
};

inline Placed growing(QWidget* widget, int share = 1) {
    return {widget, share};
}

QHBoxLayout* row(std::initializer_list<Placed> widgets, int spacing = 8);
QVBoxLayout* column(std::initializer_list<Placed> widgets, int spacing = 8);
QFrame* framed(QLayout* layout, const char* role = "", QMargins margins = {16, 10, 16, 10});
/// A layout as a widget, with no margin and no look of its own.
QFrame* boxed(QLayout* layout);
/// Two parts with a handle between them, neither of which can be dragged shut.
QSplitter* splitter(QWidget* first, QWidget* second, const QList<int>& sizes = {},
                    Qt::Orientation orientation = Qt::Horizontal);
/// Makes `content` fill `host`, and take the focus that is given to it.
void fillWith(QWidget* host, QWidget* content);
/// Scrolls `content`, which may be set later, and never takes the focus itself.
QScrollArea* scroller(QWidget* content = nullptr);
/// Rows without a grid or wrapped text, which Tab leaves instead of walking through.
void styleAsList(QTableView* table);
/// Centres `content` at a width that reads well, and scrolls it when the window is short.
QWidget* scrolledColumn(QWidget* content, int width = 860);

} // namespace gatehouse::ui
