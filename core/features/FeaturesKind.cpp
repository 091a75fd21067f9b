#include "core/features/FeaturesKind.h"

#include "core/features/ColumnReview.h"
#include "core/features/table/Compute.h"
#include "core/features/table/Metrics.h"
#include "core/features/table/PostHoc.h"
#include "core/intake/next/NextDraft.h"
#include "core/review/ReviewPass.h"
#include "core/review/ReviewStanding.h"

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

PlanSection gatedValuesInWords(const Plan& plan) {
    PlanSection section{"What the gates read"};
    const auto explain = [&](const std::string& name) {
        const ValueKey key = ValueKey::parseOwn(name);
        if (const std::string meaning = meaningOfValue(key); !meaning.empty()) {
            addOnce(section.entries, {key.by ? key.metric : name, meaning});
        }
    };
    // The generators and sources are not known before the rows are read.
    const NameList ungrouped = valueNames(plan, Grouping{});
    for (const Gate& gate : plan.gates) {
        for (const std::string& mention : gate.mentions()) {
            explain(mention);
            std::ranges::for_each(ungrouped.matching(mention), explain);
        }
    }
    return section;
}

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
    if (!plan.groups.empty()) {
        rows.entries.emplace_back("groups", plan.groups + ", which is no feature and is never split across folds");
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
    if (PlanSection read = gatedValuesInWords(plan); !read.entries.empty()) {
        sections.push_back(std::move(read));
    }
    return sections;
}

/// None unless a review has been applied to the latest report.
std::vector<ReviewCandidate> candidatesRuledOn(const Study& study) {
    if (!isReviewApplied(study)) {
        return {};
    }
    const ReviewForm form = columnForm();
    const WrittenReview applied(study.recordedText(appliedReviewFile, study.recordedHash(appliedReviewFile)), form);
    return parseCandidates(study.recordedText(candidatesFile, applied.binding.candidatesSha256), form);
}

class FeaturesKind final : public Kind {
public:
    std::string name() const override { return "features"; }

    Names check(const Basis& basis, Job& job) const override {
        Document& document = basis.plan;
        Plan plan = readPlan(document);
        if (hasErrorsUnder(document.problems(),
                           {"rows", "where", "generator", "source", "ignore", "groups", "twins", "unlabelled"})) {
            return {};
        }
        const Data data(std::move(plan), basis.inputs, job);
        for (const Problem& warning : warningsAbout(data)) {
            document.fault(warning.key, warning.message, warning.severity);
        }
        return checkValueNames(data, document).all();
    }

    Computation compute(const Basis& basis, Job& job) const override {
        const Data data(requirePlan(basis.plan), basis.inputs, job);
        const NameList names = checkValueNames(data, basis.plan);
        refuseOnErrors(basis.plan.problems());
        return computeReport(data, names, basis, job);
    }

    Problems audit(const Study& study) const override { return auditReview(study); }
    std::shared_ptr<const ReviewSubject> reviewSubject(const Study& study, Job& /*job*/) const override {
        return std::make_shared<ColumnReview>(study.lockedReport(), candidatesRuledOn(study));
    }

    std::vector<PlanSection> describe(Document& plan) const override { return describePlan(requirePlan(plan)); }
    std::string meaningOf(std::string_view valueName) const override {
        return meaningOfValue(ValueKey::parseOwn(valueName));
    }

    Json carryOver(const Study& study, const std::string& title, Json& /*plan*/, Job& /*job*/) const override {
        return inheritanceFrom(study, title);
    }
    void askNext(NextDraft& draft) const override { askWhatIsReplaced(draft); }
    void tellStanding(const Study& study, const Report* /*report*/, Standing& standing) const override {
        tellReviewStanding(study, standing);
    }
    std::vector<Example> examples() const override {
        return {{"features", "Screen features",
                 "Eighteen simulated features of a voice detector. See which are only cues for the corpus or the "
                 "codec, and keep or drop each.",
                 writeFeaturesExample}};
    }
};

} // namespace

const Kind& kind() {
    static const FeaturesKind instance;
    return instance;
}

} // namespace gatehouse::features
