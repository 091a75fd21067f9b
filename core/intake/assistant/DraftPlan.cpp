#include "core/intake/assistant/DraftPlan.h"

#include "core/data/Layouts.h"
#include "core/report/ReportText.h"

namespace gatehouse {
namespace {

/// Indented as it stands in the plan, without the comma.
std::string memberText(const std::string& key, const Json& value) {
    const std::string whole = prettyJson(Json{{key, value}});
    return whole.substr(2, whole.size() - 5);
}

Json oneOrAll(const Names& names) {
    return names.size() == 1 ? Json(names.front()) : Json(names);
}

} // namespace

void DraftPlan::add(const std::string& key, Json value, const std::string& comment) {
    members_.push_back({key, std::move(value), comment});
}

std::string DraftPlan::text(const Json& heading) const {
    Json whole = heading;
    for (const Member& member : members_) {
        whole[member.key] = member.value;
    }
    if (settle) {
        settle(whole);
    }
    Names texts;
    for (const auto& entry : heading.items()) {
        texts.push_back(memberText(entry.key(), whole.at(entry.key())));
    }
    for (const Member& member : members_) {
        std::string comment = member.comment.empty() ? "" : "\n";
        const std::string safe = terminalText(member.comment); // a name with a carriage return must not end the comment
        for (const std::string_view line : linesOf(safe)) {
            comment.append("  // ").append(line) += '\n';
        }
        texts.push_back(comment + memberText(member.key, whole.at(member.key)));
    }
    return "{\n" + joined(texts, ",\n") + "\n}\n";
}

Json tableJson(const TableSpec& spec, TableUse use, const Json& more) {
    Json json = {{"file", spec.file}};
    if (spec.layout != nullptr) {
        json["layout"] = spec.layout->name;
    } else if (!spec.header.empty()) {
        json["header"] = spec.header;
    }
    const FieldNames usual = spec.layout != nullptr ? specInLayout("", *spec.layout, {}).fields : FieldNames{};
    for (const auto& [key, field, wanted] : {std::tuple{"id", &FieldNames::id, true},
                                             {"label", &FieldNames::label, use == TableUse::Labels},
                                             {"score", &FieldNames::score, use == TableUse::Scores}}) {
        if (wanted && spec.fields.*field != usual.*field) {
            json[key] = spec.fields.*field;
        }
    }
    writeReading(json, spec);
    json.update(more);
    return json.size() == 1 ? Json(spec.file) : json;
}

Json toJson(const Classes& classes) {
    return {{"positive", oneOrAll(classes.positive)}, {"negative", oneOrAll(classes.negative)}};
}

std::string freshName(std::string_view wanted, Names& taken) {
    std::string plain(wanted.empty() ? "unnamed" : wanted);
    std::ranges::replace_if(
        plain, [](char c) { return std::string_view(".[]*<>=/+! \t\r\n").find(c) != std::string_view::npos; }, '-');
    std::string name = plain;
    for (int copy = 2; contains(taken, name); ++copy) {
        name = plain + "-" + std::to_string(copy);
    }
    return taken.emplace_back(name);
}

} // namespace gatehouse
