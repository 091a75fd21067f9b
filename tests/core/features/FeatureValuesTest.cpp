#include "core/features/table/Distribution.h"
#include "core/stats/Random.h"
#include "core/study/Verify.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/NextStudy.h"

#include <cmath>
#include <numeric>

namespace gatehouse::test {
namespace {

using Cells = std::vector<double>;

double pairwiseAuc(const Cells& a, const Cells& b) {
    double wins = 0;
    for (const double x : a) {
        for (const double y : b) {
            wins += x > y ? 1 : (x == y ? 0.5 : 0);
        }
    }
    return wins / static_cast<double>(a.size() * b.size());
}

double widestCdfGap(const Cells& a, const Cells& b) {
    const auto cdf = [](const Cells& cells, double at) {
        return static_cast<double>(std::ranges::count_if(cells, [&](double x) { return x <= at; })) /
               static_cast<double>(cells.size());
    };
    double widest = 0;
    for (const Cells* side : {&a, &b}) {
        for (const double at : *side) {
            widest = std::max(widest, std::abs(cdf(a, at) - cdf(b, at)));
        }
    }
    return widest;
}

double middleOf(Cells cells) {
    std::ranges::sort(cells);
    return (cells[cells.size() / 2] + cells[(cells.size() - 1) / 2]) / 2;
}

double meanOfCells(const Cells& cells) {
    return std::accumulate(cells.begin(), cells.end(), 0.0) / static_cast<double>(cells.size());
}

double perDeviation(double difference, const Cells& cells) {
    Cells squares;
    for (const double cell : cells) {
        squares.push_back(std::pow(cell - meanOfCells(cells), 2));
    }
    return difference == 0 ? 0 : difference / std::sqrt(meanOfCells(squares));
}

/// One column of random cells with many ties and gaps, and its values by their definitions.
std::map<std::string, double> writeRandomColumn(SmallScreen& study, std::uint64_t seed) {
    Random random(seed);
    const std::uint32_t levels = 1 + random.below(12);
    const auto draw = [&] { return static_cast<double>(random.below(levels)) - 3; };
    std::map<std::string, Cells> cells;
    std::string rows = "id,label,generator,source,x\n";
    std::string twins = "x,id\n";
    std::string test = "id,x\n";
    const Names groups{"s1", "s2", "s3", "g1", "g2"};
    for (std::uint32_t i = 0; i < 70; ++i) {
        const std::string& group = groups[i < 35 ? i % 5 : random.below(5)];
        const std::string label = group[0] == 'g' ? "fake" : "real";
        const std::string id = std::to_string(i);
        const bool gap = i >= 35 && i % 5 == seed % 5;
        const double value = draw();
        const double twin = draw();
        rows += joined(Names{id, label, group, group, gap ? "" : exact(value)}, ",") + "\n";
        twins += i % 3 == 0 ? exact(twin) + "," + id + "\n" : "";
        test += id + "," + exact(cells["test"].emplace_back(draw() + static_cast<double>(seed % 3))) + "\n";
        if (!gap) {
            cells[group].push_back(value);
            cells[label].push_back(value);
        }
        if (!gap && i % 3 == 0) {
            cells["clean"].push_back(value);
            cells["change"].push_back(twin - value);
        }
    }
    study.write("rows.csv", rows);
    study.write("twins.csv", twins);
    study.write("test.csv", test);
    study.plan.update({{"twins", "twins.csv"}, {"unlabelled", "test.csv"}});
    const auto against = [&](const char* source) { return pairwiseAuc(cells["fake"], cells[source]); };
    const auto apart = [&](const char* a, const char* b) { return std::abs(pairwiseAuc(cells[a], cells[b]) - 0.5); };
    const Cells medians{middleOf(cells["real"]), middleOf(cells["fake"]), middleOf(cells["test"])};
    return {{"auc", against("real")},
            {"auc[generator=g2]", pairwiseAuc(cells["g2"], cells["real"])},
            {"separation[generator=g1]", apart("g1", "real")},
            {"auc[source=s3]", against("s3")},
            {"source_gap", std::max({against("s1"), against("s2"), against("s3")}) -
                               std::min({against("s1"), against("s2"), against("s3")})},
            {"corpus", std::max({apart("s1", "s2"), apart("s1", "s3"), apart("s2", "s3")})},
            {"twin_shift", perDeviation(std::abs(meanOfCells(cells["change"])), cells["clean"])},
            {"ks.positive", widestCdfGap(cells["test"], cells["fake"])},
            {"ks.negative", widestCdfGap(cells["test"], cells["real"])},
            {"median_shift", perDeviation(medians[2] - medians[0], cells["real"])},
            {"beyond_both", (medians[2] - medians[0]) * (medians[2] - medians[1]) > 0 ? 1 : 0},
            {"missing", static_cast<double>(70 - cells["real"].size() - cells["fake"].size())}};
}

} // namespace

class FeatureValuesTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheDefinitions() {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            SmallScreen study;
            const auto expected = writeRandomColumn(study, seed);
            const Values values = study.screen().rows.at(0).values;
            for (const auto& [name, value] : expected) {
                QVERIFY2(std::isinf(value) ? !values.find(name)
                                           : std::abs(values.find(name).value_or(1e9) - value) < 5.1e-7,
                         name.c_str());
            }
        }
    }

    void matchesTheReferenceStudy() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy("feature-screen")) {
            QSKIP("The reference studies are not beside the project.");
        }
        Job job;
        freeze(features::kind(), scratch / "studies/feature-screen", "Owner", "", job);
        const Report report = run(features::kind(), scratch / "studies/feature-screen", job).report;
        QCOMPARE(differencesFromExpected(scratch.json("studies/feature-screen/expected.json"), toJson(report)),
                 Names{});
        for (const Row& row : report.rows) {
            QCOMPARE(row.flags, row.name == "planted_shift" ? Names{"shifted"} : Names{});
        }
    }

    void judgesFlagsAndGathersFamilies() {
        SmallScreen study;
        const Report report = study.screen();
        QCOMPARE(report.rows[1].verdict, Verdict::Pass);
        QCOMPARE(report.rows[1].flags, Names{"low"});
        QCOMPARE(report.rows[2].failed, Names{"keep/sees"});
        QCOMPARE(report.rows[3].failed, Names{"keep/corpus"});
        QCOMPARE(report.details.at("families").dump(),
                 R"({"sharp":{"survives":true,"passing":2,"columns":["sharp1","sharp2","sharp3"]},)"
                 R"("cue":{"survives":false,"passing":0,"columns":["cue"]}})");
        QCOMPARE(report.headline, "Columns that pass: 2 of 4. Families that survive: 1 of 2. Flagged low: sharp2.");
    }

    void takesTheLongestPrefixOrElseTheLeadingLetters() {
        const features::Plan plan{.families = {{"all", {"mf"}}, {"deltas", {"MFCC_d"}}}};
        QCOMPARE(plan.familyOf("mfcc_d2"), "deltas");
        QCOMPARE(plan.familyOf("mfcc2"), "all");
        QCOMPARE(plan.familyOf("größe_1"), "größe");
        QCOMPARE(plan.familyOf("17"), "17");
    }

    void passesNothingForLackOfEvidence() {
        SmallScreen study;
        study.edit("rows.csv", "c,real,,s2,1,", "c,real,,s2,NA,");
        VERIFY_CONTAINS(study.check(), R"("sharp1" will be INVALID)");
        Row row = study.screen().rows[0];
        QCOMPARE(row.verdict, Verdict::Invalid);
        QCOMPARE(row.reason, R"(it has numbers in 1 of 2 rows of "s2", and needs them in most)");
        QVERIFY(row.values.empty());

        study.write("rows.csv", study.read("rows.csv") + "i,real,,s2,1,9,1.5,3\nj,fake,NA,,,1,1.5,9\n");
        row = study.screen().rows[0];
        QCOMPARE(row.verdict, Verdict::Pass);
        QCOMPARE(row.remarks, Names{"Missing in 2 of 10 rows."});
    }

    void needsNumbersInMostOfEachClassAndCompanion() {
        SmallScreen study;
        study.write("rows.csv",
                    "id,label,a,b,c,d,e\np,real,1,,1,1,1\nq,real,2,2,2,2,2\nr,fake,,3,3,3,3\ns,fake,4,4,4,4,4\n");
        study.write("twins.csv", "id,a,b,c,d,e\np,1,1,,1,1\nq,2,2,2,2,2\n");
        study.write("test.csv", "id,a,b,c,d,e\nt,1,1,1,,1\nu,2,2,2,2,2\n");
        study.plan.merge_patch(Json::parse(R"({"generator": null, "source": null, "gate": "low", "flags": null,
            "gates": {"keep": null}, "twins": "twins.csv", "unlabelled": "test.csv"})"));
        const Report report = study.screen();
        std::size_t column = 0;
        for (const char* group : {"2 positive rows", "2 negative rows", "2 twin pairs", "2 unlabelled rows"}) {
            QCOMPARE(report.rows[column].verdict, Verdict::Invalid);
            VERIFY_CONTAINS(report.rows[column++].reason, group);
        }
        QCOMPARE(report.rows[column].verdict, Verdict::Fail);
    }

    void doesNotCountAShiftOverNoSpreadAsNone() {
        SmallScreen study;
        study.plan.update({{"twins", "twins.csv"}, {"unlabelled", "test.csv"}});
        study.plan["gates"]["keep"]["rules"] = {{"codec", "twin_shift <= 0.5"}};
        study.write("twins.csv", "id,sharp1,sharp3\na,1,2\nc,1,2\n");
        study.write("test.csv", "id,sharp3\nt,7\n");
        const Report report = study.screen();
        QCOMPARE(report.rows[0].values.find("twin_shift"), 0.0);
        QCOMPARE(report.rows[2].verdict, Verdict::Invalid);
        QVERIFY(!report.rows[2].values.find("median_shift"));
        VERIFY_CONTAINS(joined(report.rows[2].remarks), "no SD to measure twin_shift");
        VERIFY_CONTAINS(joined(report.rows[2].remarks), "no SD to measure median_shift");
    }

    void samplesEachGroupByTheSeed() {
        const auto drawn = [](int seed) {
            SmallScreen study;
            writeRandomColumn(study, 1);
            study.plan["sample"] = {{"per_group", 4}, {"seed", seed}};
            return toJson(study.screen());
        };
        QCOMPARE(drawn(1).at("sources").at("rows").dump(), R"({"s1":4,"s2":4,"s3":4})");
        QCOMPARE(drawn(1).at("twin_rows").get<int>(), 24);
        QVERIFY(drawn(1) == drawn(1));
        QVERIFY(drawn(1).at("rows") != drawn(2).at("rows"));
    }

    void measuresTheRowsThatWereDrawn() {
        SmallScreen study;
        study.plan["sample"] = {{"per_group", 1}};
        const Report report = study.screen();
        QCOMPARE(report.rows[3].values.find("auc"), 1.0);
        QCOMPARE(report.rows[3].values.find("corpus"), 0.5);
        QCOMPARE(report.rows[1].values.find("auc"), 0.0);
    }

    void givesTheExampleTheSameBytesOnAnyThreads() {
        const Scratch scratch;
        Job one(1);
        Job four(4);
        newExample(features::kind().examples().front(), scratch / "study");
        QCOMPARE(textOfProblems(freeze(features::kind(), scratch / "study", "Owner", "", one).warnings), "");
        const Report report = run(features::kind(), scratch / "study", one).report;
        QVERIFY(!run(features::kind(), scratch / "study", four).recorded);
        QCOMPARE(textOfProblems(verify(features::kind(), Study(scratch / "study"), four)), "");
        QCOMPARE(findNamed(report.rows, "highband_energy")->failed, Names{"keep/codec"});
        QCOMPARE(findNamed(report.rows, "breath_rate")->flags, Names{"shifted"});
        for (std::size_t i = 0; i < report.rows[0].values.size(); ++i) {
            QVERIFY(!features::kind().meaningOf(report.rows[0].values.name(i)).empty());
        }
    }

    void marksWhatChangesAfterNumbersWereSeen() {
        SmallScreen study;
        study.screen();
        study.write("rows.csv", replacedAll(study.read("rows.csv"), ",", ";"));
        study.plan["gates"]["keep"]["rules"] = {{"corpus", "corpus <= 0.30"},
                                                {"sees", "separation[generator=g1] >= .25"}};
        QVERIFY(study.screen().headline.find("Post hoc") == std::string::npos);

        study.edit("rows.csv", "sharp3", "sharp4");
        study.edit("rows.csv", "s1;1;9", "s1;0;9");
        study.plan["families"] = {{"sharp", "cue"}};
        Report report = study.screen();
        QCOMPARE(report.rows[0].postHoc, Names{"after numbers were seen, its cells changed"});
        QCOMPARE(report.rows[1].postHoc, Names{});
        QCOMPARE(report.rows[2].postHoc, Names{"after numbers were seen, it was added"});
        QCOMPARE(report.rows[3].postHoc, Names{"after numbers were seen, it moved to another family"});

        study.plan["gates"]["keep"]["rules"]["corpus"] = "corpus <= 0.5";
        study.plan["flags"] = Json::array();
        study.edit("rows.csv", "g;fake;g2", "g;fake;g1");
        QCOMPARE(joined(study.screen().rows[1].postHoc),
                 "the gate changed after numbers were seen, the flags changed after numbers were seen, the rows or "
                 "their groups changed after numbers were seen");

        newStudyFrom(features::kind(), Study(study.path()), study / "next", study.job);
        freeze(features::kind(), study / "next", "Owner", "", study.job);
        report = run(features::kind(), study / "next", study.job).report;
        QCOMPARE(report.rows[1].postHoc, Names{R"(its cells had been seen on these rows, in "Small")"});
    }

    void drawsEachGroupOnOneAxis() {
        SmallScreen study;
        study.write("test.csv", "cue\n20\n\n22\n");
        study.plan["unlabelled"] = "test.csv";
        study.screen();
        const auto data = features::lockedData(Study(study.path()), study.job);
        const features::Distribution cue = features::distributionOf(*data, "cue");
        QCOMPARE(namesOf(cue.ridges), (Names{"s1", "s2", "g1", "g2", ""}));
        QCOMPARE(cue.ridges[3].median, 7.5);
        QCOMPARE(cue.ridges[4].median, 21.0);
        QCOMPARE(cue.negativeMedian, 2.5);
        QCOMPARE(cue.histograms.shares[4].back(), 0.5);
    }
};

GATEHOUSE_TEST(FeatureValuesTest)

} // namespace gatehouse::test

#include "FeatureValuesTest.moc"
