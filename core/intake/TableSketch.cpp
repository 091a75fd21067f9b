#include "core/intake/TableSketch.h"

#include "core/intake/Profile.h"
#include "core/io/Files.h"
#include "core/io/Problem.h"
#include "core/study/Layouts.h"

#include <array>

namespace gatehouse {
namespace {

bool isClassWord(std::string_view cell) {
    return !numberIn(cell) && usuallyPositive(cell).has_value();
}

/// Whether the line that the reader took for the header is a row like those under it.
bool headerIsARow(TableReader& table) {
    const Names& top = table.fields();
    const bool hasRow = table.next();
    bool looksLikeData = false;
    for (std::size_t field = 0; field < top.size(); ++field) {
        const std::string& cell = top[field];
        const std::string_view below = hasRow ? table.cell(field) : "";
        const bool namesARole =
            rankAs(FieldRole::Id, cell) || rankAs(FieldRole::Score, cell) || rankAs(FieldRole::Label, cell) == 0;
        if (namesARole && below != cell) {
            return false;
        }
        looksLikeData = looksLikeData || numberIn(cell) || (isClassWord(cell) && (!hasRow || isClassWord(below)));
    }
    return looksLikeData && !top.front().empty();
}

/// The first line's words, if they name an id and a score. Decimal commas make the rows under such a header look
/// comma-separated, and the header look like a title.
Names spacedHeaderOf(const QByteArray& bytes, const std::string& name) {
    const QByteArray text = utf8Text(bytes, name);
    const std::string_view body = trimmed(viewOf(text));
    RecordScanner line(body.substr(0, body.find_first_of("\r\n,;\"")), ' ', name);
    const Names words = line.next() ? Names(line.cells().begin(), line.cells().end()) : Names{};
    const auto names = [&](FieldRole role) {
        return std::ranges::any_of(words, [&](const std::string& word) { return rankAs(role, word).has_value(); });
    };
    return names(FieldRole::Id) && names(FieldRole::Score) ? words : Names{};
}

bool isLabelOf(const Task& task, std::string_view cell) {
    const auto same = [&](const std::string& label) { return sameIgnoringCase(label, cell); };
    return std::ranges::any_of(task.positive, same) || std::ranges::any_of(task.negative, same);
}

/// A layout without a label says too little about itself, so it is only taken beside a key.
const NamedLayout* layoutOfRow(const Names& cells) {
    for (const NamedLayout& layout : namedLayouts()) {
        const auto cellOf = [&](const std::string& field) -> const std::string& {
            return cells[static_cast<std::size_t>(std::ranges::find(layout.fields, field) - layout.fields.begin())];
        };
        if (!layout.hasHeader && !layout.label.empty() && layout.fields.size() == cells.size() &&
            isLabelOf(*layout.task, cellOf(layout.label)) && (layout.score.empty() || numberIn(cellOf(layout.score)))) {
            return &layout;
        }
    }
    return nullptr;
}

const NamedLayout* layoutOfHeader(const TableSketch& sketch) {
    for (const NamedLayout& layout : namedLayouts()) {
        if (layout.hasHeader &&
            std::ranges::all_of(layout.fields,
                                [&](const std::string& name) { return sketch.field(name) != nullptr; }) &&
            (layout.label.empty() || isLabelOf(*layout.task, sketch.firstCellOf(*sketch.field(layout.label))))) {
            return &layout;
        }
    }
    return nullptr;
}

/// Text comes before whole numbers, which in a field without a name are only row positions.
std::string idByShape(const TableSketch& sketch) {
    std::size_t most = 0;
    for (const FieldSketch& field : sketch.fields) {
        most = std::max(most, field.distinct);
    }
    const auto merit = [&](const FieldSketch& field) {
        constexpr std::size_t longestId = 200;
        const bool possible = !field.fractional && 4 * field.distinct >= 3 * most && field.meanLength < longestId &&
                              !(field.numeric && isRowIndex(field.name)) && !rankAs(FieldRole::Text, field.name) &&
                              !rankAs(FieldRole::Score, field.name) && !rankAs(FieldRole::Label, field.name);
        return std::tuple(possible, !field.numeric, field.distinct);
    };
    const auto best = std::ranges::max_element(sketch.fields, {}, merit);
    return std::get<0>(merit(*best)) ? best->name : noField;
}

std::string labelByShape(const TableSketch& sketch) {
    const auto allKnown = [&](const FieldSketch& field, bool numeric) {
        return field.isCategory() && field.numeric == numeric && field.name != sketch.spec.fields.id &&
               std::ranges::all_of(field.values, [](const auto& value) { return usuallyPositive(value).has_value(); });
    };
    // Beside a score, a field of 0 and 1 may be the detector's own guess, or a number cut at its decimal comma.
    const bool hasScore = sketch.measurements().size() > 1;
    for (const FieldSketch& field : sketch.fields) {
        if (allKnown(field, false) || (!hasScore && allKnown(field, true) && !rankAs(FieldRole::Score, field.name))) {
            return field.name;
        }
    }
    return noField;
}

void proposeRoles(TableSketch& sketch) {
    FieldNames& roles = sketch.spec.fields;
    roles.id = sketch.named(FieldRole::Id).empty() ? idByShape(sketch) : sketch.named(FieldRole::Id);
    const FieldSketch* label = sketch.field(sketch.named(FieldRole::Label));
    const bool labelIsNamed = label != nullptr && !label->name.empty() && label->name != roles.id && !label->fractional;
    roles.label = labelIsNamed ? label->name : labelByShape(sketch);
    Names measured = sketch.measurements();
    if (measured.size() > 1) {
        std::erase_if(measured, [&](const std::string& name) { return !sketch.field(name)->fractional; });
    }
    // A field called "prediction" often holds the yes or no, beside the score that it was made from.
    const FieldSketch* score = sketch.field(sketch.named(FieldRole::Score));
    const bool isDecision = score != nullptr && !score->fractional && score->distinct <= 2 &&
                            std::ranges::any_of(sketch.fields, &FieldSketch::fractional);
    roles.score = score != nullptr && !score->name.empty() && !isDecision
                      ? score->name
                      : (measured.size() == 1 ? measured.front() : noField);
}

void nameFieldsByRole(TableSketch& sketch) {
    for (const auto& [role, name] : {std::pair{&sketch.spec.fields.id, "id"},
                                     {&sketch.spec.fields.label, "label"},
                                     {&sketch.spec.fields.score, "score"}}) {
        if (FieldSketch* field = findNamed(sketch.fields, *role)) {
            field->name = *role = name;
        }
    }
    sketch.spec.header = namesOf(sketch.fields);
}

void takeLayout(TableSketch& sketch, const NamedLayout& layout) {
    sketch.spec = specInLayout(sketch.spec.file, layout,
                               layout.hasHeader ? sketch.spec.fields : FieldNames{noField, noField, noField});
}

} // namespace

const FieldSketch* TableSketch::field(std::string_view name) const {
    const auto found =
        std::ranges::find_if(fields, [&](const FieldSketch& field) { return sameIgnoringCase(field.name, name); });
    return found == fields.end() ? nullptr : &*found;
}

std::string TableSketch::named(FieldRole role) const {
    const auto rank = [&](const FieldSketch& field) { return rankAs(role, field.name).value_or(SIZE_MAX); };
    const auto best = std::ranges::min_element(fields, {}, rank);
    return best == fields.end() || rank(*best) == SIZE_MAX ? "" : best->name;
}

Names TableSketch::measurements() const {
    Names names;
    for (const FieldSketch& field : fields) {
        const auto groupsRows = [&](FieldRole role) { return !field.fractional && rankAs(role, field.name); };
        if (field.numeric && field.name != spec.fields.id && field.name != spec.fields.label &&
            !isRowIndex(field.name) &&
            std::ranges::none_of(
                std::array{FieldRole::Split, FieldRole::Speaker, FieldRole::Generator, FieldRole::Source},
                groupsRows)) {
            names.push_back(field.name);
        }
    }
    return names;
}

std::string TableSketch::layoutInWords() const {
    if (spec.layout != nullptr) {
        return spec.layout->title;
    }
    return spec.header.empty() ? "a table with named fields" : "a table without a header";
}

TableSketch sketchTable(const QByteArray& bytes, const std::string& name, Job& job) {
    TableSketch sketch{.spec = {.file = name, .fields = {noField, noField, noField}}};
    TableReader first(bytes, name, {});
    if (first.fields().empty()) {
        throw Refusal(name, "has no fields. Export it again.");
    }
    const bool underATitle = first.line() > 1;
    const bool lacksHeader = !first.isJsonLines() && headerIsARow(first);
    const Names expected = lacksHeader && underATitle ? spacedHeaderOf(bytes, name) : Names{};
    if (lacksHeader && expected.empty()) {
        if (const NamedLayout* layout = layoutOfRow(first.fields())) {
            takeLayout(sketch, *layout);
        }
        while (sketch.spec.header.size() < first.fields().size()) {
            sketch.spec.header.push_back("field" + std::to_string(sketch.spec.header.size() + 1));
        }
    }
    TableReader table = sketch.spec.open(bytes, expected);
    profileTable(table, sketch, job);
    if (sketch.rows == 0) {
        throw Refusal(name, "has a header and no rows. Export it again.");
    }
    if (sketch.spec.layout != nullptr) {
        return sketch;
    }
    proposeRoles(sketch);
    if (!sketch.spec.header.empty()) {
        nameFieldsByRole(sketch);
    } else if (const NamedLayout* layout = layoutOfHeader(sketch)) {
        takeLayout(sketch, *layout);
    }
    return sketch;
}

} // namespace gatehouse
