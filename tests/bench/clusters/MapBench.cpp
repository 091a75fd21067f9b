#include "core/stats/Random.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/Stopwatch.h"
#include "ui/clusters/corpus/MapView.h"

#include <QElapsedTimer>

#include <cmath>

namespace gatehouse::test {

class MapBench : public QObject {
    Q_OBJECT

private slots:
    /// QT_SCALE_FACTOR=2 times a screen with twice the pixels.
    void pansAHundredThousandTexts() {
        SmallClusters large({.situations = 11'000, .loose = 6'500, .stories = 10'000, .length = 128});
        Random random(1);
        for (std::size_t i = 0; i < large.scenes.size(); ++i) {
            for (int word = 0; word < 12; ++word) { // so that every region has keywords to paint
                large.scenes[i].text += ' ';
                for (std::size_t number = 700 + (i / 9 * 7 + random.below(20)) % 20'000; number > 0; number /= 26) {
                    large.scenes[i].text += static_cast<char>('a' + number % 26);
                }
            }
        }
        large.writeCorpus();
        large.amend(R"({"sets": {"made": null}, "review": {"set": "other"}})");
        large.lock();
        Driver driver;
        driver.open(large.study());
        const auto open = [&] {
            driver.goTo("Corpus");
            QVERIFY(QTest::qWaitFor([&] { return driver.isShown("map"); }, 600'000));
        };
        const std::string of = ", " + counted(large.scenes.size(), "text");
        printFigure("from the Corpus page to its map" + of, medianMs(1, open), 60'000);
        driver.open(large.study());
        printFigure("the same, opened again", medianMs(1, open));

        auto& map = driver.find<ui::MapView>("map");
        map.setFocus();
        for (const char* zoom : {"+", "++", "+++"}) {
            typeKeys(zoom);
            const QPoint middle = map.rect().center();
            QTest::mousePress(&map, Qt::LeftButton, {}, middle);
            std::vector<double> times;
            for (int frame = 0; frame < 120; ++frame) {
                const QPointF place = middle + 110 * QPointF(std::cos(frame / 10.0), std::sin(frame / 10.0));
                QMouseEvent move(QEvent::MouseMove, place, map.mapToGlobal(place), Qt::NoButton, Qt::LeftButton, {});
                QElapsedTimer timer;
                timer.start();
                QApplication::sendEvent(&map, &move);
                map.repaint();
                times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
            }
            QVERIFY(map.viewport().isDragging());
            QTest::mouseRelease(&map, Qt::LeftButton, {}, middle);
            std::ranges::sort(times);
            printFigure(fmt::format("a frame of a pan at ×{:.1f}, median{}", map.viewport().magnification(), of),
                        percentile(times, 50), 16);
            printFigure("the same, 95th percentile", percentile(times, 95), 16);
        }
    }
};

GATEHOUSE_TEST(MapBench)

} // namespace gatehouse::test

#include "MapBench.moc"
