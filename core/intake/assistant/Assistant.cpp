#include "core/intake/assistant/Assistant.h"

#include "core/intake/assistant/AskReading.h"
#include "core/io/Version.h"
#include "core/study/Lifecycle.h"

#include <QDir>
#include <QFileInfo>
#include <QTemporaryDir>

namespace gatehouse {
namespace {

/// Beside the data, so that the two can move together; or at home, if that place is not the person's to write in.
Path freeFolderNear(const Path& data) {
    const bool writable = QFileInfo(QString::fromStdString(data.parent_path().string())).isWritable();
    const Path parent = writable && data.string() != QDir::homePath().toStdString()
                            ? data.parent_path()
                            : Path(QDir::homePath().toStdString());
    const std::string name = data.filename().string() + "-study";
    Path folder = parent / name;
    std::error_code error;
    for (int copy = 2; std::filesystem::exists(folder, error); ++copy) {
        folder = parent / (name + "-" + std::to_string(copy));
    }
    return folder;
}

/// Each once, with the keys that it bears on and without the plan's line: it is an answer or a file that needs
/// changing.
Problems causesAmong(const Problems& findings) {
    Problems causes;
    std::vector<Names> keys;
    for (const Problem& finding : findings) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(causes, finding.message, &Problem::message) - causes.begin());
        if (place == causes.size()) {
            causes.push_back(
                finding.file == planFile ? Problem{.message = finding.message, .severity = finding.severity} : finding);
            keys.emplace_back();
        }
        keys[place].push_back(finding.key);
        causes[place].key = listed(keys[place], 1);
    }
    return causes;
}

} // namespace

Proposal::Proposal(const std::vector<Assistant>& assistants, Survey survey, const Answers& answers, Job& job)
    : survey_(std::move(survey)), interview_(answers) {
    if (askReading(survey_, interview_, job)) {
        askKind(assistants);
    }
    if (assistant_ != nullptr) {
        assistant_->ask(survey_, interview_, plan_, job);
    }
    askPlace();
}

void Proposal::askKind(const std::vector<Assistant>& assistants) {
    Offers kinds;
    for (const Assistant& assistant : assistants) {
        kinds.push_back({assistant.kind->name(), assistant.title});
    }
    const auto best =
        std::ranges::max_element(assistants, {}, [&](const Assistant& one) { return one.suitability(survey_); });
    interview_.section(Stage::Files, "What do you want to decide?");
    const std::string name =
        interview_.choose("kind", "Kind of study", kinds, best->suitability(survey_) > 0 ? best->kind->name() : "");
    interview_.phrase("What do you want to decide?");
    const auto chosen = std::ranges::find(assistants, name, [](const Assistant& one) { return one.kind->name(); });
    assistant_ = chosen == assistants.end() ? nullptr : &*chosen;
    interview_.explain(assistant_ != nullptr
                           ? assistant_->needs
                           : "These files hold no labels, answers or texts that are plain to see. Add the "
                             "files that are missing, or choose a kind and say which field is which.");
}

void Proposal::askPlace() {
    interview_.section(Stage::Create, "The study");
    const Path named = survey_.files.size() == 1 ? Path(survey_.files.front().name).stem() : survey_.root.filename();
    title_ = interview_.text("title", "Title", named.string());
    const std::string typed =
        interview_.text("folder", "Folder", freeFolderNear(survey_.root).string(), Question::Type::Folder);
    interview_.explain("A new folder. Your files stay where they are, and are never changed.");
    std::error_code error;
    folder_ = std::filesystem::weakly_canonical(typed.starts_with("~/")
                                                    ? Path(QDir::homePath().toStdString()) / typed.substr(2)
                                                    : survey_.root.parent_path() / typed,
                                                error);
    if (typed.empty() || error ||
        (std::filesystem::exists(folder_, error) && !std::filesystem::is_empty(folder_, error))) {
        interview_.fault("Name a folder that is new or empty.");
    }
}

const Question* Proposal::question(const std::string& key) const {
    const auto found = std::ranges::find(questions(), key, &Question::key);
    return found == questions().end() || key.empty() ? nullptr : &*found;
}

const Question* Proposal::firstFault() const {
    const auto found = std::ranges::find_if(questions(), [](const Question& one) { return !one.fault.empty(); });
    return found == questions().end() ? nullptr : &*found;
}

const Question* Proposal::nextQuestion() const {
    const auto found = std::ranges::find_if(questions(), [](const Question& one) {
        return one.stage != Stage::Create && (!one.fault.empty() || one.isWorthAsking);
    });
    return found == questions().end() ? nullptr : &*found;
}

std::string Proposal::planTextIn(const Path& folder) const {
    return plan_.text({{"format", storedFormat},
                       {"kind", assistant_ == nullptr ? "" : assistant_->kind->name()},
                       {"title", title_.empty() ? "Untitled study" : title_},
                       {"data", survey_.root.lexically_relative(folder).generic_string()}});
}

std::vector<PlanSection> Proposal::planInWords() const {
    std::vector<PlanSection> sections;
    if (const Question* open = firstFault(); open == nullptr || open->stage == Stage::Create) {
        Problems listedByTheCheck;
        collectRefusal(listedByTheCheck, [&] {
            Document plan = planDocument(planText());
            sections = assistant_->kind->describe(plan);
        });
    }
    if (!sections.empty() && !plan_.inShort.empty()) {
        sections.insert(sections.begin(), {"In short", plan_.inShort});
    }
    return sections;
}

Problems Proposal::check(Job& job) const {
    if (const Question* open = firstFault()) {
        throw Refusal(open->label + ": " + open->fault);
    }
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throw Refusal(fmt::format("There is no temporary folder to check the plan in ({}).",
                                  scratch.errorString().toStdString()));
    }
    // One level down, so that other programs' folders are not taken for its neighbours.
    const Path folder = std::filesystem::canonical(scratch.path().toStdString()) / "study";
    writeFile(folder / planFile, planTextIn(folder));
    if (plan_.furnish) {
        plan_.furnish(folder, true, job);
    }
    Problems problems = checkPlan(*assistant_->kind, Study(folder), planTextIn(folder), job).problems;
    for (Problem& problem : problems) {
        problem.severity = contains(assistant_->vitalKeys, problem.key) ? Severity::Error : problem.severity;
    }
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return causesAmong(problems);
}

Proposal::Created Proposal::create(Job& job) const {
    Problems problems = check(job);
    if (hasErrors(problems)) {
        throw Refusal(problems); // with the warnings, which hold the causes
    }
    createStudy(folder_, [&](const Path& staging) {
        if (plan_.furnish) {
            writeFile(staging / planFile, planTextIn(staging));
            plan_.furnish(staging, false, job);
        }
        writeFile(staging / planFile, planText());
    });
    return {folder_, std::move(problems)};
}

} // namespace gatehouse
