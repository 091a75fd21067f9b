#include "core/clusters/tuning/Search.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

#include <set>

namespace gatehouse::test {
namespace {

using clusters::Cuts;
using clusters::Example;
using clusters::TermSpec;
using clusters::TuningSpec;

/// Tries every combination of cuts, and ranks them as the manual says.
std::optional<Cuts> bruteForce(const TuningSpec& search, const std::vector<Example>& examples) {
    std::vector<std::vector<double>> cuts;
    std::size_t combinations = 1;
    for (std::size_t t = 0; t < search.terms.size(); ++t) {
        combinations *= cuts.emplace_back(cutsOf(search.terms[t], t, examples)).size() + 1;
    }
    const bool precise = search.objective.aim == clusters::Objective::Aim::HighestPrecision;
    std::map<std::vector<double>, Cuts> ranked;
    for (std::size_t number = 1; number < combinations; ++number) {
        Cuts gate(cuts.size());
        std::vector<double> strictness;
        double terms = 0;
        bool allowed = true;
        for (std::size_t t = 0, rest = number; t < cuts.size(); rest /= cuts[t++].size() + 1) {
            const std::size_t level = rest % (cuts[t].size() + 1);
            gate[t] = level == 0 ? std::nullopt : std::optional(cuts[t][level - 1]);
            strictness.push_back(static_cast<double>(level));
            terms += level > 0 ? 1 : 0;
            allowed = allowed && (level > 0 || search.terms[t].optional);
        }
        std::array<double, 3> atLeast{};
        for (const Example& example : examples) {
            std::for_each_n(atLeast.begin(), accepts(search.terms, gate, example) ? example.label + 1 : 0,
                            [](double& count) { ++count; });
        }
        const auto [accepted, ones, twos] = atLeast;
        const double share =
            precise ? twos / static_cast<double>(std::ranges::count(examples, 2, &Example::label)) : ones / accepted;
        if (allowed && terms <= static_cast<double>(search.maxTerms) && (precise ? twos : ones) > 0 &&
            share >= search.objective.floor - 1e-12) {
            std::vector<double> merit = precise ? std::vector{twos / accepted, -terms, twos, ones / accepted}
                                                : std::vector{ones, twos, -terms, -accepted};
            merit.insert(merit.end(), strictness.begin(), strictness.end());
            ranked[merit] = gate;
        }
    }
    return ranked.empty() ? std::nullopt : std::optional(ranked.rbegin()->second);
}

/// With many ties, and a few missing values.
std::pair<TuningSpec, std::vector<Example>> randomCase(Random& random) {
    TuningSpec search{
        .terms = std::vector<TermSpec>(1 + random.below(4)),
        .objective = {static_cast<clusters::Objective::Aim>(random.below(2)), 0.1 * (3 + random.below(8))}};
    for (TermSpec& term : search.terms) {
        term.op = std::array{Operator::AtLeast, Operator::AtMost, Operator::Above, Operator::Below}.at(random.below(4));
        term.cuts = static_cast<TermSpec::Cuts>(random.below(3));
        term.listed = term.cuts == TermSpec::Cuts::Listed ? std::vector{3.0, -1.0, 1.5, 2.0} : std::vector<double>{};
        term.optional = random.below(3) > 0;
        search.maxTerms += !term.optional || random.below(4) > 0 ? 1 : 0;
    }
    std::vector<Example> examples(4 + random.below(18));
    for (Example& example : examples) {
        example.label = static_cast<int>(random.below(3));
        for (std::size_t t = 0; t < search.terms.size(); ++t) {
            example.values.push_back(random.below(20) == 0
                                         ? std::nullopt
                                         : std::optional<double>(random.below(search.terms.size() > 2 ? 5 : 12)));
        }
    }
    return {search, examples};
}

/// The examples labelled 1 or 2 that a gate accepts, and all that it accepts.
using Yield = std::pair<int, int>;

Yield yieldOf(const TuningSpec& search, const Cuts& gate, const std::vector<Example>& examples) {
    Yield yield;
    for (const Example& example : examples) {
        if (accepts(search.terms, gate, example)) {
            yield = {yield.first + (example.label > 0 ? 1 : 0), yield.second + 1};
        }
    }
    return yield;
}

/// Of every gate of three terms.
std::vector<Yield> frontierByBruteForce(const TuningSpec& search, const std::vector<Example>& examples) {
    std::set<Yield> yields;
    const auto cuts = [&](std::size_t term) { return cutsOf(search.terms[term], term, examples); };
    for (const double a : cuts(0)) {
        for (const double b : cuts(1)) {
            for (const double c : cuts(2)) {
                const auto [found, accepted] = yieldOf(search, {a, b, c}, examples);
                yields.emplace(-found, accepted);
            }
        }
    }
    std::vector<Yield> frontier;
    for (const auto& [negated, accepted] : yields) {
        if (negated < 0 &&
            (frontier.empty() || -negated * frontier.front().second > frontier.front().first * accepted)) {
            frontier.emplace(frontier.begin(), -negated, accepted);
        }
    }
    return frontier;
}

} // namespace

class TunerTest : public QObject {
    Q_OBJECT

private slots:
    void equalsABruteForceSearch() {
        Random random(1);
        Job job(1);
        int found = 0;
        for (int trial = 0; trial < 400; ++trial) {
            const auto [search, examples] = randomCase(random);
            const auto expected = bruteForce(search, examples);
            const auto leaders = searchGates(search, examples, job).leaders;
            QVERIFY2(bestGate(search, examples, job) == expected, qPrintable(QString::number(trial)));
            QVERIFY2((leaders.empty() ? std::nullopt : std::optional(leaders.front())) == expected,
                     qPrintable(QString::number(trial)));
            found += expected ? 1 : 0;
        }
        QVERIFY(found > 150 && found < 400);
    }

    void skipsNoGateOfTheFrontierOnNoise() {
        Random random(4);
        Job job(1);
        for (std::uint32_t trial = 0; trial < 30; ++trial) {
            const TuningSpec search{.terms = std::vector<TermSpec>(3), .objective = {.floor = 0.8}, .maxTerms = 3};
            std::vector<Example> examples(50);
            for (Example& example : examples) {
                example.label = random.below(10) < 4 + trial % 5 ? 1 : 0;
                example.values = {random.below(14), random.below(14), random.below(14)};
            }
            const clusters::Found found = searchGates(search, examples, job);
            std::vector<Yield> frontier;
            std::ranges::transform(found.frontier, std::back_inserter(frontier),
                                   [&](const Cuts& gate) { return yieldOf(search, gate, examples); });
            QVERIFY(frontier == frontierByBruteForce(search, examples));
            QVERIFY(bestGate(search, examples, job) == bruteForce(search, examples));
        }
    }

    void cutsAtMidpointsOrDecilesFromLooseToStrict() {
        const std::vector<Example> examples{{{0.3}}, {{0.1}}, {{std::nullopt}}, {{0.3}}, {{1.1}}};
        QCOMPARE(cutsOf({.op = Operator::Below}, 0, examples), (std::vector{0.7, 0.2}));
        QCOMPARE(cutsOf({.cuts = TermSpec::Cuts::Deciles}, 0, examples),
                 (std::vector{0.16, 0.22, 0.28, 0.3, 0.38, 0.62, 0.86}));
    }

    void crossValidationExposesARuleThatOnlyMemorises() {
        Random random(2);
        const TuningSpec search{
            .terms = std::vector<TermSpec>(3), .objective = {.floor = 0.9}, .maxTerms = 3, .folds = 10};
        const auto heldOutPrecision = [&](double strength) {
            std::vector<Example> examples(90);
            for (Example& example : examples) {
                example.label = random.below(3) == 0 ? 1 : 0;
                example.values = {strength * example.label + random.uniform(), random.uniform(), random.uniform()};
            }
            Job job;
            const std::vector<bool> accepted = crossValidate(search, examples, job);
            double positives = 0;
            for (std::size_t i = 0; i < examples.size(); ++i) {
                positives += accepted[i] ? examples[i].label : 0;
            }
            return positives / std::max(1.0, static_cast<double>(std::ranges::count(accepted, true)));
        };
        QVERIFY(heldOutPrecision(2) >= 0.9);
        QVERIFY(heldOutPrecision(0) < 0.6);
    }

    void refusesASearchThatWouldNotEnd() {
        Random random(3);
        std::vector<Example> examples(400, {std::vector<std::optional<double>>(8), 1});
        for (Example& example : examples) {
            std::ranges::generate(example.values, [&] { return random.uniform(); });
        }
        Job job;
        VERIFY_REFUSES(bestGate({.terms = std::vector<TermSpec>(8), .maxTerms = 8}, examples, job), "too many gates");
    }
};

GATEHOUSE_TEST(TunerTest)

} // namespace gatehouse::test

#include "TunerTest.moc"
