#include "core/clusters/ClusterKind.h"

#include "core/clusters/ClusterDossier.h"
#include "core/clusters/ClusterStanding.h"
#include "core/clusters/atlas/OpenTexts.h"
#include "core/clusters/neighbours/Learn.h"
#include "core/clusters/plan/Describe.h"
#include "core/clusters/results/Check.h"
#include "core/clusters/results/Compute.h"
#include "core/clusters/results/Pairing.h"
#include "core/clusters/review/ClusterReview.h"
#include "core/clusters/seals/Audit.h"
#include "core/clusters/seals/Seals.h"
#include "core/intake/next/NextDraft.h"

namespace gatehouse::clusters {
namespace {

Names namesForRules(const Plan& plan) {
    NameList names = signalNames(plan);
    for (const RoundSpec& round : plan.rounds) {
        for (const std::string& name : roundNames(plan, round, namesOf(plan.gates)).all()) {
            names.add(name);
        }
    }
    return names.all();
}

void writeClustersExample(const Path& folder) {
    writeFile(folder / planFile, viewOf(readFile(":/examples/clusters/plan.json")));
    for (const char* file : {"README.md", "partitions.csv", "scenes.jsonl", "vectors.npy"}) {
        writeFile(folder / "data" / file, viewOf(readFile(Path(":/examples/scenes") / file)));
    }
}

class ClusterKind final : public Kind {
public:
    explicit ClusterKind(std::span<const Output> pending = {}) : pending_(pending) {}

    std::string name() const override { return "clusters"; }

    Names check(const Basis& basis, Job& job) const override {
        Document& document = basis.plan;
        const Plan plan = readPlan(document);
        collectRefusal(document.problems(), [&] {
            if (!hasErrors(document.problems())) {
                LoadedStudy loaded(plan, basis, job);
                checkStories(plan, loaded.history, loaded.corpus.items, document);
                checkPairings(loaded.plan, loaded.history, loaded.corpus, loaded.files, basis.inputs, document);
                checkAgainstHistory(loaded, document);
                if (!hasErrors(document.problems())) {
                    checkLabels(loaded, document);
                }
            } else if (!hasErrorsUnder(document.problems(),
                                       {"items", "vectors", "prose_vectors", "stopwords", "signals"})) {
                const Corpus corpus(plan, basis.inputs, job);
                if (!hasErrorsUnder(document.problems(), {"sets", "stability"})) {
                    readFileSets(plan, corpus, basis.inputs, job);
                }
            }
        });
        return namesForRules(plan);
    }

    Computation compute(const Basis& basis, Job& job) const override {
        LoadedStudy loaded(requirePlan(basis.plan), basis, job,
                           basis.isLocking ? Sameness::ByMembers : samenessBehind(basis.history), pending_);
        if (basis.isLocking || basis.history.empty() ||
            basis.history.back().detailAs<ReportDetail>().seen.ignoredReplies) {
            loaded.replies.ignoreUnparseable();
        }
        std::vector<Pairing> pairings =
            checkPairings(loaded.plan, loaded.history, loaded.corpus, loaded.files, basis.inputs, basis.plan);
        checkAgainstHistory(loaded, basis.plan);
        refuseOnErrors(basis.plan.problems());
        if (!basis.isLocking) {
            return computeReport(loaded, std::move(pairings), nullptr);
        }
        Recorder recorder(loaded);
        recorder.learn(traceOwnPast(loaded, basis.study));
        recorder.learn(learnFromNeighbours(loaded, basis));
        recorder.noteDisclosedLabels();
        return computeReport(loaded, std::move(pairings), &recorder);
    }

    void allowPackage(const Study& study) const override { refuseWhileSealed(study); }
    void allowJoin(Events both) const override { refuseRepeatedSteps(both); }
    std::string whyWithheld(const Study& study) const override { return whyReportIsWithheld(study); }
    Names journalFolders() const override { return {roundsFolder, judgesFolder}; }
    Names pageFiles() const override { return {resultsPageFile}; }
    Problems audit(const Study& study) const override { return auditRounds(study); }

    std::shared_ptr<const ReviewSubject> reviewSubject(const Study& study, Job& job) const override {
        if (const std::string why = whyWithheld(study); !why.empty()) {
            throw Refusal(why);
        }
        return std::make_shared<ClusterReview>(study, job);
    }

    Dossier dossierOf(const Study& study, const Report& report, const std::string& /*wanted*/, bool /*locksHold*/,
                      Job& job) const override {
        return clusterDossier(study, report, job);
    }

    TextsByRow textsOfRows(const Study& study, Job& job) const override { return textsOfClusters(*this, study, job); }
    std::vector<PlanSection> describe(Document& plan) const override { return describePlan(requirePlan(plan)); }
    std::string meaningOf(std::string_view valueName) const override { return meaningOfValue(valueName); }
    Json carryOver(const Study& study, const std::string& /*title*/, Json& /*plan*/, Job& job) const override {
        return {{"kept", inheritanceFrom(study, job)}};
    }

    void askNext(NextDraft& draft) const override { askWhatIsReplaced(draft); }
    void tellStanding(const Study& study, const Report* /*report*/, Standing& standing) const override {
        tellClusterStanding(study, standing);
    }
    std::vector<Example> examples() const override {
        return {{"clusters", "Label and review clusters",
                 "400 model-written scene summaries. Label 20 clusters blind, see how the gate did, and review the "
                 "rest into situations.",
                 writeClustersExample}};
    }

private:
    std::span<const Output> pending_;
};

} // namespace

const Kind& kind() {
    static const ClusterKind instance;
    return instance;
}

RunOutcome lockReportOn(StudyWriter& writer, Event event, const std::vector<Output>& outputs, Job& job) {
    return lockReport(ClusterKind(outputs), writer, std::move(event), outputs, job);
}

} // namespace gatehouse::clusters
