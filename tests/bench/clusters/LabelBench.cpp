#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/Stopwatch.h"

#include <QElapsedTimer>

namespace gatehouse::test {

namespace {

struct PaintWatcher : QObject {
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        painted = painted || event->type() == QEvent::Paint;
        return false;
    }

    bool painted = false;
};

} // namespace

class LabelBench : public QObject {
    Q_OBJECT

private slots:
    void paintsTheNextCluster() {
        SmallClusters large({.situations = 1, .loose = 3400});
        for (SmallClusters::Scene& scene : large.scenes) {
            scene.text += " A traveller who has lost the road offers the ferryman everything in her purse for a "
                          "crossing before dark, "
                          "and he names a price that no purse could hold.";
        }
        large.writeCorpus();
        std::string partitions = "id,made\n";
        for (std::size_t i = 0; i < large.scenes.size(); ++i) {
            partitions += large.scenes[i].id + "," + std::to_string(i % 75) + "\n";
        }
        large.write("study/partitions.csv", partitions);
        large.amend(R"({"sets": {"other": null}, "rounds": {"first": {"sets": ["made"]}}})");
        large.lock();
        Driver driver;
        driver.open(large.study());
        driver.goTo("Label");
        driver.type("name", "Ann");
        driver.click("startLabelling");
        PaintWatcher watcher;
        driver.find<QListWidget>("members").viewport()->installEventFilter(&watcher);
        std::vector<double> times;
        for (int cluster = 0; cluster < 74; ++cluster) {
            QTest::qWait(30);
            watcher.painted = false;
            QElapsedTimer timer;
            timer.start();
            typeKeys("0");
            while (!watcher.painted) {
                QApplication::processEvents();
            }
            times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        }
        Driver::waitUntil([&] { return driver.text("labelProgress") == "74 of 75 labelled"; });
        std::ranges::sort(times);
        printFigure("from the key 0 to the next 45 texts painted, median", percentile(times, 50), 16);
        printFigure("the same, slowest of 74", times.back(), 16);
    }
};

GATEHOUSE_TEST(LabelBench)

} // namespace gatehouse::test

#include "LabelBench.moc"
