#include "core/sweep/plan/ReadInputs.h"

#include <set>

namespace gatehouse::sweep {
namespace {

ShippedSpec readShipped(const Node& node) {
    ShippedSpec shipped{readTableSpec(node, {.id = "filename", .score = "cm-score"}, {"sha256", "pinned_below"}),
                        folded(node["sha256"].text())};
    if (node["pinned_below"]) {
        shipped.pinnedBelow = node["pinned_below"].number();
    }
    return shipped;
}

CohortCut readCohortCut(const Node& node) {
    node.allowOnly({"field", "values", "rows_per_class"});
    CohortCut by{node.required("field").text(), node["values"].texts()};
    if (by.values.empty() || std::set(by.values.begin(), by.values.end()).size() != by.values.size()) {
        node.fault(R"(list the cohort's "values", each once.)");
    }
    if (node["rows_per_class"]) {
        by.rowsPerClass = node["rows_per_class"].whole(1, 1);
    }
    return by;
}

MediaSpec readMedia(const Node& node) {
    if (!node.json().is_object()) {
        return {readFileName(node), ""};
    }
    node.allowOnly({"folder", "suffix"});
    return {readFileName(node.required("folder")), node["suffix"].text()};
}

ResampleSpec readResample(const Node& node) {
    if (!node.json().is_object()) {
        return {node.text()};
    }
    node.allowOnly({"groups", "strata", "fixed"});
    ResampleSpec resample{node["groups"].text(), node["strata"].text(), node["fixed"].texts()};
    if (resample.empty() || (resample.strata.empty() && !resample.fixed.empty())) {
        node.fault(resample.fixed.empty() ? R"(name a field as "groups" or "strata".)"
                                          : R"("fixed" lists values of "strata". Name that field.)");
    }
    return resample;
}

void readFolds(const Node& node, PopulationSpec& spec) {
    const auto sliced = std::ranges::find_if(
        spec.slices, [&](const auto& slice) { return sameIgnoringCase(slice.first, node.text()); });
    spec.folds = sliced == spec.slices.end() ? node.text() : sliced->first;
    if (!spec.isFit) {
        node.fault(R"(only the population with "role": "fit" is scored out of fold. Use "slices" here.)");
    } else if (sliced == spec.slices.end()) {
        spec.slices.emplace_back(spec.folds, Cut::Both);
    } else if (sliced->second != Cut::Both) {
        node.fault(R"(folds cut both classes, and give their own cells. Take this field out of "slices".)");
    }
}

void checkPopulationName(const Node& node, const std::string& name) {
    checkSegment(node, name, isRelation(name) || name == evidenceScope);
}

HoldBack readHoldBack(const Node& node, const std::string& source) {
    node.allowOnly({"name", "share", "seed"});
    HoldBack cut{source, node.required("name").text("held"), node.required("share").number(0.25, 0.01, 0.99),
                 node["seed"].whole()};
    checkPopulationName(node["name"], cut.name);
    return cut;
}

void forbidWhatCannotGoTogether(const Node& node, const PopulationSpec& spec) {
    if (!spec.labelled) {
        forbid(node, {"role", "slices", "resample", "media", "inline", "hold_back"},
               "an unlabelled population cannot have this.");
    }
    if (spec.isInline) {
        forbid(node, {"split", "shipped", "hold_back"}, "an inline cohort cannot have this.");
        forbid(node, spec.isReportOnly ? Names{} : Names{"role"}, R"(an inline cohort's role can only be "report".)");
    } else {
        forbid(node, {"by", "tripwire"}, R"(only a cohort with "inline": true can have this.)");
    }
    if (spec.isHeldBack) {
        forbid(node, {"hold_back"}, "all of this population is held back already.");
    }
    if (spec.isHeldBack || spec.holdBack) {
        forbid(node, {"shipped"}, "held-back rows are compared with nothing until they are read.");
    }
    if (spec.isReportOnly && !spec.isInline) {
        forbid(node, {"complete"}, "a gap would make a column INVALID, and this population may decide nothing.");
    }
}

PopulationSpec readPopulation(const Node& node, const Plan& plan) {
    checkPopulationName(node, node.key());
    node.allowOnly({"rows", "where", "role", "split", "complete", "slices", "media", "resample", "labelled", "shipped",
                    "inline", "by", "tripwire", "folds", "hold_back"});
    const std::string role = node["role"].oneOf({"fit", "held_back", "report"}, "role");
    PopulationSpec spec{.name = node.key(),
                        .rows = readTableSpec(node.required("rows"), plan.basics.fields),
                        .where = readRowFilter(node["where"]),
                        .isFit = role == "fit",
                        .isHeldBack = role == "held_back",
                        .isReportOnly = role == "report",
                        .labelled = node["labelled"].flag(true),
                        .isOfItems = plan.isOfItems(),
                        .needsTruth = std::ranges::any_of(plan.metrics, &ItemMetric::needsTruth),
                        .complete = node["complete"].flag(),
                        .isInline = node["inline"].flag(),
                        .splits = node["split"] ? node["split"].texts() : Names{node.key()},
                        .resample = readResample(node["resample"]),
                        .tripwire = node["tripwire"].text()};
    for (const std::string& field : spec.isOfItems ? node["slices"].texts() : Names{}) {
        addOnce(spec.slices, {field, Cut::Both});
    }
    for (const Node& slice : spec.isOfItems ? std::vector<Node>{} : node["slices"].members()) {
        constexpr auto cuts = spellingsOf(Cut{});
        const std::string cut = slice.oneOf(Names(cuts.begin(), cuts.end()), "cut");
        spec.slices.emplace_back(slice.key(), spelledAs<Cut>(cut).value_or(Cut::Both));
    }
    if (node["folds"]) {
        readFolds(node["folds"], spec);
    }
    spec.media = node["media"] ? std::optional(readMedia(node["media"])) : std::nullopt;
    spec.shipped = node["shipped"] ? std::optional(readShipped(node["shipped"])) : std::nullopt;
    spec.by = node["by"] ? std::optional(readCohortCut(node["by"])) : std::nullopt;
    if (node["hold_back"]) {
        spec.holdBack = readHoldBack(node["hold_back"], spec.name);
    }
    forbidWhatCannotGoTogether(node, spec);
    return spec;
}

PopulationSpec cutFrom(PopulationSpec spec) {
    spec.name = spec.holdBack->name;
    spec.isHeldBack = true;
    spec.isFit = spec.isReportOnly = false;
    spec.folds.clear();
    return spec;
}

/// Those that the plan has an entry for.
Names writtenNames(const std::vector<PopulationSpec>& populations) {
    Names names;
    for (const PopulationSpec& spec : populations) {
        addOnce(names, spec.exportedAs());
    }
    return names;
}

} // namespace

void checkSegment(const Node& node, const std::string& name, bool isReserved) {
    if (!isPlainSegment(name)) {
        node.fault("this name is part of value names, so it cannot be empty or hold . [ ] * < > or =. Rename it.");
    } else if (isReserved) {
        node.fault(fmt::format("this name would collide with the built-in value {}. Rename it.", inQuotes(name)));
    }
}

void forbid(const Node& node, const Names& keys, const std::string& why) {
    for (const std::string& key : keys) {
        if (node[key] && node[key].json() != false) {
            node[key].fault(why + " Remove it.");
        }
    }
}

std::vector<PopulationSpec> readPopulations(const Node& node, const Plan& plan) {
    std::vector<PopulationSpec> all;
    for (const Node& member : node.members()) {
        all.push_back(readPopulation(member, plan));
        if (const std::optional<HoldBack> cut = all.back().holdBack) {
            if (node[cut->name] || findNamed(all, cut->name) != nullptr) {
                member["hold_back"]["name"].fault("another population has this name. Rename it.");
            }
            all.push_back(cutFrom(all.back()));
        }
    }
    if (plan.isOfItems() && std::ranges::all_of(all, &PopulationSpec::isHeldBack)) {
        node.fault(R"(declare a population that is not held back, such as {"test": {"rows": "items.csv"}}.)");
    } else if (!plan.isOfItems() && std::ranges::count_if(all, &PopulationSpec::isFit) != 1) {
        node.fault(R"(exactly one population must have "role": "fit".)");
    }
    return all;
}

ColumnSpec readColumn(const Node& node, const Plan& plan) {
    ColumnSpec column{.name = node.key(),
                      .table =
                          readTableSpec(node, plan.basics.fields, {"for", "higher", "flag", "model", "in_sample"})};
    if (!node) {
        node.fault("give the column's file.");
    }
    column.isFlag = node["flag"].flag();
    column.negated = node["higher"] || column.table.layout == nullptr || column.isFlag
                         ? node["higher"].oneOf({"positive", "negative"}, "direction") == "negative"
                         : !risesWithPositives(*column.table.layout, plan.basics.classes);
    column.model = readFileName(node["model"]);
    if (column.isFlag) {
        forbid(node, {"higher"}, "a flag has no direction.");
    }
    const Names populations = writtenNames(plan.populations);
    for (const Node& item : node["in_sample"].items()) {
        const PopulationSpec* named = findNamed(plan.populations, item.oneOf(namesOf(plan.populations), "population"));
        addOnce(column.inSample, named == nullptr ? item.text() : named->exportedAs());
    }
    for (const Node& file : node["for"].members()) {
        if (!contains(populations, file.key())) {
            file.fault(R"(name one of the "populations".)" + suggestion(file.key(), populations));
        }
        TableSpec table = readTableSpec(file, column.table.fields);
        if (!file.json().is_object()) {
            table = column.table.withFile(table.file);
        }
        column.replacements.emplace_back(file.key(), std::move(table));
    }
    column.table.options.likelyVariant = column.name;
    for (auto& [population, table] : column.replacements) {
        table.options.likelyVariant = column.name;
    }
    for (const PopulationSpec& spec : plan.populations) {
        // A cohort asks for the pattern's file only if its own table lacks the column.
        if (column.isPattern() && !spec.isInline && !column.hasFileFor(spec.exportedAs())) {
            column.replacements.emplace_back(spec.name, column.patternFor(spec.name));
        }
    }
    return column;
}

} // namespace gatehouse::sweep
