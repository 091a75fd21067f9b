#include "core/stats/Random.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {
namespace {

void timePacket(const Path& study, const std::string& size) {
    const Scratch out;
    const auto write = [&] {
        const CliResult result = runCli({"export", study.string(), "--to", out / "packet.pdf"});
        QVERIFY2(result.status == 0, result.err.c_str());
    };
    printFigure("PDF packet, " + size, medianMs(3, write), 2000);
}

} // namespace

class PacketBench : public QObject {
    Q_OBJECT

private slots:
    void clusters() {
        const SmallClusters study({.situations = 0, .loose = 10'000});
        std::string partitions = "id,made\n";
        for (std::size_t i = 0; i < study.scenes.size(); ++i) {
            partitions += fmt::format("{},{}\n", study.scenes[i].id, i % 1000);
        }
        study.write("study/partitions.csv", partitions);
        study.amend(R"({"sets": {"other": null}, "candidate": ["size >= 5"]})");
        study.lock();
        timePacket(study.study(), "1,000 clusters");
    }

    void candidates() {
        SmallSweep sweep(1, 300);
        Json blends = Json::object();
        for (int i = 0; i < 3000; ++i) {
            blends[fmt::format("blend{}", i)] = {{"blend", {{"a", 1 + i % 20}, {"b", i / 20 % 15}, {"c", 1 + i / 300}}},
                                                 {"gates", Names{"gain"}}};
        }
        sweep.set("/candidates", compactJson(blends));
        sweep.set("/decision", R"({"lowest": "hold.even"})");
        sweep.lock();
        timePacket(sweep.study(), "3,000 candidates");
    }

    void columns_data() {
        QTest::addColumn<int>("count");
        QTest::newRow("all rule by rule") << 60;
        QTest::newRow("all listed") << 250;
        QTest::newRow("many") << 5000;
    }
    void columns() {
        QFETCH(int, count);
        SmallScreen study;
        Random random(1);
        std::string table = "id,label,generator,source";
        for (int column = 0; column < count; ++column) {
            table += fmt::format(",c{}", column);
        }
        for (int row = 0; row < 200; ++row) {
            const bool fake = row % 2 == 0;
            table += fmt::format("\nr{},{},g{},s{}", row, fake ? "fake" : "real", row % 5, row % 3);
            for (int column = 0; column < count; ++column) {
                table += "," + fixed(random.bell() + (fake ? column % 3 : 0), 3);
            }
        }
        study.write("rows.csv", table + "\n");
        study.screen();
        timePacket(study.path(), counted(count, "feature"));
    }
};

GATEHOUSE_TEST(PacketBench)

} // namespace gatehouse::test

#include "PacketBench.moc"
