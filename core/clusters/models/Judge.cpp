#include "core/clusters/models/Judge.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/models/Ollama.h"
#include "core/clusters/results/Labelled.h"
#include "core/clusters/sheet/Sheet.h"
#include "core/io/Sha256.h"
#include "core/ledger/Journal.h"
#include "core/stats/Random.h"

#include <QString>

#include <deque>
#include <ranges>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t pilotSize = 5;
constexpr std::size_t mostFailuresInARow = 10;

/// On the safe side for English prose, which takes about four characters to a token.
std::size_t estimatedTokens(std::string_view text) {
    constexpr std::size_t chatTemplate = 48;
    const auto other = static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0x80U) != 0; }));
    return (text.size() - other) * 2 / 7 + other / 2 + chatTemplate;
}

Reply askAbout(Ollama& ollama, const JudgeSpec& judge, const Items& items, const Cluster& cluster) {
    Indexes members = items.sortedById(cluster.members);
    Random(seedFrom(cluster.key, std::to_string(judge.seed))).shuffle(members);
    members.resize(std::min(members.size(), judge.members));
    std::string question =
        fmt::format("{} Answer in JSON, with the key \"situation\" for the situation or NONE, and the key \"fits\" for "
                    "the list of the numbers of the summaries that clearly show it.\n",
                    judge.prompt);
    for (std::size_t i = 0; i < members.size(); ++i) {
        question += "\n" + std::to_string(i + 1) + ". " +
                    QString::fromStdString(items.texts[members[i]]).simplified().toStdString();
    }
    const auto tooLong = [&] {
        return NoReply(NoReply::Cause::Rejected,
                       fmt::format("A cluster's members do not fit a context of {}, and Ollama would cut them. Raise "
                                   "\"context\", or lower \"members\".",
                                   counted(judge.contextTokens, "token")));
    };
    if (estimatedTokens(question) + judge.outputTokens > judge.contextTokens) {
        throw tooLong();
    }
    const Json request = {{"messages", Json::array({Json{{"role", "user"}, {"content", question}}})},
                          {"stream", false},
                          {"format", "json"},
                          {"think", judge.think},
                          {"truncate", false},
                          {"shift", false},
                          {"options",
                           {{"temperature", judge.temperature},
                            {"seed", judge.seed},
                            {"num_ctx", judge.contextTokens},
                            {"num_predict", judge.outputTokens}}}};
    std::string content;
    ollama.ask("/api/chat", request, [&](const Json& answer) {
        content = textOf(memberOf(answer, "message"), "content");
        if (const Json& read = memberOf(answer, "prompt_eval_count");
            read.is_number() && read.get<double>() + 1 >= static_cast<double>(judge.contextTokens)) {
            throw tooLong(); // a server that is too old to know "truncate" has filled the context
        }
        if (textOf(answer, "done_reason") == "length") {
            throw NoReply(NoReply::Cause::Passing, R"(A reply was cut off for length. Raise "output_tokens".)");
        }
        if (trimmed(content).empty() || memberOf(answer, "done") == false) {
            throw NoReply(
                NoReply::Cause::Passing,
                R"(A reply was empty or unfinished. If the model must think, set "think" and raise "output_tokens".)");
        }
    });
    return parseReply(content, members.size());
}

class JudgeRun {
public:
    JudgeRun(LoadedStudy& loaded, const JudgeSpec& judge, Judged& outcome)
        : loaded_(loaded), judge_(judge), outcome_(outcome), ollama_(judge.server, loaded.job),
          journal_(loaded.history.folder() / Path(repliesFileOf(judge)).replace_extension(".jsonl")) {}

    void resume() {
        for (const StoredReply& entry : readJournalAs<StoredReply>(journal_)) {
            loaded_.replies.add(judge_.name, entry);
        }
    }

    /// True if it got any new reply.
    bool askWhatIsMissing(bool pilot) {
        std::vector<Cluster> clusters = wanted();
        if (pilot) {
            std::ranges::stable_partition(clusters, [&](const Cluster& cluster) { return !isSecret(cluster.key); });
            clusters.resize(std::min(clusters.size(), pilotSize));
        }
        const std::size_t before = outcome_.answered;
        loaded_.job.stage(fmt::format("Asking {} at {}", judge_.server.model, judge_.server.endpoint));
        for (std::size_t i = 0; i < clusters.size(); ++i) {
            loaded_.job.advance(i, clusters.size());
            if (considered_.insert(clusters[i].key).second) {
                consider(clusters[i]);
            }
            if (const Reply* reply = loaded_.replies.find(judge_.name, clusters[i].key); pilot && reply != nullptr) {
                outcome_.samples.push_back(sampleOf(clusters[i], *reply));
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

    void consider(const Cluster& cluster) {
        if (loaded_.replies.find(judge_.name, cluster.key) != nullptr) {
            ++outcome_.answeredBefore;
            return;
        }
        ++outcome_.unanswered;
        if (failuresInARow_ >= mostFailuresInARow) {
            return;
        }
        try {
            const auto entry = StoredReply::of(cluster.key, askAbout(ollama_, judge_, loaded_.corpus.items, cluster),
                                               isSecret(cluster.key));
            appendToJournal(journal_, {Json(entry)});
            loaded_.replies.add(judge_.name, entry);
            --outcome_.unanswered;
            ++outcome_.answered;
            failuresInARow_ = 0;
        } catch (const NoReply& failure) {
            failuresInARow_ += failure.cause == NoReply::Cause::Unreachable
                                   ? mostFailuresInARow
                                   : (failure.cause == NoReply::Cause::Passing ? 1 : 0);
            if (!contains(outcome_.failures, failure.problems().front())) {
                outcome_.failures.push_back(failure.problems().front());
            }
        }
    }

    std::string sampleOf(const Cluster& cluster, const Reply& reply) {
        if (isSecret(cluster.key)) {
            return fmt::format("A sealed cluster: the reply is withheld, and {} be parsed.",
                               reply.unparseable ? "cannot" : "can");
        }
        return fmt::format("Model-labelled, for the cluster with {}: {}, FIT {}.",
                           inQuotes(loaded_.corpus.items.texts[cluster.members.front()]),
                           reply.unparseable ? "the unparseable " + inQuotes(reply.text) : reply.answer(),
                           fixed(reply.fit(), 2));
    }

    LoadedStudy& loaded_;
    const JudgeSpec& judge_;
    Judged& outcome_;
    Ollama ollama_;
    Path journal_;
    std::set<std::string> considered_;
    std::set<std::string> awaited_;
    std::size_t failuresInARow_ = 0;
};

/// The judges' files that differ from the recorded ones.
std::vector<Output> askJudges(const Study& study, const Judging& request, Judged& outcome, Job& job) {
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
    std::vector<Output> files;
    for (JudgeRun& run : runs) {
        if (Output file = run.file();
            sha256(file.bytes) != study.recordedHash(file.name) && findNamed(files, file.name) == nullptr) {
            files.push_back(std::move(file));
        }
    }
    return files;
}

} // namespace

std::string Judged::inWords() const {
    return fmt::format(
        "Answered now: {}. Answered before: {}.{}", answered, answeredBefore,
        unanswered == 0 ? "" : fmt::format(" Without an answer: {}; judge again to go on from here.", unanswered));
}

Judged judgeClusters(const Path& location, const Judging& request, Job& job) {
    Judged outcome;
    const std::vector<Output> files = askJudges(Study(location), request, outcome, job);
    if (!request.pilot && !files.empty() && outcome.answered + outcome.answeredBefore > 0) {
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
