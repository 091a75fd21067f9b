#include "core/intake/next/Successor.h"

#include <QDir>
#include <QTemporaryDir>

namespace gatehouse {

Successor::Successor(std::shared_ptr<const Groundwork> earlier, const Survey& exports, const NextRequest& request)
    : earlier_(std::move(earlier)), interview_(request.answers), plan_(earlier_->handover.plan),
      taken_(earlier_->exports) {
    interview_.section(Stage::Files, "What is handed on");
    if (!earlier_->changed.empty()) {
        interview_.remark(
            fmt::format("Written anew since its report, and read as they are now: {}.", listed(earlier_->changed, 6)));
    }
    NextDraft draft{*earlier_, exports, request, interview_, plan_};
    earlier_->kind->askNext(draft);
    for (const Question& question : questions()) {
        if (question.key == nextKeys::use + question.file && question.answer == Answer(std::string(leftOut))) {
            taken_.erase(question.file);
        }
    }
    askPlace();
}

void Successor::askPlace() {
    interview_.section(Stage::Create, "The study");
    const std::string title = interview_.text(nextKeys::title, "Title", textOf(plan_, "title"));
    if (!title.empty()) {
        plan_["title"] = title;
    }
    const std::string typed =
        interview_.text(nextKeys::folder, "Folder", earlier_->handover.folder.string(), Question::Type::Folder);
    std::error_code error;
    folder_ = std::filesystem::weakly_canonical(typed.starts_with("~/")
                                                    ? Path(QDir::homePath().toStdString()) / typed.substr(2)
                                                    : earlier_->from.folder().parent_path() / typed,
                                                error);
    if (typed.empty() || error) {
        interview_.fault("Name a new or empty folder.");
    } else if (std::filesystem::exists(folder_, error) && !std::filesystem::is_empty(folder_, error)) {
        interview_.fault("It already holds something. Choose a new or empty folder.");
    }
}

const Question* Successor::firstFault(Stage last) const {
    const auto open = std::ranges::find_if(
        questions(), [&](const Question& question) { return question.stage <= last && !question.fault.empty(); });
    return open == questions().end() ? nullptr : &*open;
}

bool Successor::checksAs(const Successor& other) const {
    Json retitled = plan_;
    retitled["title"] = textOf(other.plan_, "title");
    return retitled == other.plan_ && firstFault(Stage::Rules) == nullptr;
}

void Successor::tryOut(const std::function<void(const Study&)>& use) const {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throw Refusal(fmt::format("There is no temporary folder to check the plan in ({}).",
                                  scratch.errorString().toStdString()));
    }
    const Path folder = Path(scratch.path().toStdString()) / "draft";
    writeNextStudy(earlier_->from, earlier_->handover, plan_, folder, taken_);
    use(Study(folder));
}

Problems Successor::check(Job& job) const {
    Problems found;
    tryOut([&](const Study& draft) { found = checkPlan(*earlier_->kind, draft, draft.planOnDisk(), job).problems; });
    return found;
}

Path Successor::create(bool mends, Job& job) const {
    if (const Question* open = firstFault()) {
        throw Refusal(open->file, open->label + ": " + open->fault);
    }
    const Study& from = earlier_->from;
    if (!std::ranges::equal(Study(from.folder()).events(), from.events(), {}, &Event::sha256, &Event::sha256)) {
        throw Refusal("The earlier study has gone on meanwhile. Start the next study from it again.");
    }
    Json plan = plan_;
    if (mends) {
        tryOut([&](const Study& draft) {
            plan = planDocument(mendPlan(*earlier_->kind, draft, draft.planOnDisk(), job)).json();
        });
    }
    job.checkpoint();
    writeNextStudy(from, earlier_->handover, plan, folder_, taken_);
    return folder_;
}

} // namespace gatehouse
