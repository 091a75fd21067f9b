#include "core/features/ColumnReview.h"

#include "core/report/ReportText.h"

#include <set>

namespace gatehouse::features {
namespace {

std::string whyItDeparts(const ReviewDecision& decision, const Row& row) {
    if (decision.action == keepAction) {
        return row.verdict == Verdict::Invalid ? "is kept although it is INVALID" : "is kept although it fails";
    }
    return row.verdict == Verdict::Pass ? "is dropped although it passes" : "is dropped although its family survives";
}

} // namespace

ColumnReview::ColumnReview(Report report, const std::vector<ReviewCandidate>& handedOut)
    : report_(std::move(report)), screen_(report_.detailsAs<Screen>()) {
    placeColumns();
    for (const Redundancy& redundancy : screen_.redundant) {
        redundantWith_[redundancy.name] = redundancy.with;
    }
    const std::set declared(screen_.declared.begin(), screen_.declared.end());
    for (const Row& row : report_.rows) {
        const std::size_t column = candidates_.size();
        const bool carried = row.verdict == Verdict::Fail && declared.contains(row.name) && familyOf(column).survives();
        const bool kept = handedOut.size() == report_.rows.size() ? handedOut[column].proposed.action == keepAction
                                                                  : row.verdict == Verdict::Pass || carried;
        candidates_.push_back({row.name, folded(row.name), {.action = kept ? keepAction : dropAction}});
    }
}

void ColumnReview::placeColumns() {
    std::map<std::string, std::size_t> familyOfName;
    for (std::size_t family = 0; family < screen_.families.size(); ++family) {
        for (const std::string& column : screen_.families[family].columnNames) {
            familyOfName.emplace(column, family);
        }
    }
    for (const Row& row : report_.rows) {
        const auto family = familyOfName.find(row.name);
        if (family == familyOfName.end() || familyOfName.size() != report_.rows.size()) {
            throw Refusal(reportFile, "is damaged: its families' columns are not its rows.");
        }
        screen_.families[family->second].columns.push_back(familyOfColumn_.size());
        familyOfColumn_.push_back(family->second);
    }
}

std::string ColumnReview::redundantWith(std::size_t column) const {
    const auto found = redundantWith_.find(report_.rows[column].name);
    return found == redundantWith_.end() ? "" : found->second;
}

bool ColumnReview::departs(std::size_t column, const ReviewDecision& decision) const {
    return contains(std::array<std::string_view, 2>{keepAction, dropAction}, decision.action) &&
           decision.action != candidates_[column].proposed.action;
}

std::string ColumnReview::tally(const ReviewDecisions& decisions) const {
    std::size_t departures = 0;
    Names unmeasured;
    for (std::size_t column = 0; column < decisions.size(); ++column) {
        departures += departs(column, decisions[column]) ? 1 : 0;
        if (decisions[column].action == keepAction && report_.rows[column].verdict == Verdict::Invalid) {
            unmeasured.push_back(report_.rows[column].name);
        }
    }
    return fmt::format("{} of {} kept{}{}", std::ranges::count(decisions, keepAction, &ReviewDecision::action),
                       counted(decisions.size(), "column"),
                       departures == 0 ? ", as proposed."
                                       : fmt::format(", with {} from the proposal.", counted(departures, "departure")),
                       unmeasured.empty() ? "" : fmt::format(" Kept although INVALID: {}.", listed(unmeasured, 3)));
}

Json ColumnReview::entryOf(std::size_t candidate) const {
    const Row& row = report_.rows[candidate];
    Json entry = {{"verdict", spellingOf(row.verdict)}, {"failed", row.failed},    {"flags", row.flags},
                  {"family", familyOf(candidate).name}, {"post_hoc", row.postHoc}, {"values", Json(row.values)}};
    FieldWriter(entry).ifAny("redundant_with", redundantWith(candidate));
    return entry;
}

std::string ColumnReview::page() const {
    std::string text = fmt::format(
        "# Review: {}\n\n{}\n\nIn `review.json`, give your name as `reviewer`. Each column that passes is filled in as "
        "`keep`, and so is one that fails in a surviving family that the plan names. The rest are `drop`. Where you "
        "decide otherwise, change the `action` and give a `reason`. Then run `gatehouse-cli apply`.\n",
        markdownText(report_.title), markdownText(report_.headline));
    if (!screen_.flags.empty()) {
        text += "\nA flag drops nothing: it asks for a look at the column's readouts by source.\n";
    }
    // One table for all, since its decimals depend on every row.
    const TextTable all = tableOf(report_, report_.columns);
    for (const Family& family : screen_.families) {
        TextTable table{{all.lines.front()}, all.numeric};
        for (const std::size_t column : family.columns) {
            table.lines.push_back(all.lines[column + 1]);
        }
        text += fmt::format("\n## {}{} ({} of {} pass)\n\n{}", markdownText(family.name),
                            family.survives() ? ": survives" : ": does not survive", family.passing,
                            family.columns.size(), table.markdown());
    }
    if (!screen_.redundant.empty()) {
        TextTable table{{{"column", "repeats", "rank correlation"}}, {false, false, true}};
        for (const auto& [name, with, correlation] : screen_.redundant) {
            table.lines.push_back({name, with, fixed(correlation, 3)});
        }
        text += "\n## Redundant columns\n\n" + table.markdown();
    }
    return text;
}

std::vector<DecisionFault> ColumnReview::faultsIn(const ReviewDecisions& decisions) const {
    std::vector<DecisionFault> faults;
    for (std::size_t column = 0; column < decisions.size(); ++column) {
        if (lacksReason(column, decisions[column])) {
            faults.push_back(
                {column, "reason", whyItDeparts(decisions[column], report_.rows[column]) + ". Give a reason."});
        }
    }
    return faults;
}

ReviewOutcome ColumnReview::outcomeOf(const ReviewDecisions& decisions) const {
    Json content = {{keepAction, Json::array()}, {dropAction, Json::array()}, {"flags", Json::object()}};
    for (const std::string& flag : screen_.flags) {
        content["flags"][flag] = Json::array();
    }
    Json departures = Json::array();
    Names postHoc;
    Names invalid;
    for (std::size_t column = 0; column < decisions.size(); ++column) {
        const Row& row = report_.rows[column];
        const ReviewDecision& decision = decisions[column];
        content[decision.action].push_back(row.name);
        for (const std::string& flag : row.flags) {
            content["flags"][flag].push_back(row.name);
        }
        if (departs(column, decision)) {
            departures.push_back({{"id", row.name}, {"action", decision.action}, {"reason", decision.reason}});
        }
        if (row.verdict == Verdict::Invalid) {
            invalid.push_back(row.name);
        }
        if (!row.postHoc.empty()) {
            postHoc.push_back(row.name);
        }
    }
    FieldWriter(content).byName("families", screen_.families);
    FieldWriter(content).ifAny("redundant", redundantWith_);
    appendMember(content, "departures", std::move(departures));
    appendMember(content, "invalid", invalid);
    appendMember(content, "post_hoc", postHoc);
    return {columnsFile, std::move(content), tally(decisions)};
}

} // namespace gatehouse::features
