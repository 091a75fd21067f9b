#include "core/data/PlanBasics.h"

#include "core/data/Layouts.h"
#include "core/io/Cells.h"
#include "core/io/Files.h"
#include "core/io/StringIndex.h"
#include "core/io/Version.h"

namespace gatehouse {
namespace {

Classes readClasses(const Node& node) {
    node.allowOnly({"positive", "negative"});
    Classes classes{node.required("positive").texts(), node.required("negative").texts()};
    for (const std::string& label : classes.positive) {
        if (spelledAmong(classes.negative, label)) {
            node.fault(inQuotes(label) + " is both positive and negative. Keep it on one side.");
        }
    }
    return classes;
}

Names withKeys(Names keys, const Names& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

} // namespace

bool sameCell(std::string_view a, std::string_view b) {
    if (a == b) {
        return true;
    }
    const auto number = parseNumber(a);
    const bool decimal = a.find('.') != std::string_view::npos || b.find('.') != std::string_view::npos;
    return sameIgnoringCase(a, b) || (decimal && number && number == parseNumber(b));
}

bool spelledAmong(const Names& names, std::string_view cell) {
    return std::ranges::any_of(names, [&](const std::string& name) { return sameCell(name, cell); });
}

Document planDocument(std::string_view bytes) {
    return {viewOf(utf8Text(QByteArray(bytes.data(), static_cast<qsizetype>(bytes.size())), planFile)), planFile};
}

PlanHeading::PlanHeading(const Document& plan)
    : kind(textOf(plan.json(), "kind")), title(textOf(plan.json(), "title")), owner(textOf(plan.json(), "owner")),
      data(textOf(plan.json(), "data")) {}

bool Classes::isPositive(const TableReader& table, std::size_t labelField) const {
    const std::string_view label = table.cell(labelField);
    if (contains(negative, label)) {
        return false;
    }
    if (contains(positive, label) || spelledAmong(positive, label)) {
        return true;
    }
    if (!spelledAmong(negative, label)) {
        if (meansNoName(label)) {
            table.refuse("this row has no label. Fill it in, or remove the row.");
        }
        table.refuse(fmt::format(
            "the label {} is neither positive ({}) nor negative ({}). Correct it, or add it to \"classes\".",
            inQuotes(label), listed(positive), listed(negative)));
    }
    return false;
}

PlanBasics readPlanBasics(const Node& root, const Names& ownKeys) {
    root.allowOnly(withKeys(
        {"$schema", "format", "kind", "title", "owner", "data", "encoding", "fields", "ids", "classes"}, ownKeys));
    const Node format = root.required("format");
    if (format.whole(storedFormat) != storedFormat) {
        format.fault(fmt::format("this version of Gatehouse reads format {}. Use a newer one.", storedFormat));
    }
    root["fields"].allowOnly({"id", "score", "label"});
    return {.kind = root.required("kind").text(),
            .title = root["title"].text("Untitled study"),
            .owner = root["owner"].text(),
            .data = root["data"].text("."),
            .fields = readFieldNames(root["fields"], {}),
            .ids = readIdRules(root["ids"]),
            .classes = readClasses(root["classes"])};
}

bool hasErrorsUnder(const Problems& problems, const Names& keys) {
    return std::ranges::any_of(problems, [&](const Problem& problem) {
        const std::string key = problem.key.substr(0, problem.key.find_first_of(".["));
        return problem.severity == Severity::Error &&
               (contains(keys, key) || contains(Names{"", "data", "encoding", "fields", "ids", "classes"}, key));
    });
}

bool risesWithPositives(const NamedLayout& layout, const Classes& classes) {
    const bool swapped = spelledAmong(classes.negative, layout.task->positive.front());
    return layout.task->higherIsPositive != swapped;
}

std::function<bool()> RowFilter::on(const TableReader& table) const {
    struct BoundTerm {
        std::size_t field;
        const Names* values;
        StringIndex spellings; // so that each distinct cell is compared once
        std::vector<bool> accepted;
    };
    std::vector<BoundTerm> bound;
    bound.reserve(terms.size());
    for (const Term& term : terms) {
        bound.push_back({table.require(term.name), &term.values});
    }
    return [&table, bound]() mutable {
        return std::ranges::all_of(bound, [&](BoundTerm& term) -> bool {
            const std::uint32_t spelling = term.spellings.add(table.cell(term.field));
            if (spelling == term.accepted.size()) {
                term.accepted.push_back(spelledAmong(*term.values, table.cell(term.field)));
            }
            return term.accepted[spelling];
        });
    };
}

RowFilter readRowFilter(const Node& node) {
    RowFilter filter;
    for (const Node& term : node.members()) {
        filter.terms.push_back({term.key(), term.texts()});
    }
    return filter;
}

} // namespace gatehouse
