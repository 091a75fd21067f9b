#include "core/sweep/SweepKind.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/SmallSweep.h"
#include "ui/widgets/PlanEditor.h"
#include "ui/widgets/ReportTable.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QTabWidget>

namespace gatehouse::test {
namespace {

std::string shownRows(const ui::ReportModel& model) {
    Names names;
    for (const Row* row : model.rows()) {
        names.push_back(row->name);
    }
    return joined(names);
}

QModelIndex cellAt(const ui::ReportModel& model, const std::string& row, const std::string& value) {
    return model.index(model.positionOf(row),
                       ui::ReportModel::FirstValueColumn +
                           static_cast<int>(std::ranges::find(model.columns(), value) - model.columns().begin()));
}

} // namespace

class TablePageTest : public QObject {
    Q_OBJECT

private slots:
    void sortsAndFiltersWithCurrentPinned() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        ui::ReportModel& model = driver.find<ui::ReportTable>("reportTable").report();
        const QAbstractItemModelTester tester(&model);
        model.sort(ui::ReportModel::FirstValueColumn, Qt::DescendingOrder);
        QCOMPARE(shownRows(model), "CURRENT, bad, good");
        model.sort(ui::ReportModel::FirstValueColumn, Qt::AscendingOrder);
        QCOMPARE(shownRows(model), "CURRENT, good, bad");
        QVERIFY(!model.flags(model.index(1, 2)).testFlag(Qt::ItemIsEditable));
        driver.type("filter", "fail");
        QCOMPARE(shownRows(model), "CURRENT, bad");
        model.setColumns({"hold.rows"});
        driver.window().findChild<QAction*>("copyTsv")->trigger();
        QCOMPARE(QApplication::clipboard()->text(),
                 "row\tverdict\thold.rows\twhy\nCURRENT\tCURRENT\t120\t\nbad\tFAIL\t120\tfails gain/hold\n");
    }

    void namesItsColumnsAndMarksItsRows() {
        SmallSweep sweep;
        sweep.set("/candidates/stacked", R"({"stack": ["a", "c"]})");
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        const ui::ReportModel& model = driver.find<ui::ReportTable>("reportTable").report();
        QCOMPARE(joined(model.columns(), " "),
                 "hold.brief hold.even hold.p_fa hold.p_miss fit.brief fit.even fit.p_fa fit.p_miss");
        QCOMPARE(model.headerData(3, Qt::Horizontal, Qt::DisplayRole).toString(), "least cost\neven");
        QCOMPARE(model.headerData(4, Qt::Horizontal, Qt::DisplayRole).toString(), "false alarms\nas shipped");
        QVERIFY(model.isPick(model.rowAt(1)) && !model.isPick(model.rowAt(2)));
        QCOMPARE(model.marksOf(model.rowAt(3)), Names{"in sample"});
        VERIFY_NEAR(model.changeAt(cellAt(model, "good", "hold.p_miss")).value().difference,
                    valueOf(report, "good", "hold.p_miss") - valueOf(report, "CURRENT", "hold.p_miss"), 1e-9);
        Driver::waitUntil([&] { return !driver.session().findingsOn("stacked").gains.empty(); });
        QCOMPARE(model.changeAt(cellAt(model, "stacked", "hold.even"))->standing, Change::Standing::Better);
        QCOMPARE(model.changeAt(cellAt(model, "stacked", "fit.even"))->standing, Change::Standing::Unweighed);
    }

    void marksOnlyAGainThatIsBeyondNoise() {
        using enum Change::Standing;
        const auto standingOf = [](double gain, const std::map<std::string, double>& locked,
                                   std::optional<RowFindings::Range> resampled = {}) {
            Row row;
            row.values.set(ValueKey::parse("delta.hold.even"), gain);
            for (const auto& [statistic, value] : locked) {
                row.values.set(ValueKey::parse("delta.hold.even." + statistic), value);
            }
            RowFindings found;
            if (resampled) {
                found.gains[ValueKey::parse("hold.even")] = *resampled;
            }
            return sweep::kind().changeOf({}, row, ValueKey::parse("hold.even"), found).value().standing;
        };
        QCOMPARE(standingOf(0, {}), Same);
        QCOMPARE(standingOf(0.2, {}), Unweighed);
        QCOMPARE(standingOf(0.2, {}, {{0.1, 0.3}}), Better);
        QCOMPARE(standingOf(0.2, {}, {{0, 0.3}}), WithinNoise);
        QCOMPARE(standingOf(0.2, {{"p5", -0.1}, {"p95", 0.3}}, {{0.1, 0.3}}), WithinNoise);
        QCOMPARE(standingOf(0.2, {{"luck", 0.06}, {"p5", 0.1}, {"p95", 0.3}}), WithinNoise);
        QCOMPARE(standingOf(0.2, {{"luck", 0.05}}), Better);
        QCOMPARE(standingOf(-0.2, {{"luck", 1}}, {{-0.3, -0.1}}), Worse);
        QCOMPARE(standingOf(-0.2, {}, {{-0.3, 0.1}}), WithinNoise);
    }

    void weighsTheGainsAsTheIntervalsArrive() {
        const SmallSweep sweep;
        const Report report = sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        const ui::ReportModel& model = driver.find<ui::ReportTable>("reportTable").report();
        const QModelIndex cell = cellAt(model, "good", "fit.even");
        const auto shown = [&] { return model.changeInWords(model.changeAt(cell).value(), cell.column()); };
        Driver::waitUntil([&] { return shown().startsWith("✓"); });
        QCOMPARE(shown().toStdString(), "✓ −" + fixed(valueOf(report, "good", "delta.fit.even"), 4));
        VERIFY_CONTAINS(driver.text("inspector"), "neither for luck among rivals nor for errors as shipped");
    }

    void givesAReasonTheRoomThatIsFree() {
        SmallSweep sweep;
        sweep.remove("/candidates/bad");
        sweep.lock();
        sweep.write("data/c.csv", "id,score\nfit-0,a word that is no number\n");
        sweep.lock();
        Driver driver;
        driver.window().resize(2000, 720);
        driver.open(sweep.study());
        auto& table = driver.find<ui::ReportTable>("reportTable");
        const Row& row = table.report().rowAt(1);
        table.report().setColumns({"hold.rows"});
        QVERIFY(row.values.empty());
        QVERIFY(table.columnWidth(ui::ReportModel::FirstValueColumn) >
                table.fontMetrics().horizontalAdvance(ui::qs(row.reason)));
    }

    void showsAChangedFileAtOnceAndWillNotRatify() {
        for (const auto& [file, from, to] : {std::tuple{"study/plan.json", "0.7", "0.8"},
                                             {"data/c.csv", "hold-7,", "hold-7,1"},
                                             {"study/report.json", "FAIL", "FAIl"},
                                             {"study/ledger.jsonl", "Locked", "locked"}}) {
            const SmallSweep sweep;
            sweep.lock();
            Driver driver;
            driver.open(sweep.study());
            driver.goTo("Ruling");
            driver.type("name", "Owner");
            driver.type("reason", "few rows");
            driver.find("brief");
            QVERIFY(driver.find("ratify").isEnabled() && !driver.isShown("lockBanner"));
            sweep.edit(file, from, to);
            VERIFY_CONTAINS(driver.text("lockBanner"), baseName(file));
            QCOMPARE(driver.text("lockState"), "✗ lock broken");
            QVERIFY(!driver.find("ratify").isEnabled());
            VERIFY_CONTAINS(driver.text("ratifyObstacles"), baseName(file));
            driver.screenshot("broken-lock");
        }
    }

    void amendsInTheEditorAndShowsTheDifference() {
        const SmallSweep sweep;
        sweep.lock();
        Driver driver;
        driver.open(sweep.study());
        driver.goTo("Plan");
        driver.click("amend");
        auto& editor = *driver.window().findChild<QPlainTextEdit*>();
        editor.setPlainText(editor.toPlainText().replace("even >= 0.1", "evn >= 0.12"));
        VERIFY_CONTAINS(driver.find<QListWidget>("problems").item(0)->text().toStdString(), "Did you mean");
        QVERIFY(!driver.find("freeze").isEnabled());
        driver.screenshot("amending");
        editor.setPlainText(editor.toPlainText().replace("evn", "even"));
        driver.type("name", "Owner");
        driver.type("reason", "a stricter bar");
        driver.click("freeze");
        VERIFY_CONTAINS(driver.text("lockBanner"), "run again");
        QTest::mouseClick(driver.find("lockBanner").findChild<QPushButton*>(), Qt::LeftButton);
        Driver::waitUntil([&] { return driver.text("headline").starts_with("PICK good (post hoc)"); });
        driver.goTo("Plan");
        driver.find<QTabWidget>("planTabs").setCurrentIndex(2);
        Driver::waitUntil([&] { return driver.text("amendments").find("a stricter bar") != std::string::npos; });
        VERIFY_CONTAINS(driver.text("amendments"), "even >= 0.12");
    }
};

GATEHOUSE_TEST(TablePageTest)

} // namespace gatehouse::test

#include "TablePageTest.moc"
