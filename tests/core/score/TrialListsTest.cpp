#include "core/score/Score.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {
namespace {

/// Trials of 4 enrolments against 9 tests, written in any shape: {e} and {t} are the sides, {y} the label, {s} the
/// score and {n} a number to each row.
struct TrialLists : Scratch {
    struct Trial {
        int number = 0;
        bool target = false;
        double score = 0;
    };
    std::vector<Trial> trials;
    Random random{3};
    Names labels{"0", "1"};

    TrialLists() {
        for (int number = 0; number < 36; ++number) {
            const bool target = random.below(3) == 0;
            trials.push_back({number, target, rounded(random.bell() + (target ? 1.5 : 0), 4)});
        }
    }

    void save(const std::string& name, const std::string& header, const std::string& row) const {
        std::string text = header.empty() ? "" : header + "\n";
        for (const Trial& trial : trials) {
            const std::size_t label =
                trial.target ? labels.size() - 1 : static_cast<std::size_t>(trial.number) % (labels.size() - 1);
            text += fmt::format(fmt::runtime(row + "\n"), fmt::arg("e", fmt::format("spk{}/a", trial.number % 4)),
                                fmt::arg("t", fmt::format("seg{}/b", trial.number / 4)), fmt::arg("y", labels[label]),
                                fmt::arg("s", trial.score), fmt::arg("n", trial.number));
        }
        write(name, text);
    }
    void shuffle() { random.shuffle(trials); }

    double naiveArea() const {
        double wins = 0;
        double pairs = 0;
        for (const Trial& high : trials) {
            for (const Trial& low : trials) {
                pairs += high.target && !low.target ? 1 : 0;
                wins += high.target && !low.target && high.score > low.score ? 1 : 0;
            }
        }
        return wins / pairs;
    }
    score::Scorecard card(score::Request request = {}) const {
        request.scores = path() / (has("s") ? "s" : "k");
        request.key = path() / "k";
        request.bootstrap.replicates = 0;
        Job job(1);
        return score::scoreFile(request, job);
    }
    /// "right", or what was refused.
    std::string outcome(const score::Request& request = {}) const {
        Problems faults;
        double area = 0;
        collectRefusal(faults, [&] { area = card(request).pooled.area.value; });
        return std::abs(area - naiveArea()) < 1e-12 ? "right" : exact(area) + textOfProblems(faults);
    }
};

} // namespace

class TrialListsTest : public QObject {
    Q_OBJECT

private slots:
    void recognisesPairsInAnyOrderAndSpelling() {
        for (const Names& labels : {Names{"0", "1"},
                                    {"nontarget", "target"},
                                    {"imp", "tgt"},
                                    {"False", "True"},
                                    {"different", "same"},
                                    {"nontarget", "spoof", "target"}}) {
            for (const char* key : {"{y} {e} {t}", "{e} {t} {y}", "{e},{y},{t}"}) {
                for (const char* scores : {"{s} {e} {t}", "{e} {t} {s}", "{t} {e} {s}"}) {
                    TrialLists lists;
                    lists.labels = labels;
                    lists.save("k", "", key);
                    lists.shuffle();
                    lists.save("s", "", scores);
                    QVERIFY2(lists.outcome() == "right", (joined({{key, scores, labels[0], lists.outcome()}})).c_str());
                }
            }
        }
    }

    void recognisesNamedPairsAndSasv() {
        TrialLists lists;
        lists.labels = {"spoof", "nontarget", "target"};
        lists.save("k", "modelid\tsegmentid\tside\ttargettype", "{e}\t{t}\ta\t{y}");
        lists.save("s", "LLR,segmentid,modelid", "{s},{t},{e}");
        QCOMPARE(lists.outcome(), "right");
        lists.labels = {"spoof,spoof", "bonafide,nontarget", "bonafide,target"};
        lists.save("k", "modelid,segmentid,cm-label,asv-label", "{e},{t},{y}");
        VERIFY_CONTAINS(lists.outcome(), "more than one field could be the true label");
        lists.labels = {"spoof", "nontarget", "target"};
        lists.save("k", "", "{e} {t} A07 {y}");
        lists.save("s", "", "{e} {t} {y} {s}");
        QCOMPARE(lists.outcome(), "right");
    }

    void asksWhichOfTwoStrangeLabelsIsPositive() {
        TrialLists lists;
        lists.labels = {"autre", "meme"};
        lists.save("k", "", "{y} {e} {t}");
        lists.save("s", "", "{e} {t} {s}");
        VERIFY_CONTAINS(lists.outcome(), "--positive");
        QCOMPARE(lists.outcome({.positive = {"meme"}}), "right");
    }

    void advisesThePairInsteadOfDroppingRows() {
        const TrialLists lists;
        lists.save("k", "id,against,label", "{t},{e},{y}");
        lists.save("s", "id,against,score", "{t},{e},{s}");
        VERIFY_CONTAINS(lists.outcome(), "give --id-field 'id,against'");
        QCOMPARE(lists.outcome({.idFields = {"id,against"}}), "right");
    }

    void neverPoolsSeveralSystemsAsTrials() {
        const TrialLists lists;
        lists.save("k", "file,model,label,score", "{t},{e},{y},{s}");
        VERIFY_CONTAINS(lists.outcome(), "appears twice");
    }

    void changesEachPartOfAnId() {
        const TrialLists lists;
        lists.save("k", "", "{y} wav/{e}.wav wav/{t}.wav");
        lists.save("s", "", "{s} /data/{e} /data/{t}");
        VERIFY_CONTAINS(lists.outcome(), "give --strip-prefix 'wav/' --strip-prefix '/data/' --strip-suffix '.wav'");
        QCOMPARE(lists.outcome({.ids = {{"wav/", "/data/"}, {".wav"}}}), "right");
        QCOMPARE(lists.outcome({.ids = {{}, {".wav"}, {{"/data/", "wav/"}}}}), "right");
    }

    void countsARepeatedRowOnceButRefusesAClash() {
        const TrialLists lists;
        lists.save("k", "id,label", "r{n},{y}\nr{n},{y}");
        lists.save("s", "id,score", "r{n},{s}\nr{n},{s}");
        QCOMPARE(lists.outcome(), "right");
        QCOMPARE(lists.card().pooled.positives + lists.card().pooled.negatives, 36U);
        VERIFY_CONTAINS(joined(lists.card().warnings), "left out 36 rows of the key");
        lists.save("s", "id,score", "r{n},{s}\nr{n},0.5");
        VERIFY_CONTAINS(lists.outcome(), "s:3: the id \"r0\" appears twice. Export one row");
        lists.save("s", "id,score", "r{n},{s}\nr{n}.wav,{s}");
        VERIFY_CONTAINS(lists.outcome({.ids = {{}, {".wav"}}}), "strip or replace less");
    }

    void pairsByRowOnlyWhenToldAndAlike() {
        TrialLists lists;
        lists.save("k", "label,score", "{y},{s}");
        QCOMPARE(lists.outcome(), "right");
        lists.save("k", "id,label", "r{n},{y}");
        lists.save("s", "", "{s}");
        VERIFY_CONTAINS(lists.outcome(), "--by-row");
        QCOMPARE(lists.outcome({.byRow = true}), "right");
        lists.write("s", lists.read("s") + "0.5\n");
        VERIFY_CONTAINS(lists.outcome({.byRow = true}), "has 37 rows and");
        lists.shuffle();
        lists.save("s", "label,score", "{y},{s}");
        VERIFY_CONTAINS(lists.outcome({.byRow = true}), "its label in row");
    }

    void neverPairsByRowAgainstTheIds() {
        TrialLists lists;
        lists.save("k", "id,label", "{n},{y}");
        lists.save("s", "id,score", "{n},{s}");
        QCOMPARE(lists.outcome({.byRow = true}), "right");
        lists.save("s", "id,score", "1{n},{s}");
        QCOMPARE(lists.outcome({.byRow = true}), "right");
        lists.save("k", "id,file,label", "{n},r{n},{y}");
        std::swap(lists.trials[2], lists.trials[7]);
        lists.save("s", "id,score", "{n},{s}");
        VERIFY_CONTAINS(lists.outcome({.byRow = true}), "in another order from row 3");
        lists.save("s", "file,score", "r{n},{s}");
        VERIFY_CONTAINS(lists.outcome({.byRow = true}), "the same values of \"file\"");
    }

    void neverTakesARowWithABadLabelForTheHeader() {
        TrialLists lists;
        lists.labels = {"real", "fake"};
        lists.save("s", "id,score", "r{n},{s}");
        lists.save("k", "first NA", "r{n} {y}");
        VERIFY_CONTAINS(lists.outcome(), "k:1:");
        lists.save("k", "r99 fak", "r{n} {y}");
        VERIFY_CONTAINS(lists.outcome(), "no field is plainly the true label");
        VERIFY_CONTAINS(lists.outcome({.labelField = "field2"}), "\"fak\"");
        lists.save("k", "take2 kind", "r{n} {y}");
        QCOMPARE(lists.outcome(), "right");
    }

    void matchesTheSidesOfASquareListByName() {
        const TrialLists lists;
        std::string key = "modelid,segmentid,label\n";
        std::string rows;
        for (const TrialLists::Trial& trial : lists.trials) {
            key += fmt::format("u{},u{},{:d}\n", trial.number / 6, trial.number % 6, trial.target);
            rows += fmt::format("u{},u{},{}\n", trial.number % 6, trial.number / 6, trial.score);
        }
        lists.write("k", key);
        for (const char* header : {"segment,model,score\n", "test,enrol,score\n"}) {
            lists.write("s", header + rows);
            QCOMPARE(lists.outcome(), "right");
        }
    }

    void saysThatAnEncodingAppliesToBothFiles() {
        const TrialLists lists;
        lists.save("k", "id,label\n\xc3\xa9,1", "r{n},{y}");
        lists.save("s", "id,score\n\xe9,0.5", "r{n},{s}");
        const score::Request request{.options = {.encoding = "windows-1252"}};
        VERIFY_CONTAINS(lists.outcome(request), "--encoding applies to both files");
        QVERIFY(lists.outcome(request).find("--allow-missing") == std::string::npos);
        lists.save("k", "id,label\ne,1", "r{n},{y}");
        VERIFY_CONTAINS(lists.outcome(request), "--allow-missing");
    }

    void takesAnIndexForTheIdUnlessItOnlyCounts() {
        TrialLists lists;
        lists.save("s", ",score", "{n},{s}");
        lists.shuffle();
        lists.save("k", ",label", "{n},{y}");
        VERIFY_CONTAINS(lists.outcome(), "--id-field ('' for the first)");
        QCOMPARE(lists.outcome({.idFields = {""}}), "right");
        lists.shuffle();
        lists.save("s", R"("score")", R"("{n}" {s})");
        QCOMPARE(lists.outcome(), "right");
    }

    void knowsFieldsByNumberWhateverTheirRole() {
        const TrialLists lists;
        lists.save("k", "", "r{n} {y} {t}");
        lists.save("s", "", "r{n} {s}");
        const score::Request request{.scoreField = "field2",
                                     .idFields = {"field1"},
                                     .slices = {"folder"},
                                     .options = {.derived = {{"folder", "field3", 1}}}};
        QCOMPARE(lists.outcome(request), "right");
        QCOMPARE(lists.card(request).slices.size(), 9U);
    }
};

GATEHOUSE_TEST(TrialListsTest)

} // namespace gatehouse::test

#include "TrialListsTest.moc"
