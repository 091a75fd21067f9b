#include "core/sweep/OutsideLook.h"

#include "core/seen/Fingerprint.h"
#include "core/seen/Looks.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/data/HeldBackRead.h"
#include "core/sweep/data/Populations.h"

namespace gatehouse::sweep {
namespace {

Document standingPlanOf(const Study& study) {
    return planDocument(study.isFrozen() ? study.frozenPlan() : study.planOnDisk());
}

void refuseHeldBackRows(const Study& study, const Plan& plan, const Document& written, const StringList& ids,
                        Job& job) {
    if (plan.heldBack().empty() || readIn(study.events()) || study.finalEvent() != nullptr) {
        return;
    }
    Inputs inputs(study.locatorOf(written));
    const Populations all = loadPopulations(plan, inputs, job);
    std::vector<bool> isScored(all.ids.size());
    for (std::uint32_t row = 0; row < ids.size(); ++row) {
        if (const std::uint32_t id = all.ids.find(ids[row]); id != StringIndex::none) {
            isScored[id] = true;
        }
    }
    for (const Population& population : all.list) {
        if (population.spec->isHeldBack &&
            std::ranges::any_of(population.part(all.idOfRow), [&](std::uint32_t id) { return isScored[id]; })) {
            throw Refusal(
                fmt::format("Some of these rows are held back as {} by the study in {}, which reads them once, "
                            "to confirm its pick. Score a key or subset without them, or wait until then.",
                            population.name, study.folder().filename().string()));
        }
    }
}

void commitLook(const Path& location, const ScoredRows& scored, const StringList& ids) {
    std::vector<std::uint32_t> keys(ids.size());
    for (std::uint32_t row = 0; row < ids.size(); ++row) {
        keys[row] = KnownRows::keyOf(ids[row], scored.positive[row] != 0);
    }
    KnownRows rows("the key that was scored", std::move(keys));
    const std::string column = rows.addColumn(scored.scores);
    StudyWriter writer(location);
    for (const Shown& earlier : shownBy(writer.study(), writer.study().events())) {
        if (std::ranges::any_of(earlier.showing.looks,
                                [&](const Look& look) { return look.columns.contains(column); })) {
            return;
        }
    }
    Looks looks({std::move(rows)}, "a call of score", writer.study(), {});
    looks.show(0, fingerprintOfBytes(column), {column});
    Event event{.type = lookEvent,
                .summary =
                    fmt::format("The score command measured {} on {}.", scored.file, counted(ids.size(), "row"))};
    std::vector<Output> outputs;
    recordShown(looks.shown(), event, outputs);
    writer.commit(std::move(event), outputs);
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
    const Study study(location);
    Document written = standingPlanOf(study);
    if (PlanHeading(written).kind != kind().name()) {
        throw Refusal(location.string(), "is not a sweep, and only a sweep remembers what score has shown.");
    }
    const Plan plan = readPlan(written);
    StringList ids;
    for (std::uint32_t row = 0; row < scored.ids.size(); ++row) {
        ids.add(plan.basics.ids.apply(scored.ids[row]));
    }
    refuseHeldBackRows(study, plan, written, ids, job);
    const std::string name = study.folder().filename().string();
    Problems trouble;
    if (collectRefusal(trouble, [&] { commitLook(location, scored, ids); })) {
        return {.message = fmt::format("the study in {} remembers this look at its rows.", name),
                .severity = Severity::Note};
    }
    return {.message =
                fmt::format("the study in {} could not record this look at its rows: {}", name, trouble.front().text()),
            .severity = Severity::Warning};
}

} // namespace gatehouse::sweep
