#include "core/gate/Evaluate.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

using Numbers = std::map<std::string, double>;

const std::string strictGate = R"({"rules": {
    "2a": "delta.wild.brief >= 0.020", "2b": "delta.wild.averse >= -0.002",
    "3a": "delta.inner.brief >= 0.010", "3b": "delta.inner.averse >= 0",
    "4": ["delta.holdout.brief >= -0.010", "delta.holdout.averse >= -0.010"],
    "5-brief": {"at_least": 2, "of": ["delta.*.brief > 0"]},
    "5-averse": {"at_least": 2, "of": ["delta.inner.averse > 0", "delta.holdout.averse > 0", "delta.wild.averse > 0"]}},
  "tighten": {"when": "test.spearman < 0.974", "rules": ["2a", "3a"], "factor": 2}})";

GateResult evaluated(const std::string& gate, const Numbers& numbers,
                     const std::map<std::string, Absence>& lacking = {}) {
    Document document(gate, "gate");
    NameList names;
    Values values;
    for (const auto& [name, number] : numbers) {
        names.add(name);
        values.set(name, number);
    }
    for (const auto& [name, absence] : lacking) {
        names.add(name, absence);
    }
    const Gate read = readGate(document.root());
    checkNames(read, names, "the row", document);
    refuseOnErrors(document.problems());
    return evaluate(read, names, values);
}

std::string failedRules(const GateResult& result) {
    return replacedAll(joined(judge({result}).failed), "/", "");
}

/// Brief and averse deltas of inner, holdout and wild.
Numbers deltas(const std::array<double, 6>& gains, double spearman = 1) {
    Numbers numbers{{"test.spearman", spearman}};
    std::size_t next = 0;
    for (const std::string population : {"inner", "holdout", "wild"}) {
        for (const std::string cost : {"brief", "averse"}) {
            numbers["delta." + population + "." + cost] = gains.at(next++);
        }
    }
    return numbers;
}

std::string failedWithCells(std::array<double, 6> cells, double spearman) {
    constexpr std::array current{0.1351, 0.2997, 0.0065, 0.0087, 0.2280, 0.2385};
    std::ranges::transform(current, cells, cells.begin(), std::minus());
    return failedRules(evaluated(strictGate, deltas(cells, spearman)));
}

std::string oneRule(const std::string& rule) {
    return R"({"rules": {"r": )" + rule + "}}";
}

bool passes(const std::string& comparison, const Numbers& numbers) {
    return evaluated(oneRule('"' + comparison + '"'), numbers).passed();
}

} // namespace

class GateTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheKnownAnswersOfARealDecision() {
        QCOMPARE(failedWithCells({0.1351, 0.2997, 0.0065, 0.0087, 0.2280, 0.2385}, 0.9857),
                 "2a, 3a, 5-brief, 5-averse");
        QCOMPARE(failedWithCells({0.1373, 0.3366, 0.0065, 0.0088, 0.1997, 0.2075}, 0.9702),
                 "2a, 3a, 3b, 5-brief, 5-averse");
        QCOMPARE(failedWithCells({0.1557, 0.3330, 0.0030, 0.0071, 0.2047, 0.2300}, 0.9667), "2a, 3a, 3b");
        QCOMPARE(failedWithCells({0.1557, 0.3330, 0.0030, 0.0071, 0.2047, 0.2300}, 0.974), "3a, 3b");
        QCOMPARE(failedWithCells({0.1366, 0.3058, 0.0070, 0.0103, 0.2283, 0.2405}, 0.9953),
                 "2a, 3a, 3b, 5-brief, 5-averse");
    }

    void failsEachRuleAlone() {
        const auto failed = [](const std::array<double, 6>& gains) {
            return failedRules(evaluated(strictGate, deltas(gains)));
        };
        QCOMPARE(failed({0.01, 0.01, -0.01, 0.01, 0.02, -0.002}), "");
        QCOMPARE(failed({0.01, 0.01, 0.01, 0.01, 0.0199, 0.01}), "2a");
        QCOMPARE(failed({0.01, 0.01, 0.01, 0.01, 0.02, -0.0021}), "2b");
        QCOMPARE(failed({0.0099, 0.01, 0.01, 0.01, 0.02, 0.01}), "3a");
        QCOMPARE(failed({0.01, -0.0001, 0.01, 0.01, 0.02, 0.01}), "3b");
        QCOMPARE(failed({0.01, 0.01, -0.0101, 0.01, 0.02, 0.01}), "4");
        QCOMPARE(failed({0.01, 0.01, 0.01, -0.0101, 0.02, 0.01}), "4");
        QCOMPARE(failed({0.01, 0, 0.01, 0, 0.02, 0.01}), "5-averse");
        // 2a and 3a together imply 5-brief, so it can fail alone only once their bars are 0.
        const std::string lenient = replacedAll(replacedAll(strictGate, ">= 0.020", ">= 0"), ">= 0.010", ">= 0");
        QCOMPARE(failedRules(evaluated(lenient, deltas({0, 0.01, 0, 0.01, 0.02, 0.01}))), "5-brief");
    }

    void keepsTheTightenedBarAndTheMargin() {
        const GateResult result = evaluated(strictGate, deltas({0.03, 0, 0, 0, 0.025, 0}, 0.918));
        QVERIFY(result.rules[0].tightened && !result.rules[1].tightened);
        QCOMPARE(result.rules[0].checks[0].bar, 0.04);
        QCOMPARE(result.rules[0].checks[0].margin(), -0.015);
        VERIFY_CONTAINS(result.tightening, "test.spearman is 0.918");
    }

    void countsNearNumbersAsEqual() {
        const Numbers near{{"x", 0.1 + 0.2}};
        const Numbers apart{{"x", 0.3 + 1e-11}};
        QVERIFY(passes("x == 0.3", near) && passes("x <= 0.3", near) && passes("x >= 0.3", near));
        QVERIFY(!passes("x > 0.3", near) && !passes("x < 0.3", near));
        QVERIFY(passes("x > 0.3", apart) && !passes("x == 0.3", apart) && !passes("x <= 0.3", apart));
    }

    void comparesWithAnotherValue() {
        QVERIFY(passes("x >= 2 * y", {{"x", 4}, {"y", 2}}));
        QVERIFY(!passes("x >= 2 * y", {{"x", 3}, {"y", 2}}));
        QVERIFY(passes("p[k=1.5].c < y", {{"p[k=1.5].c", 1}, {"y", 2}}));
    }

    void matchesWildcardsInsideOneSegment() {
        QVERIFY(nameMatches("p[k=*].*", "p[k=a.b].cost"));
        QVERIFY(!nameMatches("delta.*", "delta.wild.cost"));
        QVERIFY(!passes("p.* >= 0", {{"p.a", 1}, {"p.b", -1}}));
    }

    void passesNothingForLackOfEvidence() {
        const std::string rule = oneRule("\"p.* >= 0\"");
        const Judgement lacking = judge({evaluated(rule, {{"p.a", 1}}, {{"p.b", Absence::Invalidates}})});
        QCOMPARE(lacking.verdict, Verdict::Invalid);
        VERIFY_CONTAINS(lacking.reason, "p.b");
        QCOMPARE(judge({evaluated(rule, {{"p.a", 1}}, {{"p.b", Absence::Fails}})}).verdict, Verdict::Fail);
        Numbers unshipped = deltas({1, 1, 1, 1, 1, 1});
        unshipped.erase("test.spearman");
        QCOMPARE(judge({evaluated(strictGate, unshipped, {{"test.spearman", Absence::Invalidates}})}).verdict,
                 Verdict::Invalid);
    }

    void letsARecordedGateDecideNothing() {
        GateResult failing = evaluated(oneRule("\"x > 1\""), {{"x", 0}});
        failing.decides = false;
        QCOMPARE(judge({failing}).verdict, Verdict::Readout);
    }

    void refusesRulesThatCannotMeanWhatTheySay() {
        const Numbers row{{"wild.brief", 1}};
        VERIFY_REFUSES(passes("wild.breif > 0", row), "Did you mean \"wild.brief\"?");
        VERIFY_REFUSES(passes("tame.* > 0", row), "matches no value");
        VERIFY_REFUSES(passes("wild.brief = 1", row), "no known operator");
        VERIFY_REFUSES(passes("0 < wild.brief < 1", row), "not one comparison");
        VERIFY_REFUSES(passes("wild.brief > 0,5", row), "decimal comma");
        VERIFY_REFUSES(passes("wild.brief < inf", row), "no finite bar");
        VERIFY_REFUSES(passes("wild.* > wild.*", row), "both sides");
        VERIFY_REFUSES(evaluated(oneRule("[]"), row), "would pass anything");
        VERIFY_REFUSES(evaluated("{}", row), "would pass anything");
        VERIFY_REFUSES(evaluated(replacedAll(strictGate, "[\"2a\"", "[\"2c\""), deltas({})), "no rule \"2c\"");
    }

    void keepsAnyKeyThroughPrintingAndParsing() {
        Random random(2);
        const auto anyText = [&](std::string_view letters, std::uint32_t least) {
            std::string text;
            for (std::uint32_t length = least + random.below(7); length > 0; --length) {
                text += letters[random.below(static_cast<std::uint32_t>(letters.size()))];
            }
            return text;
        };
        const auto anySlice = [&] { return Slice{anyText("f. (", 1), anyText("[]][=.\\*a", 0)}; };
        for (int trial = 0; trial < 20000; ++trial) {
            ValueKey key{{"hold"},
                         Names{"", "even", "veto.tier1"}[random.below(3)],
                         Names{"auc", "low", "p5 "}[random.below(3)]};
            key.metric = key.parameter.empty() ? key.metric : "fired";
            for (std::uint32_t slices = random.below(3); slices > 0; --slices) {
                key.scope.slices.push_back(anySlice());
            }
            key = trial % 5 == 0
                      ? ValueKey{.metric = "auc", .by = anySlice()}
                      : key.as(static_cast<Relation>(random.below(3))).as(static_cast<Statistic>(random.below(5)));
            QVERIFY2(ValueKey::parse(key.text()) == key, key.text().c_str());
            const std::string text = anyText("[]=.\\a", 0) + anyText("[]=.\\a", 0);
            QCOMPARE(ValueKey::parse(text).text(), text);
        }
        QCOMPARE(ValueKey::parseOwn("delta.all.precision1.low").scope.name, "delta");
    }

    void takesAnyTextAsASlicesValue() {
        Random random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            std::string value;
            for (std::uint32_t length = 1 + random.below(8); length > 0; --length) {
                value += "[].=<>! a,(\\"[random.below(12)];
            }
            const std::string name = ValueKey{{"hold", {{"g", value}}}, "", "even"}.text();
            const Numbers numbers{{"hold[g=plain].even", 0}, {name, 1}};
            QVERIFY2(failedRules(evaluated(oneRule(R"("hold[g=*].even <= 0.1")"), numbers)) == "r", name.c_str());
            QCOMPARE(parseComparison(name + " <= 0.1").name, name);
        }
        const Comparison bands = parseComparison("hold[age=(0, 5]].even <= 2 * hold[age=>=65].even");
        QCOMPARE(bands.name, "hold[age=(0, 5]].even");
        QCOMPARE(bands.other, "hold[age=>=65].even");
        QCOMPARE(parseComparison("hold.even < hold[age=<5].even").other, "hold[age=<5].even");
        VERIFY_REFUSES(parseComparison("a >= b[x=1].c <= 3"), "is not one comparison");
    }

    void toleratesLessBesideATinyBar() {
        QVERIFY(!holds(1e-13, Operator::AtMost, 1e-15));
        QVERIFY(holds(0.1 * 1e-14, Operator::Equal, 1e-15));
        QVERIFY(holds(0.3 - 0.1 - 0.2, Operator::AtLeast, 0));
    }

    void addsAConstantToTheOtherValue() {
        const Numbers numbers{{"a", 0.5}, {"dcf-2", 0.2}, {"b[x=1 - 2].c", 0.1}};
        for (const char* rule :
             {"a == 2 * dcf-2 + 0.1", "a == dcf-2+0.3", "a == 6 * b[x=1 - 2].c - 1e-1", "a == 3 * dcf-2 -0.1"}) {
            QVERIFY2(evaluated(oneRule('"' + std::string(rule) + '"'), numbers).passed(), rule);
            QCOMPARE(parseComparison(parseComparison(rule).text()).offset, parseComparison(rule).offset);
        }
        QVERIFY(!evaluated(oneRule(R"("a <= dcf-2 + 0.29")"), numbers).passed());
    }
};

GATEHOUSE_TEST(GateTest)

} // namespace gatehouse::test

#include "GateTest.moc"
