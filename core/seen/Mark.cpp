#include "core/seen/Mark.h"

namespace gatehouse {

std::string Mark::words() const {
    switch (cause) {
    case Cause::Declared: break;
    case Cause::SeenInAnotherStudy: return "its numbers were seen in " + inQuotes(subject);
    case Cause::ColumnsSeen:
        return fmt::format("all its columns had been seen on {}, in {}", place,
                           subject.empty() ? "an earlier report" : subject);
    case Cause::CellsSeen: return "its cells had been seen on these rows, in " + subject;
    case Cause::Added: return "after numbers were seen, it was added";
    case Cause::Changed: return "after numbers were seen, it changed";
    case Cause::Reexported: return "after numbers were seen, it was re-exported: a new file for " + subject;
    case Cause::LostFile: return "after numbers were seen, it lost its file for " + subject;
    case Cause::CellsChanged: return "after numbers were seen, its cells changed";
    case Cause::ChangedFamily: return "after numbers were seen, it moved to another family";
    case Cause::FrameChanged: return subject + " changed after numbers were seen";
    case Cause::RivalRemoved: return fmt::format("the rival {} was removed after numbers were seen", subject);
    case Cause::PasserAltered: return subject + " was altered after it had passed";
    case Cause::GapRivalAltered:
        return fmt::format("the rival {}, which gaps or luck are measured against, was altered", subject);
    case Cause::PassersReordered: return "the passers were reordered after numbers were seen";
    case Cause::SteeredByLateRival:
        return fmt::format("the post hoc rival {} bears on which passer is picked", subject);
    case Cause::FrozenAfterUnblinding:
        return fmt::format("{}, or something that it reads, was frozen after round {} was unblinded", inQuotes(subject),
                           place);
    case Cause::VerdictRemoved: return fmt::format("another verdict was removed after round {} was unblinded", place);
    case Cause::SuccessRulesRemoved: return "its success rules were removed after unblinding";
    }
    return "the plan says so";
}

Names inWords(const Marks& marks) {
    Names sentences(marks.size());
    std::ranges::transform(marks, sentences.begin(), &Mark::words);
    return sentences;
}

} // namespace gatehouse
