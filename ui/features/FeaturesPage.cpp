#include "ui/features/FeaturesPage.h"

#include "ui/base/Keys.h"
#include "ui/review/ReviewFooter.h"
#include "ui/widgets/Banner.h"

#include <QSplitter>

namespace gatehouse::ui {

FeaturesPage::FeaturesPage(Session& session)
    : Page(session), desk_(new ReviewSession(session, this)), model_(new ColumnModel(*desk_, session)),
      table_(new ColumnTable(*model_)), panel_(new ColumnPanel(session)) {
    tally_->setObjectName("columnTally");
    QSplitter* split = splitter(boxed(column({table_, decisionBar()}, 0)), panel_, {820, 320});
    split->setStretchFactor(0, 1);
    auto* footer = new ReviewFooter(*desk_, this, tally_, [this](std::size_t column) {
        reveal(column);
        reason_->setFocus();
    });
    QVBoxLayout* content = column({toolbar(), split, footer}, 0);
    content->setStretch(1, 1);
    empty_ = new EmptyState(boxed(content), table_);
    fillWith(this, empty_);

    connect(desk_, &ReviewSession::opened, this, [this] {
        empty_->showContent();
        headline_->setText(qs(model_->review()->report().headline));
        showSelection();
    });
    connect(desk_, &ReviewSession::refused, this, [this](const Problems& problems) {
        empty_->showMessage("The review cannot be opened", problemLines(problems, 6), "Try again",
                            [this] { desk_->reload(); });
    });
    connect(desk_, &ReviewSession::decided, this, [this](std::size_t column) {
        if (!contains(table_->selectedColumns(), column)) {
            reveal(column); // an undo must be seen
        }
        showDecision();
    });
    connect(model_, &QAbstractItemModel::modelReset, this, &FeaturesPage::followSelection);
    connect(&session, &Session::selectionChanged, this, &FeaturesPage::followSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &FeaturesPage::showSelection);
}

QWidget* FeaturesPage::toolbar() {
    filter_->setClearButtonEnabled(true);
    filter_->setFixedWidth(290);
    connect(filter_, &QLineEdit::textChanged, model_, &ColumnModel::setFilter);
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    findWith(this, filter_);
    QHBoxLayout* strip = row({headline_, filter_}, 16);
    strip->setStretch(0, 1);
    return framed(strip, "header", {16, 8, 12, 8});
}

QWidget* FeaturesPage::decisionBar() {
    for (const auto& [control, key, action] :
         {std::tuple{keep_, Qt::Key_K, features::keepAction}, {drop_, Qt::Key_D, features::dropAction}}) {
        const auto act = [this, chosen = action] { decide(chosen); };
        control->setCheckable(true);
        connect(control, &QPushButton::clicked, this, act);
        onKey(table_, key, act);
    }
    onKey(table_, Qt::Key_R, [this] { reason_->setFocus(); });
    onKey(reason_, Qt::Key_Escape, [this] { table_->setFocus(); });
    connect(reason_, &QLineEdit::textEdited, this, &FeaturesPage::giveReason);
    connect(reason_, &QLineEdit::returnPressed, this, [this] {
        table_->setFocus();
        table_->advance();
    });
    return framed(row({keep_, drop_, reason_}), "footer", {10, 8, 10, 8});
}

void FeaturesPage::refresh() {
    if (!snapshot().report) {
        empty_->showIfLocked(session());
        return;
    }
    desk_->refresh();
    panel_->refresh();
    showSelection();
}

void FeaturesPage::reveal(std::size_t column) {
    if (!table_->selectColumn(column)) {
        filter_->clear();
        table_->selectColumn(column);
    }
}

void FeaturesPage::followSelection() {
    if (model_->review() == nullptr) {
        return;
    }
    const std::vector<Row>& rows = model_->review()->report().rows;
    const Row* selected = findNamed(rows, session().selection());
    const auto column = selected == nullptr ? rows.size() : static_cast<std::size_t>(selected - rows.data());
    if (!contains(table_->selectedColumns(), column) && !table_->selectColumn(column) &&
        !table_->selectionModel()->hasSelection()) {
        table_->advance();
        showSelection();
    }
}

void FeaturesPage::showSelection() {
    const std::vector<std::size_t> columns = table_->selectedColumns();
    const int line = table_->currentIndex().row();
    const std::size_t column =
        columns.empty() ? 0
                        : (table_->selectionModel()->isRowSelected(line) ? model_->columnsAt(line) : columns).front();
    const Row* row = columns.empty() ? nullptr : &model_->review()->report().rows[column];
    panel_->inspect(row);
    showDecision();
    if (row != nullptr && isVisible()) {
        session().select(row->name);
    }
}

void FeaturesPage::showDecision() {
    const std::vector<std::size_t> columns = desk_->isOpen() ? table_->selectedColumns() : std::vector<std::size_t>{};
    for (QWidget* control : std::initializer_list<QWidget*>{keep_, drop_, reason_}) {
        control->setEnabled(!columns.empty());
    }
    if (desk_->isOpen()) {
        tally_->setText(qs(model_->review()->tally(desk_->decisions())));
    }
    const auto shared = [&](std::string ReviewDecision::* part) {
        const auto same = [&](std::size_t column) {
            return desk_->decisions()[column].*part == desk_->decisions()[columns.front()].*part;
        };
        return !columns.empty() && std::ranges::all_of(columns, same) ? desk_->decisions()[columns.front()].*part : "";
    };
    keep_->setChecked(shared(&ReviewDecision::action) == features::keepAction);
    drop_->setChecked(shared(&ReviewDecision::action) == features::dropAction);
    if (const QString reason = qs(shared(&ReviewDecision::reason)); reason != reason_->text()) {
        reason_->setText(reason);
    }
    const bool departs = std::ranges::any_of(
        columns, [&](std::size_t column) { return model_->review()->departs(column, desk_->decisions()[column]); });
    reason_->setPlaceholderText((columns.size() > 1 ? QString("Reason for %1 columns").arg(columns.size()) : "Reason") +
                                (departs ? ": needed, since this departs from the proposal" : " (R), optional"));
}

void FeaturesPage::decide(const std::string& action) {
    ReviewSession::Changes changes;
    bool needsReason = false;
    for (const std::size_t column : desk_->isOpen() ? table_->selectedColumns() : std::vector<std::size_t>{}) {
        ReviewDecision& decision = changes[column] = desk_->decisions()[column];
        if (std::exchange(decision.action, action) != action) {
            decision.reason.clear(); // it argued for the opposite
        }
        needsReason = needsReason || model_->review()->lacksReason(column, decision);
    }
    desk_->decide(changes, qs(action + " " + counted(changes.size(), "column")));
    showDecision();
    if (needsReason) {
        reason_->setFocus();
    } else {
        table_->setFocus();
        table_->advance();
    }
}

void FeaturesPage::giveReason(const QString& reason) {
    ReviewSession::Changes changes;
    for (const std::size_t column : desk_->isOpen() ? table_->selectedColumns() : std::vector<std::size_t>{}) {
        (changes[column] = desk_->decisions()[column]).reason = reason.toStdString();
    }
    desk_->decide(changes, "the reason", ReviewSession::Typing::Yes);
}

} // namespace gatehouse::ui
