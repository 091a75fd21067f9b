#include "core/intake/assistant/Assistant.h"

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

} // namespace

Proposal::Proposal(const std::vector<Assistant>& assistants, const Survey& survey, const Answers& answers)
    : interview_(answers), data_(survey.root) {
    Offers kinds;
    for (const Assistant& assistant : assistants) {
        kinds.push_back({assistant.kind->name(), assistant.title});
    }
    const auto best =
        std::ranges::max_element(assistants, {}, [&](const Assistant& one) { return one.suitability(survey); });
    interview_.section(Stage::Files, "What do you want to decide?");
    const std::string name = interview_.choose("kind", "Kind of study", kinds, best->kind->name());
    const Assistant& chosen =
        *std::ranges::find(assistants, name, [](const Assistant& one) { return one.kind->name(); });
    interview_.explain(chosen.needs);
    kind_ = chosen.kind;
    chosen.ask(survey, interview_, plan_);
    askPlace();
}

void Proposal::askPlace() {
    interview_.section(Stage::Create, "The study");
    title_ = interview_.text("title", "Title", data_.filename().string());
    const std::string typed =
        interview_.text("folder", "Folder", freeFolderNear(data_).string(), Question::Type::Folder);
    interview_.explain("A new folder. Your files stay where they are, and are never changed.");
    std::error_code error;
    folder_ = std::filesystem::weakly_canonical(
        typed.starts_with("~/") ? Path(QDir::homePath().toStdString()) / typed.substr(2) : data_.parent_path() / typed,
        error);
    if (typed.empty() || error ||
        (std::filesystem::exists(folder_, error) && !std::filesystem::is_empty(folder_, error))) {
        interview_.fault("Name a folder that is new or empty.");
    }
}

const Question* Proposal::firstFault() const {
    const Question* first = nullptr;
    for (const Question& question : questions()) {
        first = !question.fault.empty() && (first == nullptr || question.stage < first->stage) ? &question : first;
    }
    return first;
}

std::string Proposal::planTextIn(const Path& folder) const {
    return plan_.text({{"format", storedFormat},
                       {"kind", kind_->name()},
                       {"title", title_.empty() ? "Untitled study" : title_},
                       {"data", data_.lexically_relative(folder).generic_string()}});
}

Problems Proposal::check(Job& job) const {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throw Refusal(fmt::format("There is no temporary folder to check the plan in ({}).",
                                  scratch.errorString().toStdString()));
    }
    const Path folder = std::filesystem::canonical(scratch.path().toStdString());
    writeFile(folder / planFile, planTextIn(folder));
    return checkPlan(*kind_, Study(folder), planTextIn(folder), job).problems;
}

Path Proposal::create() const {
    if (const Question* open = firstFault()) {
        throw Refusal(open->label + ": " + open->fault);
    }
    createStudy(folder_, [&](const Path& staging) { writeFile(staging / planFile, planText()); });
    return folder_;
}

} // namespace gatehouse
