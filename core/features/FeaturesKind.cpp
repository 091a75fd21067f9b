#include "core/features/FeaturesKind.h"

#include "core/data/PlanFaults.h"
#include "core/features/ColumnReview.h"
#include "core/features/Describe.h"
#include "core/features/Example.h"
#include "core/features/table/Compute.h"
#include "core/features/table/PostHoc.h"
#include "core/review/ReviewPass.h"

namespace gatehouse::features {
namespace {

/// None unless a review has been applied to the latest report.
std::vector<ReviewCandidate> candidatesRuledOn(const Study& study) {
    if (!isReviewApplied(study)) {
        return {};
    }
    const ReviewForm form{{keepAction, dropAction}, {"reason", "note"}};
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
                           {"rows", "where", "generator", "source", "ignore", "twins", "unlabelled"})) {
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
        return computeReport(data, names, basis.history, job);
    }

    Problems audit(const Study& study) const override { return auditReview(study); }
    std::shared_ptr<const ReviewSubject> reviewSubject(const Study& study, Job& /*job*/) const override {
        return std::make_shared<ColumnReview>(study.lockedReport(), candidatesRuledOn(study));
    }

    std::vector<PlanSection> describe(Document& plan) const override { return describePlan(requirePlan(plan)); }
    std::string meaningOf(std::string_view valueName) const override { return meaningOfValue(valueName); }

    Json carryOver(const Study& study, Json& plan, Job& /*job*/) const override {
        const std::string title = textOf(plan, "title");
        return {{"columns", columnsSeen(study.events(), title.empty() ? "an earlier study" : title)}};
    }
    void writeExample(const Path& folder) const override { writeFeaturesExample(folder); }
};

} // namespace

const Kind& kind() {
    static const FeaturesKind instance;
    return instance;
}

} // namespace gatehouse::features
