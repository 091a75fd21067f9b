#include "core/catalog/Kinds.h"
#include "core/study/FolderHistory.h"
#include "core/study/Lifecycle.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"
#include "tests/support/Stopwatch.h"

namespace gatehouse::test {

class HistoryBench : public QObject {
    Q_OBJECT

private slots:
    void readsTwoHundredStudies() {
        constexpr std::size_t count = 200;
        const Scratch scratch;
        Job job;
        const Path first = scratch / "first";
        newExample(exampleNamed("sweep"), first);
        freeze(sweep::kind(), first, "Owner", "", job);
        run(sweep::kind(), first, job);
        std::filesystem::remove_all(first / "data");
        for (std::size_t copy = 1; copy < count; ++copy) {
            std::filesystem::copy(first, scratch / std::to_string(copy), std::filesystem::copy_options::recursive);
        }
        FolderHistory history;
        printFigure("history of 200 studies", medianMs(3, [&] { history = readHistory(scratch.path(), kindOf, job); }),
                    1000);
        QCOMPARE(history.studies.size(), count);
    }
};

GATEHOUSE_TEST(HistoryBench)

} // namespace gatehouse::test

#include "HistoryBench.moc"
