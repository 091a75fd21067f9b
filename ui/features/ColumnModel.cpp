#include "ui/features/ColumnModel.h"

#include "core/features/table/Metrics.h"
#include "core/report/ReportText.h"
#include "ui/base/Controls.h"
#include "ui/widgets/HeatMap.h"

#include <QScreen>

#include <cmath>

namespace gatehouse::ui {
namespace {

/// The comparison on that value which helps to fail the row or to raise a flag, and its gate and rule.
struct Culprit {
    const GateResult* gate = nullptr;
    const RuleResult* rule = nullptr;
    const Check* check = nullptr;
};

Culprit culpritOn(const Row& row, const std::string& name) {
    for (const GateResult& gate : row.gates) {
        const bool raised = contains(row.flags, gate.name);
        for (const RuleResult& rule : gate.rules) {
            for (const Check& check : rule.checks) {
                if (check.name == name && (raised ? check.passed : gate.decides && !rule.passed && !check.passed)) {
                    return {&gate, &rule, &check};
                }
            }
        }
    }
    return {};
}

/// Short enough for a narrow cell: ".45", "1.1", "23".
QString briefFigure(double value) {
    const double size = std::abs(value);
    return size < 0.995 ? qs(fixed(value, 2)).replace("0.", ".")
                        : (size < 999 ? qs(fixed(value, size < 9.95 ? 1 : 0)) : QString::number(value, 'g', 1));
}

QVariant nameData(const features::ColumnReview& review, std::size_t column, int role) {
    const Row& row = review.report().rows[column];
    switch (role) {
    case Qt::DisplayRole: return qs(row.name);
    case ColumnModel::SignsRole:
        return QString(row.flags.empty() ? "" : "  ⚑") + (review.redundantWith(column).empty() ? "" : "  ≈");
    case Qt::AccessibleTextRole:
        return qs(fmt::format("{}, {} {}\n{}", row.name, spellingOf(row.verdict), verdictReason(row),
                              joined(row.remarks, "\n")))
            .trimmed();
    case Qt::ToolTipRole: return tooltipOf(nameData(review, column, Qt::AccessibleTextRole).toString());
    case ColumnModel::MarkRole: return markOf(row.verdict);
    case ColumnModel::MarkColourRole: return colourOf(row.verdict);
    default: return {};
    }
}

} // namespace

ColumnModel::ColumnModel(ReviewSession& desk, Session& session)
    : QAbstractTableModel(&desk), desk_(desk), session_(session) {
    connect(&desk, &ReviewSession::opened, this, [this] {
        beginResetModel();
        review_ = std::dynamic_pointer_cast<const features::ColumnReview>(desk_.sharedSubject());
        decisions_ = desk_.decisions();
        chooseHeadings();
        listLines();
        endResetModel();
    });
    connect(&desk, &ReviewSession::decided, this, [this] {
        decisions_ = desk_.decisions();
        if (!lines_.empty()) {
            emit dataChanged(index(0, DecisionColumn), index(rowCount() - 1, DecisionColumn));
        }
    });
}

void ColumnModel::chooseHeadings() {
    const Report& report = review_->report();
    const Names measured = allValueNames(report);
    namespace keys = features::keys;
    const auto headingOf = [](const ValueKey& key, const QString& group, const QString& title, double fullHeat) {
        return Heading{key.text(), group, title, features::betterOf(key) == Better::Higher ? -fullHeat : fullHeat};
    };
    headings_ = {headingOf(keys::corpus, "Cues", "corpus", 0.5), headingOf(keys::sourceGap, "Cues", "gap", 0.4),
                 headingOf(keys::twinShift, "Cues", "codec", 1.5), headingOf(keys::ksPositive, "Test KS", "pos", 4),
                 headingOf(keys::ksNegative, "Test KS", "neg", 4)};
    std::erase_if(headings_, [&](const Heading& heading) { return !contains(measured, heading.name); });
    const auto& [field, generators] = review_->screen().generators;
    std::vector<Heading> separations;
    separations.reserve(generators.size());
    for (const auto& generator : generators) {
        separations.push_back(headingOf(features::separationOf(field, generator.name), "Separation by " + qs(field),
                                        qs(generator.name), 0.5));
    }
    // The generators that the gate asks about come first.
    std::ranges::stable_partition(separations,
                                  [&](const Heading& heading) { return contains(report.columns, heading.name); });
    headings_.insert(headings_.end(), separations.begin(), separations.end());
    if (separations.empty()) {
        headings_.push_back({keys::auc.text(), "All", "AUC"});
    }
}

void ColumnModel::listLines() {
    lines_.clear();
    for (const features::Family& family : review_->screen().families) {
        const std::size_t start = lines_.size();
        lines_.push_back({&family});
        for (const std::size_t column : family.columns) {
            const QString words = nameData(*review_, column, Qt::AccessibleTextRole).toString() + " " +
                                  qs(family.name) + " " + decisionData(column, Qt::AccessibleTextRole).toString();
            if (words.contains(filter_, Qt::CaseInsensitive)) {
                lines_.push_back({&family, column});
            }
        }
        if (lines_.size() == start + 1) {
            lines_.pop_back();
        }
    }
}

void ColumnModel::setFilter(const QString& text) {
    filter_ = text.trimmed();
    if (review_) {
        beginResetModel();
        listLines();
        endResetModel();
    }
}

std::vector<std::size_t> ColumnModel::columnsAt(int line) const {
    auto at = static_cast<std::size_t>(line);
    if (lines_.at(at).column) {
        return {*lines_[at].column};
    }
    std::vector<std::size_t> columns;
    for (++at; at < lines_.size() && lines_[at].column; ++at) {
        columns.push_back(*lines_[at].column);
    }
    return columns;
}

int ColumnModel::lineOf(std::size_t column) const {
    const auto found = std::ranges::find(lines_, std::optional(column), &Line::column);
    return found == lines_.end() ? -1 : static_cast<int>(found - lines_.begin());
}

QVariant ColumnModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Line& line = lines_.at(static_cast<std::size_t>(index.row()));
    if (!line.column) {
        return familyData(*line.family, index.column(), role);
    }
    const Row& row = review_->report().rows[*line.column];
    switch (index.column()) {
    case NameColumn: return nameData(*review_, *line.column, role);
    case DecisionColumn: return decisionData(*line.column, role);
    default: return valueData(row, headings_.at(static_cast<std::size_t>(index.column() - FirstValueColumn)), role);
    }
}

QVariant ColumnModel::familyData(const features::Family& family, int section, int role) const {
    if (role == IsFamilyRole) {
        return true;
    }
    if (role != Qt::DisplayRole || section > FirstValueColumn) {
        return {};
    }
    const auto kept = std::ranges::count_if(
        family.columns, [&](std::size_t column) { return decisions_[column].action == features::keepAction; });
    switch (section) {
    case NameColumn: return qs(family.name);
    case DecisionColumn: return QString("%1 kept").arg(kept);
    default:
        return family.survives() ? QString("survives: %1 of %2 pass").arg(family.passing).arg(family.columns.size())
                                 : "does not survive: none passes";
    }
}

QVariant ColumnModel::decisionData(std::size_t column, int role) const {
    const ReviewDecision& decision = decisions_[column];
    const bool departs = review_->departs(column, decision);
    const bool unsettled = decision.action.empty() || review_->lacksReason(column, decision);
    const QString action = decision.action.empty() ? "undecided" : qs(decision.action);
    switch (role) {
    case Qt::DisplayRole: return action + (unsettled ? " !" : (departs ? " •" : ""));
    case Qt::AccessibleTextRole: return action + (departs ? ", a departure: " + qs(decision.reason) : "");
    case Qt::ToolTipRole: return tooltipOf(decisionData(column, Qt::AccessibleTextRole).toString());
    case Qt::ForegroundRole:
        return unsettled ? colours().warn
                         : (departs ? colours().accent
                                    : (decision.action == features::keepAction ? colours().text : colours().muted));
    default: return {};
    }
}

QVariant ColumnModel::valueData(const Row& row, const Heading& heading, int role) {
    const auto value = row.values.find(heading.name);
    if (role == Qt::DisplayRole) {
        return value ? briefFigure(*value) : "–";
    }
    if (role == Qt::BackgroundRole) {
        return heatColour(value && heading.fullHeat != 0 ? *value / heading.fullHeat : 0);
    }
    const Culprit culprit = culpritOn(row, heading.name);
    if (role == Qt::ToolTipRole) {
        const std::string cause = culprit.gate == nullptr ? ""
                                                          : (culprit.gate->decides ? "\nFails " + culprit.rule->name
                                                                                   : "\nRaises " + culprit.gate->name) +
                                                                ": " + checkInWords(*culprit.check);
        return tooltipOf(qs(fmt::format("{} = {}{}", heading.name, value ? compact(*value) : "absent", cause)));
    }
    if (culprit.gate != nullptr && role == MarkColourRole) {
        return culprit.gate->decides ? colours().fail : colours().warn;
    }
    return culprit.gate != nullptr && role == MarkRole ? QString(culprit.gate->decides ? "✗" : "⚑") : QVariant();
}

QVariant ColumnModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (section < FirstValueColumn) {
        return role == Qt::DisplayRole ? QString(section == NameColumn ? "Column" : "Decision") : QVariant();
    }
    const Heading& heading = headings_[static_cast<std::size_t>(section - FirstValueColumn)];
    switch (role) {
    case Qt::DisplayRole: return heading.title;
    case GroupRole: return heading.group;
    case Qt::ToolTipRole:
        return tooltipOf(qs(heading.name + "\n" + session_.snapshot()->kind->meaningOf(heading.name)));
    default: return {};
    }
}

} // namespace gatehouse::ui
