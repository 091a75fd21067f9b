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

bool hasOtherBytes(SeenPart now, const SeenPart& before) {
    now.cells.clear();
    return now.changeSince(before).has_value();
}

bool turnsAFail(const Seen& before, const Seen& now) {
    return std::ranges::any_of(now.rows, [&](const SeenRow& row) {
        const SeenRow* then = row.verdict == Verdict::Pass ? findNamed(before.rows, row.name) : nullptr;
        return then != nullptr && then->verdict == Verdict::Fail;
    });
}

} // namespace

std::optional<Mark> SeenPart::changeSince(const SeenPart& before) const {
    if (definition != before.definition) {
        return Mark{Cause::Changed};
    }
    for (const File& file : before.files) {
        const File* now = findNamed(files, file.name);
        const bool hasSameCells = cells.contains(file.name) && before.cells.contains(file.name) &&
                                  cells.at(file.name) == before.cells.at(file.name);
        if (!hasSameCells && (now == nullptr || now->content != file.content)) {
            return Mark{now == nullptr ? Cause::LostFile : Cause::Reexported, file.name};
        }
    }
    return std::nullopt;
}

void Memory::add(Seen report, bool hasLooks) {
    std::ranges::copy(report.otherContent, std::back_inserter(contentWithoutLooks_));
    for (const SeenRow& row : report.rows) {
        if (row.measured && !hasLooks) {
            contentWithoutLooks_.push_back(row.content);
        }
    }
    positions_.push_back(positionsOf(report));
    reports_.push_back(std::move(report));
}

Marks Memory::marksOn(const SeenRow& row, const Compare& compare) const {
    Marks marks;
    const SeenRow* seenBefore = &row;
    if (const auto study = inherited_.find(row.content); study != inherited_.end()) {
        marks.push_back({Cause::SeenInAnotherStudy, study->second});
    }
    for (std::size_t i = 0; i < reports_.size(); ++i) {
        const auto before = positions_[i].find(row.name);
        if (const auto mark =
                before == positions_[i].end() ? Mark{Cause::Added} : compare(row, reports_[i].rows[before->second])) {
            addOnce(marks, *mark);
        }
        if (before != positions_[i].end() && !reports_[i].rows[before->second].seenOn.empty()) {
            seenBefore = &reports_[i].rows[before->second];
        }
    }
    // That this study had seen its columns goes without saying where it is new or changed.
    if (!seenBefore->seenOn.empty() &&
        !(seenBefore->seenIn.empty() && std::ranges::any_of(marks, &Mark::isLateChange))) {
        marks.insert(marks.begin(), {Cause::ColumnsSeen, seenBefore->seenIn, seenBefore->seenOn});
    }
    return marks;
}

Marks Memory::marksOnFrame(const Seen& now) const {
    Marks marks;
    for (const Seen& before : reports_) {
        for (const SeenPart& part : now.frame) {
            const SeenPart* then = findNamed(before.frame, part.name);
            // The bootstrap draws rows by their place, so shuffling a key throws the dice again.
            if (then == nullptr || part.changeSince(*then) || (hasOtherBytes(part, *then) && turnsAFail(before, now))) {
                addOnce(marks, {Cause::FrameChanged, part.name});
            }
        }
        markRivals(before, now, marks);
    }
    return marks;
}

ShownIn Memory::handedOn(const std::string& title) const {
    ShownIn shown = inherited_;
    for (const std::string& content : contentWithoutLooks_) {
        shown.emplace(content, title);
    }
    return shown;
}

} // namespace gatehouse
