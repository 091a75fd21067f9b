#include "core/intake/next/NextDraft.h"

#include "core/io/Sha256.h"
#include "core/review/ReviewPass.h"
#include "core/study/KeptInputs.h"

namespace gatehouse {
namespace {

Names changedInputs(const Study& study, const Report& report, Job& job) {
    const Inputs::Locator locate = liveInputsOf(study, report);
    Names changed;
    Problems unreadable; // the check of the next plan names it, if that reads it
    for (const auto& input : report.inputs) {
        job.checkpoint();
        collectRefusal(unreadable, [&] {
            if (const auto bytes = readInput(locate(input.first), input.first);
                bytes && compareWithHash(viewOf(*bytes), input.second) == HashMatch::Different) {
                changed.push_back(input.first);
            }
        });
    }
    std::ranges::copy_if(report.absentInputs, std::back_inserter(changed), [&](const std::string& name) {
        std::error_code error;
        return std::filesystem::exists(locate(name), error);
    });
    return changed;
}

/// Only under the keys that can name a file, since a file may be called as a set or a field is.
void renameInput(Json& part, const std::string& from, const std::string& to) {
    static const Names keys{"file",    "rows",          "twins",     "unlabelled", "items",
                            "vectors", "prose_vectors", "stopwords", "labels"};
    for (const auto& member : part.items()) {
        if (member.value().is_structured()) {
            renameInput(member.value(), from, to);
        } else if (member.value() == from && contains(keys, member.key())) {
            member.value() = to;
        }
    }
}

} // namespace

Groundwork::Groundwork(const Kind& itsKind, Study earlier, Job& job)
    : kind(&itsKind), from(std::move(earlier)), handover(handoverOf(itsKind, from, job)) {
    if (from.hasReport()) {
        report = from.lockedReport();
        changed = changedInputs(from, *report, job);
    }
    if (from.finalEvent() != nullptr || isReviewApplied(from)) {
        keepInputs(from); // an earlier version kept none, and a clone has none
    }
}

std::string Groundwork::nameOf(const Path& file) const {
    namespace fs = std::filesystem;
    std::error_code error;
    const Path folder = fs::weakly_canonical(fs::absolute(file, error).parent_path(), error);
    if (from.manifest()) { // it reads nothing outside its own folder, so the file will be copied in
        return (Path("exports") / folder.filename() / file.filename()).generic_string();
    }
    return (folder / file.filename()).lexically_relative(handover.data).generic_string();
}

Survey Groundwork::survey(const std::vector<Path>& brought, Job& job) {
    Survey found = brought.empty() ? Survey() : surveyFiles(brought, job);
    exports.clear();
    for (SurveyedFile& file : found.files) {
        const Path path = found.root / file.name;
        file.name = nameOf(path);
        renameTable(file, file.name);
        exports[file.name] = path;
    }
    return found;
}

void renameTable(SurveyedFile& file, const std::string& name) {
    if (file.table) {
        const auto renamed = std::make_shared<TableSketch>(*file.table);
        renamed->spec.file = name;
        file.table = renamed;
    }
}

std::string askUse(NextDraft& draft, const SurveyedFile& file, Offers first, const std::vector<PlanInput>& inputs,
                   std::string proposed) {
    const std::string key = nextKeys::use + file.name;
    const auto given = draft.request.answers.find(key);
    const std::string wished = given == draft.request.answers.end() ? "" : answerAs<std::string>(given->second);
    Offers offers = std::move(first);
    Names known;
    Names namesakes;
    Names meant;
    for (const PlanInput& input : inputs) {
        offers.push_back({input.name, input.holds.empty()
                                          ? "In place of " + input.name
                                          : fmt::format("The {} of {}", input.holds, listed(input.readers, 3))});
        known.push_back(input.name);
        known.insert(known.end(), input.readers.begin(), input.readers.end());
        if (baseName(input.name) == baseName(file.name)) {
            namesakes.push_back(input.name);
        }
        if (contains(input.readers, wished)) {
            meant.push_back(input.name);
        }
    }
    offers.push_back({leftOut, "Leave it out"});
    if (contains(namesakes, file.name)) {
        proposed = file.name;
    } else if (namesakes.size() == 1) {
        proposed = namesakes.front();
    }
    draft.interview.section(Stage::Files, file.name, file.name);
    std::string use = draft.interview.choose(key, "This file is", offers, meant.size() == 1 ? meant.front() : proposed);
    draft.interview.explain(file.summary());
    if (!wished.empty() && wished != use && meant.size() != 1) {
        draft.interview.fault(
            meant.empty() ? fmt::format("It cannot stand for {}.{}", inQuotes(wished), suggestion(wished, known))
                          : fmt::format("{} has several files. Name one: {}.", wished, joined(meant)));
    }
    const auto replacesTheSame = [&](const Question& other) {
        return other.key != key && other.key.starts_with(nextKeys::use) && other.answer == Answer(use);
    };
    if (contains(known, use) && std::ranges::any_of(draft.interview.questions(), replacesTheSame)) {
        draft.interview.fault(fmt::format("Another file replaces {} already.", use));
    }
    return use;
}

void askWhatIsReplaced(NextDraft& draft) {
    std::vector<PlanInput> inputs;
    if (const auto& report = draft.earlier.report) {
        std::ranges::transform(report->inputs, std::back_inserter(inputs),
                               [](const auto& input) { return PlanInput{input.first}; });
    }
    for (const SurveyedFile& file : draft.exports.files) {
        const std::string use = askUse(draft, file, {}, inputs, inputs.size() == 1 ? inputs.front().name : "");
        const Json before = draft.plan;
        renameInput(draft.plan, use, file.name);
        if (findNamed(inputs, use) != nullptr && use != file.name && draft.plan == before) {
            draft.interview.fault("That file cannot be replaced here. Leave this one out, and name it in the plan.");
        }
    }
}

} // namespace gatehouse
