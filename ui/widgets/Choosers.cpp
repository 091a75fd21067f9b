#include "ui/widgets/Choosers.h"

#include "core/report/ReportText.h"
#include "ui/base/Controls.h"
#include "ui/base/Keys.h"
#include "ui/base/Shorten.h"

#include <QListView>
#include <QListWidget>
#include <QStylePainter>

namespace gatehouse::ui {

NameChooser::NameChooser(const char* objectName, const QString& accessibleName, int characters) {
    nameControl(this, objectName, accessibleName);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(characters - 3);
    setMaxVisibleItems(20);
    qobject_cast<QListView*>(view())->setUniformItemSizes(true);
}

// Qt would cut off the end of a long name, which is often all that tells it from the others.
void NameChooser::paintEvent(QPaintEvent* /*event*/) {
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int room =
        style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this).width() - 2;
    if (fontMetrics().horizontalAdvance(option.currentText) > room) {
        QStringList names;
        for (int i = 0; i < count(); ++i) {
            names << itemText(i);
        }
        option.currentText = shortenedAmong(option.currentText, names, fontMetrics(), room);
    }
    QStylePainter painter(this);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

void NameChooser::offer(const Names& names, const std::string& preferred) {
    const std::string kept = contains(names, chosen()) ? chosen() : preferred;
    QStringList items;
    int widest = 0;
    for (const std::string& name : names) {
        items << qs(name);
        widest = std::max(widest, static_cast<int>(items.back().size()));
    }
    clear();
    addItems(items);
    view()->setMinimumWidth(std::min(widest, 70) * fontMetrics().averageCharWidth() + 40);
    setCurrentIndex(std::max(0, findText(qs(kept))));
}

void NameChooser::choose(const std::string& name) {
    setCurrentIndex(findText(qs(name)));
}

NameChooser* rowChooser(Session& session) {
    auto* chooser = new NameChooser("rowChooser", "The selected row");
    chooser->setPlaceholderText("Choose a row");
    const auto follow = [chooser, &session] { chooser->choose(session.selection()); };
    const auto list = [chooser, &session, follow] {
        Names names;
        if (const auto& report = session.snapshot()->report) {
            for (const Row& row : report->rows) {
                if (!row.values.empty()) {
                    names.push_back(row.name);
                }
            }
        }
        chooser->offer(names);
        follow();
    };
    QObject::connect(&session, &Session::changed, chooser, list);
    QObject::connect(&session, &Session::selectionChanged, chooser, follow);
    QObject::connect(chooser, &QComboBox::activated, &session,
                     [chooser, &session] { session.select(chooser->chosen()); });
    list();
    return chooser;
}

QFrame* columnChooser(const Report& report, const Kind& kind, const Names& shown,
                      const std::function<void(const Names&)>& chosen, QWidget* parent) {
    QLineEdit* search = field("Find a value", "findValue");
    QPushButton* reset = button("Reset", "resetColumns");
    auto* list = new QListWidget;
    nameControl(list, "valueList", "Values to show");
    list->setUniformItemSizes(true);
    setRole(list, "rows");
    Names offered = shown;
    std::ranges::copy_if(allValueNames(report), std::back_inserter(offered),
                         [&](const std::string& name) { return !contains(shown, name); });
    for (const std::string& name : offered) {
        auto* item = new QListWidgetItem(qs(name), list);
        item->setCheckState(contains(shown, name) ? Qt::Checked : Qt::Unchecked);
        item->setToolTip(tooltipOf(qs(kind.meaningIn(report, name))));
    }
    QFrame* popup = framed(column({boxed(row({search, reset})), list}), "popup", {10, 10, 10, 10});
    popup->setParent(parent, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->resize(380, 420);
    search->setFocus();
    onKey(search, Qt::Key_Down, [list] { list->setFocus(Qt::TabFocusReason); });
    QObject::connect(search, &QLineEdit::textChanged, list, [list](const QString& text) {
        for (int i = 0; i < list->count(); ++i) {
            list->setRowHidden(i, !list->item(i)->text().contains(text, Qt::CaseInsensitive));
        }
    });
    QObject::connect(list, &QListWidget::itemChanged, list, [list, chosen] {
        Names checked;
        for (int i = 0; i < list->count(); ++i) {
            if (list->item(i)->checkState() == Qt::Checked) {
                checked.push_back(list->item(i)->text().toStdString());
            }
        }
        chosen(checked);
    });
    QObject::connect(reset, &QPushButton::clicked, popup, [popup, chosen, first = report.columns] {
        chosen(first);
        popup->close();
    });
    return popup;
}

} // namespace gatehouse::ui
