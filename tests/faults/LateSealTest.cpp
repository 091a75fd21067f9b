#include "core/clusters/ClusterKind.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {
namespace {

std::string warningsOnFreezing(const SmallClusters& small) {
    Job job;
    return textOfProblems(freeze(clusters::kind(), small.study(), "Owner", "the next step", job).warnings);
}

} // namespace

class LateSealTest : public QObject {
    Q_OBJECT

private slots:
    void withholdsTheReportFromEveryCommandAndPageUntilTheNextRun() {
        const SmallClusters small;
        small.lock();
        small.addRound();
        VERIFY_CONTAINS(warningsOnFreezing(small), "withheld");
        const std::string study = small.study();
        for (const Names& line : std::vector<Names>{{"show", study},
                                                    {"show", study, "made/1", "--json"},
                                                    {"round", study, "--round", "first"},
                                                    {"review", study},
                                                    {"export", study, "--to", small / "table.md"},
                                                    {"export", study, "--to", small / "packet.html"},
                                                    {"export", study, "--to", small / "table.csv"}}) {
            const CliResult result = runCli(line);
            QCOMPARE(result.status, 1);
            VERIFY_CONTAINS(result.err, "withheld");
        }
        QCOMPARE(runCli({"verify", study}).status, 0);
        Driver driver;
        driver.open(small.study());
        for (const QString& page : driver.window().study()->pageTitles()) {
            driver.goTo(page);
            QVERIFY2(!driver.isShown("messageBanner"), qPrintable(page));
        }
        QVERIFY(!driver.session().snapshot()->report);
        driver.session().runStudy();
        Driver::waitUntil([&] { return driver.session().snapshot()->report.has_value(); }, "the new report");
        QCOMPARE(driver.session().snapshot()->report->rows.size(), 12U);
    }

    void withholdsOnlyAfterAnAmendmentThatCanSealMore() {
        const SmallClusters small;
        small.amend(R"({"sets": {"good": {"file": "partitions.csv", "field": "made"},
                                 "made": {"file": null, "field": null, "from": "good", "accept": "chooser"}},
                        "gates": {"chooser": {"rules": {"a": "S1 >= 0.6"}}}})");
        small.addRound();
        small.lock();
        small.amend(R"({"title": "Renamed", "gates": {"tight": {"rules": {"word": "W < 0.5"}}}})");
        QCOMPARE(warningsOnFreezing(small), "");
        for (const char* patch : {R"({"gates": {"chooser": {"rules": {"a": "S1 >= 0.5"}}}})",
                                  R"({"sets": {"good": {"field": "other"}}})"}) {
            small.amend(patch);
            VERIFY_CONTAINS(warningsOnFreezing(small), "withheld");
            small.lock();
        }
        small.amend(R"({"rounds": null})");
        QCOMPARE(warningsOnFreezing(small), "");
    }
};

GATEHOUSE_TEST(LateSealTest)

} // namespace gatehouse::test

#include "LateSealTest.moc"
