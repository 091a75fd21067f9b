#include "ui/clusters/review/EntryList.h"

#include "core/clusters/review/Hints.h"
#include "ui/base/Theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <numeric>

namespace gatehouse::ui {
namespace {

constexpr int entryMarkRole = Qt::UserRole;
constexpr int entryDetailRole = Qt::UserRole + 1;
constexpr std::size_t mostInALine = 200;

} // namespace

QString entryTitle(const clusters::ClusterReview& review, const ReviewDecisions& decisions, std::size_t entry) {
    const Names& keywords = review.facts(entry).keywords;
    if (!trimmed(decisions[entry].name).empty()) {
        return qs(decisions[entry].name);
    }
    return qs(keywords.empty() ? idAt(review, decisions, entry) : joined(keywords, " · "));
}

class EntryList::Model final : public QAbstractListModel {
public:
    Model(const ReviewSession& desk, QObject* parent) : QAbstractListModel(parent), desk_(desk) {}

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(entries.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const ReviewDecisions& decisions = desk_.decisions();
        if (!index.isValid() || entries[index.row()] >= decisions.size()) {
            return {};
        }
        const std::size_t entry = entries[index.row()];
        switch (role) {
        case Qt::DisplayRole: return entryTitle(*review, decisions, entry);
        case entryMarkRole: return markOfEntry(entry);
        case entryDetailRole:
        case Qt::AccessibleDescriptionRole: return qs(idAt(*review, decisions, entry)) + "  " + detailOf(entry);
        case Qt::ToolTipRole: return tooltipOf(centralTexts(entry, 3).join("\n\n"));
        case Qt::ForegroundRole: return inkOfEntry(entry);
        default: return {};
        }
    }

    void list(std::vector<std::size_t> listed) {
        beginResetModel();
        entries = std::move(listed);
        endResetModel();
    }

    std::shared_ptr<const clusters::ClusterReview> review;
    std::vector<std::size_t> entries;

private:
    bool hasFault(std::size_t entry) const {
        return std::ranges::any_of(std::ranges::equal_range(desk_.faults(), entry, {}, &DecisionFault::candidate),
                                   [](const DecisionFault& fault) { return fault.key != "action"; });
    }

    QColor inkOfEntry(std::size_t entry) const {
        if (hasFault(entry)) {
            return colours().fail;
        }
        return review->isInPlay(entry, desk_.decisions()) ? colours().text : colours().muted;
    }

    QString markOfEntry(std::size_t entry) const {
        const std::string& action = desk_.decisions()[entry].action;
        if (hasFault(entry)) {
            return "!";
        }
        if (action.empty()) {
            return review->isInPlay(entry, desk_.decisions()) ? "○" : "–";
        }
        if (action == clusters::keepAction) {
            return "✓";
        }
        return action == clusters::mergeAction ? "↳" : "✗";
    }

    QStringList centralTexts(std::size_t entry, qsizetype most) const {
        const ReviewDecision& decision = desk_.decisions()[entry];
        const clusters::Items& items = review->items();
        QStringList texts;
        for (const std::uint32_t item : review->facts(entry).central) {
            if (texts.size() < most && !contains(decision.drop, items.ids[item])) {
                texts << qs(clusters::startOf(items.texts[item], mostInALine));
            }
        }
        for (const std::string& id : decision.add) {
            if (texts.size() < most && items.ids.find(id) != StringIndex::none) {
                texts << qs(clusters::startOf(items.texts[items.ids.find(id)], mostInALine));
            }
        }
        return texts;
    }

    QString detailOf(std::size_t entry) const {
        const ReviewDecisions& decisions = desk_.decisions();
        if (review->isInPlay(entry, decisions)) {
            return centralTexts(entry, 1).value(0);
        }
        if (decisions[entry].action == clusters::mergeAction) {
            return "into " + entryTitle(*review, decisions, review->homeOf(entry, decisions));
        }
        return decisions[entry].action.empty() ? "fails the gate" : qs(decisions[entry].reason);
    }

    const ReviewSession& desk_;
};

class EntryList::Delegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {1, 2 * option.fontMetrics.height() + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colours().selection);
        }
        QRect line = option.rect.adjusted(10, padding, -8, 0);
        line.setHeight(option.fontMetrics.height());
        const auto write = [&](int role) {
            painter->drawText(
                line, Qt::AlignVCenter | Qt::TextSingleLine,
                painter->fontMetrics().elidedText(index.data(role).toString(), Qt::ElideRight, line.width()));
        };
        painter->save();
        painter->setFont(option.font);
        painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
        write(entryMarkRole);
        line.setLeft(line.left() + 20);
        write(Qt::DisplayRole);
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() * 0.88);
        painter->setFont(small);
        painter->setPen(colours().muted);
        line.translate(0, line.height());
        write(entryDetailRole);
        painter->restore();
    }

private:
    static constexpr int padding = 5;
};

EntryList::EntryList(const ReviewSession& desk, std::function<void(std::size_t)> chosen)
    : desk_(desk), chosen_(std::move(chosen)), model_(new Model(desk, this)) {
    nameControl(view_, "candidates", "Candidates");
    view_->setModel(model_);
    view_->setItemDelegate(new Delegate(view_));
    view_->setUniformItemSizes(true);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    search_->setClearButtonEnabled(true);
    found_->hide();
    setFixedWidth(250);
    fillWith(this, boxed(column({framed(column({search_, found_}, 4), "header", {8, 8, 8, 8}), growing(view_)}, 0)));
    connect(search_, &QLineEdit::textChanged, this, &EntryList::startSearch);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && shown()[index.row()] != current_) {
            chosen_(shown()[index.row()]);
        }
    });
}

const std::vector<std::size_t>& EntryList::shown() const {
    return model_->entries;
}

void EntryList::present(std::shared_ptr<const clusters::ClusterReview> review) {
    model_->list({});
    model_->review = std::move(review);
    entryCount_ = desk_.decisions().size();
    search_->clear();
    startSearch();
}

void EntryList::startSearch() {
    searcher_.abandon();
    if (search_->text().trimmed().isEmpty()) {
        std::vector<std::size_t> all(entryCount_);
        std::iota(all.begin(), all.end(), 0);
        showEntries(std::move(all));
        return;
    }
    searcher_.start([review = model_->review, query = search_->text().toStdString(), decisions = desk_.decisions()](
                        Job& job) { return clusters::entriesMatching(*review, query, decisions, job); },
                    [this](std::vector<std::size_t> entries) {
                        showEntries(std::move(entries));
                        if (!shown().empty() && !contains(shown(), current_)) {
                            chosen_(shown().front());
                        }
                    });
}

void EntryList::showEntries(std::vector<std::size_t> entries) {
    std::erase_if(entries, [this](std::size_t entry) { return entry >= entryCount_; });
    found_->setText(QString("%1 of %2").arg(entries.size()).arg(entryCount_));
    found_->setVisible(!search_->text().trimmed().isEmpty());
    model_->list(std::move(entries));
    setCurrent(current_);
}

void EntryList::followDecisions() {
    if (entryCount_ != desk_.decisions().size()) {
        std::vector<std::size_t> entries = shown();
        entries.push_back(entryCount_); // the new one, if there are more
        entryCount_ = desk_.decisions().size();
        showEntries(std::move(entries));
    }
    view_->viewport()->update();
}

void EntryList::setCurrent(std::size_t entry) {
    current_ = entry;
    const auto row = std::ranges::find(shown(), entry);
    view_->setCurrentIndex(model_->index(row == shown().end() ? -1 : static_cast<int>(row - shown().begin())));
}

} // namespace gatehouse::ui
