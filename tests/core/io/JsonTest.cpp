#include "core/io/Document.h"
#include "core/io/LineDiff.h"
#include "core/io/Sha256.h"
#include "tests/support/Check.h"

namespace gatehouse::test {

class JsonTest : public QObject {
    Q_OBJECT

private slots:
    void keepsKeyOrderAndSkipsComments() {
        const Json json = parseJson("{\"b\": 1, // \"c\": NaN\n \"a\": [NaN, -Infinity, \"NaN // \"]}", "f");
        QCOMPARE(compactJson(json), "{\"b\":1,\"a\":[\"nan\",\"-inf\",\"NaN // \"]}");
        QCOMPARE(parseJson(prettyJson(json), "f"), json);
    }

    void indentsLongListsAnItemToALine() {
        Json numbers = std::vector(40, -1.25e-7);
        numbers.push_back(3);
        const Json json = {{"numbers", numbers}, {"texts", Names(40, "a,b")}};
        QCOMPARE(prettyJson(json), json.dump(2) + "\n");
    }

    void refusesWhatOtherParsersLetThrough() {
        VERIFY_REFUSES(parseJson("{\"a\": 1,\n\"a\": 2}", "f"), "f:2: the key \"a\" appears twice");
        std::string members;
        for (int count = 1; count < 40; ++count) {
            members += fmt::format(R"("k{}": 0, )", count);
            QCOMPARE(parseJson("{" + members + R"("last": 0})", "f").size(), count + 1U);
            for (const int repeated : {1, count}) {
                VERIFY_REFUSES(parseJson(fmt::format(R"({{{}"k{}": 0}})", members, repeated), "f"), "appears twice");
            }
        }
        VERIFY_REFUSES(parseJson("[1,\n]", "f"), "Remove any comma");
        VERIFY_REFUSES(parseJson(std::string(100'000, '['), "f"), "nested deeper");
        VERIFY_REFUSES(Document("[]", "f"), "one JSON object");
    }

    void collectsEveryFaultWithItsLine() {
        Document document("{\n\"sede\": 1,\n\"count\": 1.9,\n\"on\": 1,\n\"share\": 2\n}", "f");
        const Node root = document.root();
        root.allowOnly({"seed", "count", "on", "share"});
        QCOMPARE(root["count"].whole(7), 7U);
        root["on"].flag();
        root["share"].number(0, 0, 1);
        root.required("name");
        const std::string text = textOfProblems(document.problems());
        VERIFY_CONTAINS(text, "f:2: sede: unknown key. Did you mean \"seed\"?");
        VERIFY_CONTAINS(text, "f:3: count: found 1.9 where a whole number");
        VERIFY_CONTAINS(text, "f:4: on: found 1 where true or false");
        VERIFY_CONTAINS(text, "f:5: share: found 2 where a number from 0 to 1");
        VERIFY_CONTAINS(text, "\"name\" is missing");
    }

    void roundsFromTheExactBinaryValue() {
        QCOMPARE(fixed(0.125, 2), "0.12");
        QCOMPARE(fixed(2.675, 2), "2.67");
        QCOMPARE(fixed(-0.00001, 4), "0.0000");
    }

    void tellsLineEndingsFromEdits() {
        QCOMPARE(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
        QCOMPARE(compareWithHash("a\r\n", sha256("a\n")), HashMatch::LineEndingsDiffer);
        QCOMPARE(compareWithHash("a\n", sha256("a\r\n")), HashMatch::LineEndingsDiffer);
        QCOMPARE(compareWithHash("b\n", sha256("a\n")), HashMatch::Different);
        QCOMPARE(compareWithHash(std::string("\0\r\n", 3), sha256(std::string("\0\n", 2))), HashMatch::Different);
        const auto changes = changedLines("a\nb\nc\n", "a\r\nx\r\nc\r\n");
        QCOMPARE(changes.size(), 2U);
        QCOMPARE(changes[0].text + changes[1].text, "bx");
    }
};

GATEHOUSE_TEST(JsonTest)

} // namespace gatehouse::test

#include "JsonTest.moc"
