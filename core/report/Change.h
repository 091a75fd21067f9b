// How a row's value stands to its baseline's, and whether that is more than noise.
#pragma once

#include "core/report/Report.h"

namespace gatehouse {

struct Change {
    /// `Unweighed`: nothing says yet whether it is noise.
    enum class Standing { Same, Unweighed, WithinNoise, Better, Worse };

    /// The value less the baseline's, so that its sign says which way the figure went.
    double difference = 0;
    Standing standing = Standing::Same;
    /// What the standing rests on, in a sentence.
    std::string grounds;
};

/// The sign that goes with a standing, so that colour is never the only cue. None of them points up or down.
constexpr const char* symbolOf(Change::Standing standing) {
    return std::array{"", "", "≈", "✓", "✗"}.at(static_cast<std::size_t>(standing));
}

/// What resampling has shown of a row since its report was locked.
struct RowFindings {
    struct Range {
        double low = 0;
        double high = 0;
    };

    std::string remark;
    /// The 90% interval of the gain, by the row's own value.
    std::map<ValueKey, Range> gains;
};

} // namespace gatehouse
