// Random series of cluster studies, against a model that keeps every cluster that was ever shown in a plain list.
#include "core/clusters/ClusterKind.h"
#include "core/stats/Random.h"
#include "tests/core/clusters/memory/ClusterSeries.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

/// All of a plan that has a meaning.
struct Question {
    std::string corpus;
    std::string partition;
    std::string gate;
    std::string bar;

    auto operator<=>(const Question&) const = default;
};

/// A row of a report, which also shows the row's label.
struct Glimpse {
    Question question;
    std::size_t cluster = 0;
    Verdict verdict = Verdict::Pass;

    auto operator<=>(const Glimpse&) const = default;
    bool isTwinOf(const Question& other, std::size_t otherCluster) const {
        const auto ours = ClusterSeries::membersOf(question.partition, cluster);
        const auto theirs = ClusterSeries::membersOf(other.partition, otherCluster);
        const std::size_t shared = std::ranges::count_if(ours, [&](std::size_t id) { return theirs.contains(id); });
        return question.corpus == other.corpus && 2 * shared >= std::max(ours.size(), theirs.size());
    }
};

using Glimpses = std::set<Glimpse>;

Glimpses twinsAmong(Glimpses all, const Question& question, std::size_t cluster) {
    std::erase_if(all, [&](const Glimpse& glimpse) { return !glimpse.isTwinOf(question, cluster); });
    return all;
}

struct ModelStudy {
    std::string folder;
    /// Copies share it.
    std::string identity;
    Question question;
    std::string set = "s";
    /// Shown by its own reports; by those and the studies that it follows; by anything that it could have heard of.
    Glimpses own;
    Glimpses history;
    Glimpses heard;
    /// The marks of each question's latest report: 6 stands for the round.
    std::map<Question, std::set<std::size_t>> marks;
    Question last;
};

class SeriesWalk {
public:
    explicit SeriesWalk(std::uint64_t seed) : random_(seed) { startAnother(); }

    void step() {
        const std::size_t chosen = random_.below(studies_.size());
        switch (random_.below(10)) {
        case 0: startAnother(); return;
        case 1: follow(chosen); return;
        case 2: copy(chosen); return;
        case 3: rename(studies_[chosen]); break;
        case 4: series_.retouch(pick({"", "*", "So "}), pick({"", " "})); break;
        case 5:
            random_.shuffle(series_.items.at("tales"));
            series_.writeCorpus("tales");
            break;
        case 6: join(chosen); return;
        case 7: labelBlind(); return;
        default: amend(studies_[chosen].question);
        }
        lock(studies_[chosen]);
    }

    Names faults;
    /// How often a mark was due, and how often none was allowed.
    std::size_t due = 0;
    std::size_t forbidden = 0;

private:
    std::string pick(const Names& choices) { return choices[random_.below(choices.size())]; }
    std::string newName() { return "n" + std::to_string(++names_); }

    Question anyQuestion() {
        return {pick({"tales", "tales", "tickets"}), pick({"whole", "less", "halves", "across"}),
                pick({"0.3", "0.5", "0.7"}), pick({"1", "2"})};
    }

    void amend(Question& question) {
        const auto part = std::array{&Question::corpus, &Question::partition, &Question::gate, &Question::gate,
                                     &Question::bar}[random_.below(5)];
        question.*part = anyQuestion().*part;
    }

    void writePlan(const std::string& folder, const Question& question, const std::string& set, bool isBlind) const {
        const std::string labels = fmt::format("labels-{}-{}.csv", question.partition, set);
        const std::string data = "data/" + question.corpus + "/";
        series_.write(data + labels, replacedAll(series_.read(data + "labels-" + question.partition + ".csv"), "\ns/",
                                                 "\n" + set + "/"));
        Json patch = {{"data", "../" + data}, {"sets", {{"s", nullptr}}}};
        patch["sets"][set] = {{"file", "items.jsonl"}, {"field", question.partition}};
        patch["gates"]["g"]["rules"]["tight"] = "S1 >= " + question.gate;
        patch["rounds"]["r"] = {{"sets", Names{set}}, {"labels", isBlind ? Json() : Json(labels)}};
        patch["rounds"]["r"]["success"]["rules"]["a"] = set + ".g.positives1 >= " + question.bar;
        series_.start(folder, compactJson(patch));
    }

    Glimpses shownBesides(const std::string& identity) const {
        Glimpses shown;
        for (const ModelStudy& other : studies_) {
            if (other.identity != identity) {
                shown.insert(other.own.begin(), other.own.end());
            }
        }
        return shown;
    }

    void expect(bool isMarked, bool must, bool may, const std::string& what) {
        due += must ? 1 : 0;
        forbidden += may ? 0 : 1;
        if (isMarked ? !may : must) {
            faults.push_back(what + (isMarked ? " is marked" : " is clean"));
        }
    }

    /// Whether some other gate said otherwise of every twin, and the study has to know that.
    static bool isFlipped(const ModelStudy& study, const Glimpse& row, const Glimpses& besides) {
        Glimpses known = twinsAmong(study.history, row.question, row.cluster);
        if (std::ranges::none_of(known, [&](const Glimpse& then) { return then.question.gate == row.question.gate; })) {
            known.merge(twinsAmong(besides, row.question, row.cluster));
        }
        return std::ranges::any_of(known, [&](const Glimpse& then) {
            return then.question.gate != row.question.gate &&
                   std::ranges::none_of(twinsAmong(study.heard, row.question, row.cluster), [&](const Glimpse& other) {
                       return other.question.gate == then.question.gate && other.verdict == row.verdict;
                   });
        });
    }

    void lock(ModelStudy& study) {
        const Question& question = study.question;
        writePlan(study.folder, question, study.set, false);
        const Report report = series_.lock(study.folder);
        const Glimpses besides = shownBesides(study.identity);
        study.heard.insert(besides.begin(), besides.end());
        const std::set<std::size_t> before = study.marks[question];
        std::set<std::size_t>& marks = study.marks[question] = {};
        Glimpses rows;
        bool wasLabelled = false;
        bool hadOtherRules = false;
        for (std::size_t i = 0; i < 6; ++i) {
            const Glimpse row{question, i, report.rows.at(i).verdict};
            const Glimpses heard = twinsAmong(study.heard, question, i);
            const bool isMarked = !report.rows[i].postHoc.empty();
            expect(isMarked, isFlipped(study, row, besides) || (study.last == question && before.contains(i)),
                   std::ranges::any_of(heard,
                                       [&](const Glimpse& then) {
                                           return then.question.gate != question.gate && then.verdict != row.verdict;
                                       }),
                   study.folder + ": " + report.rows[i].name);
            if (isMarked) {
                marks.insert(i);
            }
            wasLabelled = wasLabelled || !twinsAmong(study.history, question, i).empty() ||
                          !twinsAmong(besides, question, i).empty();
            hadOtherRules = hadOtherRules ||
                            std::ranges::any_of(heard, [&](const Glimpse& then) { return then.question != question; });
            rows.insert(row);
        }
        const bool isMarked = !series_.result(study.folder, "r").row.postHoc.empty();
        const bool isNew = asked_.insert(question).second;
        expect(isMarked, (isNew && wasLabelled) || before.contains(6), hadOtherRules, study.folder + ": the round");
        if (isMarked) {
            marks.insert(6);
        }
        for (Glimpses* list : {&study.own, &study.history, &study.heard}) {
            list->insert(rows.begin(), rows.end());
        }
        study.last = question;
    }

    void startAnother() {
        const std::string name = newName();
        lock(studies_.emplace_back(ModelStudy{name, name, anyQuestion()}));
    }

    void remove(std::size_t index) {
        std::filesystem::remove_all(series_ / studies_[index].folder);
        studies_.erase(studies_.begin() + static_cast<std::ptrdiff_t>(index));
    }

    void follow(std::size_t from) {
        ModelStudy next = studies_[from];
        next.identity = next.folder = newName();
        next.own.clear();
        series_.follow(next.folder, studies_[from].folder);
        if (random_.below(2) == 0) {
            remove(from);
        } else {
            amend(next.question);
        }
        lock(studies_.emplace_back(std::move(next)));
    }

    void copy(std::size_t from) {
        ModelStudy twin = studies_[from];
        twin.folder = newName();
        std::filesystem::copy(series_ / studies_[from].folder, series_ / twin.folder,
                              std::filesystem::copy_options::recursive);
        amend(twin.question);
        lock(studies_.emplace_back(std::move(twin)));
    }

    void rename(ModelStudy& study) {
        const std::string old = std::exchange(study.folder, newName());
        std::filesystem::rename(series_ / old, series_ / study.folder);
        study.set = study.folder;
    }

    void join(std::size_t into) {
        copy(into);
        ModelStudy& ours = studies_[into];
        rename(ours);
        amend(ours.question);
        lock(ours);
        ModelStudy& theirs = studies_.back();
        std::filesystem::copy(series_ / theirs.folder / keptFolder, series_ / ours.folder / keptFolder,
                              std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
        joinLedgers(clusters::kind(), series_ / ours.folder, series_ / theirs.folder / ledgerFile, "Owner");
        ours.own.merge(theirs.own);
        ours.history.merge(theirs.history);
        ours.heard.merge(theirs.heard);
        ours.question = theirs.question;
        ours.last = {};
        ours.marks[ours.question].merge(theirs.marks[ours.question]);
        remove(studies_.size() - 1);
        lock(studies_[into]);
    }

    /// Two passing studies: one labels blind, and the other runs while the sheet is out.
    void labelBlind() {
        const Question blind = anyQuestion();
        writePlan("blind", blind, "s", true);
        series_.lock("blind");
        series_.draw("blind", "r");
        const Question open = anyQuestion();
        writePlan("open", open, "s", false);
        const Report meanwhile = series_.lock("open", R"({"rounds": null})");
        series_.label("blind", "r");
        const Glimpses shown = shownBesides("");
        const clusters::RoundResult result = series_.result("blind", "r");
        for (std::size_t i = 0; i < 6; ++i) {
            const std::string name = "s/" + std::to_string(i);
            bool isSealed = false;
            for (std::size_t other = 0; other < 6; ++other) {
                isSealed = isSealed || Glimpse{blind, other}.isTwinOf(open, i);
            }
            expect(findNamed(meanwhile.rows, name) == nullptr, isSealed, isSealed, "open: the seal of " + name);
            const bool wasSeen = !twinsAmong(shown, blind, i).empty();
            expect(result.entries.at(i).seenBefore, wasSeen, wasSeen, "blind: " + name);
        }
        for (const char* folder : {"blind", "open"}) {
            std::filesystem::remove_all(series_ / folder);
        }
    }

    Random random_;
    ClusterSeries series_;
    std::vector<ModelStudy> studies_;
    std::set<Question> asked_;
    std::size_t names_ = 0;
};

} // namespace

class ClusterMemoryModelTest : public QObject {
    Q_OBJECT

private slots:
    void forgetsNothingShownAndMarksNothingUnseen() {
        const int seeds = qEnvironmentVariableIsEmpty("GATEHOUSE_LONG_TESTS") ? 3 : 60;
        std::size_t due = 0;
        std::size_t forbidden = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            SeriesWalk walk(seed);
            for (int step = 0; step < 14; ++step) {
                walk.step();
                QVERIFY2(walk.faults.empty(),
                         fmt::format("seed {}, step {}: {}", seed, step, joined(walk.faults)).c_str());
            }
            due += walk.due;
            forbidden += walk.forbidden;
        }
        QVERIFY2(due > 40 && forbidden > 40, fmt::format("{} due, {} forbidden", due, forbidden).c_str());
    }
};

GATEHOUSE_TEST(ClusterMemoryModelTest)

} // namespace gatehouse::test

#include "ClusterMemoryModelTest.moc"
