#include "core/stats/Random.h"
#include "tests/bench/sweep/Painting.h"
#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"
#include "tests/support/Stopwatch.h"
#include "ui/sweep/Readouts.h"

#include <QTabBar>
#include <QTableView>

namespace gatehouse::test {
namespace {

/// Two populations, sliced by attack, and a gate that reads every attack of one.
void writeSlicedSweep(const Scratch& scratch, std::uint32_t rows, std::uint32_t attacks) {
    Random random(rows);
    std::string table = "id,label,set,attack,a,b\n";
    for (std::uint32_t row = 0; row < rows; ++row) {
        const bool positive = random.below(10) < 6;
        const std::uint32_t attack = random.below(attacks);
        const double signal = random.bell() + (positive ? 3 + 1.5 * attack / attacks : 0);
        const double first = signal + random.bell();
        table += fmt::format("c{},{:d},{},{},{:.5f},{:.5f}\n", row, positive, row % 2 == 0 ? "dev" : "eval",
                             positive ? fmt::format("A{}", attack) : "", first, signal + random.bell());
    }
    scratch.write("all.csv", table);
    scratch.write("study/plan.json", R"({
      "format": 1, "kind": "sweep", "data": "..", "classes": {"positive": "1", "negative": "0"},
      "costs": {"brief": {"prior": 0.3, "false_alarm": 4, "miss": 1}, "averse": {"prior": 0.5, "false_alarm": 1, "miss": 4}},
      "populations": {
        "dev": {"role": "fit", "rows": "all.csv", "where": {"set": "dev"}, "slices": {"attack": "positive"}},
        "eval": {"rows": "all.csv", "where": {"set": "eval"}, "slices": {"attack": "positive"}}},
      "columns": {"a": {"file": "all.csv", "score": "a"}, "b": {"file": "all.csv", "score": "b"}},
      "current": {"column": "a"}, "candidates": {"both": {"blend": {"a": 0.5, "b": 0.5}, "gates": ["gain"]}},
      "gates": {"gain": {"rules": {"all": "delta.eval.brief > 0", "each": "delta.eval[attack=*].brief >= -1"}}}})");
    runCli({"freeze", scratch / "study", "--by", "Bench"});
    runCli({"run", scratch / "study"});
}

double msUntil(const std::function<void()>& start, const std::function<bool()>& isThere) {
    return medianMs(1, [&] {
        start();
        spinUntil(isThere);
    });
}

void timeIntervals(std::uint32_t rows, std::uint32_t attacks) {
    const Scratch scratch;
    writeSlicedSweep(scratch, rows, attacks);
    const std::string size = fmt::format("{}, {}: ", counted(rows, "row"), counted(attacks, "slice"));
    Driver driver;
    const auto known = [&]() -> const sweep::Uncertainty* {
        return driver.window().study() == nullptr ? nullptr : ui::Readouts::of(driver.session()).uncertaintyOf("both");
    };
    const auto open = [&] { driver.window().openPath(QString::fromStdString((scratch / "study").string())); };
    printFigure(size + "from opening to the table's intervals", msUntil(open, [&] { return known() != nullptr; }), 500);

    Names shown;
    for (std::uint32_t attack = 0; attack < std::min(attacks, 200U); ++attack) {
        shown.push_back(fmt::format("eval[attack=A{}].brief", attack));
    }
    ui::Readouts& readouts = ui::Readouts::of(driver.session());
    printFigure(size + "then the chart of a field's slices",
                msUntil([] {}, [&] { return readouts.uncertaintyOn(shown) != nullptr; }), 500);
    printFigure(size + "then all that is off screen", msUntil([] {}, [&] { return !known()->onlySlices; }));

    driver.goTo("Sources");
    const auto compare = [&] { driver.find<QTabBar>("sourcesViews").setCurrentIndex(2); };
    const QAbstractItemModel& lines = *driver.window().findChild<QTableView*>("twoRows")->model();
    printFigure(size + "side by side, to the first screenful's intervals",
                msUntil(compare, [&] { return lines.index(0, 3).data().toString().contains(" to "); }), 500);
}

} // namespace

class IntervalsBench : public QObject {
    Q_OBJECT

private slots:
    void manySlices() { timeIntervals(50'000, 200); }
    void manyRows() { timeIntervals(250'000, 13); }
    void thousandsOfSlices() { timeIntervals(50'000, 2000); }
};

GATEHOUSE_TEST(IntervalsBench)

} // namespace gatehouse::test

#include "IntervalsBench.moc"
