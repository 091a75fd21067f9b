#include "core/io/TableReader.h"

#include "core/io/Records.h"
#include "core/stats/Random.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

std::string cellsOf(const std::string& text, const Names& header = {}) {
    TableReader table(QByteArray::fromStdString(text), "t.csv", {header, {"id", "score"}});
    const std::size_t id = table.require("id");
    const std::size_t score = table.require("score");
    std::string cells;
    while (table.next()) {
        cells += std::string(table.cell(id)) + "=" + exact(table.number(score).value_or(-99)) + " ";
    }
    return cells;
}

} // namespace

class TableReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsFilesAsPeopleSaveThem() {
        for (const char* text :
             {"id,score\na,1.5\nb,-2\n", "id,score\r\na,1.5\r\nb,-2", "id,score\ra,1.5\rb,-2\r",
              "\xef\xbb\xbfID,Score\na,1.5\nb,-2\n", "id;score\na;1,5\nb;-2\n", "id\tscore\na\t1.5\nb\t-2e0\n",
              "id   score\na  +1.5\n b -2\n", "\"id\",\"score\"\n\"a\",\"1,5\"\n\"b\",\"-2\"\n",
              "Scores, exported on Monday\n\nid,score\na,1.5\n,\n\nb,-2\n\n\n", ",id,score\n0,a,1.5\n1,b,-2\n",
              " id , score \n a , 1.5 \n b , -2 \n", "score,id\n1.5,a,\n-2,b,\n",
              "[\n{\"id\": \"a\", \"score\": 1.5},\n{\"id\": \"b\", \"score\": -2}]",
              "{\"id\": \"a\", \"score\": 1.5}\n\n{\"score\": -2, \"id\": \"b\"}\n"}) {
            QCOMPARE(cellsOf(text), "a=1.5 b=-2 ");
        }
    }

    void takesTheHeaderFromThePlan() {
        QCOMPARE(cellsOf("a - 1.5\nb - -2\n", {"id", "dash", "score"}), "a=1.5 b=-2 ");
        QCOMPARE(cellsOf("id,score\na,1.5\n", {"id", "score"}), "a=1.5 ");
        VERIFY_REFUSES(cellsOf("a 1 2\n", {"id", "score"}), "does not split into the 2 fields");
    }

    void namesTheLineAndTheCause() {
        VERIFY_REFUSES(cellsOf("# scores\n{\"id\": 1}\n"), "under a comment");
        VERIFY_REFUSES(cellsOf("id,score\na,\"-2,625\"\nb,874\n"),
                       R"(t.csv:2: "-2,625" in "score" could have decimals or thousands)");
        QCOMPARE(cellsOf("id\tscore\na\t2,625\nb\t0,125\n"), "a=2.625 b=0.125 ");
        VERIFY_REFUSES(cellsOf(" \n"), "is empty");
        VERIFY_REFUSES(cellsOf("id,scor\na,1\n"), "Did you mean \"scor\"?");
        VERIFY_REFUSES(cellsOf("id,score,Score\na,1,2\n"), "two fields are called");
        VERIFY_REFUSES(cellsOf("id,score\na,1\nb\n"), "t.csv:3: this row has 1 cell");
        VERIFY_REFUSES(cellsOf("id,score\na,1\nb,1,5\n"), "t.csv:3: this row has 3 cells");
        VERIFY_REFUSES(cellsOf("id,score\na,1\n\"b,2\n"), "never closes");
        VERIFY_REFUSES(cellsOf("id,score\na,1\n\"b\"c,2\n"), "text follows a closing quote");
        VERIFY_REFUSES(cellsOf("id;score\na;1.500\nb;2,5\n"), "thousands");
        VERIFY_REFUSES(cellsOf("id,score\ncaf\xe9,1\n"), "is not UTF-8");
        VERIFY_REFUSES(cellsOf("\xef\xbb\xbfid,score\ncaf\xe9,1\n"), "is not UTF-8");
        VERIFY_REFUSES(cellsOf("{\"id\": \"a\", \"score\": 1}\n[1]\n"), "t.csv:2: each line");
    }

    void refusesRowsBetweenStrayQuotes() {
        VERIFY_REFUSES(cellsOf("score\tid\n1\ta\n2\t\"b\n3\tc\n4\td\"\n5\te\n"),
                       "t.csv:3: a quote opens here and closes on line 5");
        VERIFY_REFUSES(cellsOf("score\tid\r\n1\t\"a\r\n2\tb\"\r\n"),
                       "t.csv:2: a quote opens here and closes on line 3");
        VERIFY_REFUSES(cellsOf("score,id\n1,\"a\n2,b\n3,c\"\n"), "Remove both quotes");
        QCOMPARE(cellsOf("score,id\n1,\"Hi\nwell, yes\nso, no\"\n"), "Hi\nwell, yes\nso, no=1 ");
        QCOMPARE(cellsOf("score\tid\n1\t\"if a:\n\tb\"\n2\t\"c\nd\"\n"), "if a:\n\tb=1 c\nd=2 ");
    }

    void readsThousandsWhereTheFileSettlesThem() {
        for (const char* text :
             {"id;score;x\na;1.234;1\nb;798;0,5\n", "id,score,x\na,1.234,1\nb,798,\"0,5\"\n",
              "id,score,x\na,\"1,234\",1\nb,798,0.5\n", "id\tscore\tx\na\t1,234\tNA\nb\t798\t0.5\n",
              "id;score\na;1.234,0\nb;798\n", "id;score\na;1,234.0\nb;798.0\n", "id;score\na;1 234,0\nb;798\n",
              "id;score\na;1\u202F234\nb;798\n", "id;score\na;1'234.0\nb;798\n",
              "{\"id\": \"a\", \"score\": \"1,234\"}\n{\"id\": \"b\", \"score\": 798, \"x\": 0.5}\n"}) {
            QCOMPARE(cellsOf(text), "a=1234 b=798 ");
        }
        QCOMPARE(cellsOf("id;score\na;1.234\nb;-1.234.567\n"), "a=1234 b=-1234567 ");
        QCOMPARE(cellsOf("id;score\na;2,5\nb;1.234\nc;1.234,5\n"), "a=2.5 b=1234 c=1234.5 ");
    }

    void readsDecimalsWhereTheFileSettlesThem() {
        for (const char* text :
             {"id,score\na,1.234\nb,798\n", "id score\na 1.234\nb 798\n", "id;score;x\na;1.234;1\nb;798;0.5\n",
              "id;score;x\na;1,234;1\nb;798;0,5\n", "id,score,x\na,1.234,\"1,2\"\nb,798,all\n",
              "{\"id\": \"a\", \"score\": 1.234}\n{\"id\": \"b\", \"score\": 798, \"x\": \"0,5\"}\n"}) {
            QCOMPARE(cellsOf(text), "a=1.234 b=798 ");
        }
        QCOMPARE(cellsOf("id;score;x\na;1.234;0,5\nb;0.5;1\n"), "a=1.234 b=0.5 ");
        QCOMPARE(cellsOf("id;score\na;1,234\nb;0\n"), "a=1.234 b=0 ");
        QCOMPARE(cellsOf("id;score\na;1.23.4\nb;12.34,5\nc;1,234,5\n"), "a=-99 b=-99 c=-99 ");
    }

    void refusesWhatTheFileDoesNotSettle() {
        for (const char* text : {"id;score\na;798\nb;1.234\n", "id\tscore\na\t798\nb\t1.234\n",
                                 "id;score\na;0,5\nb;1.234\n", "id,score,x,y\na,798,\"0,5\",0.5\nb,1.234,1,1\n"}) {
            VERIFY_REFUSES(cellsOf(text), R"(t.csv:3: "1.234" in "score" could have decimals or thousands)");
        }
        VERIFY_REFUSES(cellsOf("id;score\na;798\nb;1,234\n"), "decimals or thousands");
        VERIFY_REFUSES(cellsOf("id;score\na;1.234\nb;1,234\n"), "decimals or thousands");
        VERIFY_REFUSES(cellsOf("id;score\na;0.5\nb;0,5\n"), R"(t.csv:3: "0,5" in "score" has another decimal mark)");
    }

    void readsBackWhatItWrites() {
        Random random(5);
        const Names pieces{"a", "é", ",", ";", "\t", "\"", "\n", " "};
        for (int round = 0; round < 200; ++round) {
            const char separator = std::string_view(",;\t")[random.below(3)];
            std::string text = delimitedLine({"id", "score"}, separator);
            std::string expected;
            for (int row = 0; row < 4; ++row) {
                std::string id = "x";
                for (auto length = random.below(5); length > 0; --length) {
                    id += pieces[random.below(8)];
                }
                text += delimitedLine({id + "y", std::to_string(row)}, separator);
                expected += id + "y=" + std::to_string(row) + " ";
            }
            QCOMPARE(cellsOf(text), expected);
        }
    }

    void findsSeparatorsAndQuotesAtAnyDistance() {
        for (std::size_t length = 4085; length < 4105; ++length) {
            const std::string id(length, 'x');
            QCOMPARE(cellsOf("id,score\na,1\n" + id + ",2\n" + id + ",\"3\"\n" + id + ",4"),
                     "a=1 " + id + "=2 " + id + "=3 " + id + "=4 ");
        }
    }

    void keepsFormulasAsText() {
        for (const std::string formula : {"=1+1", "+1", "-1", "@x", " =1"}) {
            QCOMPARE(spreadsheetText(formula), "'" + formula);
        }
        QCOMPARE(spreadsheetText("a=1"), "a=1");
    }
};

GATEHOUSE_TEST(TableReaderTest)

} // namespace gatehouse::test

#include "TableReaderTest.moc"
