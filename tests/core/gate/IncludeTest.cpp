#include "core/gate/Evaluate.h"
#include "core/seen/Fingerprint.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

std::vector<Gate> gatesIn(const std::string& text) {
    Document document(text, "plan");
    std::vector<Gate> gates = readGates(document.root());
    refuseOnErrors(document.problems());
    return gates;
}

} // namespace

class IncludeTest : public QObject {
    Q_OBJECT

private slots:
    void isTheSameAsWritingTheRulesOut() {
        const auto gates = gatesIn(R"({
            "top": {"include": ["left", "right"], "rules": {"1": "d > 4"}},
            "left": {"include": "base", "rules": {"1": "b > 2"}}, "right": {"include": "base"},
            "base": {"rules": {"1": "a > 1"}, "tighten": {"when": "c < 0", "rules": "1", "factor": 2}},
            "spelled": {"rules": {"x": "a > 1", "y": "b > 2", "z": "d > 4"},
                        "tighten": {"when": "c < 0", "rules": "x", "factor": 2}}})");
        QCOMPARE(joined(namesOf(gates[0].rules)), "1, left/1, base/1");
        QCOMPARE(fingerprintOfGate(gates[0]), fingerprintOfGate(gates[4]));
        QCOMPARE(fingerprintOfGate(gates[2]), fingerprintOfGate(gates[3]));
    }

    void refusesWhatHasNoMeaning() {
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": "a", "rules": {"1": "x > 1"}}})"), "include itself");
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": "b"}, "b": {"include": "c"}, "c": {"include": "b"}})"),
                       "include itself");
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": "bsae"}, "base": {"rules": {"1": "x > 1"}}})"), "bsae");
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": []}})"), "would pass anything");
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": "b", "rules": {"b/1": "x > 2"}}, "b": {"rules": {"1": "x > 1"}}})"),
                       "two rules the name");
        const std::string tightened =
            R"("rules": {"1": "x > 1"}, "tighten": {"when": "y > 0", "rules": "1", "factor": 2})";
        VERIFY_REFUSES(gatesIn(R"({"a": {"include": "b", )" + tightened + R"(}, "b": {)" + tightened + "}}"),
                       "only one");
        Json chain = {{"0", {{"rules", {{"1", "x > 1"}}}}}};
        for (int link = 1; link <= 101; ++link) {
            chain[std::to_string(link)]["include"] = std::to_string(link - 1);
        }
        VERIFY_REFUSES(gatesIn(chain.dump()), "limit of 100 gates");
    }

    void passesIfItsOwnRulesAndAllIncludedGatesDo() {
        Random random(5);
        for (int trial = 0; trial < 100; ++trial) {
            Json written;
            NameList names;
            Values values;
            std::vector<bool> expected;
            for (std::size_t gate = 0; gate < 6; ++gate) {
                const std::string name = "g" + std::to_string(gate);
                bool passes = random.below(5) > 0;
                names.add(name);
                values.set(name, passes ? 1 : 0);
                written[name]["rules"]["own"] = name + " > 0";
                for (std::size_t other = 0; other < gate; ++other) {
                    if (random.below(3) == 0) {
                        written[name]["include"].push_back("g" + std::to_string(other));
                        passes = passes && expected[other];
                    }
                }
                expected.push_back(passes);
            }
            for (std::size_t i = 0; const Gate& gate : gatesIn(written.dump())) {
                QVERIFY(evaluate(gate, names, values).passed() == expected[i++]);
            }
        }
    }
};

GATEHOUSE_TEST(IncludeTest)

} // namespace gatehouse::test

#include "IncludeTest.moc"
