#include "core/plots/ReportPlots.h"
#include "core/stats/DetCurve.h"
#include "core/stats/Random.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/ui/charts/TradingSweep.h"
#include "ui/base/Controls.h"
#include "ui/base/Shorten.h"
#include "ui/charts/ChartView.h"

#include <QApplication>
#include <QNativeGestureEvent>
#include <QPointer>
#include <QPointingDevice>
#include <QScrollBar>
#include <QSlider>
#include <QWheelEvent>

#include <set>

namespace gatehouse::test {
namespace {

std::string longRunName(std::size_t i) {
    return fmt::format("wav2vec2-xlsr-300m-finetuned-lr{}e-5-augmented-rawboost-seed{}-final", 1 + i % 7, i / 7);
}

/// Contenders in a blob near the origin, and one row far away.
Plot blobPlot(std::size_t contenders) {
    Plot plot{axisAround("across", {0, 1}), axisAround("up", {0, 1})};
    Random random(1);
    for (std::size_t i = 0; i <= contenders; ++i) {
        const QPointF at = i == contenders ? QPointF(1, 1) : QPointF(random.uniform(), random.uniform()) / 100;
        plot.marks.push_back({.at = at,
                              .label = longRunName(i),
                              .tooltip = longRunName(i),
                              .key = std::to_string(i),
                              .selected = i == 0,
                              .contends = i < contenders});
    }
    return plot;
}

struct ShownChart : ui::ChartView {
    explicit ShownChart(Plot plot, QSize size = {800, 500}) : ChartView("chart", "A chart") {
        resize(size);
        openOnContenders();
        present(std::move(plot));
        show();
    }
    double span() { return laidOut().x.high - laidOut().x.low; }
    QPushButton& zoomButton() const { return *findChild<QPushButton*>("chartZoom"); }
};

void turnWheel(QWidget& widget, QPoint at, int notches, Qt::KeyboardModifiers keys = {}) {
    QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, {}, keys, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&widget, &event);
}

/// The first row passes, and is the best in each of six values. The others fail.
Plot parallelPlotOf(std::size_t rows, const std::string& selected) {
    std::vector<Measure> measures;
    Report report{.rows = std::vector<Row>(rows)};
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
        measures.push_back({name, Better::Lower});
        for (std::size_t i = 0; i < rows; ++i) {
            report.rows[i].name = std::to_string(i);
            report.rows[i].verdict = i == 0 ? Verdict::Pass : Verdict::Fail;
            report.rows[i].values.set(name, static_cast<double>(i));
        }
    }
    return parallelPlot(report, measures, selected);
}

/// The first text that leaves the chart, covers another or reads as another label does.
QString faultInTexts(const ui::PlotLayout& layout) {
    std::vector<ui::PlacedText> texts = layout.ticks;
    texts.insert(texts.end(), layout.labels.begin(), layout.labels.end());
    texts.push_back(layout.xTitle);
    for (const ui::PlacedText& text : texts) {
        const auto collides = [&](const ui::PlacedText& other) {
            return &other != &text && other.box.intersects(text.box);
        };
        if (!layout.bounds.contains(text.box) || std::ranges::any_of(texts, collides) ||
            std::ranges::count(layout.labels, text.text, &ui::PlacedText::text) > 1) {
            return text.text;
        }
    }
    return {};
}

} // namespace

class ChartsTest : public QObject {
    Q_OBJECT

private slots:
    void keepsWhatDiffersInAShortenedName() {
        const QFontMetrics metrics(QApplication::font());
        QStringList names;
        for (std::size_t i = 0; i < 200; ++i) {
            names << ui::qs(longRunName(i));
        }
        for (const int letters : {10, 16, 30, 50}) {
            const int width = metrics.horizontalAdvance(QString(letters, '0'));
            std::set<QString> seen;
            for (const QString& name : names) {
                const QString text = ui::shortenedAmong(name, names, metrics, width);
                QVERIFY2(metrics.horizontalAdvance(text) <= width && seen.insert(text).second, qPrintable(text));
            }
        }
        const auto within = [&](const QString& like, const QStringList& all) {
            return ui::shortenedAmong(all.front(), all, metrics, metrics.horizontalAdvance(like)).toStdString();
        };
        VERIFY_CONTAINS(within("…lr1e-5-aug…seed0-…", names), "lr1e");
        VERIFY_CONTAINS(within("…lr1e-5-aug…seed0-…", names), "seed0");
        QCOMPARE(within("…A17].…", {"evaluation[attack=A17].cautious", "evaluation[attack=A18].cautious"}), "…A17].…");
        QCOMPARE(within("short", {"short", "shorter"}), "short");
        QVERIFY(within("😀😀…", {"😀😀😀😀😀😀😀😀", "😀😁"}).find('?') == std::string::npos);
        QCOMPARE(within("", {"alone"}), "…");
    }

    void zoomsAtTheWheelAndPansByDragging() {
        ShownChart chart(blobPlot(2));
        std::string clicked;
        chart.clicked = [&](const std::string& key) { clicked = key; };
        const double whole = chart.span();
        const QPoint far = chart.positionOf({1, 1});
        turnWheel(chart, far, 2);
        VERIFY_NEAR(chart.span(), whole / 2.25, 1e-9);
        QVERIFY((chart.positionOf({1, 1}) - far).manhattanLength() <= 3);
        QVERIFY(chart.laidOut().x.ticks.size() >= 3 && chart.laidOut().x.ticks.front().at >= chart.laidOut().x.low);
        QCOMPARE(chart.zoomButton().text(), "Show all (2 more)");

        const QPoint middle = chart.positionOf({0.8, 0.8});
        const QPoint drag(20, -15);
        QTest::mousePress(&chart, Qt::LeftButton, {}, far);
        QTest::mouseMove(&chart, far + drag);
        QTest::mouseRelease(&chart, Qt::LeftButton, {}, far + drag);
        QVERIFY((chart.positionOf({0.8, 0.8}) - middle - drag).manhattanLength() <= 2);
        QCOMPARE(clicked, "");
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf({1, 1}));
        QCOMPARE(clicked, "2");

        turnWheel(chart, far, -9);
        QCOMPARE(chart.span(), whole);
    }

    void zoomsTowardsTheSelectionByKeys() {
        ShownChart chart(blobPlot(2));
        const double whole = chart.span();
        QTest::keyClicks(&chart, "++++++-");
        QVERIFY(chart.span() < whole / 7 && chart.laidOut().shows(chart.plot().marks[0].at));
        const double low = chart.laidOut().x.low;
        QTest::keyClick(&chart, Qt::Key_Right, Qt::ShiftModifier);
        VERIFY_NEAR(chart.laidOut().x.low, low + chart.span() / 5, 1e-9);
        for (int step = 0; step < 3; ++step) {
            QTest::keyClick(&chart, Qt::Key_Right);
        }
        QVERIFY(chart.laidOut().shows({1, 1}));
        QTest::keyClick(&chart, Qt::Key_0);
        QCOMPARE(chart.span(), whole);
    }

    void opensOnABlobAndKeepsTheZoomUntilTheAxesChange() {
        Plot plot = blobPlot(12);
        ShownChart chart(plot);
        QVERIFY(chart.span() < 0.02);
        QCOMPARE(chart.zoomButton().text(), "Show all (1 more)");
        QTest::mouseClick(&chart.zoomButton(), Qt::LeftButton);
        chart.present(plot);
        QVERIFY(chart.span() > 1);
        QTest::mouseClick(&chart.zoomButton(), Qt::LeftButton);
        const double close = chart.span();
        plot.x = axisAround("across", {0, 2});
        std::swap(plot.marks.front().selected, plot.marks.back().selected);
        chart.present({.message = "Working…"});
        chart.present(plot);
        VERIFY_NEAR(chart.span(), close, 1e-9);
        QVERIFY(chart.laidOut().shows({1, 1}));
        plot.x.title = "another";
        chart.present(plot);
        QVERIFY(chart.span() > 2); // the selected row is no contender, and must be seen
    }

    void showsAllRowsAroundALoneContender() {
        for (const std::size_t rows : {3, 30}) {
            ShownChart chart(parallelPlotOf(rows, "0"));
            QVERIFY(chart.laidOut().shows({0, 0}) && !chart.zoomButton().isVisible());
        }
    }

    void drawsASampleOfVeryManyLinesAndSaysSo() {
        QCOMPARE(parallelPlotOf(201, "0").lines.size(), 201U);
        const Plot plot = parallelPlotOf(3000, "2");
        QCOMPARE(plot.lines.size(), 202U);
        QCOMPARE(plot.marks.front().key, "2");
        VERIFY_CONTAINS(plot.x.title, "sample of the 3,000 rows");
    }

    void quietensACrowdButNotItsFront() {
        Report report{.rows = std::vector(400, Row{.name = "row", .verdict = Verdict::Pass})};
        for (std::size_t i = 0; i < report.rows.size(); ++i) {
            report.rows[i].values.set("a", static_cast<double>(i));
        }
        const Plot plot = scatterPlot(report, {"a", Better::Lower}, {"a", Better::Lower}, "");
        QCOMPARE(std::ranges::count(plot.marks, 1.0F, &PlotMark::opacity), 1);
    }

    void zoomsByAPinch() {
        ShownChart chart(blobPlot(2));
        const double whole = chart.span();
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, {300, 200},
                                  {300, 200}, {300, 200}, 0.2, {});
        QApplication::sendEvent(&chart, &pinch);
        QVERIFY(chart.span() < 0.9 * whole);
    }

    void stepsOnFromTheSelectedMark() {
        Plot plot{axisAround("across", {0, 3}), axisAround("up", {0, 3})};
        for (int i = 0; i < 4; ++i) {
            plot.marks.push_back({.at = QPointF(i, i), .tooltip = "a", .key = std::to_string(i), .selected = i == 2});
        }
        ShownChart chart(plot);
        std::string reached;
        chart.clicked = [&](const std::string& key) { reached = key; };
        QTest::keyClick(&chart, Qt::Key_Right);
        QCOMPARE(reached, "3");
        std::swap(plot.marks[0].selected, plot.marks[2].selected);
        chart.present(plot);
        QTest::keyClick(&chart, Qt::Key_Right);
        QCOMPARE(reached, "1");
    }

    void keepsTheSelectedLabelOffItsNeighboursAndTheFront() {
        Plot plot{axisAround("across", {0, 1}), axisAround("up", {0, 1})};
        plot.marks = {{.at = {0.5, 0.5}, .label = "the selected one", .selected = true}, {.at = {0.55, 0.5}}};
        plot.lines = {{.points = {{0, 0.5}, {0.5, 0.5}}, .legend = "front"}};
        ShownChart chart(plot);
        const QRectF label = chart.laidOut().labels.at(0).box;
        QVERIFY(!label.contains(chart.positionOf({0.55, 0.5})) && !label.contains(chart.positionOf({0.45, 0.5})));
    }

    void leavesTheWheelToAPageThatScrolls() {
        auto* chart = new ShownChart(blobPlot(2));
        chart->setMinimumHeight(2000);
        const std::unique_ptr<QScrollArea> page(ui::scroller(chart));
        page->show();
        QTRY_VERIFY(page->verticalScrollBar()->maximum() > 0);
        turnWheel(*chart, {100, 100}, 1);
        QVERIFY(chart->span() > 1);
        turnWheel(*chart, {100, 100}, 1, Qt::ControlModifier);
        QVERIFY(chart->span() < 1);
    }

    void letsNoTextsCollide() {
        for (const QSize size : {QSize(900, 560), QSize(380, 260)}) {
            for (const std::size_t rows : {2, 200}) {
                ShownChart chart(blobPlot(rows), size);
                for (const char* keys : {"", "0", "++++++++", "+++++++"}) {
                    QTest::keyClicks(&chart, keys);
                    QCOMPARE(faultInTexts(chart.laidOut()), "");
                    QVERIFY(!chart.laidOut().labels.empty());
                }
            }
        }
        Plot named{{.low = -0.5, .high = 13.5}, {.low = -0.5, .high = 13.5}};
        for (std::size_t i = 0; i < 14; ++i) {
            named.x.ticks.push_back({static_cast<double>(i), fmt::format("evaluation[attack=A{}].cautious", i)});
            named.y.ticks.push_back({static_cast<double>(i), longRunName(i)});
        }
        ShownChart chart(named);
        QCOMPARE(faultInTexts(chart.laidOut()), "");
        QCOMPARE(chart.laidOut().ticks.size(), 28U);
        VERIFY_CONTAINS(chart.laidOut().ticks[7].text.toStdString(), "A7");
    }

    void givesAnyPartOfADetAxisItsRates() {
        const PlotAxis part = PlotAxis{.scale = PlotAxis::Scale::ProbitRates}.between(probit(0.0205), probit(0.0305));
        QCOMPARE(part.ticks.front().text, "2.2%");
        VERIFY_NEAR(part.ticks.front().at, probit(0.022), 1e-9);
    }

    void exploresAmongTheLockedCandidates() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.session().select("bad");
        driver.goTo("Explore");
        auto& chart = driver.find<ui::ChartView>("blends");
        Driver::waitUntil([&] { return !chart.plot().marks.empty(); });
        const QPointF good = std::ranges::find(chart.plot().marks, "good", &PlotMark::label)->at;
        QCOMPARE(good, QPointF(valueOf(report, "good", "fit.brief"), valueOf(report, "good", "fit.even")));
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(good));
        QCOMPARE(driver.session().selection(), "good");
        QCOMPARE(driver.find<QSlider>("weight-c").value(), 70);
    }

    void listsTradeOffsOnlyWhereValuesTrade() {
        TradingSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Trade-offs");
        VERIFY_CONTAINS(driver.text("matchups"), "Trades with"); // though only in a value that is no column
        driver.goTo("Sources");
        const QPointer<QWidget> sources = &driver.find("Sources");
        sweep.remove("/gates/gain/rules/rates");
        sweep.lock();
        Driver::waitUntil([&] { return !driver.window().study()->pageTitles().contains("Trade-offs"); }, "no trade");
        QVERIFY(sources != nullptr && sources->isVisible());
        driver.goTo("Intervals");
        auto& chart = driver.find<ui::ChartView>("trade-offs");
        Driver::waitUntil([&] { return chart.plot().x.title.starts_with("Gain over"); }, "the intervals");
    }
};

GATEHOUSE_TEST(ChartsTest)

} // namespace gatehouse::test

#include "ChartsTest.moc"
