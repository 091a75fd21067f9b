#include "core/exports/Packet.h"

#include "core/exports/ListedRows.h"
#include "tests/core/features/SmallScreen.h"

namespace gatehouse::test {
namespace {

Names namesOfListed(const std::vector<const Row*>& rows) {
    Names names(rows.size());
    std::ranges::transform(rows, names.begin(), &Row::name);
    return names;
}

/// Its columns all pass, but for the last.
std::string packetOfColumns(std::size_t columns) {
    SmallScreen study;
    std::string table = "id,label,generator,source";
    for (std::size_t column = 0; column < columns; ++column) {
        table += fmt::format(",c{}", column);
    }
    for (std::size_t row = 0; row < 8; ++row) {
        table += fmt::format("\nr{},{}", row, row < 4 ? fmt::format("real,,s{}", row % 2) : "fake,g1,");
        for (std::size_t column = 0; column < columns; ++column) {
            table += fmt::format(",{}", column + 1 == columns ? 0.5 : 0.5 + static_cast<double>(column + (row >> 1U)));
        }
    }
    study.write("rows.csv", table + "\n");
    study.screen();
    const Packet packet = packetOf(features::kind(), Study(study.path()), "", study.job);
    return packet.beforeFigures.markup() + packet.afterFigures.markup();
}

} // namespace

class PacketTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheNeededTheRareAndTheNearest() {
        Report report{.decision = Decision{.pick = "p50"}};
        for (int i = 0; i < 100; ++i) {
            report.rows.push_back({.name = fmt::format("p{}", i), .verdict = Verdict::Pass});
            report.decision->compared.push_back({report.rows.back().name});
            report.decision->compared.back().values.set("cost", std::abs(i - 50.2));
            const Check check{"gain", Operator::AtLeast, i, 100};
            report.rows.push_back({.name = fmt::format("f{}", i),
                                   .verdict = Verdict::Fail,
                                   .failed = {i < 20 ? fmt::format("rare{}", i) : "common"},
                                   .gates = {{"g", true, {{.name = "r", .checks = {check}}}}}});
        }
        report.rows.push_back({.name = "broken", .verdict = Verdict::Invalid, .reason = "unreadable"});
        const std::vector<const Row*> rows = mostTellingRows(report, {"p7"}, 26);
        const Names names = namesOfListed(rows);
        QCOMPARE(joined(Names(names.end() - 5, names.end())), "p50, p51, f98, f99, broken");
        QVERIFY(names.size() == 26 && contains(names, "p7") && contains(names, "f19"));

        const TextTable outcomes = outcomesOf(report, rows);
        QCOMPARE(outcomes.lines.size(), 15U);
        QCOMPARE(outcomes.lines[1], (Names{"100 rows", "PASS", "", "3"}));
        QCOMPARE(outcomes.lines[2], (Names{"80 rows", "FAIL", "fails common", "2"}));
        QCOMPARE(outcomes.lines[13], (Names{"10 rows", "FAIL", "other causes", "10"}));
    }

    void saysWhatItLeavesToOtherExports() {
        const std::string small = packetOfColumns(30);
        QVERIFY(small.find("export") == std::string::npos);
        QCOMPARE(QByteArray::fromStdString(small).count("<h3>"), 30);

        const std::string middling = packetOfColumns(100);
        VERIFY_CONTAINS(middling, "20 of the 100 rows. The export to Markdown");
        QVERIFY(middling.find("CSV") == std::string::npos && middling.find(">c98<") != std::string::npos);

        const std::string large = packetOfColumns(400);
        VERIFY_CONTAINS(large, "lists 50 of the 400 rows");
        VERIFY_CONTAINS(large, "The export to CSV has every row");
        VERIFY_CONTAINS(large, "<h3>c399: FAIL");
        QVERIFY(large.find(">c398<") == std::string::npos);
    }
};

GATEHOUSE_TEST(PacketTest)

} // namespace gatehouse::test

#include "PacketTest.moc"
