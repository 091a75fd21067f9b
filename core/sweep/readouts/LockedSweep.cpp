#include "core/sweep/readouts/LockedSweep.h"

namespace gatehouse::sweep {

LockedSweep::LockedSweep(const Study& study, Job& job)
    : locked_(study), data_(requirePlan(locked_.basis().plan), locked_.basis().inputs, job),
      locate_(study.locator(data_.plan.basics.data)), sets_(data_) {
    if (report().sound) {
        sets_.checkTripwires();
    }
}

const RowSet& LockedSweep::rowsOf(const Candidate& candidate) const {
    return rowsWith(data_.plan.columnsOf(candidate));
}

const RowSet& LockedSweep::rowsWith(const Names& columns) const {
    for (const std::string& name : columns) {
        if (const Column& column = data_.column(name); column.state != Column::State::Loaded) {
            throw Refusal(Problems{column.cause}); // an earlier version may have accepted it
        }
    }
    const std::scoped_lock lock(mutex_);
    return sets_.of(columns);
}

Candidate LockedSweep::measuredRow(const std::string& row) const {
    const Row* shown = findNamed(report().rows, row);
    if (shown == nullptr || shown->values.empty()) {
        throw Refusal(inQuotes(row) + " has no values in the locked table.");
    }
    return data_.plan.candidateOfRow(row);
}

LockedSweep::Pair LockedSweep::pairOf(const std::string& row, const std::string& against) const {
    const Plan& plan = data_.plan;
    Pair pair{.candidate = measuredRow(row), .baselineName = against.empty() ? plan.baselineOf(row) : against};
    const Candidate other = against.empty() ? plan.candidateOfRow(pair.baselineName) : measuredRow(against);
    Names columns = plan.columnsOf(pair.candidate);
    for (const std::string& column : plan.columnsOf(other)) {
        addOnce(columns, column);
    }
    pair.rows = pair.baselineRows = &rowsWith(columns);
    if (!pair.rows->canBeFitted()) {
        throw Refusal(fmt::format("{} and {} share too few fit rows to be compared.", row, pair.baselineName));
    }
    pair.scores = score(pair.candidate.rule, *pair.rows).scores;
    pair.baselineRule = other.rule;
    pair.baseline = score(other.rule, *pair.rows).scores;
    return pair;
}

LockedSweep::Pair LockedSweep::columnBesideCurrent(const std::string& column) const {
    Pair pair = pairOf(currentName);
    pair.candidate = columnAlone(data_.plan, column);
    pair.rows = &rowsOf(pair.candidate);
    pair.scores = data_.column(column).scores;
    return pair;
}

Candidate columnAlone(const Plan& plan, const std::string& column) {
    Candidate alone{.name = column, .rule = {.columns = {column}}};
    for (const Candidate& candidate : plan.candidates) {
        if (!alone.rule.threshold && isColumnAlone(candidate.rule, column)) {
            alone.rule.threshold = candidate.rule.threshold;
        }
    }
    return alone;
}

RowSubset LockedSweep::shownSubset(const ValueScope& scope) const {
    if (contains(data_.plan.heldBack(), scope.name)) {
        throw Refusal("Held-back rows are never shown, so that they stay as fresh as they can.");
    }
    return subsetAt(scope, data_.populations);
}

const Column& LockedSweep::modelOf(const std::string& row) const {
    return data_.column(data_.plan.candidateOfRow(row).rule.columns.front());
}

std::string_view LockedSweep::nameOf(std::uint32_t row) const {
    const Populations& all = data_.populations;
    const std::string_view id = all.ids[all.idOfRow[row]];
    return all.holding(row).spec->rows.fields.byRow() ? baseName(id) : id;
}

Path LockedSweep::mediaOf(std::uint32_t row) const {
    const auto& media = data_.populations.holding(row).spec->media;
    const std::string id(nameOf(row));
    if (!media || !staysInside(id + media->suffix)) {
        return {};
    }
    std::error_code error;
    const Path file = locate_(fmt::format("{}/{}{}", media->folder, id, media->suffix));
    return std::filesystem::is_regular_file(file, error) ? file : Path();
}

Media mediaKindOf(const Path& file) {
    std::error_code error;
    const auto kindByEnding = [](const Path& path) {
        const std::string ending = folded(path.extension().string());
        if (contains(Names{".wav", ".flac", ".mp3", ".ogg", ".opus", ".m4a", ".aiff"}, ending)) {
            return Media::Audio;
        }
        return contains(Names{".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp4", ".webm", ".txt"}, ending)
                   ? Media::Document
                   : Media::Unknown;
    };
    // Caches such as git-annex link to files of the same ending; a link to a script must not pass for a picture.
    return kindByEnding(file) == Media::Audio ? Media::Audio : kindByEnding(std::filesystem::canonical(file, error));
}

} // namespace gatehouse::sweep
