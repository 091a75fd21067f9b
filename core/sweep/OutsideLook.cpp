#include "core/sweep/OutsideLook.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Looks.h"
#include "core/seen/Neighbours.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/data/HeldBackRead.h"
#include "core/sweep/table/Recall.h"

namespace gatehouse::sweep {
namespace {

Document standingPlanOf(const Study& study) {
    return planDocument(study.isFrozen() ? study.frozenPlan() : study.planOnDisk());
}

/// What a command is about to show.
struct Sight {
    std::string command;
    std::string files;
    /// Its one population's ids, as the study would spell them.
    Populations rows;
    /// Null for a detector's trials.
    const Population* items = nullptr;
    /// Each model's scores, or the amounts of each of its metrics.
    std::vector<std::vector<std::span<const double>>> models;
    /// The file that lists the rows, and whether its ids were read in a way that the study cannot follow.
    Path key;
    bool hasForeignIds = false;
};

/// Every id in `key`, as the plan reads them; none if no population reads that file.
StringIndex idsInKey(const Plan& plan, const Inputs::Locator& locate, const Path& key) {
    StringIndex ids;
    const auto reader = std::ranges::find_if(plan.populations, [&](const PopulationSpec& spec) {
        std::error_code error;
        return std::filesystem::equivalent(key, locate(spec.rows.file), error);
    });
    if (reader != plan.populations.end()) {
        Problems ofThePlan; // check names them
        collectRefusal(ofThePlan, [&] {
            TableReader table = reader->rows.open(readFile(key), {reader->rows.fields.id});
            for (const std::size_t field = table.require(reader->rows.fields.id); table.next();) {
                const std::string_view id = plan.basics.ids.of(table, field);
                ids.add(id.substr(id.starts_with(reader->rows.file + "/") ? reader->rows.file.size() + 1 : 0));
            }
        });
    }
    return ids;
}

/// As the study spells it, which may keep what the command stripped.
std::string respelled(std::string_view id, const IdRules& stripped, const IdRules& ofPlan, const StringIndex& known) {
    for (std::size_t p = 0; p <= stripped.prefixes.size(); ++p) {
        for (std::size_t s = 0; s <= stripped.suffixes.size(); ++s) {
            std::string whole = ofPlan.apply(fmt::format("{}{}{}", p == 0 ? "" : stripped.prefixes[p - 1], id,
                                                         s == 0 ? "" : stripped.suffixes[s - 1]));
            if (known.find(whole) != StringIndex::none) {
                return whole;
            }
        }
    }
    return ofPlan.apply(id);
}

/// Without the file's name, which a numbered row has in front.
std::string_view bareId(std::string_view id, const Population& population) {
    const std::string& file = population.spec->rows.file;
    const bool isNumbered = id.starts_with(file + "/");
    return id.substr(isNumbered ? file.size() + 1 : 0);
}

/// Two tasks both number their items from 0, so an id alone does not tell where both tables hold the inputs.
bool sharesRows(const Sight& sight, const Population& held, const Populations& all) {
    StringIndex ids;
    Indexes rowOfId;
    for (std::uint32_t row = 0; row < sight.rows.idOfRow.size(); ++row) {
        const std::string_view id = sight.rows.ids[sight.rows.idOfRow[row]];
        ids.add(sight.items == nullptr ? id : bareId(id, *sight.items));
        rowOfId.resize(ids.size(), row);
    }
    const bool hasInputs = sight.items != nullptr && !sight.items->inputHashes.empty() && !held.inputHashes.empty() &&
                           sight.items->hasDocumentHashes == held.hasDocumentHashes;
    for (std::uint32_t row = 0; row < held.size(); ++row) {
        const std::uint32_t id = ids.find(bareId(all.ids[all.idOfRow[held.begin + row]], held));
        if (id != StringIndex::none && (!hasInputs || sight.items->inputHashes[rowOfId[id]] == held.inputHashes[row])) {
            return true;
        }
    }
    return false;
}

/// The population with some of these rows that the study has yet to read; empty if there is none.
std::string heldBackAmong(const Sight& sight, const Study& study, Job& job) {
    if (study.finalEvent() != nullptr || readIn(study.events())) {
        return "";
    }
    Document written = standingPlanOf(study);
    const Plan plan = PlanHeading(written).kind == kind().name() ? readPlan(written) : Plan();
    if (plan.heldBack().empty()) {
        return "";
    }
    const Inputs::Locator locate = study.locatorOf(written);
    Inputs inputs(locate);
    const Populations all = loadPopulations(plan, inputs, job);
    for (const Population& population : all.list) {
        // Every row of that file is compared, whichever field is taken for the id.
        std::error_code error;
        const bool isItsFile = (sight.items != nullptr || sight.hasForeignIds) &&
                               std::filesystem::equivalent(sight.key, locate(population.spec->rows.file), error);
        if (population.spec->isHeldBack && (isItsFile || sharesRows(sight, population, all))) {
            return population.name;
        }
    }
    return "";
}

void refuseHeldBackRows(const Study& study, const Sight& sight, Job& job) {
    const auto refuseFor = [](const Study& holder, const std::string& population) {
        if (!population.empty()) {
            throw Refusal(
                fmt::format("Some of these rows are held back as {} by the study in {}, which reads them once, "
                            "to confirm its pick. Give a key or subset without them, or wait until then.",
                            population, holder.folder().filename().string()));
        }
    };
    refuseFor(study, heldBackAmong(sight, study, job));
    // A later study reads the data where it lies, inside an earlier one.
    for (const Study& other : studiesIn(study.folder().parent_path(), job)) {
        std::string population;
        Problems theirs;
        collectRefusal(theirs,
                       [&] { population = other.folder() == study.folder() ? "" : heldBackAmong(sight, other, job); });
        refuseFor(other, population);
    }
}

KnownRows knownRowsIn(const Sight& sight) {
    if (sight.items != nullptr) {
        return {"the items that were compared", knownRowsOf(*sight.items, sight.rows).keys};
    }
    std::vector<std::uint32_t> keys(sight.rows.rowCount());
    for (std::uint32_t row = 0; row < keys.size(); ++row) {
        keys[row] = KnownRows::keyOf(sight.rows.ids[sight.rows.idOfRow[row]], sight.rows.positive[row] != 0);
    }
    return {"the key that was scored", std::move(keys)};
}

void commitLook(const Path& location, const Sight& sight) {
    KnownRows rows = knownRowsIn(sight);
    std::vector<Names> models(sight.models.size());
    for (std::size_t m = 0; m < models.size(); ++m) {
        std::ranges::transform(sight.models[m], std::back_inserter(models[m]),
                               [&](std::span<const double> scores) { return rows.addColumn(scores); });
    }
    StudyWriter writer(location);
    for (const Shown& earlier : shownBy(writer.study(), writer.study().events())) {
        for (const Look& look : earlier.showing.looks) {
            std::erase_if(models, [&](const Names& columns) {
                return std::ranges::all_of(columns,
                                           [&](const std::string& column) { return look.columns.contains(column); });
            });
        }
    }
    if (models.empty()) {
        return;
    }
    Looks looks({std::move(rows)}, "a call of " + sight.command, writer.study(), {});
    for (const Names& columns : models) {
        looks.show(0, fingerprintOfBytes(columns.front()), columns);
    }
    Event event{.type = lookEvent,
                .summary = fmt::format("The {} command measured {} on {}.", sight.command, sight.files,
                                       counted(sight.rows.rowCount(), "row"))};
    std::vector<Output> outputs;
    recordShown(looks.shown(), event, outputs);
    writer.commit(std::move(event), outputs);
}

/// `ids` are the rows', in their order.
Problem recordSight(const Path& location, Sight sight, const StringIndex& ids, const IdRules& stripped, Job& job) {
    const Study study(location);
    Document written = standingPlanOf(study);
    if (PlanHeading(written).kind != kind().name()) {
        throw Refusal(location.string(),
                      fmt::format("is not a sweep, and only a sweep remembers what {} has shown.", sight.command));
    }
    const Plan plan = readPlan(written);
    const bool isNumbered = sight.items != nullptr && sight.items->spec->rows.fields.byRow();
    const StringIndex known = isNumbered ? StringIndex() : idsInKey(plan, study.locatorOf(written), sight.key);
    sight.hasForeignIds = known.size() > 0;
    for (std::uint32_t row = 0; row < ids.size(); ++row) {
        const std::string id =
            isNumbered ? std::string(ids[row]) : respelled(ids[row], stripped, plan.basics.ids, known);
        sight.hasForeignIds = sight.hasForeignIds && known.find(id) == StringIndex::none;
        sight.rows.idOfRow.push_back(sight.rows.ids.add(id));
    }
    refuseHeldBackRows(study, sight, job);
    const std::string name = study.folder().filename().string();
    Problems trouble;
    if (sight.hasForeignIds) {
        trouble.push_back({.message = "it knows them by other ids."});
    }
    if (trouble.empty() && collectRefusal(trouble, [&] { commitLook(location, sight); })) {
        return {.message = fmt::format("the study in {} remembers this look at its rows.", name),
                .severity = Severity::Note};
    }
    return {.message =
                fmt::format("the study in {} could not record this look at its rows: {}", name, trouble.front().text()),
            .severity = Severity::Warning};
}

} // namespace

Path sweepAround(const Path& file) {
    std::error_code error;
    // As it was named first, since a study's data folder may be a link to elsewhere.
    for (Path folder :
         {std::filesystem::absolute(file, error).lexically_normal(), std::filesystem::canonical(file, error)}) {
        while (folder.has_relative_path()) {
            folder = folder.parent_path();
            Problems notAStudy;
            bool isSweep = false;
            collectRefusal(notAStudy,
                           [&] { isSweep = PlanHeading(standingPlanOf(Study(folder))).kind == kind().name(); });
            if (isSweep) {
                return folder;
            }
        }
    }
    return {};
}

Problem recordOutsideLook(const Path& location, const ScoredRows& scored, Job& job) {
    Sight sight{.command = scored.command, .files = scored.file, .models = {{scored.scores}}, .key = scored.key};
    sight.rows.positive.assign(scored.positive.begin(), scored.positive.end());
    return recordSight(location, std::move(sight), scored.ids, scored.stripped, job);
}

Problem recordOutsideLook(const Path& location, const Data& compared, Job& job) {
    Sight sight{.command = "compare", .items = compared.populations.list.data()};
    sight.key = sight.items->spec->rows.file;
    sight.rows.positive = compared.populations.positive;
    Names files;
    for (const Column& column : compared.columns) {
        addOnce(files, std::string(baseName(column.spec->table.file)));
        auto& metrics = sight.models.emplace_back(1, std::span(column.scores));
        for (const ItemTerms& terms : column.terms) {
            metrics.emplace_back(terms.amounts);
        }
    }
    sight.files = joined(files, " and ");
    return recordSight(location, std::move(sight), compared.populations.ids, {}, job);
}

} // namespace gatehouse::sweep
