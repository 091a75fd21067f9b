#include "core/study/FolderHistory.h"

#include "core/seen/Looks.h"
#include "core/seen/Neighbours.h"
#include "core/seen/Wear.h"
#include "core/study/KeptInputs.h"
#include "core/study/Lifecycle.h"

#include <cmath>
#include <numeric>
#include <set>

namespace gatehouse {
namespace {

/// By names alone: hashing every study's inputs would take far too long.
std::string whyRunIsDue(const Kind& kind, const Study& study, const std::optional<Report>& report) {
    if (!report) {
        return kind.whyWithheld(study).empty() ? "the plan is frozen" : "the report is withheld";
    }
    if (report->planSha256 != study.recordedHash(planFile)) {
        return "the plan was amended";
    }
    if (study.joinedSinceReport()) {
        return "two copies were joined";
    }
    Names arrived = report->absentInputs;
    const Inputs::Locator locate = liveInputsOf(study, *report);
    std::erase_if(arrived, [&](const std::string& name) {
        std::error_code error;
        return !std::filesystem::exists(locate(name), error);
    });
    return arrived.empty() ? "" : listed(arrived, 2) + " arrived";
}

void readStanding(const Study& study, const KindFinder& kindOf, Standing& standing) {
    const PlanHeading heading(study.isFrozen() ? study.frozenPlan() : study.planOnDisk());
    const Event* frozen = latest(study.events(), freezeEvent);
    standing.title = heading.title.empty() ? standing.title : heading.title;
    standing.owner = heading.owner.empty() && frozen != nullptr ? frozen->by : heading.owner;
    refuseOnErrors(study.ledgerFaults());
    const Kind& kind = kindOf(study);
    standing.kind = kind.name();
    if (!study.isFrozen()) {
        standing.waits.push_back({Awaited::Freeze, standing.owner, "the plan is a draft"});
        return;
    }
    std::optional<Report> report;
    if (study.hasReport() && kind.whyWithheld(study).empty()) {
        report = study.lockedReport();
    }
    if (study.finalEvent() == nullptr) {
        if (!isTheFrozenPlan(study, study.planOnDisk())) {
            standing.waits.push_back({Awaited::Freeze, standing.owner, "the plan was edited"});
        } else if (const std::string why = whyRunIsDue(kind, study, report); !why.empty()) {
            standing.waits.push_back({Awaited::Run, standing.owner, why});
        }
    }
    kind.tellStanding(study, report ? &*report : nullptr, standing);
}

/// Whatever is wrong with one study, the others are listed.
Standing standingAt(const Path& folder, const std::function<void(Standing&)>& read) {
    Standing standing{.name = folder.filename().string(), .title = folder.filename().string()};
    try {
        read(standing);
    } catch (const std::exception&) {
        return {.name = standing.name,
                .title = standing.title,
                .kind = standing.kind,
                .started = standing.started,
                .damage = problemsOfCurrentException().front().text()};
    }
    return standing;
}

bool looksLikeAStudy(const Path& folder) {
    std::error_code error;
    return std::filesystem::exists(folder / planFile, error) || std::filesystem::exists(folder / ledgerFile, error);
}

std::string startOf(const Study& study) {
    return study.events().empty() ? "" : study.events().front().time;
}

/// By its id, which survives a move, and among copies by where it lay. Ledgers of earlier versions have only a title.
std::optional<std::size_t> positionFollowed(std::size_t own, const std::vector<Study>& studies,
                                            const std::vector<Lineage>& lineages, const std::vector<Standing>& all) {
    const Lineage& lineage = lineages[own];
    const Path place = (studies[own].folder() / lineage.followedFolder).lexically_normal();
    const bool onlyATitle = lineage.followedFolder.empty() && !lineage.followedTitle.empty();
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < studies.size(); ++i) {
        const bool there = studies[i].folder() == place;
        const bool fits = lineage.followedId.empty() ? there || (onlyATitle && all[i].title == lineage.followedTitle)
                                                     : lineages[i].own.id == lineage.followedId;
        found = i != own && fits && (there || !found) ? i : found;
    }
    return found;
}

/// Links each study to the one that it follows, and returns their positions from oldest to newest.
std::vector<std::size_t> lineUp(const std::vector<Study>& studies, std::vector<Standing>& all) {
    std::vector<Lineage> lineages(studies.size());
    std::ranges::transform(studies, lineages.begin(), lineageOf);
    std::vector<std::optional<std::size_t>> parents(studies.size());
    for (std::size_t i = 0; i < studies.size(); ++i) {
        const auto parent = parents[i] = positionFollowed(i, studies, lineages, all);
        if (!parent) {
            continue;
        }
        all[i].follows = all[*parent].name;
        for (Standing::Cell& cell : all[i].cells) {
            const Standing::Cell* left = findNamed(all[*parent].cells, cell.name);
            cell.remeasured = left != nullptr && std::abs(left->after - cell.before) > equalWithin;
        }
    }
    // A script can make several in one second.
    std::vector<std::size_t> depths(studies.size());
    for (std::size_t i = 0; i < studies.size(); ++i) {
        for (auto up = parents[i]; up && depths[i] < studies.size(); up = parents[*up]) {
            ++depths[i];
        }
    }
    std::vector<std::size_t> order(studies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t i) { return std::tuple(all[i].started.empty(), all[i].started, depths[i]); });
    return order;
}

void addUnopened(FolderHistory& history, const std::vector<Study>& opened) {
    namespace fs = std::filesystem;
    std::set<Path> unopened;
    std::error_code error;
    for (fs::directory_iterator entry(history.folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.') && looksLikeAStudy(entry->path())) {
            unopened.insert(fs::weakly_canonical(entry->path(), error));
        }
    }
    for (const Study& study : opened) {
        unopened.erase(study.folder());
    }
    for (const Path& folder : unopened) {
        history.studies.push_back(standingAt(folder, [&](Standing&) { refuseOnErrors(Study(folder).ledgerFaults()); }));
    }
}

} // namespace

FolderHistory readHistory(const Path& folder, const KindFinder& kindOf, Job& job) {
    std::error_code error;
    FolderHistory history{std::filesystem::canonical(folder, error)};
    if (error || !std::filesystem::is_directory(history.folder, error)) {
        throw Refusal(folder.string(), "is not a folder. Name the one that your studies lie in.");
    }
    job.stage("Reading the ledgers");
    std::vector<Study> studies = studiesIn(history.folder, job);
    if (studies.empty() && looksLikeAStudy(history.folder)) {
        history.folder = history.folder.parent_path();
        studies = studiesIn(history.folder, job);
    }
    job.stage("Reading the reports");
    std::vector<Standing> all(studies.size());
    job.forEach(studies.size(), [&](std::size_t i) {
        all[i] = standingAt(studies[i].folder(), [&](Standing& standing) {
            standing.started = startOf(studies[i]);
            readStanding(studies[i], kindOf, standing);
        });
    });
    std::vector<Study> inOrder;
    inOrder.reserve(studies.size());
    for (const std::size_t i : lineUp(studies, all)) {
        if (!all[i].cells.empty() && predatesLooks(studies[i])) {
            history.uncounted.push_back(all[i].name);
        }
        history.studies.push_back(std::move(all[i]));
        inOrder.push_back(std::move(studies[i]));
    }
    job.stage("Counting the looks");
    for (const Wear& wear : wearOf(inOrder)) {
        Names& names =
            history.populations.emplace_back(FolderHistory::Population{wear.names, wear.rows, wear.rules}).studies;
        std::set<std::string> ids; // copies of a study count once
        for (const std::size_t i : wear.studies) {
            if (const std::string id = lineageOf(inOrder[i]).own.id; id.empty() || ids.insert(id).second) {
                names.push_back(history.studies[i].name);
            }
        }
    }
    addUnopened(history, inOrder);
    return history;
}

} // namespace gatehouse
