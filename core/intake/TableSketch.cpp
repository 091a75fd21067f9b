#include "core/intake/TableSketch.h"

#include "core/data/Layouts.h"
#include "core/intake/Pairs.h"
#include "core/intake/Profile.h"
#include "core/intake/Roles.h"
#include "core/io/Cells.h"
#include "core/io/Files.h"
#include "core/io/HeaderGuess.h"
#include "core/io/Problem.h"
#include "core/io/Records.h"
#include "core/io/Unpack.h"
#include "core/io/Workbook.h"

#include <array>

namespace gatehouse {
namespace {

bool isClassWord(std::string_view cell) {
    return !numberIn(cell) && usuallyPositive(cell).has_value();
}

/// Whether the first rows repeat cells of the top line in their own fields, as they do a label in any spelling. A
/// header that is repeated whole, where files were stacked, is still a header.
bool recursBelow(TableReader& table) {
    constexpr std::size_t rowsTried = 30;
    const Names& top = table.fields();
    std::size_t rows = 0;
    std::size_t echoes = 0;
    for (bool more = true; more && rows < rowsTried; more = table.next(), ++rows) {
        std::size_t same = 0;
        for (std::size_t field = 0; field < top.size(); ++field) {
            if (numberIn(table.cell(field))) {
                return false;
            }
            same += !top[field].empty() && table.cell(field) == top[field] ? 1 : 0;
        }
        echoes += same > 0 && same < top.size() ? 1 : 0;
    }
    return echoes > 1 && std::ranges::none_of(top, [](const std::string& cell) {
               return hintsAt(FieldRole::Id, cell) && !contains(cell, '.');
           });
}

/// With "#" for each run of digits.
std::string shapeOfId(std::string_view cell) {
    std::string shape;
    for (const char c : cell) {
        const bool isDigit = c >= '0' && c <= '9';
        if (!isDigit || !shape.ends_with('#')) {
            shape += isDigit ? '#' : c;
        }
    }
    return shape;
}

/// Whether the top line is a key's row with a bad label: over a label it has a gap, or else its id is numbered as the
/// current row's is.
bool isRowWithBadLabel(const TableReader& table) {
    const Names& top = table.fields();
    bool overLabel = false;
    bool hasLikeId = false;
    for (std::size_t field = 0; field < top.size(); ++field) {
        const std::string_view below = table.cell(field);
        if (!top[field].empty() && meansMissing(top[field]) && isClassWord(below)) {
            return true;
        }
        overLabel = overLabel || (usuallyPositive(below).has_value() && !hintsAt(FieldRole::Label, top[field]));
        const std::string shape = shapeOfId(top[field]);
        hasLikeId = hasLikeId || (shape != top[field] && shape == shapeOfId(below));
    }
    return overLabel && hasLikeId;
}

/// Whether the line that the reader took for the header is a row like those under it.
bool headerIsARow(TableReader& table) {
    const Names& top = table.fields();
    const bool hasRow = table.next();
    bool looksLikeData = top.size() == 1 && std::ranges::count(top.front(), ' ') > 2; // a sentence is no field's name
    for (std::size_t field = 0; field < top.size(); ++field) {
        const std::string& cell = top[field];
        const std::string_view below = hasRow ? table.cell(field) : "";
        const bool namesARole =
            rankAs(FieldRole::Id, cell) || rankAs(FieldRole::Score, cell) || rankAs(FieldRole::Label, cell) == 0;
        if (namesARole && below != cell) {
            return false;
        }
        const bool isGap = !cell.empty() && meansMissing(cell) && (numberIn(below) || meansMissing(below));
        looksLikeData =
            looksLikeData || numberIn(cell) || isGap || (isClassWord(cell) && (!hasRow || isClassWord(below)));
    }
    looksLikeData = looksLikeData || (hasRow && isRowWithBadLabel(table));
    return !top.front().empty() && (looksLikeData || (hasRow && top.size() > 2 && recursBelow(table)));
}

/// The first line's words, if they name an id and a score. Decimal commas make the rows under such a header look
/// comma-separated, and the header look like a title.
Names spacedHeaderOf(const QByteArray& bytes, const std::string& name, const TableOptions& options) {
    const QByteArray text = isZip(bytes) ? QByteArray() : tableText(bytes, name, options);
    const std::string_view body = trimmed(viewOf(text));
    RecordScanner line(body.substr(0, body.find_first_of("\r\n,;\"")), ' ', name);
    const Names words = line.next() ? Names(line.cells().begin(), line.cells().end()) : Names{};
    const auto names = [&](FieldRole role) {
        return std::ranges::any_of(words, [&](const std::string& word) { return rankAs(role, word).has_value(); });
    };
    return names(FieldRole::Id) && names(FieldRole::Score) ? words : Names{};
}

/// A list's header, if the reader took a title for it: a text's name, or one word that stands apart from the title.
Names headerUnderTitleOf(TableReader list) {
    const std::size_t titleLine = list.line();
    if (rankAs(FieldRole::Text, list.fields().front()) || !list.next()) {
        return {};
    }
    const std::string cell(list.cell(0));
    const std::size_t line = list.line();
    const bool standsApart = line > titleLine + 1 && !contains(cell, ' ') && list.next() && list.line() == line + 1 &&
                             contains(list.cell(0), ' ');
    return standsApart || rankAs(FieldRole::Text, cell) ? Names{cell} : Names{};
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
            isLabelOf(*layout.task, cellOf(layout.label)) &&
            (layout.score.empty() || numberIn(cellOf(layout.score)) || meansMissing(cellOf(layout.score)))) {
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

bool namesOrGroupsRows(const FieldSketch& field) {
    const auto isHinted = [&](FieldRole role) { return hintsAt(role, field.name); };
    const auto isCalled = [&](FieldRole role) { return rankAs(role, field.name).has_value(); };
    return (field.countsRows && !isCalled(FieldRole::Score)) ||
           std::ranges::any_of(std::array{FieldRole::Id, FieldRole::RowNumber, FieldRole::Split}, isHinted) ||
           std::ranges::any_of(
               std::array{FieldRole::Label, FieldRole::Speaker, FieldRole::Generator, FieldRole::Source}, isCalled);
}

void nameFieldsByRole(TableSketch& sketch) {
    if (sketch.fields.size() == 1 && contains(sketch.firstRows.front().front(), ' ')) {
        sketch.fields.front().name = "text";
        sketch.spec.fields = {noField, noField, noField};
    }
    if (const Names parts = sketch.idParts(); parts.size() == 2) {
        const Names sides{"enrolment", "test"};
        findNamed(sketch.fields, parts[0])->name = sides[0];
        findNamed(sketch.fields, parts[1])->name = sides[1];
        sketch.spec.fields.setId(sides);
    }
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
    TableSpec spec = specInLayout(sketch.spec.file, layout,
                                  layout.hasHeader ? sketch.spec.fields : FieldNames{noField, noField, noField});
    spec.options = sketch.spec.options;
    sketch.spec = std::move(spec);
}

void numberFields(TableSketch& sketch, std::size_t count) {
    while (sketch.spec.header.size() < count) {
        sketch.spec.header.push_back("field" + std::to_string(sketch.spec.header.size() + 1));
    }
}

/// Profiles the file's own fields, and finds their roles. Returns the fields by which its header is found.
Names sketchOwnFields(const QByteArray& bytes, TableSketch& sketch, Job& job) {
    const std::string name = sketch.spec.file;
    TableReader first = sketch.spec.open(bytes, {});
    if (first.fields().empty()) {
        throw Refusal(name, "has no fields. Export it again.");
    }
    const bool underATitle = first.line() > 1;
    Names expected = first.isJsonLines() || first.fields().size() > 1 ? Names{} : headerUnderTitleOf(first.again());
    const bool lacksHeader = !expected.empty() || (!first.isJsonLines() && headerIsARow(first));
    if (lacksHeader && underATitle && expected.empty()) {
        expected = spacedHeaderOf(bytes, name, sketch.spec.options);
    }
    if (lacksHeader && expected.empty()) {
        // Unlike a header, a row keeps cells that repeat one another.
        const Names row = openRows(bytes, name, {.options = sketch.spec.options})->fields;
        if (const NamedLayout* layout = layoutOfRow(row)) {
            TableSketch known = sketch;
            takeLayout(known, *layout);
            TableReader table = known.spec.open(bytes, {});
            profileTable(table, known, job);
            // A list of SASV trials may start with a spoof.
            if (!layout->pair.empty() || !holdsNontargets(known)) {
                sketch = std::move(known);
                return {};
            }
        }
        numberFields(sketch, row.size());
    }
    TableReader table = lacksHeader ? sketch.spec.open(bytes, expected) : first.again();
    profileTable(table, sketch, job);
    if (sketch.rows == 0) {
        throw Refusal(name, "has a header and no rows. Export it again.");
    }
    TableReader again = table.again();
    proposeRoles(sketch, again, job);
    if (!sketch.spec.header.empty()) {
        nameFieldsByRole(sketch);
    } else if (const NamedLayout* layout = layoutOfHeader(sketch);
               layout != nullptr && sketch.idParts().size() == 1 && !holdsNontargets(sketch)) {
        takeLayout(sketch, *layout);
    }
    return expected;
}

} // namespace

bool FieldSketch::restates(const FieldSketch& other) const {
    if (values.size() < 2 || !other.isCategory() || valueOfRow.size() <= other.values.size()) {
        return false;
    }
    std::vector<bool> isBlank;
    std::ranges::transform(values, std::back_inserter(isBlank), meansNoName);
    std::vector<const std::string*> met(other.values.size());
    std::size_t filled = 0;
    for (std::size_t row = 0; row < valueOfRow.size(); ++row) {
        if (isBlank[valueOfRow[row]]) {
            continue;
        }
        ++filled;
        const std::string& value = values[valueOfRow[row]];
        if (const std::string* earlier = std::exchange(met[other.valueOfRow[row]], &value);
            earlier != nullptr && !sameCell(*earlier, value)) {
            return false;
        }
    }
    return 2 * filled > valueOfRow.size() && std::ranges::count(isBlank, false) > 1;
}

std::string TableSketch::idBeside(const std::string& otherId) const {
    const FieldSketch* namesake = field(otherId);
    const bool fits = namesake != nullptr && spec.header.empty() && !isRowIndex(namesake->name) &&
                      (rivalIds.empty() || contains(rivalIds, namesake->name));
    return spec.fields.id == noField && fits ? namesake->name : spec.fields.id;
}

const FieldSketch* TableSketch::field(std::string_view name) const {
    const auto found =
        std::ranges::find_if(fields, [&](const FieldSketch& field) { return sameIgnoringCase(field.name, name); });
    if (found != fields.end()) {
        return &*found;
    }
    for (std::size_t i = 0; i < std::min(spec.header.size(), fields.size()); ++i) {
        if (sameIgnoringCase(name, "field" + std::to_string(i + 1))) {
            return &fields[i];
        }
    }
    return !fields.empty() && sameIgnoringCase(withoutHash(fields.front().name), name) ? fields.data() : nullptr;
}

std::string TableSketch::named(FieldRole role) const {
    const auto rank = [&](const FieldSketch& field) { return rankAs(role, field.name).value_or(SIZE_MAX); };
    const auto best = std::ranges::min_element(fields, {}, rank);
    return best == fields.end() || rank(*best) == SIZE_MAX ? "" : best->name;
}

Names TableSketch::measurements() const {
    const Names ids = idParts();
    Names names;
    for (const FieldSketch& field : fields) {
        if (field.numeric && !contains(ids, field.name) && field.name != spec.fields.label && !isRowIndex(field.name) &&
            (field.fractional || !namesOrGroupsRows(field))) {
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

TableSketch sketchTable(const QByteArray& bytes, const std::string& name, Job& job, const TableOptions& options) {
    TableSketch sketch{.spec = {.file = name, .fields = {noField, noField, noField}, .options = options}};
    sketch.spec.options.derived.clear(); // they may be made from fields that only their roles will name
    sketch.spec.options.hints = options.hints == HintFor::Plan ? HintFor::File : options.hints; // there is none yet
    const QByteArray plain = unpacked(bytes, name);
    const Names expected = sketchOwnFields(plain, sketch, job);
    for (DerivedField derived : options.derived) {
        const FieldSketch* from = sketch.field(derived.from);
        derived.from = from == nullptr ? derived.from : from->name;
        sketch.spec.options.derived.push_back(std::move(derived));
    }
    if (!options.derived.empty() || sketch.spec.fields.idParts().size() > 1) {
        TableReader table = sketch.spec.open(plain, expected);
        profileTable(table, sketch, job);
    }
    return sketch;
}

} // namespace gatehouse
