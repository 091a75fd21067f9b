#include "ui/pages/TablePage.h"

#include "core/study/ReportText.h"
#include "ui/base/Keys.h"
#include "ui/widgets/ColumnChooser.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QSplitter>

namespace gatehouse::ui {

TablePage::TablePage(Session& session) : Page(session), table_(new ReportTable(session)) {
    headline_->setObjectName("headline");
    QSplitter* split = splitter(boxed(column({toolbar(), table_}, 0)), inspector_, {770, 370});
    split->setStretchFactor(0, 1);
    QVBoxLayout* content = column({framed(column({headline_, warnings_}, 4), "header", {16, 12, 16, 12}), split}, 0);
    content->setStretch(1, 1);
    empty_ = new EmptyState(boxed(content));
    setLayout(column({empty_}));
    setFocusProxy(table_);
    connect(&session, &Session::selectionChanged, this, &TablePage::inspectSelection);
    connect(&session, &Session::remarked, this, &TablePage::inspectSelection);
    onKey(table_, QKeySequence::Copy, [this] { copy(false); });
}

QWidget* TablePage::toolbar() {
    QLineEdit* filter = field("Filter by name, verdict or rule", "filter");
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(240);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) { table_->report().setFilter(text); });
    findWith(this, filter);

    QPushButton* columns = button("Columns…", "columns");
    connect(columns, &QPushButton::clicked, this, [this, columns] {
        QFrame* popup = columnChooser(
            *snapshot().report, *snapshot().kind, table_->report().columns(),
            [this](const Names& chosen) { table_->report().setColumns(chosen); }, this);
        popup->move(columns->mapToGlobal(QPoint(0, columns->height() + 4)));
        popup->show();
    });

    QPushButton* copyButton = button("Copy ▾", "copy");
    auto* menu = new QMenu(copyButton);
    menu->addAction("For a spreadsheet (TSV)", this, [this] { copy(false); })->setObjectName("copyTsv");
    menu->addAction("As Markdown", this, [this] { copy(true); })->setObjectName("copyMarkdown");
    copyButton->setMenu(menu);
    return framed(row({filter, nullptr, legend_, columns, copyButton}), "header", {10, 8, 10, 8});
}

void TablePage::refresh() {
    table_->report().setSnapshot(session().snapshot());
    if (!empty_->showIfLocked(session())) {
        return;
    }
    const Report& report = *snapshot().report;
    headline_->setText(qs(report.headline));
    warnings_->setText(qs(joined(report.warnings, "\n")));
    warnings_->setVisible(!report.warnings.empty());
    legend_->setText(table_->report().hasDeltas() ? "▲ better, ▼ worse than CURRENT  "
                                                  : qs(counted(report.rows.size(), "row")) + "  ");
    inspectSelection();
}

void TablePage::inspectSelection() {
    const QString remark = session().remarkOn(session().selection());
    inspector_->inspect(snapshot().report ? findNamed(snapshot().report->rows, session().selection()) : nullptr,
                        remark.isEmpty() ? "" : "<p>" + remark.toHtmlEscaped() + "</p>");
}

void TablePage::copy(bool asMarkdown) {
    const ReportModel& model = table_->report();
    const TextTable text = tableOf(*snapshot().report, model.rows(), model.columns());
    QApplication::clipboard()->setText(qs(asMarkdown ? text.markdown() : text.delimited('\t')));
}

} // namespace gatehouse::ui
