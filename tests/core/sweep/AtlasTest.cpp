#include "core/sweep/readouts/Atlas.h"

#include "core/stats/Random.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/HeldBackSweep.h"
#include "tests/support/Naive.h"

#include <set>

namespace gatehouse::test {
namespace {

using sweep::Overlap;

sweep::Atlas atlasOn(const Path& study, const char* population) {
    Job job;
    return sweep::atlasOf(sweep::LockedSweep(Study(study), job), {population}, job);
}

/// Whether the column errs on a clip, at the best threshold for the fit clips that it shares with column a.
std::optional<bool> naiveError(const SmallSweep& sweep, const std::string& column, const SmallSweep::Clip& clip) {
    if (!clip.scores.contains(column) || !clip.scores.contains("a")) {
        return std::nullopt;
    }
    NaiveScores fit;
    for (const SmallSweep::Clip& other : sweep.clips) {
        if (other.set == "fit" && other.scores.contains(column) && other.scores.contains("a")) {
            fit.add(other.scores.at(column), other.positive);
        }
    }
    return (clip.scores.at(column) >= fit.bestThreshold({"brief", 0.3, 4, 1})) != clip.positive;
}

/// By "COLUMN OVERLAP", or by the name of a group.
using IdsOfCounts = std::map<std::string, std::set<std::string>>;

IdsOfCounts naiveAtlas(const SmallSweep& sweep, const std::string& secret) {
    IdsOfCounts ids;
    for (const SmallSweep::Clip& clip : sweep.clips) {
        const auto current = clip.set == "hold" && clip.id != secret ? naiveError(sweep, "a", clip) : std::nullopt;
        if (!current) {
            continue;
        }
        const auto note = [&](const std::string& count, bool holds) {
            if (holds) {
                ids[count].insert(clip.id);
            }
        };
        const std::map<std::string, std::optional<bool>> errs{{"b", naiveError(sweep, "b", clip)},
                                                              {"c", naiveError(sweep, "c", clip)}};
        const bool isMissed = *current && clip.positive;
        note("misses", isMissed);
        note("false alarms", *current && !clip.positive);
        note("unseen", isMissed && errs.at("b") != false && errs.at("c") != false);
        for (const auto& [column, wrong] : errs) {
            note(column + " 0", isMissed && wrong == false);
            note(column + " 1", isMissed && wrong == false && errs.at(column == "b" ? "c" : "b") != false);
            note(column + " 2", !clip.positive && !*current && wrong == true);
            note(column + " 3", !clip.positive && *current && wrong == false);
            note(column + " 4", clip.positive && !*current && wrong == true);
            note(column + " 5", *current && wrong == true);
        }
    }
    return ids;
}

/// As the panel would list them.
IdsOfCounts openedCounts(const sweep::LockedSweep& locked, const sweep::Atlas& atlas) {
    IdsOfCounts ids;
    const auto open = [&](const std::string& count, const sweep::RowQuery& query, bool wrong, bool currentWrong) {
        const sweep::SubsetRows rows = sweep::rowsOfSubset(locked, query);
        for (const sweep::ListedRow& row : rows.list(rows.mostTelling)) {
            ids[count].emplace(row.wrong == wrong && row.baselineWrong == currentWrong ? locked.nameOf(row.row) : "?");
        }
    };
    open("misses", atlas.queryOf(atlas.misses), true, true);
    open("unseen", atlas.queryOf(atlas.unseen), true, true);
    open("false alarms", atlas.queryOf(atlas.falseAlarms), true, true);
    for (const sweep::AtlasColumn& column : atlas.columns) {
        for (int i = 0; i < 6; ++i) {
            const bool isAdded = i == 2 || i == 4;
            open(fmt::format("{} {}", column.name, i), atlas.queryOf(column, static_cast<Overlap>(i)),
                 isAdded || i == 5, !isAdded);
        }
    }
    return ids;
}

/// Gives the key more fields, with a cell for each clip.
void addFields(const SmallSweep& sweep, const std::string& fields,
               const std::function<std::string(const SmallSweep::Clip&)>& cells) {
    const std::string key = sweep.read("data/key.csv");
    const auto lines = linesOf(key);
    std::string wider = fmt::format("{},{}\n", lines.front(), fields);
    for (std::size_t i = 0; sweep.clips[i].set != "test"; ++i) {
        wider += fmt::format("{},{}\n", lines[i + 1], cells(sweep.clips[i]));
    }
    sweep.write("data/key.csv", wider);
}

} // namespace

class AtlasTest : public QObject {
    Q_OBJECT

private slots:
    void opensTheRowsThatTheDefinitionsGive() {
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            SmallSweep sweep(seed, 60);
            Random random(seed);
            for (SmallSweep::Clip& clip : sweep.clips) {
                if (const std::uint64_t lost = random.below(15); lost < 3) {
                    clip.scores.erase(std::string(1, static_cast<char>('a' + lost)));
                }
            }
            sweep.writeData();
            const std::string secret = *naiveAtlas(sweep, "").at("misses").begin();
            sweep.write("data/test.csv", sweep.read("data/test.csv") + secret + "\n");
            sweep.set("/min_coverage", "0.1");
            sweep.lock();
            Job job;
            const sweep::LockedSweep locked(Study(sweep.study()), job);
            const sweep::Atlas atlas = sweep::atlasOf(locked, {"hold"}, job);
            IdsOfCounts expected = naiveAtlas(sweep, secret);
            QCOMPARE(openedCounts(locked, atlas), expected);
            QCOMPARE(atlas.misses.rows.size(), expected["misses"].size());
            const auto count = [&](const char* name) { return static_cast<double>(expected[name].size()); };
            VERIFY_NEAR(findNamed(atlas.columns, "b")->sharedShare(),
                        count("b 5") / (count("b 0") + count("b 2") + count("b 3") + count("b 4") + count("b 5")),
                        1e-12);
            QCOMPARE(findNamed(atlas.columns, "b")->lacked,
                     std::ranges::count_if(sweep.clips, [&](const SmallSweep::Clip& clip) {
                         return clip.set == "hold" && clip.id != secret && clip.scores.contains("a") &&
                                !clip.scores.contains("b");
                     }));
        }
    }

    void namesTheBestTradeAndNotTheMostCatches() {
        SmallSweep sweep;
        sweep.set("/candidates/bad/threshold", "-9");
        sweep.set("/candidates/good/probe", R"({"column": "c", "against": "a"})");
        const Report report = sweep.lock();
        const sweep::Atlas atlas = atlasOn(sweep.study(), "hold");
        QCOMPARE(namesOf(atlas.columns), (Names{"c", "b"}));
        QCOMPARE(atlas.columns[1].rows(Overlap::Caught), atlas.misses.rows);
        VERIFY_CONTAINS(atlas.answer, fmt::format("The best trade is c, which catches {} of the misses",
                                                  valueOf(report, "good", "hold.new_catches")));
        VERIFY_CONTAINS(atlas.answer, "flagging what either flags would take the brief cost on these rows from");
        VERIFY_CONTAINS(atlas.answer,
                        fmt::format("Every miss is seen by some column. Together the columns add {} false alarms.",
                                    atlas.falseAlarms.among - atlas.falseAlarms.rows.size()));
        sweep.remove("/candidates/good");
        sweep.lock();
        VERIFY_CONTAINS(atlasOn(sweep.study(), "hold").answer, "no column's catches pay for its false alarms");
    }

    void findsTheGeneratorThatNoColumnSees() {
        SmallSweep sweep;
        for (SmallSweep::Clip& clip : sweep.clips) {
            if (clip.set == "hold" && clip.generator == "g1") {
                clip.scores["a"] = clip.scores["b"] = clip.scores["c"] = -3;
            }
        }
        sweep.writeData();
        const Report report = sweep.lock();
        VERIFY_CONTAINS(
            atlasOn(sweep.study(), "hold").answer,
            fmt::format(", {} of them with generator=g1.", valueOf(report, "CURRENT", "hold[generator=g1].rows")));
    }

    void takesNoLookThatTheLedgerLacks() {
        SmallSweep sweep;
        sweep.remove("/candidates/bad");
        sweep.set("/candidates/good/steps", R"(["floor"])");
        sweep.lock();
        QCOMPARE(namesOf(atlasOn(sweep.study(), "hold").columns), Names{"c"});
        VERIFY_REFUSES(atlasOn(sweep.study(), "test"), "never shown");

        const HeldBackSweep held;
        held.lock();
        held.confirm();
        VERIFY_REFUSES(atlasOn(held.study(), "final"), "Held-back rows are never shown");
    }

    void doesNotBelieveAColumnThatWasTrainedThere() {
        SmallSweep sweep;
        sweep.set("/columns/c", R"({"file": "c.csv", "in_sample": ["hold"]})");
        sweep.remove("/candidates/good/gates");
        sweep.lock();
        const sweep::Atlas atlas = atlasOn(sweep.study(), "hold");
        QCOMPARE(namesOf(atlas.columns), (Names{"b", "c"}));
        QVERIFY(atlas.columns[1].isInSample);
        QCOMPARE(atlas.unseen.rows.size() + atlas.columns[0].rows(Overlap::Caught).size(), atlas.misses.rows.size());
    }

    void holdsErrorsAgainstTheirOwnClass() {
        SmallSweep sweep(1, 400);
        sweep.remove("/populations/hold/resample");
        Random random(5);
        addFields(sweep, "age,loudness,seconds,rate", [&](const SmallSweep::Clip& clip) {
            return fmt::format("{},{},{},16000", random.below(50), (clip.positive ? 90 : 20) + random.bell(),
                               10 + (clip.positive ? clip.scores.at("a") : 0) + random.bell());
        });
        sweep.lock();
        const sweep::Atlas atlas = atlasOn(sweep.study(), "hold");
        QCOMPARE(atlas.fields.size(), 3U);
        QCOMPARE(atlas.fields.front(), "seconds");
        QVERIFY(atlas.misses.contrasts.front()->marked < atlas.misses.contrasts.front()->all);
        QVERIFY2(atlas.answer.ends_with("Beyond noise, CURRENT's misses have lower seconds."), atlas.answer.c_str());
        QVERIFY(!atlas.standsOut({.luck = 0.01}) && atlas.standsOut({.luck = 0.005}));
    }

    void countsModelsWrongItems() {
        ComparedModels models;
        models.writeClassifiers();
        models.lock();
        QCOMPARE(atlasOn(models.study(), "test").answer,
                 "On test, CURRENT is wrong on 16 of 90 items. new fixes 10 of them and breaks 5. No model fixes 6.");
        ComparedModels transcribers;
        transcribers.writeTranscribers();
        transcribers.lock();
        VERIFY_CONTAINS(atlasOn(transcribers.study(), "test").answer,
                        "20 of 30 items. new fixes 18 of them and breaks 1.");

        ComparedModels timed;
        timed.writeSolvers();
        timed.plan["metrics"].erase("accuracy");
        timed.plan["gates"]["better"]["rules"]["gain"] = "delta.test.latency > 0";
        timed.lock();
        VERIFY_REFUSES(atlasOn(timed.study(), "test"), "right or wrong");
    }
};

GATEHOUSE_TEST(AtlasTest)

} // namespace gatehouse::test

#include "AtlasTest.moc"
