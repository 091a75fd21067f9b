#include "core/clusters/models/Judge.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/models/Question.h"
#include "core/clusters/results/Labelled.h"
#include "core/io/Sha256.h"
#include "core/ledger/Journal.h"

#include <deque>
#include <ranges>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t pilotSize = 5;
constexpr std::size_t mostFailuresInARow = 10;

/// A file to record, and what the ledger is to say of it.
struct Record {
    std::string summary;
    Output file;
};

class JudgeRun {
public:
    JudgeRun(LoadedStudy& loaded, const JudgeSpec& judge, Judged& outcome)
        : loaded_(loaded), judge_(judge), outcome_(outcome), ollama_(judge.server, loaded.job),
          journal_(loaded.history.folder() / Path(repliesFileOf(judge)).replace_extension(".jsonl")) {}

    void resume() {
        loaded_.replies.dropUnparseable(judge_.name);
        digest_ = digestOf(loaded_.replies.of(judge_.name));
        for (const StoredReply& entry : readJournalAs<StoredReply>(journal_)) {
            digest_ = digest_.empty() ? entry.digest : digest_;
            if (entry.shown == 0) {
                ++timesFailed_[entry.key];
                continue;
            }
            // Earlier versions kept the thinking, and what was no answer. A merged journal may hold two models'
            // replies.
            Reply reply = parseReply(afterThinking(entry.text()), entry.shown);
            reply.digest = entry.digest;
            if (!reply.unparseable && (entry.digest.empty() || entry.digest == digest_)) {
                loaded_.replies.add(judge_.name, StoredReply::of(entry.key, reply, false));
            }
        }
    }

    /// True if it got any new reply.
    bool askWhatIsMissing(bool pilot) {
        std::vector<Cluster> clusters = wanted();
        // What has failed goes last, or clusters that always fail would end every run before it reached the rest.
        std::ranges::stable_sort(clusters, {}, [&](const Cluster& cluster) {
            const auto failed = timesFailed_.find(cluster.key);
            return failed == timesFailed_.end() ? 0 : failed->second;
        });
        if (pilot) {
            std::ranges::stable_partition(clusters, [&](const Cluster& cluster) { return !isSecret(cluster.key); });
            clusters.resize(std::min(clusters.size(), pilotSize));
        }
        const std::size_t before = outcome_.answered;
        loaded_.job.stage(fmt::format("Asking {} at {}", judge_.server.model, judge_.server.endpoint));
        for (std::size_t i = 0; i < clusters.size(); ++i) {
            loaded_.job.advance(i, clusters.size());
            if (considered_.insert(clusters[i].key).second) {
                consider(clusters[i], pilot);
            }
            if (const Reply* reply = loaded_.replies.find(judge_.name, clusters[i].key); pilot && reply != nullptr) {
                outcome_.samples.push_back(sampleOf(clusters[i], *reply));
                piloted_.push_back(StoredReply::of(clusters[i].key, *reply, isSecret(clusters[i].key)));
            }
        }
        return outcome_.answered > before;
    }

    Output file() {
        RepliesFile stored{judge_.server.model};
        for (const auto& [key, reply] : loaded_.replies.of(judge_.name)) {
            stored.replies.push_back(StoredReply::of(key, reply, isSecret(key)));
        }
        return {repliesFileOf(judge_), prettyJson(stored)};
    }

    /// What a pilot has shown, if anything.
    std::optional<Record> pilotRecord() const {
        if (piloted_.empty()) {
            return std::nullopt;
        }
        const std::string name = fmt::format("{}/pilot{}.json", judgesFolder, definitionOf(judge_));
        return Record{fmt::format("Piloted judge {} on {}, with {}{}.", judge_.name,
                                  counted(piloted_.size(), "cluster"), judge_.server.model,
                                  digest_.empty() ? "" : " (" + shortHash(digest_) + ")"),
                      keptOutput(name, prettyJson(RepliesFile{judge_.server.model, piloted_}))};
    }

private:
    /// A set that waits for this judge may turn out sealed, so while any set is sealed, its candidates are secret too.
    bool isSecret(const std::string& key) {
        return loaded_.hides(key) || (!loaded_.sealed.empty() && awaited_.contains(key));
    }

    /// In the order of their keys, which follows no set.
    std::vector<Cluster> wanted() {
        std::map<std::string, Cluster> byKey;
        for (const SetSpec& spec : loaded_.plan.sets) {
            const ClusterSet* set = loaded_.sets.find(spec.name);
            for (const Cluster* cluster : set != nullptr && contains(judge_.sets, spec.name)
                                              ? loaded_.sets.candidatesOf(*set)
                                              : std::vector<const Cluster*>{}) {
                byKey[cluster->key] = *cluster;
            }
        }
        for (const RoundSpec& round : loaded_.plan.rounds) {
            for (const Entry& entry : labelledIn(loaded_, round).entries) {
                byKey[entry.cluster.key] = entry.cluster;
            }
        }
        if (const auto awaited = loaded_.sets.unjudged().find(judge_.name); awaited != loaded_.sets.unjudged().end()) {
            for (const Cluster& cluster : awaited->second) {
                awaited_.insert(cluster.key);
                byKey[cluster.key] = cluster;
            }
        }
        const auto clusters = std::views::values(byKey);
        return {clusters.begin(), clusters.end()};
    }

    void requireSameModel() {
        const std::string& now = ollama_.digest();
        if (!digest_.empty() && now != digest_) {
            throw NoReply(
                NoReply::Cause::Unreachable,
                fmt::format("The model {} has the digest {}, and the replies so far are from {}. Restore those "
                            "weights, or start afresh: give judge {} \"digest\": {}.",
                            inQuotes(judge_.server.model), shortHash(now), shortHash(digest_), judge_.name,
                            inQuotes(now.substr(0, 12))));
        }
        digest_ = now;
    }

    void consider(const Cluster& cluster, bool pilot) {
        if (loaded_.replies.find(judge_.name, cluster.key) != nullptr) {
            ++outcome_.answeredBefore;
            return;
        }
        ++outcome_.unanswered;
        if (failuresInARow_ >= mostFailuresInARow) {
            return;
        }
        bool asked = false;
        try {
            requireSameModel();
            asked = true;
            const bool secret = isSecret(cluster.key);
            const auto entry = StoredReply::of(
                cluster.key, askAbout(ollama_, judge_, loaded_.corpus.items, cluster, pilot && !secret), secret);
            appendToJournal(journal_, {Json(entry)});
            loaded_.replies.add(judge_.name, entry);
            --outcome_.unanswered;
            ++outcome_.answered;
            failuresInARow_ = 0;
        } catch (const NoReply& failure) {
            if (asked) {
                appendToJournal(journal_, {Json(StoredReply{cluster.key})});
            }
            failuresInARow_ += failure.cause == NoReply::Cause::Unreachable || !asked
                                   ? mostFailuresInARow
                                   : (failure.cause == NoReply::Cause::Passing ? 1 : 0);
            if (!contains(outcome_.failures, failure.problems().front())) {
                outcome_.failures.push_back(failure.problems().front());
            }
        }
    }

    std::string sampleOf(const Cluster& cluster, const Reply& reply) {
        if (isSecret(cluster.key)) {
            return "A sealed cluster has an answer, but the reply is withheld.";
        }
        return fmt::format("Model-labelled, for the cluster with {}: {}, FIT {}.",
                           inQuotes(loaded_.corpus.items.texts[cluster.members.front()]), reply.answer(),
                           fixed(reply.fit(), 2));
    }

    LoadedStudy& loaded_;
    const JudgeSpec& judge_;
    Judged& outcome_;
    Ollama ollama_;
    Path journal_;
    /// Of the replies so far.
    std::string digest_;
    std::map<std::string, int> timesFailed_;
    std::vector<StoredReply> piloted_;
    std::set<std::string> considered_;
    std::set<std::string> awaited_;
    std::size_t failuresInARow_ = 0;
};

struct Asked {
    /// The judges' files that differ from the recorded ones.
    std::vector<Output> files;
    std::vector<Record> pilots;
};

Asked askJudges(const Study& study, const Judging& request, Judged& outcome, Job& job) {
    const Plan plan = frozenPlanOf(study);
    if (!request.judge.empty() || plan.judges.empty()) {
        requireNamed(plan.judges, request.judge, "judge");
    }
    FrozenStudy loaded(study, job);
    std::deque<JudgeRun> runs;
    for (const JudgeSpec& judge : loaded->plan.judges) {
        if (request.judge.empty() || request.judge == judge.name) {
            runs.emplace_back(*loaded, judge, outcome).resume();
        }
    }
    // Replies can complete a set, whose clusters are then to be judged too.
    for (bool more = true; more; loaded->retryWaitingSets()) {
        more = false;
        for (JudgeRun& run : runs) {
            more = (run.askWhatIsMissing(request.pilot) && !request.pilot) || more;
        }
    }
    Asked asked;
    for (JudgeRun& run : runs) {
        if (auto pilot = run.pilotRecord()) {
            asked.pilots.push_back(std::move(*pilot));
        }
        if (Output file = run.file(); !request.pilot && sha256(file.bytes) != study.recordedHash(file.name) &&
                                      findNamed(asked.files, file.name) == nullptr) {
            asked.files.push_back(std::move(file));
        }
    }
    return asked;
}

} // namespace

std::string Judged::inWords() const {
    return fmt::format(
        "Answered now: {}. Answered before: {}.{}", answered, answeredBefore,
        unanswered == 0 ? "" : fmt::format(" Without an answer: {}; judge again to go on from here.", unanswered));
}

Judged judgeClusters(const Path& location, const Judging& request, Job& job) {
    Judged outcome;
    const auto [files, pilots] = askJudges(Study(location), request, outcome, job);
    for (const Record& pilot : pilots) {
        if (StudyWriter writer(location); writer.study().recordedHash(pilot.file.name).empty()) {
            writer.commit({.type = pilotEvent, .summary = pilot.summary}, {pilot.file});
        }
    }
    if (!files.empty() && outcome.answered + outcome.answeredBefore > 0) {
        StudyWriter writer(location); // only now, since the asking can take hours
        lockReportOn(writer,
                     {.type = judgeEvent,
                      .summary = fmt::format("Recorded model replies about {}.",
                                             counted(outcome.answered + outcome.answeredBefore, "cluster"))},
                     files, job);
    }
    return outcome;
}

} // namespace gatehouse::clusters
