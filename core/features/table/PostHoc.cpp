#include "core/features/table/PostHoc.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Neighbours.h"
#include "core/seen/Seen.h"

#include <set>

namespace gatehouse::features {
namespace {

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

    Seen toSeen() const {
        Seen seen;
        for (const auto& [part, fingerprint] : frame) {
            seen.frame.push_back({part, fingerprint});
        }
        for (std::size_t i = 0; i < std::min(columns.size(), families.size()); ++i) {
            const auto& [name, cells] = columns[i];
            seen.rows.push_back({{name, families[i].text}, cells});
            seen.rows.back().measured = !cells.empty();
        }
        return seen;
    }
    void jsonFields(auto& field) {
        field.byName("frame", frame);
        field.byName("columns", columns);
        field.byName("families", families);
        field("canonical_gates", canonicalGates);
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

void remember(const Study& study, const Event& event, Memory& memory) {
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
    memory.add(seen->toSeen(), !predatesLooks(event));
}

/// A column that could not be measured showed no numbers, so mending its cells marks nothing.
std::optional<Mark> changeOfColumn(const SeenRow& now, const SeenRow& before) {
    if (before.measured && before.content != now.content) {
        return Mark{Mark::Cause::CellsChanged};
    }
    return before.definition == now.definition ? std::nullopt : std::optional(Mark{Mark::Cause::ChangedFamily});
}

} // namespace

std::string fingerprintOf(const ColumnCells& cells) {
    return fingerprintOfBytes(fingerprintOfNumbers(cells.labelled) + fingerprintOfNumbers(cells.clean) +
                              fingerprintOfNumbers(cells.twin) + fingerprintOfNumbers(cells.unlabelled));
}

Json markPostHoc(const Data& data, const Names& fingerprints, const Basis& basis, std::vector<Row>& rows) {
    SeenScreen shown{.frame = frameOfGates(data.plan), .canonicalGates = true};
    const Json groups = Json::array({data.grouping.namesOfClass(false), data.grouping.namesOfClass(true),
                                     fingerprintOfNumbers(data.grouping.groupOf)});
    shown.frame.push_back({"the rows or their groups", fingerprintOfBytes(compactJson(groups))});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        shown.columns.push_back({rows[i].name, fingerprints[i]});
        shown.families.push_back({rows[i].name, data.plan.familyOf(rows[i].name)});
    }
    const Seen now = shown.toSeen();
    // An event at a time, since a report lists a column's marks in the order of the events behind them.
    for (const Event& event : basis.history) {
        Memory memory;
        remember(basis.study, event, memory);
        const Marks onFrame = memory.marksOnFrame(now);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Marks marks = memory.marksOn(now.rows[i], changeOfColumn);
            marks.insert(marks.end(), onFrame.begin(), onFrame.end());
            for (const Mark& mark : marks) {
                addOnce(rows[i].postHoc, mark.words());
            }
        }
    }
    return shown;
}

Json inheritanceFrom(const Study& study, const std::string& title) {
    Memory memory;
    for (const Event& event : study.events()) {
        remember(study, event, memory);
    }
    return Inherited{memory.handedOn(title)};
}

} // namespace gatehouse::features
