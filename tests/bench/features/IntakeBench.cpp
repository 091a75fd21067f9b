#include "core/catalog/Kinds.h"
#include "core/intake/assistant/Assistant.h"
#include "tests/core/intake/Exports.h"
#include "tests/support/Check.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {

class IntakeBench : public QObject {
    Q_OBJECT

private slots:
    void scoreAndNewStudy_data() {
        QTest::addColumn<int>("trials");
        QTest::newRow("usual") << 25'000;
        QTest::newRow("a challenge") << 1'000'000;
    }
    void scoreAndNewStudy() {
        QFETCH(int, trials);
        const Scratch scratch;
        writeScoreExports(scratch, trials);
        const std::string size = ", " + counted(trials, "trial");
        for (const auto& [what, options] : {std::pair{"no intervals", Names{"--replicates", "0"}},
                                            {"1,000 draws of speakers", Names{}},
                                            {"1,000 draws of trials", Names{"--resample", "trials"}}}) {
            Names line{"score", scratch / "exports/baseline.txt", scratch / "exports/protocol.txt"};
            line.insert(line.end(), options.begin(), options.end());
            printFigure(std::string("score, ") + what + size, medianMs(3, [&] { QCOMPARE(runCli(line).status, 0); }));
        }
        Job job;
        Survey survey;
        const Answers answers = {{"higher", "negative"}, {"higher:new-model", "positive"}, {"current", "baseline"}};
        printFigure("New Study: preview of 3 files" + size,
                    medianMs(3, [&] { survey = surveyFiles({scratch / "exports"}, job); }));
        printFigure("New Study: matching the rows" + size, medianMs(3, [&] {
                        survey.memo = std::make_shared<Memo>();
                        QCOMPARE(Proposal(allAssistants(), survey, answers, job).matches().systems.size(), 2U);
                    }));
        printFigure(
            "New Study: one answer" + size,
            medianMs(5, [&] { QVERIFY(Proposal(allAssistants(), survey, answers, job).firstFault() == nullptr); }), 50);
        printFigure("New Study: check" + size,
                    medianMs(3, [&] { Proposal(allAssistants(), survey, answers, job).check(job); }));
    }
};

GATEHOUSE_TEST(IntakeBench)

} // namespace gatehouse::test

#include "IntakeBench.moc"
