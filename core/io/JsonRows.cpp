#include "core/io/JsonRows.h"

#include "core/io/Files.h"
#include "core/io/Json.h"
#include "core/io/Problem.h"
#include "core/io/StringIndex.h"

namespace gatehouse {
namespace {

/// Only the cells that are set, since rows may be sparse.
struct JsonCells {
    struct Row {
        std::size_t line = 0;
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    std::vector<Row> rows;
    StringList texts;
    std::vector<std::uint32_t> fields;
};

class JsonRows final : public RowSource {
public:
    Cells next() override {
        if (taken_ == all->rows.size()) {
            return {};
        }
        cells_.resize(fields.size());
        if (taken_ > 0) {
            for (std::size_t i = all->rows[taken_ - 1].begin; i < all->rows[taken_ - 1].end; ++i) {
                cells_[all->fields[i]] = {};
            }
        }
        const JsonCells::Row& row = all->rows[taken_++];
        line = row.line;
        for (std::size_t i = row.begin; i < row.end; ++i) {
            cells_[all->fields[i]] = all->texts[i];
        }
        return cells_;
    }
    std::unique_ptr<RowSource> copy() const override { return std::make_unique<JsonRows>(*this); }

    std::shared_ptr<JsonCells> all = std::make_shared<JsonCells>();

private:
    std::size_t taken_ = 0;
    std::vector<std::string_view> cells_;
};

class Flattener {
public:
    Flattener(const std::string& name, const Names& expected) : name_(name) {
        std::ranges::transform(expected, std::back_inserter(expected_), folded);
    }

    void addRow(const Json& object, std::size_t line) {
        if (!object.is_object()) {
            throw Refusal(name_, "each line of JSON Lines, or item of a JSON list, must be an object, {…}.", line);
        }
        JsonCells& all = *table_->all;
        const std::size_t begin = all.fields.size();
        addMembers(object, StringIndex::none);
        all.rows.push_back({line, begin, all.fields.size()});
        limitFields(places_.size(), name_, line);
    }

    bool hasExpected() const {
        return !expected_.empty() && std::ranges::all_of(expected_, [&](const std::string& name) {
            return std::ranges::any_of(places_, [&](const Place& place) { return sameIgnoringCase(place.path, name); });
        });
    }

    /// The fields are in the order in which their keys first appear, even as null.
    std::unique_ptr<RowSource> finish() {
        std::vector<std::uint32_t> fieldOfPlace;
        fieldOfPlace.reserve(places_.size());
        for (Place& place : places_) {
            fieldOfPlace.push_back(static_cast<std::uint32_t>(table_->fields.size()));
            if (place.hasCells || !place.isParent) {
                table_->fields.push_back(std::move(place.path));
                table_->decimalMarks.push_back(place.decimalMark);
            }
        }
        for (std::uint32_t& field : table_->all->fields) {
            field = fieldOfPlace[field];
        }
        return std::move(table_);
    }

private:
    /// A key under one parent.
    struct Place {
        std::string path;
        bool isExpected = false;
        bool leadsToExpected = false;
        bool isParent = false;
        bool hasCells = false;
        char decimalMark = 0;
    };

    void addMembers(const Json& parent, std::uint32_t parentPlace) {
        for (const auto& [key, value] : parent.items()) {
            if (const std::uint32_t place = placeOf(key, parentPlace); place != StringIndex::none) {
                addValue(value, place);
            }
        }
    }

    void addValue(const Json& value, std::uint32_t number) {
        Place& place = places_[number];
        if (!value.is_null() && (!value.is_object() || place.isExpected)) {
            place.hasCells = true;
            table_->all->fields.push_back(number); // until `finish` knows its field
            value.is_string() ? table_->all->texts.add(trimmed(value.get_ref<const std::string&>()))
                              : table_->all->texts.add(compactJson(value));
            if (value.is_number_float()) {
                place.decimalMark = '.';
            }
        }
        const bool isOfTwoClasses =
            value.is_array() && value.size() == 2 && std::ranges::all_of(value, &Json::is_number_float);
        if (value.is_object() || isOfTwoClasses || (value.is_array() && place.leadsToExpected)) {
            place.isParent = true;
            addMembers(value, number);
        }
    }

    std::uint32_t placeOf(const std::string& key, std::uint32_t parent) {
        key_.assign(std::to_string(parent)).append(1, ' ').append(key);
        if (const std::uint32_t known = keys_.find(key_); known != StringIndex::none) {
            return known;
        }
        Place place{parent == StringIndex::none ? key : places_[parent].path + "." + key};
        const std::string name = folded(place.path);
        place.isExpected = contains(expected_, name);
        place.leadsToExpected =
            std::ranges::any_of(expected_, [&](const std::string& field) { return field.starts_with(name + "."); });
        // An object whose keys are data, such as each token's probability, would add fields without end.
        constexpr std::size_t enoughPlaces = 2000;
        if (parent != StringIndex::none && !place.isExpected && !place.leadsToExpected &&
            places_.size() >= (table_->all->rows.empty() ? limits::fields + 1 : enoughPlaces)) {
            return StringIndex::none;
        }
        places_.push_back(std::move(place));
        return keys_.add(key_);
    }

    const std::string& name_;
    Names expected_;
    std::unique_ptr<JsonRows> table_ = std::make_unique<JsonRows>();
    StringIndex keys_;
    std::string key_;
    std::vector<Place> places_;
};

template <typename Visit>
void forEachLine(std::string_view text, Visit visit) {
    for (std::size_t line = 1; !text.empty(); ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        visit(text.substr(0, end), line);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

/// Rather than one value that is laid out over several lines.
bool hasObjectToALine(std::string_view text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view first = trimmed(text.substr(0, end));
    const std::string_view rest = trimmed(text.substr(end));
    return text.starts_with('{') && !rest.empty() &&
           (first.ends_with('}') || (rest.starts_with('{') && !first.ends_with('[') && !first.ends_with(',')));
}

template <typename Visit>
void readLines(std::string_view text, const std::string& name, Visit visit) {
    forEachLine(text, [&](std::string_view object, std::size_t line) {
        if (object.size() > limits::lineBytes) {
            throw Refusal(
                name,
                fmt::format("this line is longer than the limit of {} MiB.", limits::lineBytes / limits::mebibyte),
                line);
        }
    });
    bool goesOn = true;
    forEachLine(text, [&](std::string_view object, std::size_t line) {
        if (goesOn && !trimmed(object).empty()) {
            goesOn = visit(parseJson(object, name, nullptr, line), line);
        }
    });
}

using JsonLists = std::vector<std::pair<std::string, const Json*>>;

void findLists(const Json& object, const std::string& path, JsonLists& lists) {
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (value.is_object()) {
            findLists(value, path + key + ".", lists);
        } else if (value.is_array() && !value.empty() && value.front().is_object()) {
            lists.emplace_back(path + key, &value);
        }
    }
}

/// Null if the object is itself the only row.
const Json* listOfRows(const Json& root, const std::string& name, const TableLayout& layout) {
    const auto fits = [&](const Json& row) {
        Flattener one(name, layout.expected);
        one.addRow(row, 0);
        return one.hasExpected();
    };
    JsonLists lists;
    findLists(root, "", lists);
    if (lists.empty() && std::ranges::all_of(root, &Json::is_structured) && !root.empty() &&
        layout.options.list.empty()) {
        throw Refusal(name, "holds no list of objects, one to a row. Export it as CSV or JSON Lines: from pandas, "
                            R"(with to_json(orient="records").)");
    }
    std::vector<InnerTable> tables;
    tables.reserve(lists.size());
    for (const auto& [path, list] : lists) {
        tables.push_back({path, fits(list->front())});
    }
    if (layout.options.list.empty() &&
        (lists.empty() || (fits(root) && std::ranges::none_of(tables, &InnerTable::fits)))) {
        return nullptr;
    }
    return lists[chooseInner(tables, Inner::List, name, layout.options)].second;
}

} // namespace

bool holdsJsonObjects(const QByteArray& text) {
    const std::string_view start = trimmed(viewOf(text).substr(text.startsWith("\xef\xbb\xbf") ? 3 : 0));
    return start.starts_with('{') || (start.starts_with('[') && trimmed(start.substr(1)).starts_with('{'));
}

void forEachJsonValue(std::string_view text, const std::string& name,
                      const std::function<bool(const Json& value, std::size_t line)>& visit) {
    if (hasObjectToALine(trimmed(text))) {
        readLines(text, name, visit);
    } else {
        visit(parseJson(text, name), 0);
    }
}

std::unique_ptr<RowSource> rowsOfObjects(std::span<const Json> objects, const std::string& name,
                                         const TableLayout& layout) {
    Flattener table(name, layout.expected);
    std::ranges::for_each(objects, [&](const Json& row) { table.addRow(row, 0); });
    return table.finish();
}

std::unique_ptr<RowSource> openJsonRows(std::string_view text, const std::string& name, const TableLayout& layout) {
    Flattener table(name, layout.expected);
    if (hasObjectToALine(trimmed(text))) {
        readLines(text, name, [&](const Json& row, std::size_t line) {
            table.addRow(row, line);
            return true;
        });
        return table.finish();
    }
    const Json root = parseJson(text, name);
    if (const Json* list = root.is_array() ? &root : listOfRows(root, name, layout)) {
        std::ranges::for_each(*list, [&](const Json& row) { table.addRow(row, 0); });
    } else {
        table.addRow(root, 1);
    }
    return table.finish();
}

} // namespace gatehouse
