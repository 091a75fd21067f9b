#include "core/seen/Seen.h"

namespace gatehouse {
namespace {

using Cause = Mark::Cause;

std::map<std::string, std::size_t> positionsOf(const Seen& seen) {
    std::map<std::string, std::size_t> positions;
    for (const SeenRow& row : seen.rows) {
        positions.emplace(row.name, positions.size());
    }
    return positions;
}

void markRivals(const Seen& before, const Seen& now, Marks& marks) {
    const auto positions = positionsOf(now);
    std::vector<std::size_t> passers;
    for (const SeenRow& rival : before.rows) {
        const auto position = positions.find(rival.name);
        if (!rival.gated) {
            continue;
        }
        if (position == positions.end() || !now.rows[position->second].gated) {
            addOnce(marks, {Cause::RivalRemoved, rival.name});
            continue;
        }
        const bool altered = now.rows[position->second].changeSince(rival).has_value();
        if (altered && (rival.verdict == Verdict::Pass || now.rivalsDecide)) {
            addOnce(marks,
                    {rival.verdict == Verdict::Pass ? Cause::PasserAltered : Cause::GapRivalAltered, rival.name});
        } else if (rival.verdict == Verdict::Pass) {
            passers.push_back(position->second);
        }
    }
    if (now.orderDecides && !std::ranges::is_sorted(passers)) {
        addOnce(marks, {Cause::PassersReordered});
    }
}

} // namespace

std::optional<Mark> SeenPart::changeSince(const SeenPart& before) const {
    if (definition != before.definition) {
        return Mark{Cause::Changed};
    }
    for (const File& file : before.files) {
        if (const File* now = findNamed(files, file.name); now == nullptr || now->content != file.content) {
            return Mark{now == nullptr ? Cause::LostFile : Cause::Reexported, file.name};
        }
    }
    return std::nullopt;
}

void Memory::add(Seen report) {
    positions_.push_back(positionsOf(report));
    reports_.push_back(std::move(report));
}

Marks Memory::marksOn(const SeenRow& row, const Compare& compare) const {
    Marks marks;
    if (const auto study = inherited_.find(row.content); study != inherited_.end()) {
        marks.push_back({Cause::SeenInAnotherStudy, study->second});
    }
    for (std::size_t i = 0; i < reports_.size(); ++i) {
        const auto before = positions_[i].find(row.name);
        if (const auto mark =
                before == positions_[i].end() ? Mark{Cause::Added} : compare(row, reports_[i].rows[before->second])) {
            addOnce(marks, *mark);
        }
    }
    return marks;
}

Marks Memory::marksOnFrame(const Seen& now) const {
    Marks marks;
    for (const Seen& before : reports_) {
        for (const SeenPart& part : now.frame) {
            if (const SeenPart* then = findNamed(before.frame, part.name); then == nullptr || part.changeSince(*then)) {
                addOnce(marks, {Cause::FrameChanged, part.name});
            }
        }
        markRivals(before, now, marks);
    }
    return marks;
}

ShownIn Memory::handedOn(const std::string& title) const {
    ShownIn shown = inherited_;
    for (const Seen& report : reports_) {
        for (const std::string& content : report.otherContent) {
            shown.emplace(content, title);
        }
        for (const SeenRow& row : report.rows) {
            if (row.measured) {
                shown.emplace(row.content, title);
            }
        }
    }
    return shown;
}

} // namespace gatehouse
