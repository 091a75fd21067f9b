#include "tests/core/features/SmallScreen.h"

namespace gatehouse::test {

class FeatureInputsTest : public QObject {
    Q_OBJECT

private slots:
    void namesEachFaultOfThePlan_data() {
        QTest::addColumn<QString>("patch");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* patch, const char* message) { QTest::newRow(patch) << patch << message; };
        add(R"({"twin": "t.csv"})", R"(Did you mean "twins"?)");
        add(R"({"rows": null})", R"("rows" is missing)");
        add(R"({"classes": null})", R"("classes" is missing)");
        add(R"({"gate": null})", R"("gate" is missing)");
        add(R"({"gate": "kep"})", R"(there is no gate "kep")");
        add(R"({"flags": ["keep"]})", "cannot be a flag too");
        add(R"({"sample": {"per_group": 0}})", "a whole number from 1");
        add(R"({"families": {"a": ["x"], "b": ["X"]}})", R"(is also in "a")");
        add(R"({"families": {"a": []}})", "has no prefix");
        add(R"({"families": {"a": "zeta"}})", R"(no column starts with "zeta")");
        add(R"({"ignore": ["cu"]})", R"(has no field "cu", which "ignore" lists)");
        add(R"({"ignore": ["cue", "sharp1", "sharp2", "sharp3"]})", "has no feature columns");
        add(R"({"generator": "attack"})", R"(has no field "attack")");
        add(R"({"where": {"label": "real"}})", "has no positive rows");
        add(R"({"rows": {"file": "rows.csv", "where": {"label": "fake"}}})", "has no negative rows");
        add(R"({"where": {"source": ["s1", ""]}})", R"("corpus" matches no value)");
        add(R"({"gates": {"low": {"rules": {"auc": "twin_shift < 1"}}}})", R"("twin_shift" matches no value)");
        add(R"({"generator": "sharp3", "source": "sharp3"})", "is both a generator and a source");
        add(R"({"twins": "absent.csv"})", "absent.csv: is absent");
    }
    void namesEachFaultOfThePlan() {
        QFETCH(QString, patch);
        QFETCH(QString, message);
        SmallScreen study;
        QCOMPARE(study.check(), "");
        study.plan.merge_patch(Json::parse(patch.toStdString()));
        VERIFY_CONTAINS(study.check(), message.toStdString());
    }

    void namesEachFaultOfTheRows_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        QTest::newRow("repeated id") << "b,real" << "a,real" << R"(rows.csv:3: the id "a" appears twice)";
        QTest::newRow("no id") << "b,real" << ",real" << "rows.csv:3: this row has no id";
        QTest::newRow("third label") << "b,real" << "b,unsure" << "neither positive";
        QTest::newRow("repeated field") << "sharp2" << "SHARP1" << "two fields are called";
        QTest::newRow("no generator") << "h,fake,g2" << "h,fake," << "no generator for 1 positive row";
    }
    void namesEachFaultOfTheRows() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        SmallScreen study;
        study.edit("rows.csv", from.toStdString(), to.toStdString());
        VERIFY_CONTAINS(study.check(), message.toStdString());
    }

    void oneUnreadableColumnStopsNoOther() {
        for (const std::string cell : {"loud", "inf"}) {
            SmallScreen study;
            study.edit("rows.csv", "s1,2,8", "s1," + cell + ",8");
            VERIFY_CONTAINS(study.check(), R"(will be INVALID: rows.csv:3: "sharp1" holds )" + inQuotes(cell));
            const Report report = study.screen();
            QCOMPARE(report.rows[0].verdict, Verdict::Invalid);
            QVERIFY(report.rows[0].values.empty());
            QCOMPARE(report.rows[1].verdict, Verdict::Pass);
        }
    }

    void joinsTwinsOrSaysWhyNot() {
        SmallScreen study;
        study.plan["twins"] = "twins.csv";
        study.write("twins.csv", "id,CUE\na.mp3,2\nc.mp3,6\nz.mp3,0\n");
        VERIFY_CONTAINS(study.check(), R"("strip_suffixes": [".mp3"])");
        VERIFY_REFUSES(study.screen(), "fewer than two");
        study.plan["ids"] = {{"strip_suffixes", ".mp3"}};
        const Report report = study.screen();
        QCOMPARE(report.rows[3].values.find("twin_shift"), 2.0);
        QVERIFY(!report.rows[0].values.find("twin_shift"));
        VERIFY_CONTAINS(joined(report.warnings), "lacks sharp1, sharp2, sharp3");
        VERIFY_CONTAINS(joined(report.warnings), "1 row without a clean row");
        QVERIFY(joined(report.warnings).find(inQuotes("z")) == std::string::npos);
        study.write("twins.csv", "id,cue\na,2\na,3\n");
        VERIFY_CONTAINS(study.check(), "appears twice");
        study.write("twins.csv", "id,other\na,2\nb,3\n");
        VERIFY_CONTAINS(study.check(), "has none of the feature columns");
    }

    void refusesATestDomainWithoutRows() {
        SmallScreen study;
        study.plan["unlabelled"] = "test.csv";
        study.write("test.csv", "id,cue\n");
        VERIFY_CONTAINS(study.check(), "test.csv: has no rows");
    }

    void takesNoRowNumbersForFeatures() {
        SmallScreen study;
        std::string rows = "Unnamed: 0,level_0,index,X,n,id,label,generator,source,level_1,count,note\n";
        for (int i = 0; i < 24; ++i) {
            const auto number = [](int value) { return std::to_string(value) + ","; };
            rows += number(i) + number(3 * i) + number(i % 12) + number(50 - i) + number(i + 1) + "c" + number(i) +
                    (i < 12 ? "real,,s" + number(i % 2) : "fake,g1,,") + "0." + number(i) + number(2 * i) + "text\n";
        }
        study.write("rows.csv", rows);
        const Report report = study.screen();
        QCOMPARE(namesOf(report.rows), (Names{"level_1", "count", "note"}));
        QCOMPARE(report.rows[1].values.find("auc"), 1.0);
        VERIFY_CONTAINS(report.rows[2].reason, R"("note" holds "text")");
        VERIFY_CONTAINS(joined(report.warnings), R"("index" only numbers the rows)");
    }

    void takesNoShuffledRowNumbersOrCopiedLabelsForFeatures() {
        SmallScreen study;
        std::string rows = "id,label,generator,source,V1,V2,gap,copy,inverse,nearly\n";
        for (int i = 0; i < 24; ++i) {
            const int shuffled = 7 * i % 24;
            rows += fmt::format("c{},{},{},{},{},{},{},{}\n", i, i < 12 ? "real,,s1" : "fake,g1,", shuffled,
                                shuffled + 1, shuffled == 5 ? 24 : shuffled, i / 12, i < 12 ? 1 : -1, i / 13);
        }
        study.write("rows.csv", replacedAll(rows, "c0,real,,s1", "c0,real,,s2"));
        const Report report = study.screen();
        QCOMPARE(namesOf(report.rows), (Names{"gap", "copy", "inverse", "nearly"}));
        VERIFY_CONTAINS(joined(report.warnings), R"("V1" only numbers the rows)");
        for (const Row& row : report.rows) {
            const bool isCopy = row.name == "copy" || row.name == "inverse";
            QCOMPARE(row.verdict == Verdict::Invalid && row.reason.starts_with("it only repeats the label"), isCopy);
        }
    }

    void refusesTooManySources() {
        SmallScreen study;
        std::string rows = study.read("rows.csv");
        for (int i = 0; i < 500; ++i) {
            rows += "r" + std::to_string(i) + ",real,,speaker" + std::to_string(i) + ",1,1,1,1\n";
        }
        study.write("rows.csv", rows);
        VERIFY_CONTAINS(study.check(), "limit of 500 sources");
    }

    void screensOneRowOfEachClassWithoutGroups() {
        SmallScreen study;
        study.write("rows.csv", "id,label,flat,voiced,void\na,real,0.1,False,\nb,fake,0.1,TRUE,\n");
        study.plan.merge_patch(Json::parse(R"({"generator": null, "source": null, "gate": "low", "flags": null,
                                               "gates": {"keep": null}})"));
        const Report report = study.screen();
        QCOMPARE(report.rows[0].values.find("auc"), 0.5);
        QCOMPARE(report.rows[1].values.find("auc"), 1.0);
        QCOMPARE(report.rows[2].verdict, Verdict::Invalid);
    }

    void readsATableAsASpreadsheetSavesIt() {
        const Json clean = toJson(SmallScreen().screen()).at("rows");
        SmallScreen study;
        std::string saved = "\xEF\xBB\xBF"
                            "Exported features\r\n\r\n";
        const std::string rows = study.read("rows.csv");
        for (const std::string_view line : linesOf(rows)) {
            saved +=
                (line.starts_with("id") ? ";" : "7;") + replacedAll(replacedAll(line, ",", " ; "), ".", ",") + "\r\n";
        }
        study.write("rows.csv", saved + ";;;\r\n\r\n");
        study.edit("rows.csv", "f ; fake ; g1", "f ; Fake ; G1");
        study.edit("rows.csv", "label", "Label");
        QCOMPARE(toJson(study.screen()).at("rows").dump(), clean.dump());
    }
};

GATEHOUSE_TEST(FeatureInputsTest)

} // namespace gatehouse::test

#include "FeatureInputsTest.moc"
