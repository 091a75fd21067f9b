#include "core/data/TableSpec.h"

#include "core/data/Layouts.h"
#include "core/io/Spelling.h"
#include "core/io/Unpack.h"

#include <cmath>
#include <ranges>

namespace gatehouse {
namespace {

constexpr std::string_view betweenParts = " + ";

DerivedField readDerived(const Node& node) {
    constexpr double mostParts = 1000;
    if (node["where"]) {
        node.allowOnly({"where"});
        return {.name = node.key(), .where = readFieldTerms(node["where"])};
    }
    node.allowOnly({"from", "part", "split", "bands", "where"});
    const double part = node["part"].number(0, -mostParts, mostParts);
    DerivedField field{node.key(), node.required("from").text(), static_cast<int>(part), node["split"].text()};
    for (const Node& edge : node["bands"].items()) {
        field.bands.push_back(edge.number());
    }
    if (field.bands.empty() == !node["part"] || (node["split"] && !node["part"])) {
        node.fault(R"(give "from" with either "part" (and perhaps "split") or "bands".)");
    } else if (node["part"] && (part == 0 || part != std::floor(part))) {
        node["part"].fault("parts count from 1, or from -1 at the end.");
    } else if (std::ranges::adjacent_find(field.bands, std::greater_equal()) != field.bands.end()) {
        node["bands"].fault("list the edges in rising order, each once.");
    }
    return field;
}

Json derivedAsJson(const DerivedField& field) {
    if (!field.where.empty()) {
        return {{"where", toJson(field.where)}};
    }
    Json json = {{"from", field.from}};
    if (field.bands.empty()) {
        json["part"] = field.part;
    } else {
        json["bands"] = field.bands;
    }
    if (!field.split.empty()) {
        json["split"] = field.split;
    }
    return json;
}

} // namespace

void FieldNames::setId(const Names& parts) {
    id = parts.empty() ? rowNumberField : joined(parts, betweenParts);
    joinedIds = parts;
}

Names FieldNames::idParts() const {
    if (byRow()) {
        return {};
    }
    return !joinedIds.empty() && id == joined(joinedIds, betweenParts) ? joinedIds : Names{id};
}

FieldNames readFieldNames(const Node& node, const FieldNames& defaults) {
    FieldNames fields = defaults;
    const Node id = node["id"];
    if (id.json().is_array() && id.json().empty()) {
        id.fault("name the id's fields, or give null to number the rows.");
    } else if (node.json().contains("id")) {
        Names parts;
        std::ranges::transform(id.items(), std::back_inserter(parts), [](const Node& part) { return part.text(); });
        fields.setId(parts);
    }
    fields.score = node["score"].text(defaults.score);
    fields.label = node["label"].text(defaults.label);
    return fields;
}

std::string_view IdRules::strip(std::string_view id) const {
    const auto prefix = std::ranges::find_if(prefixes, [&](const std::string& text) { return id.starts_with(text); });
    id.remove_prefix(prefix == prefixes.end() ? 0 : prefix->size());
    const auto suffix = std::ranges::find_if(suffixes, [&](const std::string& text) { return id.ends_with(text); });
    id.remove_suffix(suffix == suffixes.end() ? 0 : suffix->size());
    return id;
}

std::string IdRules::apply(std::string_view id) const {
    std::string text(id);
    for (const auto& [from, to] : replacements) {
        text = from.empty() ? text : replacedAll(text, from, to);
    }
    return std::string(strip(text));
}

std::string_view IdRules::of(const TableReader& table, std::size_t idField) const {
    if (!table.isMade(idField) && replacements.empty()) {
        return strip(table.cell(idField));
    }
    if (table.numbersRows(idField)) {
        return table.cell(idField);
    }
    std::string& id = table.scratch();
    id.clear();
    const auto parts = table.partsOf(idField);
    for (const std::size_t field : parts.empty() ? std::span<const std::size_t>(&idField, 1) : parts) {
        const std::size_t before = id.append(id.empty() ? "" : " ").size();
        replacements.empty() ? id.append(strip(table.cell(field))) : id.append(apply(table.cell(field)));
        if (id.size() == before) {
            return {};
        }
    }
    return id;
}

std::string_view IdRules::require(const TableReader& table, std::size_t idField) const {
    const std::string_view id = of(table, idField);
    if (id.empty()) {
        table.refuse("this row has no id. Give it one, or remove it.");
    }
    return id;
}

IdRules readIdRules(const Node& node) {
    node.allowOnly({"strip_prefixes", "strip_suffixes", "replace"});
    IdRules rules{node["strip_prefixes"].texts(), node["strip_suffixes"].texts()};
    for (const Node& replacement : node["replace"].members()) {
        if (replacement.key().empty() || !replacement) {
            replacement.fault(R"(give the text to find, and the text to put there, as in {"old/": "new/"}.)");
        }
        rules.replacements.emplace_back(replacement.key(), replacement.text());
    }
    return rules;
}

Json toJson(const IdRules& rules) {
    Json json = {{"strip_prefixes", rules.prefixes}, {"strip_suffixes", rules.suffixes}};
    for (const auto& [from, to] : rules.replacements) {
        json["replace"][from] = to;
    }
    return json;
}

TableReader TableSpec::open(const QByteArray& bytes, const Names& expected,
                            std::shared_ptr<const StringList> rowIds) const {
    const std::string inner = options.sheet + options.list;
    TableLayout how{.header = header,
                    .expected = expected,
                    .rowPrefix = numbersByFile ? file + (inner.empty() ? "" : ":" + inner) + "/" : "",
                    .rowIds = std::move(rowIds),
                    .options = options};
    // The header is found by the fields that the file itself must have.
    const auto madeFrom = [&](const std::string& made, const Names& sources) {
        std::erase(how.expected, made);
        std::ranges::for_each(sources, [&](const std::string& source) { addOnce(how.expected, source); });
    };
    for (const DerivedField& field : options.derived | std::views::reverse) {
        madeFrom(field.name, {field.from});
    }
    if (const Names parts = idParts(); parts.size() != 1) {
        madeFrom(fields.id, parts);
        how.pair = parts;
        how.pairName = fields.id;
    } else if (layout != nullptr) {
        how.pair = layout->pair;
    }
    if (fields.byRow() || (standsAlone && fields.id == FieldNames().id)) {
        how.numbered = fields.id;
    }
    return {bytes, file, how};
}

TableSpec TableSpec::withFile(std::string other) const {
    TableSpec spec = *this;
    spec.file = std::move(other);
    return spec;
}

bool TableSpec::readsLike(const TableSpec& other) const {
    const auto reading = [](const TableSpec& spec) {
        return std::tie(spec.file, spec.header, spec.fields.id, spec.options.encoding, spec.options.sheet,
                        spec.options.list, spec.options.derived, spec.options.log, spec.options.filter,
                        spec.options.variant);
    };
    return reading(*this) == reading(other) && idParts() == other.idParts();
}

Names TableSpec::idParts() const {
    return layout != nullptr && !layout->pair.empty() && fields.id == layout->id ? layout->pair : fields.idParts();
}

TableSpec specInLayout(const std::string& file, const NamedLayout& layout, const FieldNames& defaults) {
    return {file,
            layout.hasHeader ? Names{} : layout.fields,
            {layout.id, layout.score.empty() ? defaults.score : layout.score,
             layout.label.empty() ? defaults.label : layout.label},
            &layout};
}

std::string readFileName(const Node& node) {
    std::string name = node.text();
    if (node.json().is_string() && (name.empty() || Path(name).is_absolute())) {
        node.fault(R"(give a file name relative to the "data" folder, so that the study can move to another machine.)");
    }
    return name;
}

std::vector<FieldTerm> readFieldTerms(const Node& node) {
    std::vector<FieldTerm> terms;
    for (const Node& member : node.members()) {
        FieldTerm& term = terms.emplace_back(FieldTerm{member.key()});
        if (!member.json().is_object()) {
            term.text = member.text();
            continue;
        }
        member.allowOnly({"from", "under"});
        term.from = member["from"] ? std::optional(member["from"].number()) : std::nullopt;
        term.under = member["under"] ? std::optional(member["under"].number()) : std::nullopt;
        if (!term.isRange() || (term.from && term.under && *term.from >= *term.under)) {
            member.fault(R"(give "from", "under", or both with "from" the lower.)");
        }
    }
    if (terms.empty()) {
        node.fault(R"(name a field and its value, as in {"codec": "gsm"}.)");
    }
    return terms;
}

Json toJson(const std::vector<FieldTerm>& terms) {
    Json json = Json::object();
    for (const FieldTerm& term : terms) {
        if (term.from) {
            json[term.field]["from"] = *term.from;
        }
        if (term.under) {
            json[term.field]["under"] = *term.under;
        }
        if (!term.isRange()) {
            json[term.field] = term.text;
        }
    }
    return json;
}

TableOptions readTableOptions(const Node& node) {
    const Node encoding = node["encoding"] ? node["encoding"] : node.root()["encoding"];
    TableOptions options{encoding.text(), node["sheet"].text(), node["list"].text()};
    if (encoding.json().is_string() && !isEncoding(options.encoding)) {
        encoding.fault(
            fmt::format("there is no encoding {}. Give a name such as windows-1252.", inQuotes(options.encoding)));
    }
    std::ranges::transform(node["derive"].members(), std::back_inserter(options.derived), readDerived);
    return options;
}

TableSpec readTableSpec(const Node& node, const FieldNames& defaults, const Names& ownKeys) {
    if (!node.json().is_object()) {
        return {.file = readFileName(node), .fields = defaults, .options = readTableOptions(node)};
    }
    Names keys{"file",     "header", "layout", "id",     "score",  "label",
               "encoding", "sheet",  "list",   "derive", "filter", "variant"};
    keys.insert(keys.end(), ownKeys.begin(), ownKeys.end());
    node.allowOnly(keys);
    TableSpec spec{readFileName(node.required("file")), node["header"].texts(), defaults};
    const std::string named = node["layout"].oneOf(layoutNames(), "layout");
    if (const NamedLayout* layout = findNamed(namedLayouts(), named)) {
        if (node["header"]) {
            node["header"].fault("the layout names the fields already. Remove one of the two.");
        }
        spec = specInLayout(spec.file, *layout, defaults);
    }
    spec.fields = readFieldNames(node, spec.fields);
    spec.options = readTableOptions(node);
    spec.options.log = spelledAs<LogLayout>(named);
    spec.options.filter = node["filter"].text();
    spec.options.variant = node["variant"].text();
    return spec;
}

void writeReading(Json& table, const TableSpec& spec) {
    if (const Names parts = spec.fields.idParts(); parts.size() != 1) {
        table["id"] = parts.empty() ? Json() : Json(parts);
    }
    for (const auto& [key, value] : {std::pair{"encoding", &spec.options.encoding},
                                     {"sheet", &spec.options.sheet},
                                     {"list", &spec.options.list},
                                     {"filter", &spec.options.filter},
                                     {"variant", &spec.options.variant}}) {
        if (!value->empty()) {
            table[key] = *value;
        }
    }
    for (const DerivedField& field : spec.options.derived) {
        table["derive"][field.name] = derivedAsJson(field);
    }
}

} // namespace gatehouse
