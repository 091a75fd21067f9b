#include "ui/base/Controls.h"

#include <QDateTime>
#include <QLocale>
#include <QSettings>
#include <QStandardPaths>
#include <QStyle>

namespace gatehouse::ui {
namespace {

class NameField final : public QLineEdit {
public:
    NameField() : QLineEdit(userName()) {
        connect(this, &QLineEdit::textEdited, [](const QString& name) { QSettings().setValue("userName", name); });
    }

protected:
    void showEvent(QShowEvent* event) override {
        setText(userName());
        QLineEdit::showEvent(event);
    }
};

template <typename Layout>
Layout* boxOf(std::initializer_list<Placed> widgets, int spacing) {
    auto* layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (const auto& [widget, stretch] : widgets) {
        widget == nullptr ? layout->addStretch(1) : layout->addWidget(widget, stretch);
    }
    return layout;
}

QLineEdit* prompted(QLineEdit* edit, const QString& prompt, const char* objectName) {
    edit->setObjectName(objectName);
    edit->setPlaceholderText(prompt);
    edit->setAccessibleName(prompt);
    return edit;
}

} // namespace

QString tooltipOf(const QString& text) {
    // Qt wraps even short lines, and so parts a figure from its name.
    constexpr qsizetype longestWhole = 90;
    const bool isShort =
        std::ranges::all_of(text.split('\n'), [](const QString& line) { return line.size() <= longestWhole; });
    return qs(Html("<p style='white-space: {}'>{}</p>", isShort ? "pre" : "normal", Html::lines(text.toStdString())));
}

QString withoutMnemonic(QString text) {
    return text.replace("&", "&&");
}

QString localTime(const std::string& isoTime) {
    return QLocale(QLocale::English)
        .toString(QDateTime::fromString(qs(isoTime), Qt::ISODate).toLocalTime(), "d MMM yyyy, HH:mm");
}

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() != role) {
        widget->setProperty("role", role);
        if (widget->testAttribute(Qt::WA_WState_Polished)) {
            widget->style()->unpolish(widget);
            widget->style()->polish(widget);
        }
    }
}

void nameControl(QWidget* widget, const QString& objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
}

QLabel* label(const QString& text, const char* role, const char* objectName) {
    auto* made = new QLabel;
    made->setObjectName(objectName);
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    setRole(made, role);
    return made;
}

QLabel* paragraph(const QString& text, const char* role, const char* objectName) {
    QLabel* made = label(text, role, objectName);
    made->setWordWrap(true);
    made->setMinimumWidth(1); // a long unbroken name must not widen the window
    made->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return made;
}

QPushButton* button(const QString& text, const char* objectName, const char* role) {
    auto* made = new QPushButton(text);
    made->setObjectName(objectName);
    made->setAutoDefault(true); // so that Enter presses the focused button
    setRole(made, role);
    return made;
}

QLineEdit* field(const QString& prompt, const char* objectName) {
    return prompted(new QLineEdit, prompt, objectName);
}

QLineEdit* nameField() {
    return prompted(new NameField, "Your name", "name");
}

QString userName() {
    return QSettings().value("userName").toString();
}

Path applicationFolder(const char* name) {
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation).toStdString()) / name;
}

QHBoxLayout* row(std::initializer_list<Placed> widgets, int spacing) {
    return boxOf<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout* column(std::initializer_list<Placed> widgets, int spacing) {
    return boxOf<QVBoxLayout>(widgets, spacing);
}

QFrame* framed(QLayout* layout, const char* role, QMargins margins) {
    auto* frame = new QFrame;
    layout->setContentsMargins(margins);
    frame->setLayout(layout);
    setRole(frame, role);
    return frame;
}

QFrame* boxed(QLayout* layout) {
    return framed(layout, "", {});
}

QSplitter* splitter(QWidget* first, QWidget* second, const QList<int>& sizes, Qt::Orientation orientation) {
    auto* made = new QSplitter(orientation);
    made->addWidget(first);
    made->addWidget(second);
    made->setChildrenCollapsible(false);
    if (!sizes.isEmpty()) {
        made->setSizes(sizes);
    }
    return made;
}

void fillWith(QWidget* host, QWidget* content) {
    host->setLayout(column({content}));
    host->setFocusProxy(content);
}

QScrollArea* scroller(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    return area;
}

void styleAsList(QTableView* table) {
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setHorizontalScrollMode(QTableView::ScrollPerPixel);
}

QWidget* scrolledColumn(QWidget* content, int width) {
    content->setMaximumWidth(width);
    return scroller(framed(row({nullptr, growing(content, 100), nullptr}, 0), "", {24, 20, 24, 20}));
}

} // namespace gatehouse::ui
