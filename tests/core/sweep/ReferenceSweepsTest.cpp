#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {

class ReferenceSweepsTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithAnIndependentImplementation_data() {
        QTest::addColumn<QString>("folder");
        for (const char* name : {"nested-folds", "llm-accuracy", "image-classes", "steel-strength"}) {
            QTest::newRow(name) << "comparisons/";
        }
        for (const char* name :
             {"strict-gate", "first-sweep", "standing-rule", "ablation", "published-eer", "text-detectors"}) {
            QTest::newRow(name) << "studies/";
        }
    }

    void agreesWithAnIndependentImplementation() {
        const Scratch scratch;
        if (!scratch.copyReferenceStudy(QTest::currentDataTag())) {
            QSKIP("The reference studies are not beside the project.");
        }
        QFETCH(QString, folder);
        const std::string study = folder.toStdString() + QTest::currentDataTag();
        Job job;
        freeze(sweep::kind(), scratch / study, "Checker", "", job);
        run(sweep::kind(), scratch / study, job);
        QCOMPARE(joined(differencesFromExpected(scratch.json(study + "/expected.json"),
                                                scratch.json(study + "/report.json"))),
                 "");
    }
};

GATEHOUSE_TEST(ReferenceSweepsTest)

} // namespace gatehouse::test

#include "ReferenceSweepsTest.moc"
