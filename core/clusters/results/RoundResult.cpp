#include "core/clusters/results/RoundResult.h"

namespace gatehouse::clusters {
namespace {

Json entryJson(const Entry& entry) {
    const KnownLabel& given = entry.given;
    Json json = {{"row", entry.row()},
                 {"id", given.id},
                 {"key", entry.cluster.key},
                 {"label", given.label},
                 {"name", given.name},
                 {"note", given.note},
                 {"labelled_in", given.round},
                 {"seen_before_labelling", entry.seenBefore},
                 {"accepted_by", entry.accepted},
                 {"spent_for", entry.spent},
                 {"values", Json(entry.values)}};
    writeOrigin({.stop = entry.cluster.stop}, json);
    if (given.overrule) {
        json["overrule"] = {{"label", given.overrule->label},
                            {"name", given.overrule->name},
                            {"by", given.overrule->by},
                            {"reason", given.overrule->reason}};
    }
    return json;
}

Entry entryFromJson(const Json& json) {
    const std::string row = textOf(json, "row");
    Entry entry{.set = row.substr(0, row.find('/')),
                .cluster = {.label = row.substr(row.find('/') + 1), .key = textOf(json, "key")},
                .given = {json.at("label"), textOf(json, "name"), textOf(json, "note"), textOf(json, "labelled_in"),
                          textOf(json, "id")},
                .seenBefore = memberOf(json, "seen_before_labelling") == true,
                .values = valuesFromJson(memberOf(json, "values")),
                .accepted = textsOf(memberOf(json, "accepted_by")),
                .spent = textsOf(memberOf(json, "spent_for"))};
    readOrigin(json, entry.cluster);
    if (const Json& overrule = memberOf(json, "overrule"); overrule.is_object()) {
        entry.given.overrule = {overrule.at("label"), textOf(overrule, "name"), textOf(overrule, "by"),
                                textOf(overrule, "reason")};
    }
    return entry;
}

RoundResult resultFromJson(const std::string& name, const Json& json) {
    RoundResult result{.name = name,
                       .status = textOf(json, "status"),
                       .row = rowFromJson(name, json),
                       .gates = textsOf(memberOf(json, "scored_gates")),
                       .postHocGates = textsOf(memberOf(json, "post_hoc_gates")),
                       .overruled = valuesFromJson(memberOf(json, "with_overrules")),
                       .agreementGaps = textsOf(memberOf(json, "agreement_gaps"))};
    for (const auto& [verdictName, verdict] : memberOf(json, "verdicts").items()) {
        result.verdicts.push_back(rowFromJson(verdictName, verdict));
    }
    for (const Json& scope : memberOf(json, "scopes")) {
        const Json& sizes = memberOf(scope, "sizes");
        result.scopes.push_back({textOf(scope, "name"), textsOf(memberOf(scope, "sets")),
                                 sizes.is_array() ? std::optional(Band{"", sizes.at(0), sizes.at(1)}) : std::nullopt});
    }
    for (const Json& entry : memberOf(json, "clusters")) {
        result.entries.push_back(entryFromJson(entry));
    }
    return result;
}

/// What is said above and below the table, a line at a time.
Names resultInWords(const RoundResult& result) {
    Names lines;
    for (const Row& verdict : result.verdicts) {
        lines.push_back(fmt::format("{}: {}{}", verdict.name, spellingOf(verdict.verdict),
                                    verdict.reason.empty() ? "" : ", " + verdict.reason));
        for (const RuleResult& rule : verdict.gates.front().rules) {
            for (const Check& check : rule.checks) {
                lines.push_back(fmt::format("{}{}: {} is {}", check.passed ? "  ✓ " : "  ✗ ", rule.name, check.name,
                                            checkInWords(check)));
            }
        }
    }
    for (const std::string& why : result.row.postHoc) {
        lines.push_back(fmt::format("Post hoc: {}.", why));
    }
    lines.insert(lines.end(), result.row.remarks.begin(), result.row.remarks.end());
    for (const auto& [name, figure] : agreementFigures(result)) {
        lines.push_back(name + " = " + figure);
    }
    return lines;
}

std::string figureOf(const RoundResult& result, const std::string& name) {
    const auto value = result.row.values.find(name);
    const bool share = !value || name.ends_with(".coverage") || result.row.values.find(name + ".low");
    const auto overruled = result.overruled.find(name);
    return (share ? shareInWords(result.row.values, name) : compact(*value)) +
           (overruled ? " → " + (share ? fixed(*overruled, 2) : compact(*overruled)) : "");
}

std::string resultHeading(const RoundResult& result) {
    return fmt::format("Round {} ({}): {}{}", result.name, result.status, spellingOf(result.row.verdict),
                       result.row.reason.empty() ? "" : ", " + result.row.reason);
}

} // namespace

Json toJson(const RoundResult& result) {
    Json json = {{"status", result.status}};
    json.update(Json(result.row));
    for (const Row& verdict : result.verdicts) {
        json["verdicts"][verdict.name] = Json(verdict);
    }
    if (result.scopes.empty()) {
        return json;
    }
    json["scored_gates"] = result.gates;
    json["post_hoc_gates"] = result.postHocGates;
    json["with_overrules"] = Json(result.overruled);
    if (!result.agreementGaps.empty()) {
        json["agreement_gaps"] = result.agreementGaps;
    }
    Json scopes = Json::array();
    for (const Scope& scope : result.scopes) {
        scopes.push_back({{"name", scope.name}, {"sets", scope.sets}});
        if (scope.band) {
            scopes.back()["sizes"] = {scope.band->least, std::min(scope.band->most, limits::vectorRows)};
        }
    }
    Json entries = Json::array();
    std::ranges::transform(result.entries, std::back_inserter(entries), entryJson);
    appendMember(json, "scopes", std::move(scopes));
    appendMember(json, "clusters", std::move(entries));
    return json;
}

std::vector<RoundResult> roundResultsOf(const Report& report) {
    std::vector<RoundResult> results;
    for (const auto& [name, json] : memberOf(report.details, "rounds").items()) {
        results.push_back(resultFromJson(name, json));
    }
    return results;
}

bool hasSealedRound(const Report& report) {
    return std::ranges::any_of(memberOf(report.details, "rounds"), [](const Json& round) {
        return RoundResult{.status = textOf(round, "status")}.isSealed();
    });
}

bool isInScope(const Entry& entry, const Scope& scope) {
    return contains(scope.sets, entry.set) &&
           (!scope.band || (entry.size() >= scope.band->least && entry.size() <= scope.band->most));
}

std::vector<const Entry*> countedFor(const std::vector<Entry>& entries, const Scope& scope, const std::string& gate) {
    std::vector<const Entry*> found;
    std::set<std::string_view> keys;
    for (const Entry& entry : entries) {
        if (isInScope(entry, scope) && !contains(entry.spent, gate) && keys.insert(entry.cluster.key).second) {
            found.push_back(&entry);
        }
    }
    return found;
}

std::vector<const Entry*> clustersBehind(const RoundResult& result, std::string_view valueName) {
    const auto segments = segmentsOf(valueName);
    const Scope* scope = segments.size() < 3 ? nullptr : findNamed(result.scopes, segments[0]);
    if (scope == nullptr) {
        return {};
    }
    const std::string gate(segments[1]);
    const std::string_view word = segments[2];
    std::vector<const Entry*> found = countedFor(result.entries, *scope, word == "spent" ? "" : gate);
    const bool byLabel = word.starts_with("recall") || word.starts_with("positives") || word == "situations";
    const int least = byLabel ? (word.ends_with('2') ? 2 : 1) : 0;
    std::erase_if(found, [&](const Entry* entry) {
        const Names& gates = word == "spent" ? entry->spent : entry->accepted;
        return entry->given.label < least || !(word.starts_with("recall") || contains(gates, gate));
    });
    return found;
}

std::string shareInWords(const Values& values, const std::string& name) {
    const auto share = values.find(name);
    const auto low = values.find(name + ".low");
    const auto high = values.find(name + ".high");
    const char* const to = low.value_or(0) < 0 ? " to " : "–"; // a dash beside a minus reads as another
    return !share
               ? "–"
               : fixed(*share, 2) + (low && high ? fmt::format(" ({}{}{})", fixed(*low, 2), to, fixed(*high, 2)) : "");
}

std::string verdictsInWords(const RoundResult& result) {
    Names verdicts;
    for (const Row& verdict : result.verdicts) {
        verdicts.push_back((result.verdicts.size() > 1 ? verdict.name + " " : "") +
                           std::string(spellingOf(verdict.verdict)) + (verdict.postHoc.empty() ? "" : " (post hoc)"));
    }
    if (verdicts.empty()) {
        verdicts.push_back(result.row.reason.empty() ? "scored, without success rules" : result.row.reason);
        verdicts.back() += result.row.postHoc.empty() ? "" : fmt::format(" (post hoc: {})", joined(result.row.postHoc));
    }
    return joined(verdicts) + (result.status == "labels made elsewhere" ? ", not blind here" : "");
}

std::vector<std::pair<std::string, std::string>> agreementFigures(const RoundResult& result) {
    std::vector<std::pair<std::string, std::string>> figures;
    for (std::size_t i = 0; i < result.row.values.size(); ++i) {
        const std::string name(result.row.values.name(i));
        if (name.starts_with(std::string(agreementScope) + ".") && !name.ends_with(".low") &&
            !name.ends_with(".high")) {
            figures.emplace_back(name, shareInWords(result.row.values, name));
        }
    }
    return figures;
}

TextTable resultsTable(const RoundResult& result) {
    TextTable table{
        {{"set", "gate", "accepted", "precision1", "recall1", "precision2", "recall2", "situations", "coverage"}}};
    for (const std::string rare : {"overlap", "gate_stopped", "spent"}) {
        const Values& values = result.row.values;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values.name(i).ends_with("." + rare) && (values.number(i) != 0 || rare == "gate_stopped")) {
                addOnce(table.lines[0], rare);
            }
        }
    }
    table.numeric.assign(table.lines[0].size(), true);
    table.numeric[0] = table.numeric[1] = false;
    const Names headings = table.lines[0];
    for (const Scope& scope : result.scopes) {
        if (scope.sets.size() == 1 && scope.name.substr(0, scope.name.find('[')) == pooledScope) {
            continue; // it would repeat the one set, and comes last
        }
        for (const std::string& gate : result.gates) {
            Names& line = table.lines.emplace_back(
                Names{scope.name, gate + (contains(result.postHocGates, gate) ? " (post hoc)" : "")});
            for (const std::string& word : std::span(headings).subspan(2)) {
                line.push_back(figureOf(result, fmt::format("{}.{}.{}", scope.name, gate, word)));
            }
        }
    }
    return table;
}

std::string resultsForTerminal(const RoundResult& result) {
    return fmt::format("{}\n{}{}", resultHeading(result), joined(resultInWords(result), "\n"),
                       result.scopes.empty() ? "" : "\n\n" + resultsTable(result).aligned());
}

std::string resultsAsMarkdown(const RoundResult& result) {
    std::string page = "## " + markdownText(resultHeading(result)) + "\n\n";
    for (const std::string& line : resultInWords(result)) {
        page += (line.starts_with(' ') ? "  - " : "- ") + markdownText(trimmed(line)) + "\n";
    }
    return page + (result.scopes.empty() ? "" : "\n" + resultsTable(result).markdown());
}

} // namespace gatehouse::clusters
