#include "core/features/table/PostHoc.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Neighbours.h"
#include "core/seen/Seen.h"

#include <set>

namespace gatehouse::features {
namespace {

constexpr const char* rowsPart = "the rows or their groups";

struct NamedText {
    std::string name;
    std::string text;

    friend void to_json(Json& json, const NamedText& named) { json = named.text; }
    friend void from_json(const Json& json, NamedText& named) { json.get_to(named.text); }
};

/// What one report showed, as the ledger holds it.
struct SeenScreen {
    std::vector<NamedText> frame;
    /// Each column's fingerprint, and its family.
    std::vector<NamedText> columns;
    std::vector<NamedText> families;
    bool canonicalGates = false;
    /// The columns' fingerprints and the rows', blind to the order of the rows.
    std::vector<NamedText> columnsInAnyOrder;
    std::string rowsInAnyOrder;

    Seen toSeen() const {
        Seen seen;
        for (const auto& [part, fingerprint] : frame) {
            seen.frame.push_back({part, fingerprint});
        }
        for (std::size_t i = 0; i < std::min(columns.size(), families.size()); ++i) {
            const auto& [name, cells] = columns[i];
            seen.rows.push_back({{name, families[i].text}, cells});
            seen.rows.back().measured = !cells.empty();
            if (i < columnsInAnyOrder.size()) {
                seen.rows.back().cells[""] = columnsInAnyOrder[i].text;
            }
        }
        return seen;
    }
    void jsonFields(auto& field) {
        field.byName("frame", frame);
        field.byName("columns", columns);
        field.byName("families", families);
        field("canonical_gates", canonicalGates);
        field.byName("columns_in_any_order", columnsInAnyOrder);
        field("rows_in_any_order", rowsInAnyOrder);
    }
};

struct Inherited {
    ShownIn columns;

    void jsonFields(auto& field) { field("columns", columns); }
};

template <typename Number>
std::string fingerprintOfNumbers(const std::vector<Number>& numbers) {
    return fingerprintOfBytes({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
}

std::vector<NamedText> frameOfGates(const Plan& plan) {
    const auto fingerprintOfAll = [&](const Names& names) {
        std::set<std::string> prints;
        for (const Gate& gate : plan.gates) {
            if (contains(names, gate.name)) {
                prints.insert(fingerprintOfGate(gate));
            }
        }
        return fingerprintOfJson(prints);
    };
    return {{"the gate", fingerprintOfAll({plan.gate})}, {"the flags", fingerprintOfAll(plan.flags)}};
}

void remember(const Study& study, const Event& event, const SeenScreen& now, Memory& memory) {
    auto [seen, inherited] = event.detailAs<SeenDetail<SeenScreen, Inherited>>();
    memory.inherit(inherited.columns);
    if (!seen) {
        return;
    }
    if (!seen->canonicalGates) {
        Document plan = study.planAt(event);
        for (const NamedText& part : frameOfGates(readPlan(plan))) {
            std::ranges::replace(seen->frame, part.name, part, &NamedText::name);
        }
    }
    if (const NamedText* rows = findNamed(now.frame, rowsPart);
        rows != nullptr && seen->rowsInAnyOrder == now.rowsInAnyOrder) {
        std::ranges::replace(seen->frame, rows->name, *rows, &NamedText::name);
    }
    memory.add(seen->toSeen(), !predatesLooks(event));
}

/// A column that could not be measured showed no numbers, so mending its cells marks nothing.
std::optional<Mark> changeOfColumn(const SeenRow& now, const SeenRow& before) {
    if (before.measured && before.content != now.content && before.cells != now.cells) {
        return Mark{Mark::Cause::CellsChanged};
    }
    return before.definition == now.definition ? std::nullopt : std::optional(Mark{Mark::Cause::ChangedFamily});
}

SeenScreen screenOf(const Data& data, const KnownRows& known, const std::vector<ColumnPrints>& prints) {
    const Grouping& grouping = data.grouping;
    SeenScreen shown{.frame = frameOfGates(data.plan), .canonicalGates = true};
    const Json groups = Json::array(
        {grouping.namesOfClass(false), grouping.namesOfClass(true), fingerprintOfNumbers(grouping.groupOf)});
    shown.frame.push_back({rowsPart, fingerprintOfBytes(compactJson(groups))});
    RowsPrint rows;
    for (std::size_t i = 0; i < known.keys.size(); ++i) {
        rows.add(RowsPrint::with(known.keys[i], hashOfText(grouping.groups[grouping.groupOf[i]].name)));
    }
    shown.rowsInAnyOrder = rows.text();
    for (std::size_t i = 0; i < prints.size(); ++i) {
        shown.columns.push_back({data.columns[i], prints[i].inOrder});
        shown.columnsInAnyOrder.push_back({data.columns[i], prints[i].inAnyOrder});
        shown.families.push_back({data.columns[i], data.plan.familyOf(data.columns[i])});
    }
    return shown;
}

/// Marks the columns that another study had shown on these rows before this one did.
void markSeenElsewhere(const Data& data, KnownRows known, const std::vector<ColumnPrints>& prints, const Basis& basis,
                       Computation& result, Job& job) {
    for (std::size_t i = 0; i < prints.size(); ++i) {
        if (!prints[i].labelled.empty()) {
            known.columns.push_back({prints[i].labelled, [&data, i](std::span<const std::uint32_t> rows) {
                                         return scoresAt(data.cellsOf(i).labelled, rows);
                                     }});
        }
    }
    Looks looks({std::move(known)}, studyInWords(data.plan.basics.title), basis.study, basis.history);
    const auto isNew = [&](const KnownRows::Column& column) { return looks.isNew(0, column.print); };
    // An older ledger cannot say which of its neighbours' reports came before its own.
    if (basis.isLocking && std::ranges::any_of(looks.populations().front().columns, isNew) &&
        !predatesLooks(basis.study)) {
        looks.learn(basis.inputs, {}, job);
    }
    for (std::size_t i = 0; i < prints.size(); ++i) {
        const std::string& print = prints[i].labelled;
        if (Row& row = result.report.rows[i]; !row.values.empty()) {
            if (const Names where = looks.whereSeen(0, print, {print}); !where.empty() && !where.front().empty()) {
                row.postHoc.push_back(Mark{Mark::Cause::CellsSeen, where.front()}.words());
            }
            looks.show(0, print, {print});
        }
    }
    result.shown = basis.isLocking ? looks.shown() : Shown();
}

} // namespace

KnownRows knownRowsOf(const Data& data) {
    const Grouping& grouping = data.grouping;
    std::vector<std::uint32_t> keys(grouping.rows.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i] = KnownRows::keyOf(data.idOf(grouping.rows[i]), grouping.groups[grouping.groupOf[i]].positive);
    }
    return {"rows", std::move(keys)};
}

ColumnPrints printsOf(const ColumnCells& cells, const KnownRows& rows) {
    RowsPrint others;
    for (std::size_t i = 0; i < cells.twin.size(); ++i) {
        others.add(RowsPrint::withNumber(RowsPrint::withNumber(1, cells.clean[i]), cells.twin[i]));
    }
    for (const double cell : cells.unlabelled) {
        others.add(RowsPrint::withNumber(0, cell));
    }
    const std::string labelled = rows.printOf(cells.labelled);
    return {fingerprintOfBytes(fingerprintOfNumbers(cells.labelled) + fingerprintOfNumbers(cells.clean) +
                               fingerprintOfNumbers(cells.twin) + fingerprintOfNumbers(cells.unlabelled)),
            fingerprintOfBytes(labelled + others.text()), labelled};
}

void markPostHoc(const Data& data, KnownRows rows, const std::vector<ColumnPrints>& prints, const Basis& basis,
                 Computation& result, Job& job) {
    const SeenScreen shown = screenOf(data, rows, prints);
    result.seen = shown;
    markSeenElsewhere(data, std::move(rows), prints, basis, result, job);
    const Seen now = shown.toSeen();
    // An event at a time, since a report lists a column's marks in the order of the events behind them.
    for (const Event& event : basis.history) {
        Memory memory;
        remember(basis.study, event, shown, memory);
        const Marks onFrame = memory.marksOnFrame(now);
        for (std::size_t i = 0; i < prints.size(); ++i) {
            Marks marks = memory.marksOn(now.rows[i], changeOfColumn);
            marks.insert(marks.end(), onFrame.begin(), onFrame.end());
            for (const Mark& mark : marks) {
                addOnce(result.report.rows[i].postHoc, mark.words());
            }
        }
    }
}

Json inheritanceFrom(const Study& study, const std::string& title) {
    Memory memory;
    for (const Event& event : study.events()) {
        remember(study, event, {}, memory);
    }
    return Inherited{memory.handedOn(title)};
}

} // namespace gatehouse::features
