#include "core/io/TableReader.h"
#include "core/io/Unpack.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"
#include "tests/support/Workbooks.h"

namespace gatehouse::test {
namespace {

QByteArray seedFile(const std::string& name) {
    return readFile(sourceFolder() / "tests/fuzz/inputs" / name);
}

/// The fields, and then each row.
std::string gridOf(const QByteArray& bytes, const TableLayout& layout = {}) {
    TableReader table(bytes, "t", layout);
    std::string grid = joined(table.fields(), "|");
    while (table.next()) {
        for (std::size_t field = 0; field < table.fields().size(); ++field) {
            grid.append(field == 0 ? " / " : "|").append(table.cell(field));
        }
    }
    return grid;
}

Problem faultOf(const QByteArray& bytes, const TableLayout& layout = {}) {
    Problems faults;
    collectRefusal(faults, [&] { gridOf(bytes, layout); });
    return faults.at(0);
}

constexpr const char* plainGrid = "id|score / a|1.5 / b|-2";

} // namespace

class TableFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void unpacksAndNoticesDamage() {
        for (const std::string packer : {"gzip", "bzip2", "xz", "zstd"}) {
            const QByteArray bytes = seedFile("packed-" + packer);
            QCOMPARE(gridOf(bytes), plainGrid);
            QCOMPARE(unpacked(bytes + bytes, "t"), unpacked(bytes, "t").repeated(2));
            for (qsizetype at = 0; at < bytes.size(); ++at) {
                QByteArray changed = bytes;
                changed[at] = static_cast<char>(changed[at] ^ 4);
                for (const QByteArray& damaged : {changed, bytes.left(at)}) {
                    Problems refused;
                    QByteArray plain;
                    collectRefusal(refused, [&] { plain = unpacked(damaged, "t"); });
                    QVERIFY2(!refused.empty() || plain == damaged || plain == unpacked(bytes, "t"),
                             fmt::format("{} at {}", packer, at).c_str());
                }
            }
        }
    }

    void limitsWhatIsUnpacked() {
        const QByteArray mebibyte = seedFile("packed-long-line");
        VERIFY_REFUSES(unpacked(mebibyte.repeated(3), "t", 2 * limits::mebibyte),
                       "unpacks to more than the limit of 2 MiB");
        VERIFY_REFUSES(gridOf(mebibyte.repeated(5000)), "unpacks to a line that is longer");
        VERIFY_REFUSES(gridOf(seedFile("packed-blank-lines").repeated(5000)), "limit of 50,000,000 lines");
        VERIFY_REFUSES(gridOf("{\"a\": 1}\n{\"a\": \"" + QByteArray(limits::lineBytes, 'x') + "\"}\n"),
                       "t:2: this line is longer");
        VERIFY_REFUSES(ZipReader(workbookOf({std::string(2 * limits::mebibyte, ' ')}), "t", limits::mebibyte),
                       "limit of 1 MiB");
        std::string shared = "<worksheet>";
        for (int row = 0; row < 5000; ++row) {
            shared += R"(<row><c t="s"><v>0</v></c></row>)";
        }
        VERIFY_REFUSES(
            gridOf(workbookOf({shared + "</worksheet>"}, "<si><t>" + std::string(limits::mebibyte, 'x') + "</t></si>")),
            "unpacks to more than the limit");
    }

    void namesFormatsThatItDoesNotRead() {
        VERIFY_REFUSES(gridOf("PAR1\x15\x04"), "is a Parquet file");
        VERIFY_REFUSES(gridOf("PAR1\x15\x04"), "to_csv(sys.argv[2])' 't' 't.csv'");
        VERIFY_REFUSES(gridOf("% made today\n\n@RELATION clips\n"), "is an ARFF file");
        VERIFY_REFUSES(gridOf(zipOf([](const AddZipEntry& add) { add("s.csv", "id"); })), "no .xlsx workbook");
        QCOMPARE(gridOf("PAR1,BZh9\n1,2\n"), "PAR1|BZh9 / 1|2");
    }

    void readsANamedEncodingAndDetectsNone() {
        const QByteArray text = "id,score\ncaf\xe9 \x80,1\n";
        QCOMPARE(gridOf(text, {.options = {"windows-1252"}}), "id|score / café €|1");
        QCOMPARE(gridOf("\xef\xbb\xbfid,score\ncafé,1\n", {.options = {"windows-1252"}}), "id|score / café|1");
        QCOMPARE(faultOf(text).remedy, Remedy::NameEncoding);
        QVERIFY(std::ranges::all_of(faultOf(text).choices, isEncoding));
        VERIFY_REFUSES(gridOf(text), R"("encoding": "windows-1252")");
        VERIFY_REFUSES(gridOf(text, {.options = {.hints = HintFor::Options}}), "--encoding 'windows-1252'");
        VERIFY_REFUSES(gridOf(text, {.options = {"shift_jis"}}), "is not shift_jis text");
        VERIFY_REFUSES(gridOf(text, {.options = {"klingon"}}), "no encoding \"klingon\"");
    }

    void flattensNestedJson() {
        QCOMPARE(gridOf(seedFile("tables-nested")),
                 "id|out.score|out.p|out.p.0|out.p.1 / a|1.5|[0.1,0.9]|0.1|0.9 / b|nan|||");
        QCOMPARE(gridOf("{\"m\": null, \"n\": null}\n{\"m\": {\"p\": [3, 4]}}", {.expected = {"m.p.1"}}),
                 "n|m.p|m.p.0|m.p.1 / ||| / |[3,4]|3|4");
        QCOMPARE(gridOf(R"({"story": {"n": 1}, "id": 2})", {.expected = {"story"}}),
                 R"(story|story.n|id / {"n":1}|1|2)");
        VERIFY_REFUSES(gridOf(R"({"id": {"0": "a"}, "score": {"0": 1}})"), R"(orient="records")");
    }

    void choosesAListOnlyWithoutDoubt() {
        const QByteArray two = R"({"a": [{"x": 1}], "b": {"c": [{"id": 2}]}})";
        QCOMPARE(gridOf(two, {.expected = {"id"}}), "id / 2");
        QCOMPARE(gridOf(two, {.options = {.list = "a"}}), "x / 1");
        QCOMPARE(faultOf(two).remedy, Remedy::NameList);
        QCOMPARE(faultOf(two).choices, (Names{"a", "b.c"}));
        VERIFY_REFUSES(gridOf(two, {.options = {.list = "z"}}), "has no list \"z\"");
        QCOMPARE(gridOf(R"({"id": 1, "tags": [{"x": 2}]})", {.expected = {"id"}}), R"(id|tags / 1|[{"x":2}])");
    }

    void readsWorkbooks() {
        const QByteArray saved = seedFile("workbooks-saved");
        QCOMPARE(gridOf(saved, {.expected = {"id", "score"}}), plainGrid);
        QCOMPARE(gridOf(saved, {.options = {.sheet = "scores"}}), plainGrid);
        QCOMPARE(gridOf(saved), plainGrid);
        const QByteArray two = workbookOf({sheetOf({{"a", "b"}}), sheetOf({{"c", "d"}})});
        QCOMPARE(gridOf(two, {.expected = {"c"}}), "c|d");
        QCOMPARE(faultOf(two).remedy, Remedy::NameSheet);
        QCOMPARE(faultOf(two).choices, (Names{"S1", "S2"}));
        QCOMPARE(gridOf(workbookOf({"<w/>", seedFile("workbooks-sheet").toStdString()},
                                   "<si><t>id</t><rPh><t>ai</t></rPh></si>")),
                 "id|score / TRUE|0.125");
        QCOMPARE(gridOf(workbookOf({sheetOf({{"a;b"}, {"c;d"}, {"e;f"}})})), "a;b / c;d / e;f");
    }

    void takesAWorkbooksNumbersAsTheyAre() {
        TableReader table(workbookOf({R"(<w><row><c t="str"><v>x</v></c><c t="str"><v>y</v></c></row>
            <row><c><v>1.2340000000000000</v></c><c t="str"><v>0,5</v></c></row><row r="7"><c><v>1E6</v></c></row></w>)"}),
                          "t", {});
        QVERIFY(table.next());
        QCOMPARE(table.number(0), 1.234);
        QVERIFY(table.next());
        QCOMPARE(table.cell(0), "1000000");
        QCOMPARE(table.line(), 7U);
    }

    void refusesDamagedWorkbooks() {
        for (const char* sheet :
             {"<w><row><c>", R"(<w><row><c t="s"><v>0</v></c></row></w>)", R"(<w><row r="2"/><row r="1"/></w>)",
              R"(<w><row><c r="ZZZZ1"/></row></w>)", R"(<w><row r="9999999"/></w>)", "<!DOCTYPE w []><w/>"}) {
            VERIFY_REFUSES(gridOf(workbookOf({sheet})), "is a damaged workbook");
        }
    }

    void readsRsRowNamesButNoOtherWideRows() {
        QCOMPARE(gridOf(seedFile("tables-row-names")), "|label|score / a/x|1|0.5 / b/y|0|NA");
        QCOMPARE(gridOf("label\tscore\na\t1\t0.5\nb\t0\t0.2\n"), "|label|score / a|1|0.5 / b|0|0.2");
        QCOMPARE(gridOf("label score\n1 x 0.5\n2 y 0.2\n"), "|label|score / 1|x|0.5 / 2|y|0.2");
        for (const char* text :
             {"id,score\n1,0,5\n2,0,7\n", "\"id\",\"score\"\n\"a\",0,5\n\"b\",0,7\n", "id score\nmy a 1\nour b 2\n",
              "id\tscore\na\t0.5\t1\nb\t0.7\t0\n", "id score\n1 a 1\n1 b 2\n"}) {
            VERIFY_REFUSES(gridOf(text, {.expected = {"id", "score"}}), "this row has 3 cells");
        }
    }

    void readsAHeaderThatIsAComment() {
        QCOMPARE(gridOf("# id score\na 1.5\nb -2\n"), plainGrid);
        QCOMPARE(gridOf("# by hand\na 1.5\nb -2\n", {{"id", "score"}}), plainGrid);
        QCOMPARE(gridOf("# id score\n1 a 1.5\n"), "#|id|score / 1|a|1.5");
        QCOMPARE(TableReader("# id,score\na,1\n", "t", {}).find("id"), 0U);
        QCOMPARE(TableReader("#id,id\na,1\n", "t", {}).find("id"), 1U);
    }

    void dropsAFieldOnlyIfItIsACopy() {
        QCOMPARE(gridOf("id,score,ID,score\na,1.5,a,1.5\nb,-2,b,-2\n"), plainGrid);
        VERIFY_REFUSES(TableReader("id,x,x\na,1,1\nb,2,3\n", "t", {}).find("x"), "two fields are called");
    }

    void derivesPartsAndBands() {
        const auto derived = [](const QByteArray& text, const DerivedField& field) {
            return gridOf(text, {.options = {.derived = {field}}});
        };
        QCOMPARE(derived("p,n\n/a/b/c,1\nd\\e,2\nf,3\n", {"g", "p", -2}), "p|n|g / /a/b/c|1|b / d\\e|2|d / f|3|");
        QCOMPARE(derivedPart("/a/b", {.part = 1}), "a");
        QCOMPARE(derivedPart("a____b", {.part = 3, .split = "__"}), "b");
        const DerivedField bands{.name = "b", .from = "n", .bands = {2, 5.5}};
        QCOMPARE(derived("n;x\n1,9;a\n2;a\n5,5;a\nNA;a\n", bands),
                 "n|x|b / 1,9|a|under_2 / 2|a|2_to_5.5 / 5,5|a|from_5.5 / NA|a|");
        VERIFY_REFUSES(derived("n,x\nlong,1\n", bands), "t:2: \"long\" in \"n\" is no number");
        VERIFY_REFUSES(derived("n,b\n1,1\n", bands), "has a field \"b\" already");
    }

    void skipsBlockCommentsBesideNaN() {
        QCOMPARE(textOf(parseJson("/* a 5\" tape */ {\"title\": \"NaN rows\"}", "plan"), "title"), "NaN rows");
    }

    void readsAZipFromInsideItsOnlyFolder() {
        const Scratch folder;
        folder.write("a.zip", viewOf(zipOf([](const AddZipEntry& add) {
                         add("study/plan.json", "{}");
                         add("study/data/key.csv", "id");
                         add("__MACOSX/study/._plan.json", "x");
                     })));
        ZipReader zip(folder / "a.zip");
        QCOMPARE(zip.names(), (Names{"plan.json", "data/key.csv"}));
        QCOMPARE(zip.read("data/key.csv"), "id");
    }
};

GATEHOUSE_TEST(TableFormatsTest)

} // namespace gatehouse::test

#include "TableFormatsTest.moc"
