#include "core/review/ReviewHistory.h"

#include "core/io/Sha256.h"

#include <set>

namespace gatehouse {
namespace {

struct StoredReview {
    std::shared_ptr<WrittenReview> written;
    /// Its place among the ledger's events: 2i if event i replaced it, and 2i + 1 if it came after event i.
    std::size_t moment = 0;
    /// Orders the reviews that share a moment.
    std::filesystem::file_time_type copied;
};

std::size_t momentOf(const Study& study, const std::string& name, const std::string& hash,
                     const ReviewBinding& binding) {
    std::optional<std::size_t> recorded;
    std::size_t handedOut = 0;
    for (std::size_t i = 0; i < study.events().size(); ++i) {
        const Event& event = study.events()[i];
        const auto wrote = [&](const char* file, const std::string& wanted) {
            return event.files.contains(file) && event.files.at(file) == wanted;
        };
        if (event.type == handOutEvent && event.detailAs<HandOutDetail>().backup == name) {
            recorded = 2 * i;
        } else if (wrote(appliedReviewFile, hash)) {
            recorded = 2 * i + 1;
        } else if (wrote(candidatesFile, binding.candidatesSha256)) {
            handedOut = 2 * i + 1;
        }
    }
    return recorded.value_or(handedOut);
}

/// Oldest first.
std::vector<StoredReview> storedReviews(const Study& study, const ReviewForm& form) {
    std::set<std::string> names;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(study.folder() / reviewBackupFolder, error)) {
        if (entry.path().extension() == ".json") {
            names.insert(std::string(reviewBackupFolder) + "/" + entry.path().filename().string());
        }
    }
    for (const Event& event : study.events()) {
        if (event.files.contains(appliedReviewFile)) {
            names.insert(keptName(appliedReviewFile, event.files.at(appliedReviewFile)));
        }
    }
    std::vector<StoredReview> reviews;
    for (const std::string& name : names) {
        Problems unreadable;
        collectRefusal(unreadable, [&] {
            const QByteArray bytes = readFile(study.folder() / name, limits::planBytes * 4);
            const auto written = std::make_shared<WrittenReview>(viewOf(bytes), form);
            refuseOnErrors(written->document.problems());
            reviews.push_back({written, momentOf(study, name, sha256(viewOf(bytes)), written->binding),
                               std::filesystem::last_write_time(study.folder() / name, error)});
        });
    }
    std::ranges::stable_sort(reviews, {},
                             [](const StoredReview& review) { return std::pair(review.moment, review.copied); });
    return reviews;
}

} // namespace

std::vector<ReviewCandidate> candidatesBehind(const Study& study, const ReviewBinding& binding,
                                              const ReviewForm& form) {
    std::string hash;
    for (const Event& event : study.events()) {
        const auto file = event.files.find(candidatesFile);
        if (file != event.files.end() && hash != binding.candidatesSha256 &&
            (file->second == binding.candidatesSha256 ||
             event.detailAs<HandOutDetail>().reportSha256 == binding.reportSha256)) {
            hash = file->second;
        }
    }
    return hash.empty() ? std::vector<ReviewCandidate>{}
                        : parseCandidates(study.recordedText(candidatesFile, hash), form);
}

OlderReviews olderReviewsOf(const Study& study, const ReviewForm& form) {
    return [&study, form, left = std::optional<std::vector<StoredReview>>()]() mutable {
        if (!left) {
            left = storedReviews(study, form);
        }
        std::optional<EarlierReview> review;
        for (; !review && !left->empty(); left->pop_back()) {
            const WrittenReview& written = *left->back().written;
            Problems lost;
            collectRefusal(lost,
                           [&] { review = earlierReview(written, candidatesBehind(study, written.binding, form)); });
        }
        return review;
    };
}

std::string backUpReview(const Path& folder, const std::string& text) {
    const std::string name = fmt::format("{}/review-{}.json", reviewBackupFolder, shortHash(sha256(text)));
    writeFile(folder / name, text);
    return name;
}

} // namespace gatehouse
