#include "core/sweep/readouts/Subsets.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/ComparedModels.h"
#include "tests/support/SmallSweep.h"
#include "ui/sweep/Readouts.h"
#include "ui/widgets/Choosers.h"
#include "ui/widgets/HeatMap.h"

#include <QAbstractItemModelTester>
#include <QDataStream>
#include <QMediaPlayer>
#include <QTabBar>

#include <future>

namespace gatehouse::test {
namespace {

void openSourcesView(Driver& driver, const QString& title) {
    auto& tabs = driver.find<QTabBar>("sourcesViews");
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
        }
    }
}

void pickFrom(Driver& driver, const QString& chooser, const std::string& name) {
    auto& list = driver.find<ui::NameChooser>(chooser);
    list.choose(name);
    emit list.activated(list.currentIndex());
}

void awaitWords(Driver& driver, const QString& label, const std::string& words) {
    Driver::waitUntil([&] { return driver.text(label).find(words) != std::string::npos; }, ui::qs(words));
}

/// Gives the cell's text, once the panel has its rows.
QString clickFigure(Driver& driver, const QString& name, int down, int across) {
    auto& table = driver.find<ui::HeatMap>(name);
    const QModelIndex cell = table.model()->index(down, across);
    table.scrollTo(cell);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(cell).center());
    Driver::waitUntil([&] { return driver.find("listings").isEnabled(); }, "the rows");
    return cell.data().toString();
}

QString countOfListedRows(Driver& driver) {
    return QString::number(driver.find<QTableView>("cellRows").model()->rowCount());
}

QString openListing(Driver& driver) {
    const auto& tabs = driver.find<QTabBar>("listings");
    return tabs.tabText(tabs.currentIndex());
}

/// A second of silence at 8 kHz.
std::string silentAiff() {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.writeRawData("FORM", 4);
    out << qint32{16'046};
    out.writeRawData("AIFFCOMM", 8);
    out << qint32{18} << qint16{1} << qint32{8000} << qint16{16} << quint32{0x400BFA00} << qint32{0} << qint16{0};
    out.writeRawData("SSND", 4);
    out << qint32{16'008} << qint64{0};
    return bytes.toStdString() + std::string(16'000, '\0');
}

} // namespace

class SourcesPageTest : public QObject {
    Q_OBJECT

private slots:
    void aCancelledJobDoesNotSitOutAnothersLoad() {
        const SmallSweep sweep;
        sweep.lock();
        ui::LazySweep shared(ui::takeSnapshot(sweep.study()));
        Job cancelled;
        cancelled.cancel();
        int gaveUp = 0;
        Job loading(1, [&](const std::string&, std::size_t, std::size_t) {
            try {
                std::async(std::launch::async, [&] { shared.get(cancelled); }).get();
            } catch (const Cancelled&) {
                ++gaveUp;
            }
        });
        QCOMPARE(shared.get(loading).report().pick()->name, "good");
        QVERIFY(gaveUp > 0);
    }

    void showsErrorRatesBesideCosts() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.session().select("bad");
        driver.goTo("Sources");
        QCOMPARE(driver.window().width(), 1280);
        const QAbstractItemModel& map = *driver.find<ui::HeatMap>("heatMap").model();
        const auto subsetAt = [&](int down) { return map.headerData(down, Qt::Vertical).toString().toStdString(); };
        for (int down = 0; down < map.rowCount(); ++down) { // generators have only positives, and sources negatives
            for (const auto& [across, rate, lackedBy] :
                 {std::tuple{3, ".p_fa", "generator="}, {4, ".p_miss", "source="}}) {
                QCOMPARE(map.index(down, across).data().toString().toStdString(),
                         subsetAt(down).find(lackedBy) != std::string::npos
                             ? ""
                             : sweep::percentOf(valueOf(report, "bad", subsetAt(down) + rate)));
            }
        }
        const std::string worst = subsetAt(0);
        clickFigure(driver, "heatMap", 0, 4);
        QVERIFY(openListing(driver).startsWith("Misses"));
        clickFigure(driver, "heatMap", 0, 5);
        QCOMPARE(driver.session().selection(), "good");
        QCOMPARE(driver.text("cellTitle"), "good on " + worst);
    }

    void putsAnyTwoRowsSideBySide() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.session().select("good");
        driver.goTo("Sources");
        openSourcesView(driver, "Side by side");
        const QAbstractItemModelTester tester(driver.find<ui::HeatMap>("twoRows").model());
        awaitWords(driver, "answer", "On hold, good is better than CURRENT");
        pickFrom(driver, "against", "bad");
        awaitWords(driver, "notes", "paired, by speaker");
        VERIFY_CONTAINS(driver.text("answer"), "good is better than bad");
        QVERIFY(clickFigure(driver, "twoRows", 0, 3).contains(" to +"));
        const QString fixed = clickFigure(driver, "twoRows", 3, 4);
        QCOMPARE(openListing(driver), "Fixed " + fixed);
        QCOMPARE(driver.text("cellTitle"), "good against bad on hold");
        pickFrom(driver, "pairedMeasure", "misses");
        const QAbstractItemModel& lines = *driver.find<ui::HeatMap>("twoRows").model();
        QCOMPARE(lines.rowCount(), 4 + 1 + 3);
        QCOMPARE(lines.headerData(4, Qt::Vertical).toString(), "By slice, in misses:");
        Driver::waitUntil([&] { return lines.index(7, 3).data().toString().contains(" to "); });
        clickFigure(driver, "twoRows", 7, 2);
        VERIFY_CONTAINS(driver.text("cellTitle"), "on hold[generator=");
        pickFrom(driver, "population", "fit");
        pickFrom(driver, "rowChooser", "bad");
        awaitWords(driver, "answer", "On fit, bad is worse than CURRENT");
        openSourcesView(driver, "Where it fails");
        awaitWords(driver, "notes", "Tried");
        QCOMPARE(driver.window().width(), 1280);
    }

    void leavesNoCountsOfAnotherViewInThePanel() {
        SmallSweep sweep;
        sweep.set("/candidates", R"({"late": {"column": "late"}})");
        sweep.set("/columns/late", R"("late.csv")");
        sweep.remove("/decision");
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Sources");
        const auto& tabs = driver.find<QTabBar>("listings");
        openSourcesView(driver, "Where it fails");
        awaitWords(driver, "notes", "Tried");
        Driver::waitUntil([&] { return tabs.count() > 0; });
        openSourcesView(driver, "Side by side");
        VERIFY_CONTAINS(driver.text("answer"), "Only CURRENT was measured");
        QCOMPARE(tabs.count(), 0);
    }

    void readsAnAiffClipAndNamesADamagedOne() {
        SmallSweep sweep;
        sweep.set("/populations/hold/media", R"({"folder": "clips", "suffix": ".aiff"})");
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Sources");
        auto& rows = driver.find<QTableView>("cellRows");
        Driver::waitUntil([&] { return rows.model()->rowCount() > 1; });
        const auto play = [&](int position, const std::string& bytes) {
            const QModelIndex clip = rows.model()->index(position, 0);
            sweep.write("data/clips/" + clip.data().toString().toStdString() + ".aiff", bytes);
            rows.setCurrentIndex(clip);
            driver.click("play");
        };
        play(1, silentAiff());
        const auto& player = *driver.window().findChild<QMediaPlayer*>();
        Driver::waitUntil([&] { return player.duration() == 1000; }, "the clip's length");
        play(0, "no sound");
        Driver::waitUntil([&] { return player.error() != QMediaPlayer::NoError; });
        awaitWords(driver, "messageBanner", "cannot be played");
        QCOMPARE(driver.find<QPushButton>("play").text(), "Play");
    }

    void opensEachCountOfTheAtlas() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Sources");
        openSourcesView(driver, "Error atlas");
        awaitWords(driver, "answer", "On hold, CURRENT misses");
        for (int count = 0; count < 3 + 2 * 6; ++count) {
            const QString figure = count < 3 ? clickFigure(driver, "errorGroups", count, 0)
                                             : clickFigure(driver, "atlasColumns", count % 2, (count - 3) / 2);
            QCOMPARE(countOfListedRows(driver), figure.section(' ', 0, 0));
        }
        QCOMPARE(driver.text("cellTitle"), "Errors that c and CURRENT share, on hold");
        openSourcesView(driver, "Map");
        VERIFY_CONTAINS(driver.text("answer"), "does worst on");
    }

    void showsTheTextsOfBothModelsCompared() {
        ComparedModels models;
        models.writeSolvers();
        models.lock();
        Driver driver;
        driver.open(models.study());
        driver.session().select("CURRENT");
        driver.goTo("Sources");
        openSourcesView(driver, "Side by side");
        awaitWords(driver, "answer", "It fixes 10 items and breaks 20");
        awaitWords(driver, "item", "We take");
        VERIFY_CONTAINS(driver.text("item"), "We add");
        openSourcesView(driver, "Error atlas");
        awaitWords(driver, "answer", "No model fixes 10, all with topic=t0.");
        QCOMPARE(clickFigure(driver, "atlasColumns", 0, 0), "20");
        QCOMPARE(countOfListedRows(driver), "20");
    }
};

GATEHOUSE_TEST(SourcesPageTest)

} // namespace gatehouse::test

#include "SourcesPageTest.moc"
