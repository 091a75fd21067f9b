#include "core/features/Describe.h"

#include <map>

namespace gatehouse::features {
namespace {

std::string tableInWords(const FilteredTable& filtered) {
    Names terms;
    for (const RowFilter::Term& term : filtered.where.terms) {
        terms.push_back(fmt::format("{} is {}", term.name, joined(term.values, " or ")));
    }
    return filtered.table.file + (terms.empty() ? "" : ", where " + joined(terms, " and "));
}

std::string classInWords(const Names& labels, const std::string& field) {
    return joined(labels, " or ") + (field.empty() ? "" : ", cut by " + field);
}

} // namespace

std::vector<PlanSection> describePlan(const Plan& plan) {
    PlanSection rows{
        "Rows",
        {{"table", tableInWords(plan.rows)},
         {"positives", classInWords(plan.basics.classes.positive, plan.generator)},
         {"negatives", classInWords(plan.basics.classes.negative, plan.source)},
         {"features", "every other field" + (plan.ignore.empty() ? "" : " except " + joined(plan.ignore))}}};
    if (plan.sample) {
        rows.entries.emplace_back("sample", fmt::format("{} from each generator and source, with seed {}",
                                                        counted(plan.sample->perGroup, "row"), plan.sample->seed));
    }
    if (plan.twins) {
        rows.entries.emplace_back("codec twins", tableInWords(*plan.twins));
    }
    if (plan.unlabelled) {
        rows.entries.emplace_back("test domain", tableInWords(*plan.unlabelled));
    }
    PlanSection verdicts{
        "Verdicts",
        {{"a column", "passes if it meets every rule of the gate " + plan.gate},
         {"a family",
          "survives if any of its columns passes; if the plan names it, its failing columns are then proposed too"},
         {"the review", "keeps or drops each column; anyone may apply it, under their own name"}}};
    if (!plan.flags.empty()) {
        verdicts.entries.emplace_back("flags",
                                      joined(plan.flags) + ": a mark where every rule holds, which drops nothing");
    }
    PlanSection families{"Families"};
    for (const FamilySpec& family : plan.families) {
        families.entries.emplace_back(family.name, "columns that start with " + joined(family.prefixes, " or "));
    }
    families.entries.emplace_back(plan.families.empty() ? "all" : "the rest", "by the leading letters of their names");
    std::vector<PlanSection> sections{rows, verdicts, families};
    std::ranges::move(describeGates(plan.gates), std::back_inserter(sections));
    return sections;
}

std::string meaningOfValue(std::string_view name) {
    static const std::map<std::string_view, const char*> meanings{
        {"auc", "The chance that a positive's value exceeds a negative's, ties counting half. 0.5 is blind."},
        {"auc[", "The AUC with only this generator's positives, or only this source's negatives. 0.5 is blind."},
        {"separation[",
         "How far this generator's AUC against all negatives lies from 0.5: 0 is blind, 0.5 is perfect."},
        {"source_gap", "The highest AUC against one source minus the lowest. High means the sources disagree."},
        {"corpus", "How well the column tells two real sources apart, from 0 to 0.5. High means a corpus cue."},
        {"twin_shift", "The mean change through the codec, in SDs of the clean rows. High means a codec cue."},
        {"ks.positive", "The Kolmogorov–Smirnov distance of the test domain from the positives, from 0 to 1."},
        {"ks.negative", "The Kolmogorov–Smirnov distance of the test domain from the negatives, from 0 to 1."},
        {"median_shift", "The test domain's median minus the negatives', in SDs of the negatives."},
        {"beyond_both", "1 if the test domain's median lies outside the two class medians, else 0."},
        {"missing", "How many of the rows have no number in this column."}};
    const std::size_t bracket = name.find('[');
    const auto found = meanings.find(bracket == std::string_view::npos ? name : name.substr(0, bracket + 1));
    return found == meanings.end() ? "" : found->second;
}

} // namespace gatehouse::features
