// Which datasets take part, which is fitted on, and what each is reported by.
#include "core/sweep/assistant/ModelParts.h"

namespace gatehouse::sweep {
namespace {

enum class Use { Fit, Judge, Neither };

/// What a name is usually for. "eval" holds "val", so it is looked for first.
Use likelyUse(const std::string& name) {
    if (mentionsAny(name, {"eval", "test", "hold"})) {
        return Use::Judge;
    }
    constexpr double firstYear = 1900;
    if (parseNumber(name).value_or(firstYear) < firstYear ||
        mentionsAny(name, {"dev", "val", "progress", "inner", "fit", "fold", "calib"})) {
        return Use::Fit;
    }
    return mentionsAny(name, {"train", "hidden"}) ? Use::Neither : Use::Judge;
}

bool isShort(const MatchCell& cell) {
    return cell.state == MatchCell::State::Short || cell.state == MatchCell::State::NoFile;
}

bool lacksTooMuch(const MatchMatrix::Line& line) {
    return std::ranges::all_of(line.cells, isShort);
}

/// Those that no system has scored, and training rows unless nothing else could be fitted on.
Names likelyLeftOut(const Exports& exports, const MatchMatrix& matches) {
    const auto isScored = [&](std::size_t d) {
        return std::ranges::any_of(matches.systems,
                                   [&](const MatchMatrix::Line& line) { return line.cells[d].matched > 0; }) ||
               std::ranges::any_of(exports.scores, [&](const ScoreTable& table) { return table.covers[d]; });
    };
    bool hasFit = false;
    for (std::size_t d = 0; d < exports.datasets.size(); ++d) {
        hasFit = hasFit || (isScored(d) && suggestsFitting(exports.datasets[d].ownName));
    }
    Names names;
    for (std::size_t d = 0; d < exports.datasets.size(); ++d) {
        const Dataset& dataset = exports.datasets[d];
        if (!isScored(d) ||
            (likelyUse(dataset.ownName) == Use::Neither && (hasFit || !mentionsAny(dataset.ownName, {"train"})))) {
            names.push_back(dataset.name);
        }
    }
    return names.size() == exports.datasets.size() ? Names{} : names;
}

/// False while it is open.
bool askLeftOut(const Exports& exports, const Json& current, MatchMatrix& matches, Interview& interview) {
    const bool isSettled =
        std::ranges::all_of(interview.questions(), [](const Question& one) { return one.fault.empty(); });
    const Names leftOut =
        interview.tick("leave-out", "Leave out", namesOf(exports.datasets), likelyLeftOut(exports, matches));
    interview.phrase("Which datasets should be left out?");
    for (MatchMatrix::Column& dataset : matches.datasets) {
        dataset.isLeftOut = contains(leftOut, dataset.name);
    }
    if (leftOut.size() == matches.datasets.size()) {
        interview.fault("Keep at least one.");
        return false;
    }
    for (std::size_t d = 0; d < matches.datasets.size() && isSettled; ++d) {
        MatchMatrix::Column& dataset = matches.datasets[d];
        const auto lacking = std::ranges::find_if(matches.systems, [&](const MatchMatrix::Line& line) {
            return current.contains(line.name) && isShort(line.cells[d]);
        });
        if (dataset.isLeftOut || lacking == matches.systems.end()) {
            continue;
        }
        dataset.isLeftOut = interview.choose("without:" + dataset.name, "CURRENT lacks " + dataset.name,
                                             {{"yes", fmt::format("Leave {} out", dataset.name)}}, noField) == "yes";
        interview.phrase(fmt::format("Go on without {}?", dataset.name));
        interview.explain(
            fmt::format("Every candidate is compared with CURRENT, and {} has scores for {} of its {}. Otherwise "
                        "mend the files, or choose another CURRENT.",
                        lacking->name, lacking->cells[d].matched, counted(dataset.rows, "row")));
        if (!dataset.isLeftOut) {
            return false;
        }
    }
    return true;
}

DraftPopulation populationOf(const Exports& exports, const std::string& name, const std::vector<std::size_t>& parts) {
    DraftPopulation population{.name = name, .key = exports.datasets[parts.front()].key, .datasets = parts};
    std::array<std::size_t, 2> ofClass{};
    for (const std::size_t part : parts) {
        const Dataset& dataset = exports.datasets[part];
        std::ranges::copy(dataset.splitValues, std::back_inserter(population.splitValues));
        ofClass = {ofClass[0] + dataset.ofClass[0], ofClass[1] + dataset.ofClass[1]};
    }
    population.witnesses = exports.isOfItems() ? ofClass[0] : std::min(ofClass[0], ofClass[1]);
    population.hasBothClasses = population.witnesses > 0;
    return population;
}

/// Parts of one key that every system scores in one file, such as folds, can be fitted on together.
bool canBeOne(const Exports& exports, const std::vector<std::size_t>& parts) {
    return parts.size() > 1 && std::ranges::all_of(parts, [&](std::size_t part) {
               return exports.datasets[part].key == exports.datasets[parts.front()].key &&
                      std::ranges::all_of(exports.systems, [&](const System& system) {
                          return system.sources[part].table == system.sources[parts.front()].table;
                      });
           });
}

std::optional<DraftPopulation> askFit(const Exports& exports, const std::vector<std::size_t>& used,
                                      Interview& interview) {
    std::vector<DraftPopulation> choices;
    std::vector<std::size_t> likely;
    std::vector<std::size_t> training;
    for (const std::size_t d : used) {
        const Dataset& dataset = exports.datasets[d];
        choices.push_back(populationOf(exports, dataset.name, {d}));
        if (suggestsFitting(dataset.ownName) || mentionsAny(dataset.ownName, {"train"})) {
            (suggestsFitting(dataset.ownName) ? likely : training).push_back(d);
        }
    }
    likely = likely.empty() ? training : likely;
    std::string proposed = likely.size() == 1 ? exports.datasets[likely.front()].name : noField;
    if (canBeOne(exports, likely)) {
        Names taken = namesOf(exports.datasets);
        proposed = freshName("inner", taken);
        choices.insert(choices.begin(), populationOf(exports, proposed, likely));
    }
    std::erase_if(choices, [](const DraftPopulation& one) { return !one.hasBothClasses; });
    Offers offers;
    for (const DraftPopulation& choice : choices) {
        offers.push_back({choice.name, choice.datasets.size() == 1 ? choice.name
                                                                   : fmt::format("{}: {} together", choice.name,
                                                                                 listed(choice.splitValues, 5))});
    }
    const DraftPopulation* fit = findNamed(
        choices, interview.choose("fit", "Fit on", offers, choices.size() == 1 ? choices.front().name : proposed));
    interview.phrase("Which dataset may ranks and thresholds be fitted on?");
    interview.explain("Usually the development set. Candidates are judged on the others.");
    if (choices.empty()) {
        interview.fault("No dataset that takes part has both classes. Add one, or leave out fewer.");
    }
    return fit == nullptr ? std::nullopt : std::optional(*fit);
}

void askSlices(const Classes& classes, std::span<DraftPopulation> populations, Interview& interview) {
    const DraftKey& key = *populations.front().key;
    const DerivedField* generator = findNamed(key.spec.options.derived, "generator");
    const auto cutOf = [&](const std::string& name) {
        return generator != nullptr && name == generator->name
                   ? Cut::Positive
                   : likelyCut(*key.table->field(name), key.label(), classes);
    };
    Names sliceable = categoriesOf(*key.table, key.spec.fields, 2, mostCategories);
    std::erase_if(sliceable, [&](const std::string& name) { return name == key.splitField || !cutOf(name); });
    if (sliceable.empty()) {
        return;
    }
    Names usual = usualSlices(*key.table);
    usual.emplace_back("generator");
    for (const std::string& name : interview.tick(key.spec.file + ":slices", "Also report by", sliceable, usual)) {
        for (DraftPopulation& population : populations) {
            population.json["slices"][name] = spellingOf(*cutOf(name));
            population.slices.push_back(name);
        }
    }
    Names folders;
    for (const DerivedField& derived : key.spec.options.derived) {
        if (contains(sliceable, derived.name)) {
            folders.push_back(fmt::format("{} is a part of the ids: {}.", derived.name,
                                          listed(key.table->field(derived.name)->values, 3)));
        }
    }
    interview.explain(joined(folders, "\n"));
}

} // namespace

bool suggestsFitting(const std::string& name) {
    return likelyUse(name) == Use::Fit;
}

Json askCurrent(const Exports& exports, const MatchMatrix& matches, Interview& interview) {
    const Names columns = namesOf(exports.systems);
    interview.section(Stage::Rules, "The rule in use today");
    if (columns.size() < 2) {
        interview.stop("detectors", exports.isOfItems() ? "A sweep compares models" : "A sweep compares detectors",
                       fmt::format("There is only {}. Add the {} of another.", columns.front(),
                                   exports.isOfItems() ? "outputs" : "scores"));
        return Json::object();
    }
    const bool idsAreSettled =
        std::ranges::all_of(interview.questions(), [](const Question& one) { return one.fault.empty(); });
    if (idsAreSettled && std::ranges::all_of(matches.systems, lacksTooMuch)) {
        interview.stop("rows", "No system has scores for enough rows",
                       "Each cell says what it lacks. If each file is for one part of a key, give the key a field that "
                       "says which part a row is in, or bring a key to each.");
        return Json::object();
    }
    const std::string blend = "a blend";
    Offers offers = offersOf(columns);
    if (!exports.isOfItems()) {
        offers.push_back({blend, "A blend…"});
    }
    const std::string column = interview.choose("current", "CURRENT", offers, "");
    interview.phrase(exports.isOfItems() ? "Which model is in use today?" : "Which detector is in use today?");
    interview.explain(
        "That is CURRENT, and every candidate is compared with it. If none is in use, take your baseline.");
    Json weights = contains(columns, column) ? Json{{column, 1.0}} : Json::object();
    if (column == blend) {
        weights = interview.weights("current-weights", "Its weights", columns);
        interview.phrase("With which weights are they blended?");
        if (weights.empty()) {
            interview.fault("Give at least one weight.");
        }
    }
    for (const MatchMatrix::Line& line : matches.systems) {
        if (idsAreSettled && weights.contains(line.name) && lacksTooMuch(line)) {
            interview.fault(fmt::format(
                "{} lacks too many rows for anything to be compared with it. Mend its files, or choose another.",
                line.name));
        }
    }
    return weights;
}

std::vector<DraftPopulation> askPopulations(const Exports& exports, const Json& current, MatchMatrix& matches,
                                            Interview& interview) {
    interview.section(Stage::Fields, "Populations");
    if (exports.datasets.size() > 1 && !askLeftOut(exports, current, matches, interview)) {
        return {};
    }
    std::vector<std::size_t> used;
    for (std::size_t d = 0; d < exports.datasets.size(); ++d) {
        if (!matches.datasets[d].isLeftOut) {
            used.push_back(d);
        }
    }
    std::vector<DraftPopulation> populations;
    if (!exports.isOfItems()) {
        const auto fit = askFit(exports, used, interview);
        if (!fit) {
            return {};
        }
        populations.emplace_back(*fit).isFit = true;
    }
    for (const std::size_t d : used) {
        if (populations.empty() || !contains(populations.front().datasets, d)) {
            populations.push_back(populationOf(exports, exports.datasets[d].name, {d}));
        }
    }
    if (populations.size() == 1) {
        interview.remark(
            "With one population, candidates are picked and judged on the same rows, which flatters the pick.");
    }
    std::ranges::stable_sort(populations, {}, &DraftPopulation::key);
    for (const DraftKey& key : exports.keys) {
        const std::span<DraftPopulation> own = std::ranges::equal_range(populations, &key, {}, &DraftPopulation::key);
        if (!own.empty()) {
            interview.section(Stage::Fields, "Rows of " + key.spec.file, key.spec.file);
            if (key.isOfItems) {
                askItemSlices(own, interview);
            } else {
                askSlices(exports.classes, own, interview);
            }
            askGroups(exports.classes, own, interview);
            if (own.front().isFit) {
                askFolds(own.front(), interview);
            }
        }
    }
    std::ranges::stable_partition(populations, &DraftPopulation::isFit);
    return populations;
}

} // namespace gatehouse::sweep
