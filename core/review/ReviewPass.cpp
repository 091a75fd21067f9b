#include "core/review/ReviewPass.h"

#include "core/io/Sha256.h"
#include "core/io/Version.h"
#include "core/review/ReviewHistory.h"
#include "core/study/KeptInputs.h"
#include "core/study/Verify.h"

namespace gatehouse {
namespace {

struct ApplyDetail {
    std::string reportSha256;
    std::string reviewSha256;

    void jsonFields(auto& field) {
        field("report_sha256", reportSha256);
        field("review_sha256", reviewSha256);
    }
};

std::optional<std::string> reviewOnDisk(const Path& folder) {
    const auto bytes = readIfPresent(folder / reviewFormFile, reviewFormFile, limits::planBytes * 4);
    return bytes ? std::optional(bytes->toStdString()) : std::nullopt;
}

/// Returns `page`, once any other REVIEW.md, in which a person may have written, has been backed up.
std::string pageAfterBackup(const Path& folder, std::string page) {
    if (const auto found = readIfPresent(folder / reviewPageFile, reviewPageFile);
        found && compareWithHash(viewOf(*found), sha256(page)) == HashMatch::Different) {
        writeFile(folder / reviewBackupFolder / (fmt::format("REVIEW-{}.md", shortHash(sha256(viewOf(*found))))),
                  viewOf(*found));
    }
    return page;
}

/// Broken locks and calls for a new run, except about files that `isRewritten` says the caller will replace.
Problems brokenOrStale(const Kind& kind, const Study& study, Job& job,
                       const std::function<bool(const std::string&)>& isRewritten) {
    Problems found = checkLocks(kind, study, job);
    std::erase_if(found,
                  [&](const Problem& lock) { return lock.severity == Severity::Note || isRewritten(lock.file); });
    for (Problem& lock : found) {
        lock.severity = Severity::Error;
    }
    return found;
}

bool wasApplied(const Study& study, const std::string& file) {
    const Event* applied = latest(study.events(), applyEvent);
    return applied != nullptr && applied->files.contains(file);
}

bool isOnDisk(const Study& study, const std::string& file) {
    std::error_code error;
    return std::filesystem::exists(study.folder() / file, error);
}

void checkBinding(WrittenReview& written, const ReviewBinding& current) {
    const Node root = written.document.root();
    const std::string advice = " Run review again: it carries your decisions over.";
    if (written.binding.kind != current.kind) {
        root["kind"].fault(fmt::format("must be {}, the kind of this study.", inQuotes(current.kind)));
    }
    if (written.binding.reportSha256 != current.reportSha256) {
        root["report_sha256"].fault("is stale: it is not the hash of the latest report." + advice);
    }
    if (written.binding.candidatesSha256 != current.candidatesSha256) {
        root["candidates_sha256"].fault("is stale: it is not the hash of the latest report's candidates." + advice);
    }
    if (written.reviewer.empty()) {
        root["reviewer"].fault("there is no reviewer. Give your name: the ledger records who acts.");
    }
}

/// The decisions in the candidates' order, with every fault recorded at its line.
ReviewDecisions checkDecisions(WrittenReview& written, const ReviewSubject& subject) {
    Names ids;
    std::unordered_map<std::string_view, std::size_t> positions;
    for (const ReviewCandidate& candidate : subject.candidates()) {
        positions.emplace(candidate.id, ids.size());
        ids.push_back(candidate.id);
    }
    constexpr std::size_t mostSuggestions = 20; // each is a search through every id
    std::size_t unknown = 0;
    ReviewDecisions decisions(ids.size());
    std::vector<const Node*> nodes(ids.size());
    for (const WrittenDecision& entry : written.decisions) {
        if (const auto position = positions.find(entry.id); position != positions.end()) {
            decisions[position->second] = entry.decision;
            nodes[position->second] = &entry.node;
        } else if (!entry.decision.ownId.empty()) {
            decisions.push_back(entry.decision);
            nodes.push_back(&entry.node);
        } else {
            entry.node["id"].fault(fmt::format("{} is unknown: it is not a candidate.{}", inQuotes(entry.id),
                                               unknown++ < mostSuggestions ? suggestion(entry.id, ids) : ""));
        }
    }
    for (const DecisionFault& fault : decisionFaults(subject, decisions)) {
        const Node* node = nodes[fault.candidate];
        (node != nullptr ? (*node)[fault.key] : written.document.root()["decisions"])
            .fault(inQuotes(idAt(subject, decisions, fault.candidate)) + " " + fault.message);
    }
    return decisions;
}

std::string outcomeText(ReviewOutcome& outcome, const WrittenReview& written, const std::string& reviewSha256) {
    Json json = {{"format", storedFormat},
                 {"review_sha256", reviewSha256},
                 {"report_sha256", written.binding.reportSha256},
                 {"reviewer", written.reviewer}};
    for (const auto& [key, value] : outcome.content.items()) {
        appendMember(json, key, std::move(value));
    }
    return prettyJson(json);
}

} // namespace

OpenReview::OpenReview(const Kind& kind, const Study& study, Job& job)
    : folder_(study.folder()), subject_(kind.reviewSubject(study, job)),
      candidates_(candidatesText(*subject_, kind.name(), study.recordedHash(reportFile))),
      binding_{kind.name(), study.recordedHash(reportFile), sha256(candidates_)}, start_{proposedReview(*subject_)},
      onDisk_(reviewOnDisk(folder_)) {
    if (!onDisk_) {
        return;
    }
    WrittenReview written(*onDisk_, subject_->form());
    refuseOnErrors(written.document.problems());
    wasStale_ = written.binding.candidatesSha256 != binding_.candidatesSha256;
    const ReviewForm form = subject_->form();
    start_ = carryReviewOver(
        earlierReview(written, wasStale_ ? candidatesBehind(study, written.binding, form) : subject_->candidates()),
        olderReviewsOf(study, form), *subject_);
    needsBackup_ = *onDisk_ != textFor(start_.review);
}

bool OpenReview::changedOnDisk() const {
    const std::scoped_lock lock(mutex_);
    return reviewOnDisk(folder_) != onDisk_;
}

bool OpenReview::isGone() const {
    const std::scoped_lock lock(mutex_);
    std::error_code error;
    return onDisk_ && !std::filesystem::exists(folder_ / reviewFormFile, error);
}

std::string OpenReview::backUpIfReplaced() const {
    const std::scoped_lock lock(mutex_);
    return onDisk_ && !isGone() && changedOnDisk() ? backUpReview(folder_, *onDisk_) : "";
}

void OpenReview::save(const Review& review) {
    StudyWriter writer(folder_);
    write(writer, review, false);
}

std::string OpenReview::writePackage(StudyWriter& writer) {
    needsBackup_ = onDisk_ && *onDisk_ != textFor(proposedReview(*subject_));
    return write(writer, start_.review, true);
}

std::string OpenReview::takeCandidates() {
    return candidates_.empty() ? candidatesText(*subject_, binding_.kind, binding_.reportSha256)
                               : std::exchange(candidates_, {});
}

std::string OpenReview::write(StudyWriter& writer, const Review& review, bool wholePackage) {
    const std::scoped_lock lock(mutex_);
    const bool gone = isGone();
    if (!gone && changedOnDisk()) {
        throw Refusal(reviewFormFile, "was changed by another program, and saving would overwrite that. Save a copy "
                                      "of your decisions, or load that version.");
    }
    if (gone && writer.study().recordedHash(reportFile) != binding_.reportSha256) {
        throw Refusal(reviewFormFile,
                      "is gone, and the study is no longer the one that you were reviewing. Put it back "
                      "and try again, or save a copy of your decisions.");
    }
    const std::string backup = needsBackup_ ? backUpReview(folder_, *onDisk_) : "";
    std::string text = textFor(review);
    if (writer.study().recordedHash(candidatesFile) != binding_.candidatesSha256) {
        std::vector<Output> outputs; // a list in braces would be copied
        outputs.push_back({candidatesFile, takeCandidates()});
        outputs.push_back({reviewPageFile, pageAfterBackup(folder_, subject_->page()), Output::Mode::Loose});
        outputs.push_back({reviewFormFile, text, Output::Mode::Loose});
        writer.commit({.type = handOutEvent,
                       .by = review.reviewer,
                       .summary = fmt::format(
                           "Handed out {} of report {} for review.{}",
                           counted(subject_->candidates().size(), "candidate"), shortHash(binding_.reportSha256),
                           backup.empty() ? "" : fmt::format(" The review before is in {}.", backup)),
                       .detail = HandOutDetail{binding_.reportSha256, backup}},
                      outputs);
    } else {
        if (wholePackage) {
            writeFile(folder_ / candidatesFile, takeCandidates());
            writeFile(folder_ / reviewPageFile, pageAfterBackup(folder_, subject_->page()));
        }
        writeFile(folder_ / reviewFormFile, text);
    }
    onDisk_ = std::move(text);
    needsBackup_ = false;
    return backup;
}

ReviewPackage writeReviewPackage(const Kind& kind, const Path& location, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    job.stage("Gathering the candidates");
    OpenReview open(kind, study, job);
    refuseOnErrors(brokenOrStale(
        kind, study, job, [&](const std::string& file) { return file == candidatesFile || wasApplied(study, file); }));
    job.stage("Writing the package");
    const auto& candidates = open.subject().candidates();
    ReviewPackage package{candidates.size(),           0,
                          open.start().carried,        open.start().lost,
                          warningsAbout(open.start()), open.writePackage(writer)};
    const ReviewDecisions& decisions = open.start().review.decisions;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        package.undecided += needsDecision(open.subject(), decisions, i) && decisions[i].action.empty() ? 1 : 0;
    }
    return package;
}

AppliedReview applyReview(const Kind& kind, const Path& location, Job& job) {
    StudyWriter writer(location);
    const Study& study = writer.study();
    job.stage("Checking the review");
    const auto subject = kind.reviewSubject(study, job);
    const auto text = reviewOnDisk(study.folder());
    if (!text) {
        throw Refusal(reviewFormFile, "is absent. Run review first, and fill it in.");
    }
    WrittenReview written(*text, subject->form());
    const std::string report = study.recordedHash(reportFile);
    checkBinding(written, {kind.name(), report, sha256(candidatesText(*subject, kind.name(), report))});
    const ReviewDecisions decisions = checkDecisions(written, *subject);
    Problems faults = written.document.problems();
    std::ranges::stable_sort(faults, {}, &Problem::line);
    const auto isMissingOutput = [&](const std::string& file) {
        return wasApplied(study, file) && !isOnDisk(study, file);
    };
    std::ranges::copy(brokenOrStale(kind, study, job, isMissingOutput), std::back_inserter(faults));
    refuseOnErrors(faults);

    ReviewOutcome outcome = subject->outcomeOf(decisions);
    if (study.recordedHash(outcome.file).empty() && isOnDisk(study, outcome.file)) {
        throw Refusal(outcome.file, "exists already, and is not one that this study wrote. Move it away.");
    }
    const std::string reviewSha256 = sha256(*text);
    const std::string summary = fmt::format("{} applied the review: {}", written.reviewer, outcome.summary);
    if (study.recordedHash(appliedReviewFile) == reviewSha256 && isOnDisk(study, outcome.file) &&
        isOnDisk(study, appliedReviewFile)) {
        return {outcome.file, summary, false};
    }
    job.checkpoint();
    commitRuling(
        writer,
        {.type = applyEvent, .by = written.reviewer, .summary = summary, .detail = ApplyDetail{report, reviewSha256}},
        {{outcome.file, outcomeText(outcome, written, reviewSha256)}, {appliedReviewFile, *text}});
    return {outcome.file, summary, true};
}

bool isReviewApplied(const Study& study) {
    const Event* applied = latest(study.events(), applyEvent);
    return applied != nullptr && applied->detailAs<ApplyDetail>().reportSha256 == study.recordedHash(reportFile);
}

ReviewDecisions appliedDecisions(const Study& study, const ReviewSubject& subject) {
    WrittenReview written(study.recordedText(appliedReviewFile, study.recordedHash(appliedReviewFile)), subject.form());
    ReviewDecisions decisions = checkDecisions(written, subject);
    refuseOnErrors(written.document.problems());
    return decisions;
}

Problems auditReview(const Study& study) {
    const auto note = [](const char* message) {
        return Problems{{.file = reviewFormFile, .message = message, .severity = Severity::Note}};
    };
    if (latest(study.events(), applyEvent) == nullptr) {
        return {};
    }
    if (!isReviewApplied(study)) {
        return note("was applied to an earlier report. Review the latest one, and apply again.");
    }
    const auto text = reviewOnDisk(study.folder());
    if (text && compareWithHash(*text, study.recordedHash(appliedReviewFile)) == HashMatch::Different) {
        return note("was revised after it was applied. Apply it again for the revision to count.");
    }
    return {};
}

} // namespace gatehouse
