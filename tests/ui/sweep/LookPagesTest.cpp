#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/Subsets.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/ui/charts/TradingSweep.h"
#include "ui/charts/ChartView.h"
#include "ui/packet/ExportMenu.h"
#include "ui/widgets/HeatMap.h"
#include "ui/widgets/ReportTable.h"

#include <QAbstractItemModelTester>
#include <QDataStream>
#include <QMediaPlayer>
#include <QProcess>
#include <QSlider>
#include <QTabBar>
#include <QTextBlock>
#include <QTextDocument>

namespace gatehouse::test {
namespace {

void clickRow(Driver& driver, const std::string& name) {
    auto& table = driver.find<ui::ReportTable>("reportTable");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualRect(table.report().index(table.report().positionOf(name), 0)).center());
}

void clickTab(Driver& driver, const QString& bar, const QString& title) {
    auto& tabs = driver.find<QTabBar>(bar);
    for (int i = 0; i < tabs.count(); ++i) {
        if (tabs.tabText(i).startsWith(title)) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(i).center());
        }
    }
}

const Plot& drawnPlot(Driver& driver, const QString& chart) {
    const Plot& plot = driver.find<ui::ChartView>(chart).plot();
    Driver::waitUntil([&] { return plot.message.empty() && !plot.x.ticks.empty(); }, chart + " to be drawn");
    return plot;
}

/// Opens every view in light and in dark, and counts those that drew something.
int tourViews(Driver& driver, const QString& name) {
    int drawn = 0;
    for (const auto& [appearance, look] : {std::pair{ui::Appearance::Dark, "dark"}, {ui::Appearance::Light, "light"}}) {
        ui::applyTheme(appearance);
        driver.window().study()->refreshPages();
        driver.goTo("Trade-offs");
        for (const QString view : {"Scatter", "All values", "Intervals", "DET"}) {
            clickTab(driver, "views", view);
            drawn += drawnPlot(driver, "trade-offs").marks.empty() ? 0 : 1;
            driver.screenshot(name + "-" + view.section(' ', 0, 0).toLower() + "-" + look);
        }
        for (const auto& [page, chart] : {std::pair{"Sources", "distributions"}, {"Explore", "blends"}}) {
            driver.goTo(page);
            drawn += drawnPlot(driver, chart).x.ticks.empty() ? 0 : 1;
            driver.screenshot(name + "-" + QString(page).toLower() + "-" + look);
        }
        driver.goTo("Table");
        driver.screenshot(name + "-table-" + look);
    }
    return drawn;
}

std::string exported(Driver& driver, const Scratch& scratch, const std::string& name) {
    ui::exportTo(driver.session(), scratch / name);
    driver.settle();
    return scratch.read(name);
}

std::string silentWave() {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    (out << quint32{16036}).writeRawData("WAVEfmt ", 8);
    (out << quint32{16} << quint16{1} << quint16{1} << quint32{8000} << quint32{16000} << quint16{2} << quint16{16})
        .writeRawData("data", 4);
    out << quint32{16000};
    return bytes.toStdString() + std::string(16000, '\0');
}

} // namespace

class LookPagesTest : public QObject {
    Q_OBJECT

private slots:
    void drawsEveryViewWithTwoCandidatesAndWithTwoHundred() {
        TradingSweep sweep;
        for (const int candidates : {2, 200}) {
            for (int i = 2; i < candidates; ++i) {
                sweep.set("/candidates/blend " + std::to_string(i),
                          compactJson({{"blend", {{"a", 1 + i % 7}, {"b", i / 7 % 5}, {"c", 1 + i / 35}}},
                                       {"gates", Names{"gain"}}}));
            }
            sweep.lock();
            Driver driver;
            driver.open(sweep.study());
            QCOMPARE(tourViews(driver, QString::number(candidates)), 12);
        }
    }

    void reachesTheWorstAttacksMissesInThreeClicks() {
        for (const auto& [name, candidate, field] :
             {std::tuple{"strict-gate", "P_scl", "generator"}, {"published-eer", "scl", "attack"}}) {
            const Scratch scratch;
            if (!scratch.copyReferenceStudy(name)) {
                QSKIP("The reference studies are not beside the project.");
            }
            Job job;
            freeze(sweep::kind(), scratch / "studies" / name, "Checker", "", job);
            const Report report = run(sweep::kind(), scratch / "studies" / name, job).report;
            Driver driver;
            driver.open(scratch / "studies" / name);
            clickRow(driver, candidate);
            driver.goTo("Sources");
            clickTab(driver, "fields", QString("By ") + field);
            drawnPlot(driver, "distributions");
            const sweep::Subset worst =
                sweep::subsetsOf(report, rowOf(report, candidate), {sweep::costNames(report)[0]}, field).at(0);
            QCOMPARE(driver.text("cellTitle"), candidate + (" on " + worst.scope.text()));
            const int misses = driver.find<QTableView>("cellRows").model()->rowCount();
            QVERIFY(misses > 0);
            VERIFY_NEAR(misses / worst.rows, valueOf(report, candidate, worst.scope.text() + ".p_miss"), 1e-4);
            if (qEnvironmentVariableIsSet("GATEHOUSE_SCREENSHOTS")) {
                tourViews(driver, name);
                exported(driver, scratch,
                         qEnvironmentVariable("GATEHOUSE_SCREENSHOTS").toStdString() + "/" + name + ".pdf");
            }
        }
    }

    void sharesOneSelectionAndShowsItsFragility() {
        const TradingSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Trade-offs");
        auto& chart = driver.find<ui::ChartView>("trade-offs");
        VERIFY_CONTAINS(driver.text("matchups"), "Dominates\n✗ bad");
        QTest::mouseClick(&chart, Qt::LeftButton, {},
                          chart.positionOf(std::ranges::find(chart.plot().marks, "bad", &PlotMark::key)->at));
        VERIFY_CONTAINS(driver.text("matchups"), "Is dominated by");
        chart.save(sweep / "chart.png");
        QCOMPARE(QImage(ui::qs((sweep / "chart.png").string())).size(), 2 * chart.size());
        driver.goTo("Table");
        VERIFY_CONTAINS(driver.text("inspector"), "Nearest its bar: hold, short by");
        Driver::waitUntil(
            [&] { return driver.text("inspector").find("holds in 0% of 40 resamples") != std::string::npos; });
    }

    void takesASpotCheckFromACellIntoTheRuling() {
        SmallSweep sweep;
        sweep.set("/populations/hold/media", R"({"folder": "clips", "suffix": ".wav"})");
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Sources");
        drawnPlot(driver, "distributions");
        auto& rows = driver.find<QTableView>("cellRows");
        const QAbstractItemModelTester rowTester(rows.model());
        const QAbstractItemModelTester mapTester(driver.find<ui::HeatMap>("heatMap").model());
        QVERIFY(!driver.find("play").isEnabled());
        const std::string id = rows.model()->index(0, 0).data().toString().toStdString();
        sweep.write("data/clips/" + id + ".wav", silentWave());
        driver.click("unsure");
        VERIFY_CONTAINS(driver.text("messageBanner"), "Give your name");
        driver.type("name", "Owner");
        driver.type("note", "wrong speaker");
        rows.setFocus();
        QTest::keyClick(&rows, Qt::Key_W);
        QCOMPARE(rows.model()->index(0, 4).data().toString(), "label wrong");

        rows.setCurrentIndex({});
        rows.setCurrentIndex(rows.model()->index(0, 0));
        driver.click("play");
        QVERIFY(driver.window().findChild<QMediaPlayer*>()->source().path().endsWith(ui::qs(id + ".wav")));
        driver.goTo("Ruling");
        driver.click("keep");
        driver.click("confirm");
        driver.find("nextStudy");
        const Json check = sweep.json("study/review.json").at("spot_checks").at(0);
        QCOMPARE(textOf(check, "id") + textOf(check, "note"), id + "wrong speaker");
    }

    void turnsSlidersIntoANewDraft() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Explore");
        driver.find<QSlider>("weight-c").setValue(70);
        driver.find<QSlider>("weight-a").setValue(30);
        Driver::waitUntil([&] {
            return driver.text("blendCosts").find(fixed(valueOf(report, "good", "fit.brief"), 4)) != std::string::npos;
        });
        QVERIFY(driver.text("blendCosts").find("hold") == std::string::npos);
        driver.click("draft");
        driver.type("folder", "next");
        driver.click("createNext");
        driver.settle();
        QCOMPARE(driver.session().folder().filename(), "next");
        VERIFY_CONTAINS(driver.text("messageBanner"), "comments are not carried over");
        driver.goTo("Ledger");
        QVERIFY(!driver.isShown("messageBanner"));
        QCOMPARE(compactJson(sweep.json("next/plan.json").at("candidates").at("explored").at("blend")),
                 R"({"a":0.3,"c":0.7})");
    }

    void keepsAHostileNameAsText() {
        const std::string name = "<b>=1+1</b>";
        SmallSweep sweep;
        sweep.set("/candidates",
                  compactJson({{name, {{"column", "c"}, {"gates", Names{"gain"}}}}, {"=2+2", {{"column", "b"}}}}));
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        VERIFY_CONTAINS(driver.text("inspector"), name);
        QCOMPARE(driver.find<QLabel>("headline").textFormat(), Qt::PlainText);
        VERIFY_CONTAINS(driver.find<ui::ReportTable>("reportTable")
                            .report()
                            .index(1, 0)
                            .data(Qt::ToolTipRole)
                            .toString()
                            .toStdString(),
                        "&lt;b&gt;");
        driver.goTo("Plan");
        Driver::waitUntil([&] { return driver.text("planWords").find(name) != std::string::npos; });
        driver.goTo("Intervals");
        VERIFY_CONTAINS(driver.text("matchups"), name);
        driver.goTo("Explore");
        drawnPlot(driver, "blends");
        driver.find<ui::ChartView>("blends").save(sweep / "chart.svg");
        VERIFY_CONTAINS(sweep.read("chart.svg"), "&lt;b&gt;=1+1&lt;/b&gt;");

        for (const char* file : {"packet.html", "table.md"}) {
            const std::string text = exported(driver, sweep, file);
            VERIFY_CONTAINS(text, "&lt;b&gt;=1+1&lt;/b&gt;");
            VERIFY_CONTAINS(text, driver.session().snapshot()->reportSha256);
            QVERIFY(text.find(name) == std::string::npos && text.find("://") == std::string::npos);
        }
        QCOMPARE(ui::qs(sweep.read("packet.html")).count("<img "), 5);
        QCOMPARE(runCli({"export", sweep.study(), "--to", sweep / "same.html"}).status, 0);
        const QRegularExpression pixels("base64,[^\"]*"); // they depend on the screen's fonts
        QCOMPARE(ui::qs(sweep.read("same.html")).remove(pixels), ui::qs(sweep.read("packet.html")).remove(pixels));
        VERIFY_CONTAINS(exported(driver, sweep, "table.csv"), "\n" + name + ",PASS");
        VERIFY_CONTAINS(sweep.read("table.csv"), "\n'=2+2,");
        exported(driver, sweep, "packet.pdf");
        QCOMPARE(QProcess::execute("pdftotext", {ui::qs((sweep / "packet.pdf").string())}), 0);
        VERIFY_CONTAINS(sweep.read("packet.txt"), name);
        VERIFY_CONTAINS(sweep.read("packet.txt"), "\n1 of ");
        QTextDocument printed;
        printed.setHtml(ui::qs(sweep.read("packet.html")));
        QCOMPARE(printed.begin().blockFormat().leftMargin(), 0.0); // or the pictures run off the paper

        exported(driver, sweep, "study.zip");
        driver.open(sweep / "study.zip");
        QCOMPARE(driver.text("lockState"), "✓ inputs verified");
    }
};

GATEHOUSE_TEST(LookPagesTest)

} // namespace gatehouse::test

#include "LookPagesTest.moc"
