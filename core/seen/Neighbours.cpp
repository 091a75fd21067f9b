#include "core/seen/Neighbours.h"

#include "core/io/Sha256.h"
#include "core/seen/Fingerprint.h"

namespace gatehouse {
namespace {

struct InputsDetail {
    std::string inputs;
    std::string content;

    void jsonFields(auto& field) {
        field("inputs", inputs);
        field("content", content);
    }
};

std::optional<Study> studyAt(const Path& folder) {
    std::optional<Study> study;
    Problems notAStudy;
    collectRefusal(notAStudy, [&] { study.emplace(folder); });
    return study;
}

/// Reports of earlier versions have no print of their inputs, and count as having had the same.
bool areTwins(const Identity& a, const Identity& b) {
    return !a.plan.empty() && a.plan == b.plan &&
           (a.inputs.contains("") || b.inputs.contains("") ||
            std::ranges::any_of(a.inputs, [&](const std::string& print) { return b.inputs.contains(print); }));
}

bool repeats(const Lineage& other, const Lineage& lineage) {
    return (!other.own.id.empty() && other.own.id == lineage.own.id) || areTwins(other.own, lineage.own) ||
           (lineage.root.id == lineage.own.id && other.root.id != lineage.own.id && areTwins(other.root, lineage.root));
}

std::vector<Study> studiesBesides(const std::set<Path>& known, const Path& folder, Job& job) {
    std::vector<Path> folders;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.is_directory(error) && !known.contains(entry.path())) {
            folders.push_back(entry.path());
        }
    }
    std::ranges::sort(folders);
    std::vector<std::optional<Study>> opened(folders.size());
    job.forEach(folders.size(), [&](std::size_t i) { opened[i] = studyAt(folders[i]); });
    std::vector<Study> studies;
    for (std::optional<Study>& study : opened) {
        if (study) {
            studies.push_back(std::move(*study));
        }
    }
    return studies;
}

/// Where it was, or beside that place if it has been renamed.
std::optional<Study> parentOf(const Study& study, Job& job) {
    const Lineage lineage = lineageOf(study);
    if (lineage.followedFolder.empty()) {
        return std::nullopt;
    }
    const Path place = (study.folder() / lineage.followedFolder).lexically_normal();
    if (auto parent = studyAt(place)) {
        return parent;
    }
    for (Study& other : studiesBesides({study.folder()}, place.parent_path(), job)) {
        if (!lineage.followedId.empty() && lineageOf(other).own.id == lineage.followedId) {
            return std::move(other);
        }
    }
    return std::nullopt;
}

std::vector<Study> followedBy(const Study& study, Job& job) {
    std::vector<Study> followed;
    std::set<Path> visited{study.folder()};
    // A package came from elsewhere, so its ledger may point at nothing outside it.
    for (const Study* last = &study; !std::filesystem::exists(last->folder() / manifestFile); last = &followed.back()) {
        auto parent = parentOf(*last, job);
        if (!parent || !visited.insert(parent->folder()).second) {
            break;
        }
        followed.push_back(std::move(*parent));
    }
    return followed;
}

} // namespace

Lineage lineageOf(const Study& study) {
    const Event* inherited = latest(study.events(), inheritEvent);
    Lineage lineage;
    Problems damaged; // verify names it
    collectRefusal(damaged, [&] {
        lineage = inherited == nullptr ? Lineage() : inherited->detailAs<Lineage>();
        for (const Event& event : study.events()) {
            if (lineage.own.inputs.empty() && event.files.contains(planFile)) {
                lineage.own = {lineage.own.id.empty() ? event.sha256 : lineage.own.id, event.files.at(planFile)};
            }
            if (event.files.contains(reportFile) && event.type != joinEvent) {
                const auto [inputs, content] = event.detailAs<InputsDetail>();
                lineage.own.inputs.insert({inputs, content.empty() ? inputs : content});
            }
        }
    });
    if (inherited == nullptr) {
        lineage.root = lineage.own;
    }
    return lineage;
}

bool predatesLooks(const Event& event) {
    return event.files.contains(reportFile) && event.type != joinEvent && event.detailAs<InputsDetail>().inputs.empty();
}

std::string printOfInputs(const Inputs& inputs) {
    return fingerprintOfJson(inputs.hashes());
}

std::vector<Study> studiesIn(const Path& folder, Job& job) {
    return studiesBesides({}, folder, job);
}

std::vector<Study> neighboursOf(const Study& study, const Inputs& inputs, Job& job, const std::string& content) {
    Lineage lineage = lineageOf(study);
    lineage.own.inputs.insert(printOfInputs(inputs));
    if (!content.empty()) {
        lineage.own.inputs.insert(content);
    }
    if (!study.isFrozen()) { // only a report settles whether the inputs are the same
        lineage.own.inputs.insert("");
        lineage.own.plan = sha256(viewOf(readIfPresent(study.folder() / planFile, planFile).value_or(QByteArray())));
    }
    if (lineage.root.id == lineage.own.id) {
        lineage.root = lineage.own;
    }
    std::vector<Study> neighbours = followedBy(study, job);
    std::set<Path> known{study.folder()};
    std::ranges::transform(neighbours, std::inserter(known, known.end()), &Study::folder);
    for (Study& other : studiesBesides(known, study.folder().parent_path(), job)) {
        if (!other.events().empty() && !repeats(lineageOf(other), lineage)) {
            neighbours.push_back(std::move(other));
        }
    }
    return neighbours;
}

} // namespace gatehouse
