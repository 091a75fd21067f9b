#include "ui/widgets/ColumnChooser.h"

#include "core/report/ReportText.h"
#include "ui/base/Controls.h"
#include "ui/base/Keys.h"

#include <QListWidget>
#include <QListWidgetItem>

namespace gatehouse::ui {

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
        item->setToolTip(tooltipOf(qs(kind.meaningOf(name))));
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
