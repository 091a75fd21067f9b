#include "core/clusters/review/Hints.h"
#include "core/stats/Random.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/Peers.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {
namespace {

struct StudyToReview : SmallClusters {
    StudyToReview(std::size_t clusterCount, std::size_t size, std::size_t words)
        : SmallClusters({.situations = 0, .loose = clusterCount * size}) {
        Random random(1);
        std::string partitions = "id,made\n";
        for (std::size_t i = 0; i < scenes.size(); ++i) {
            for (std::size_t word = 0; word < words; ++word) {
                scenes[i].text += ' ';
                for (std::uint32_t number = 700 + random.below(1 + random.below(50'000)); number > 0; number /= 16) {
                    scenes[i].text += static_cast<char>('a' + number % 16);
                }
            }
            partitions += fmt::format("{},{}\n", scenes[i].id, i % clusterCount);
        }
        writeCorpus();
        write("study/partitions.csv", partitions);
        amend(R"({"sets": {"other": null}, "candidate": ["size >= 5"], "gates": null, "gate": null})");
        lock();
    }
};

/// How many pairs are hinted at, and in how many of them the two have the same commonest intent.
void printHints(const IntentStudy& intents, const std::string& what, double leastPurity) {
    Job job;
    const clusters::ClusterReview review(Study(intents.study()), job);
    ReviewDecisions decisions = proposedReview(review).decisions;
    Names commonest;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        std::map<std::string, double> shares;
        for (const std::uint32_t item : review.facts(i).members) {
            shares[intents.situationOfText.at(review.items().texts[item])] +=
                1.0 / static_cast<double>(review.facts(i).members.size());
        }
        const auto top = std::ranges::max_element(shares, {}, [](const auto& one) { return one.second; });
        commonest.push_back(top->first);
        decisions[i].action = top->second >= leastPurity ? clusters::keepAction : clusters::rejectAction;
    }
    int shown = 0;
    int right = 0;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (const auto twin = clusters::likeliestTwin(review, i, decisions); twin && twin->other > i) {
            ++shown;
            right += commonest[i] == commonest[twin->other] ? 1 : 0;
        }
    }
    qInfo("%s: %d pairs hinted at among %zu clusters, and %d are right", what.c_str(), shown, decisions.size(), right);
}

} // namespace

class ReviewBench : public QObject {
    Q_OBJECT

private slots:
    void decidesAmongTenThousandClusters() {
        const StudyToReview large(10'000, 10, 20);
        runCli({"review", large.study()});
        for (const bool kept : {false, true}) {
            Json form = large.json("study/review.json");
            for (Json& decision : form["decisions"]) {
                decision.update({{"action", kept ? Json("keep") : Json()}, {"name", kept ? decision["id"] : Json("")}});
            }
            large.write("study/review.json", form.dump());
            Driver driver;
            driver.open(large.study());
            driver.goTo("Review");
            driver.find("reviewMembers").setFocus();
            const auto decide = [&] {
                typeKeys("2");
                QApplication::processEvents(); // which paints
            };
            printFigure(fmt::format("one decision among 10,000 {} clusters, painted", kept ? "kept" : "undecided"),
                        medianMs(31, decide, [] { QTest::qWait(300); }), 16);
        }
    }

    void handsOutLongTexts() {
        const StudyToReview large(200, 50, 2000);
        double megabytes = 0;
        printFigure("review of 10,000 texts of 2,000 words",
                    medianMs(1, [&] { megabytes = cliPeakMegabytes({"review", large.study()}); }), 2000);
        qInfo("It holds %.0f MB (target 400 MB)", megabytes);
    }

    void growsWithItsRounds() {
        const SmallClusters small({.situations = 120, .loose = 200, .stories = 200});
        small.amend(R"({"sets": {"made": null}, "review": null, "candidate": ["size >= 5"]})");
        for (int round = 1; round <= 40; ++round) {
            const std::string name = fmt::format("r{}", round);
            small.amend(compactJson(
                {{"sets", {{name, {{"kmeans", 60}, {"seed", round}}}}}, {"rounds", {{name, {{"sets", {name}}}}}}}));
            small.lock();
            small.labelRound(name);
            double bytes = 0;
            for (const auto& entry : std::filesystem::recursive_directory_iterator(small.study())) {
                bytes += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
            }
            if (round == 4 || round % 10 == 0) {
                qInfo("The study's folder after %d rounds: %.1f MB (target: linear)", round, bytes / 1e6);
            }
        }
        printFigure("verify after 40 rounds", cliMs({"verify", small.study()}, 1));
    }

    void hintsAtDuplicateIntents() {
        for (const int k : {120, 400}) {
            const IntentStudy intents;
            if (!intents.isPresent()) {
                QSKIP("The reference studies are absent.");
            }
            Json runs = Json::array();
            for (const int percent : {70, 85, 100, 100, 115, 130}) {
                runs.push_back({{"kmeans", k * percent / 100}, {"seed", 21 + runs.size()}});
            }
            intents.amend(compactJson(
                {{"stability", runs}, {"rounds", nullptr}, {"review", {{"set", k == 120 ? "coarse" : "fine"}}}}));
            intents.lock();
            printHints(intents, "all kept", 0);
            printHints(intents, "those of 70% purity kept", 0.7);
        }
    }
};

GATEHOUSE_TEST(ReviewBench)

} // namespace gatehouse::test

#include "ReviewBench.moc"
