#include "core/study/KeptInputs.h"

#include "core/io/Sha256.h"

namespace gatehouse {
namespace {

Output keptOutOfGit() {
    return {std::string(keptInputsFolder) + "/.gitignore", "*\n", Output::Mode::Loose};
}

/// Most inputs are the same from week to week, and a model may be large, so neighbours share one copy where they can.
bool linkToNeighboursCopy(const Path& study, const std::string& hash) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::directory_iterator entry(study.parent_path(), error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (readKeptInput(entry->path(), hash)) {
            fs::create_hard_link(keptInputPath(entry->path(), hash), keptInputPath(study, hash), error);
            return !error;
        }
    }
    return false;
}

} // namespace

Event commitRuling(StudyWriter& writer, Event event, std::vector<Output> outputs, Time time) {
    outputs.push_back(keptOutOfGit());
    Event recorded = writer.commit(std::move(event), outputs, time);
    keepInputs(writer.study());
    return recorded;
}

void keepInputs(const Study& study) {
    Problems namedByTheLocks;
    collectRefusal(namedByTheLocks, [&] {
        const Report report = study.lockedReport();
        const Inputs::Locator locate = liveInputsOf(study, report);
        std::error_code error;
        if (const Output ignore = keptOutOfGit(); !std::filesystem::exists(study.folder() / ignore.name, error)) {
            writeFile(study.folder() / ignore.name, ignore.bytes);
        }
        for (const auto& input : report.inputs) {
            collectRefusal(namedByTheLocks, [&] {
                const auto& [name, hash] = input;
                if (readKeptInput(study.folder(), hash) || linkToNeighboursCopy(study.folder(), hash)) {
                    return;
                }
                if (const auto bytes = readInput(locate(name), name);
                    bytes && compareWithHash(viewOf(*bytes), hash) != HashMatch::Different) {
                    writeFile(keptInputPath(study.folder(), hash), viewOf(*bytes));
                }
            });
        }
    });
}

Path keptInputPath(const Path& study, const std::string& sha256) {
    return study / keptInputsFolder / fileNameFor(sha256.substr(0, 32));
}

std::optional<QByteArray> readKeptInput(const Path& study, const std::string& sha256) {
    std::optional<QByteArray> bytes;
    Problems unreadable; // as good as absent
    collectRefusal(unreadable, [&] { bytes = readIfPresent(keptInputPath(study, sha256), keptInputsFolder); });
    return bytes && compareWithHash(viewOf(*bytes), sha256) != HashMatch::Different ? bytes : std::nullopt;
}

UnhashedInputs unhashedInputsOf(const Study& study) {
    return study.eventThatLocked().detailAs<UnhashedInputs>();
}

Inputs::Locator liveInputsOf(const Study& study, const Report& report) {
    return study.locatorOf(planDocument(study.recordedText(planFile, report.planSha256)));
}

Inputs::Locator lockedInputsOf(const Study& study, const Report& report) {
    return [live = liveInputsOf(study, report), folder = study.folder(), hashes = report.inputs,
            absent = report.absentInputs, unreadable = unhashedInputsOf(study).unreadable](const std::string& name) {
        if (const auto cause = unreadable.find(name); cause != unreadable.end()) {
            throw Refusal(name, cause->second);
        }
        if (const auto hash = hashes.find(name); hash != hashes.end() && readKeptInput(folder, hash->second)) {
            return keptInputPath(folder, hash->second);
        }
        return contains(absent, name) ? Path() : live(name);
    };
}

} // namespace gatehouse
