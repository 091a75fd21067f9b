#include "core/stats/Random.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {
namespace {

/// Nine significant digits to a cell, as a float32 export has.
std::string wideTable(const std::string& idPrefix, std::size_t rows, std::size_t columns) {
    Random random(rows);
    std::string text = "id,label,generator,source";
    for (std::size_t column = 0; column < columns; ++column) {
        text += "," + std::string(1, static_cast<char>('a' + column % 26)) + std::to_string(column);
    }
    for (std::size_t row = 0; row < rows; ++row) {
        const bool fake = row % 4 != 0;
        text += "\n" + idPrefix + std::to_string(row) +
                (fake ? ",fake,g" + std::to_string(row % 13) + "," : ",real,,s" + std::to_string(row % 3));
        for (std::size_t column = 0; column < columns; ++column) {
            text += "," + fixed(4 * random.uniform() - (fake ? static_cast<double>(column % 3) : 2), 8);
        }
    }
    return text + "\n";
}

} // namespace

class FeatureScreenBench : public QObject {
    Q_OBJECT

private slots:
    void wholeProcess_data() {
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("rows");
        QTest::addColumn<double>("targetMs");
        QTest::newRow("usual") << 234 << 20'000 << 500.0;
        QTest::newRow("ten times the rows") << 234 << 200'000 << 5000.0;
        QTest::newRow("many pairs of columns") << 5000 << 4000 << 0.0;
        QTest::newRow("wide") << 10'000 << 500 << 0.0;
    }
    void wholeProcess() {
        QFETCH(int, columns);
        QFETCH(int, rows);
        QFETCH(double, targetMs);
        SmallScreen study;
        study.write("rows.csv", wideTable("clip", rows, columns));
        study.write("twins.csv", wideTable("clip", rows / 100, columns));
        study.write("test.csv", wideTable("test", rows / 12, columns));
        study.plan.update({{"twins", "twins.csv"}, {"unlabelled", "test.csv"}});
        study.write(planFile, prettyJson(study.plan));
        const std::string size = ", " + counted(columns, "column") + " × " + counted(rows, "row");
        const auto command = [&](Names arguments) {
            arguments.insert(arguments.begin() + 1, study.path().string());
            const CliResult result = runCli(arguments);
            QVERIFY2(result.status == 0, result.err.c_str());
        };
        const auto freezeAfresh = [&] {
            for (const char* name : {ledgerFile, keptFolder, reportFile}) {
                std::filesystem::remove_all(study / name);
            }
            command({"freeze", "--by", "Owner"});
        };
        printFigure("features: run" + size, medianMs(3, [&] { command({"run"}); }, freezeAfresh), targetMs);
        printFigure("features: review" + size, medianMs(1, [&] { command({"review"}); }));
        study.edit("review.json", R"("reviewer": "")", R"("reviewer": "Owner")");
        printFigure("features: apply" + size, medianMs(1, [&] { command({"apply"}); }));
        printFigure("features: verify" + size, medianMs(1, [&] { command({"verify"}); }));
    }
};

GATEHOUSE_TEST(FeatureScreenBench)

} // namespace gatehouse::test

#include "FeatureScreenBench.moc"
