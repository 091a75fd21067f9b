#include "core/report/TradeOffs.h"

#include "core/stats/DetCurve.h"
#include "core/stats/Histogram.h"
#include "core/study/Trade.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/Subsets.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

Row pointRow(const std::string& name, Verdict verdict, double x, double y) {
    Row row{.name = name, .verdict = verdict};
    row.values.set("x", x);
    row.values.set("y", y);
    return row;
}

Names namesAt(const Scatter& scatter, const std::vector<std::size_t>& front) {
    Names names(front.size());
    std::ranges::transform(front, names.begin(), [&](std::size_t i) { return scatter.rows[i]->name; });
    return names;
}

Check atLeast(const std::string& name, double value, double bar) {
    return {name, Operator::AtLeast, value, bar, "", value >= bar};
}

const Report fourRows{.rows = {pointRow("now", Verdict::Current, 3, 1), pointRow("pass", Verdict::Pass, 2, 2),
                               pointRow("worse", Verdict::Pass, 2, 3), pointRow("fail", Verdict::Fail, 1, 1)}};

} // namespace

class TradeOffsTest : public QObject {
    Q_OBJECT

private slots:
    void keepsFailedRowsOffTheFront() {
        const Scatter lower = scatterOf(fourRows, {"x", Better::Lower}, {"y", Better::Lower});
        QCOMPARE(namesAt(lower, lower.front), (Names{"pass", "now"}));
        QCOMPARE(namesAt(lower, lower.frontOfAll), Names{"fail"});
        const Scatter mixed = scatterOf(fourRows, {"x", Better::Lower}, {"y", Better::Higher});
        QCOMPARE(namesAt(mixed, mixed.front), Names{"worse"});
        QVERIFY(scatterOf(fourRows, {"x"}, {"y", Better::Lower}).frontOfAll.empty());
    }

    void opensOnTheValuesThatTradeMostClearly() {
        Report report{.columns = {"a.eer", "b.eer", "c.eer", "a.auc"}};
        for (const auto& values : {std::array{1, 2, 3, 9}, {2, 1, 2, 8}, {3, 3, 1, 7}}) {
            Row& row = report.rows.emplace_back(Row{.name = std::to_string(values[0])});
            for (std::size_t i = 0; i < values.size(); ++i) {
                row.values.set(report.columns[i], values.at(i));
            }
        }
        const auto opening = [&](const Trade& preferred) {
            const Trade trade = clearestTrade(sweep::kind(), report, preferred).value_or(Trade{});
            return trade.up + " " + trade.across;
        };
        QCOMPARE(opening({}), "c.eer a.eer");
        QCOMPARE(opening({"a.eer", "b.eer"}), "a.eer b.eer");
        QCOMPARE(opening({"a.eer", "a.auc"}), "c.eer a.eer"); // a higher AUC is better, so these agree
        QVERIFY(hasTrade(sweep::kind(), report));
        for (const std::string& name : report.columns) {
            report.rows[0].values.set(name, name == "a.auc" ? 9 : 1);
        }
        QVERIFY(!hasTrade(sweep::kind(), report) && !clearestTrade(sweep::kind(), report));
    }

    void opensOnWhatTheClosestMissFailsAndOnNothingThatNoGateReads() {
        Report report{.columns = {"a.brief", "a.even"}};
        for (const auto& [verdict, gain] : {std::pair{Verdict::Current, 0.0}, {Verdict::Fail, 0.1}}) {
            Row& row = report.rows.emplace_back(Row{.name = std::string(spellingOf(verdict)), .verdict = verdict});
            row.values.set("a.brief", 0.5 - gain);
            row.values.set("a.even", 0.5 - gain);
            row.values.set("a.p_fa", 0.5 + gain);
            row.values.set("a[source=x].even", 0.5 + gain);
        }
        QVERIFY(!hasTrade(sweep::kind(), report));
        report.rows[1].values.set("a.even", 0.6);
        report.rows[1].gates = {
            {"g", true, {{.name = "fair", .checks = {atLeast("delta.a[source=x].even", -0.1, 0)}}}}};
        QCOMPARE(clearestTrade(sweep::kind(), report).value().up, "a[source=x].even");
    }

    void namesTheValueThatPreventsDominance() {
        const auto matchups = matchupsOf(fourRows, fourRows.rows[1], {{"x", Better::Lower}, {"y", Better::Lower}});
        QCOMPARE(matchups[0].worseIn, Names{"y"});
        QVERIFY(!matchups[0].dominates() && !matchups[0].isDominated() && matchups[1].dominates() &&
                matchups[2].isDominated());
        QVERIFY(!matchupsOf(fourRows, fourRows.rows[1], {{"y", Better::Lower}, {"z", Better::Lower}})[1].dominates());
    }

    void turnsABarOnADeltaIntoOneOnTheValue() {
        Report report{.rows = {pointRow("r", Verdict::Fail, 0.5, 1)}};
        report.rows[0].gates = {{"g",
                                 true,
                                 {{"gain", false, {}, false, {atLeast("delta.x", 0.125, 0.25)}},
                                  {"floor", true, {}, false, {atLeast("y", 1, 0)}}}}};
        const Bar bar = barsOn(report.rows[0], "x").at(0);
        QCOMPARE(bar.at, 0.375);
        QCOMPARE(bar.op, Operator::AtMost);
        QCOMPARE(betterByGates(report, "x"), Better::Lower);
        QCOMPARE(betterByGates(report, "y"), Better::Higher);
        QCOMPARE(measureOf(sweep::kind(), report, "wild.auc").better, Better::Higher);
    }

    void findsTheComparisonThatARuleTurnsOn() {
        Row row{.verdict = Verdict::Pass};
        row.gates = {{"g",
                      true,
                      {{"all", true, {}, false, {atLeast("a", 5, 0), atLeast("b", 3, 0)}},
                       {"two", true, 2, false, {atLeast("c", 9, 0), atLeast("d", -0.1, 0), atLeast("e", 2, 0)}}}},
                     {"shown", false, {{"idle", true, {}, false, {atLeast("f", 0, 0)}}}}};
        QCOMPARE(nearestRule(row)->check.name, "e");
        row.verdict = Verdict::Fail;
        row.gates[0].rules[0] = {"all", false, {}, false, {atLeast("a", -5, 0), atLeast("b", -3, 0)}};
        QCOMPARE(nearestRule(row)->check.name, "a");
    }

    void callsLuckNearItsBarOnlyIfItIs() {
        const auto nearestWithLuck = [](double luck) {
            const Check byLuck{"delta.test.cost.luck", Operator::AtMost, luck, 0.05, "", true};
            Row row{.verdict = Verdict::Pass};
            row.gates = {
                {"g", true, {{"gain", true, {}, false, {atLeast("a", 0.2, 0)}}, {"luck", true, {}, false, {byLuck}}}}};
            return nearestRule(row)->rule;
        };
        QCOMPARE(nearestWithLuck(0.0005), "gain");
        QCOMPARE(nearestWithLuck(0.045), "luck");
    }

    void binsSamplesOnOneRange() {
        const Histograms bins = histogramsOf({std::vector{0.0, 1.0, std::nan("")}, std::vector{4.0}, {}}, 2);
        QCOMPARE(bins.shares, (std::vector<std::vector<double>>{{1, 0}, {0, 1}, {0, 0}}));
        QVERIFY(histogramsOf({std::vector{7.0, 7.0}}).low < 7);
        VERIFY_NEAR(probit(0.025), -1.959964, 1e-6);
    }
};

GATEHOUSE_TEST(TradeOffsTest)

} // namespace gatehouse::test

#include "TradeOffsTest.moc"
