// The review pass of any kind that has one: handing out the package, saving decisions, and applying them.
#pragma once

#include "core/review/CarryOver.h"
#include "core/study/Kind.h"

#include <mutex>

namespace gatehouse {

constexpr const char* applyEvent = "apply";

/// The review of a study's latest report. Opening one writes nothing.
class OpenReview {
public:
    /// Takes up review.json, carrying its decisions over if it was made for another report. Refuses one with faults
    /// of form, since saving over it could lose a decision.
    OpenReview(const Kind& kind, const Study& study, Job& job);

    const ReviewSubject& subject() const { return *subject_; }
    const std::string& reportSha256() const { return binding_.reportSha256; }
    /// The decisions to start from.
    const CarriedReview& start() const { return start_; }
    /// Whether `start` came from a review of other candidates.
    bool wasStale() const { return wasStale_; }
    /// review.json for these decisions.
    std::string textFor(const Review& review) const { return reviewText(*subject_, binding_, review); }
    /// Whether another program has written review.json since this one read or saved it.
    bool changedOnDisk() const;
    /// Whether review.json was there, and has been removed since, alone or with its folder.
    bool isGone() const;
    /// If another program has written over the review as this one knew it, backs that up and returns the copy's name.
    std::string backUpIfReplaced() const;

    /// Returns once review.json is on disk, with the rest of the package if that is not there yet. A file that held
    /// anything more, such as comments or lost decisions, is backed up. Refuses to write over another program's
    /// version. Any thread may call.
    void save(const Review& review);
    /// Writes the whole package with the `start` decisions, and returns the name of the backup, if there was work to
    /// back up.
    std::string writePackage(StudyWriter& writer);

private:
    std::string write(StudyWriter& writer, const Review& review, bool wholePackage);
    std::string takeCandidates();

    Path folder_;
    std::shared_ptr<const ReviewSubject> subject_;
    /// Until it is written: it may be as large as the corpus.
    std::string candidates_;
    ReviewBinding binding_;
    CarriedReview start_;
    bool wasStale_ = false;
    mutable std::recursive_mutex mutex_;
    std::optional<std::string> onDisk_;
    bool needsBackup_ = false;
};

struct ReviewPackage {
    std::size_t candidates = 0;
    /// Candidates that still need a decision.
    std::size_t undecided = 0;
    std::size_t carried = 0;
    Names lost;
    Problems warnings;
    /// Empty if there was no review in progress.
    std::string backup;
};

/// Writes candidates.json, REVIEW.md and review.json. Refuses a report that is out of date or whose locks are broken.
ReviewPackage writeReviewPackage(const Kind& kind, const Path& location, Job& job);

struct AppliedReview {
    std::string file;
    std::string summary;
    /// False if this very review was already the applied one.
    bool recorded = false;
};

/// Checks review.json, and writes and records the next stage's file. Refuses with every fault at once.
AppliedReview applyReview(const Kind& kind, const Path& location, Job& job);

/// Whether a review of the latest report has been applied.
bool isReviewApplied(const Study& study);
/// The decisions that were applied to the latest report, of which `subject` is.
ReviewDecisions appliedDecisions(const Study& study, const ReviewSubject& subject);
/// For `Kind::audit`: notes that what was applied is out of date.
Problems auditReview(const Study& study);

} // namespace gatehouse
