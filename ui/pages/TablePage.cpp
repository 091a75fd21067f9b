#include "ui/pages/TablePage.h"

#include "core/report/ReportText.h"
#include "ui/base/Keys.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/SharedTexts.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>

namespace gatehouse::ui {
namespace {

QWidget* changesLegend() {
    using enum Change::Standing;
    const auto entry = [](Change::Standing standing, const char* words, const char* role) {
        return label(symbolOf(standing) + QString(" ") + words, role);
    };
    return framed(
        row({label("Change from CURRENT:", "muted"), entry(Better, "better", "pass"), entry(Worse, "worse", "fail"),
             entry(WithinNoise, "within noise", "muted"), label("no mark: not weighed", "muted"), nullptr},
            16),
        "footer", {10, 6, 10, 6});
}

} // namespace

TablePage::TablePage(Session& session) : Page(session), legend_(changesLegend()), table_(new ReportTable(session)) {
    QSplitter* split = splitter(boxed(column({toolbar(), growing(table_), legend_}, 0)), inspector_, {810, 330});
    split->setStretchFactor(0, 1);
    sealed_ = new EmptyState(split, table_);
    QVBoxLayout* content = column(
        {framed(column({headline_, warnings_, withoutTexts_}, 4), "header", {16, 12, 16, 12}), growing(sealed_)}, 0);
    empty_ = new EmptyState(boxed(content), sealed_);
    fillWith(this, empty_);
    connect(&session, &Session::selectionChanged, this, &TablePage::inspectSelection);
    connect(&session, &Session::findingsChanged, this, [this] {
        if (this->session().findingsOn(this->session().selection()).remark != remark_) {
            inspectSelection();
        }
    });
    connect(&SharedTexts::of(session), &SharedTexts::changed, this, &TablePage::showTexts);
    onKey(table_, QKeySequence::Copy, [this] { copy(false); });
}

QWidget* TablePage::toolbar() {
    filter_->setClearButtonEnabled(true);
    filter_->setMinimumWidth(110);
    filter_->setMaximumWidth(240);
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(filter_, &QLineEdit::textChanged, this, [this](const QString& text) { table_->report().setFilter(text); });
    findWith(this, filter_);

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
    QHBoxLayout* strip = row({growing(filter_, 100), nullptr, count_, sortButton(), columns, copyButton});
    return framed(strip, "header", {10, 8, 10, 8});
}

// The headers sort too, but only for the mouse.
QPushButton* TablePage::sortButton() {
    QPushButton* made = button("Sort ▾", "sort");
    auto* menu = new QMenu(made);
    made->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        const QHeaderView& header = *table_->horizontalHeader();
        Names titles{"name", "verdict"};
        std::ranges::copy(table_->report().columns(), std::back_inserter(titles));
        menu->clear();
        menu->addAction("As in the report", this, [this] { table_->sortByColumn(-1, Qt::AscendingOrder); });
        menu->addSeparator();
        for (int position = 0; position < std::ssize(titles); ++position) {
            const bool rising =
                position == header.sortIndicatorSection() && header.sortIndicatorOrder() == Qt::AscendingOrder;
            menu->addAction(withoutMnemonic(qs(titles[position]).simplified()) + (rising ? ", reversed" : ""), this,
                            [this, position, rising] {
                                table_->sortByColumn(position, rising ? Qt::DescendingOrder : Qt::AscendingOrder);
                            });
        }
    });
    return made;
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
    if (report.rows.empty() && report.warnings.empty()) { // any other cause than a seal has a warning
        sealed_->showMessage("The clusters are sealed", "They appear here once their round is labelled and unblinded.",
                             "Go to labelling", [this] { emit session().pageWanted(PageId::Label); });
    } else {
        sealed_->showContent();
    }
    count_->setText(qs(counted(report.rows.size(), "row")) + "  ");
    legend_->setVisible(table_->report().hasDeltas());
    showTexts();
}

bool TablePage::event(QEvent* event) {
    if (isReturnToPage(*event) && isVisible()) {
        SharedTexts::of(session()).recheck();
    }
    return Page::event(event);
}

void TablePage::showTexts() {
    SharedTexts& texts = SharedTexts::of(session());
    table_->report().setTexts(texts.all());
    withoutTexts_->setText(qs(texts.whyNone()));
    withoutTexts_->setVisible(!texts.whyNone().empty());
    if (!texts.all()->empty()) {
        filter_->setPlaceholderText("Filter by word, name or verdict");
    }
    inspectSelection();
}

void TablePage::inspectSelection() {
    const std::string& row = session().selection();
    remark_ = session().findingsOn(row).remark;
    const Row* shown = snapshot().report ? findNamed(snapshot().report->rows, row) : nullptr;
    inspector_->inspect(shown, remark_, shown == nullptr ? nullptr : table_->report().textsOf(*shown));
}

void TablePage::copy(bool asMarkdown) {
    const ReportModel& model = table_->report();
    const TextTable text =
        tableOf(*snapshot().report, model.rows(), model.columns(), asMarkdown ? Digits::Shown : Digits::All);
    QApplication::clipboard()->setText(qs(asMarkdown ? text.markdown() : text.delimited('\t')));
}

} // namespace gatehouse::ui
