#include "core/clusters/neighbours/SheetsOut.h"

#include "core/clusters/neighbours/Witness.h"
#include "core/seen/Neighbours.h"

namespace gatehouse::clusters {
namespace {

std::string waitingForSheet(const std::string& round, const std::string& where) {
    return fmt::format(
        "The sheet of round {} is out{}. The texts would tell where its clusters come from, so they wait "
        "until that round is unblinded or abandoned.",
        inQuotes(round), where);
}

std::string waitingForNeighbour(const Study& neighbour, const LoadedStudy& loaded) {
    const Witness witness(neighbour, loaded.tracer);
    for (const Witness::Deed* deed : witness.sheetsOut()) {
        const auto sheet = deed->event->detailAs<SheetDetail>();
        const auto isHere = [](const Recalled& theirs) { return 2 * theirs.members.size() > theirs.size; };
        if (!loaded.history.hasLiftedSealOf(sheet) &&
            std::ranges::any_of(loaded.tracer.recall(witness.drawnBy(*deed)), isHere)) {
            return waitingForSheet(sheet.round, " in the study " + inQuotes(witness.name()));
        }
    }
    return "";
}

} // namespace

std::string whyTextsWait(const Study& study) {
    const History history(study);
    for (const SheetDetail& sheet : history.sheets()) {
        if (history.statusOf(sheet.round) == RoundStatus::Drawn) {
            return waitingForSheet(sheet.round, "");
        }
    }
    const auto inherited = history.inheritedSeals();
    return inherited.empty() || history.handedOn().sheets.empty()
               ? ""
               : waitingForSheet(inherited.begin()->first, " in the study that this one follows");
}

std::string whyTextsWait(const Basis& basis, const LoadedStudy& loaded) {
    std::string why = whyTextsWait(basis.study);
    for (const Study& neighbour : neighboursOf(basis.study, basis.inputs, loaded.job)) {
        Problems damage; // a neighbour's trouble must not stop this study
        if (why.empty()) {
            collectRefusal(damage, [&] { why = waitingForNeighbour(neighbour, loaded); });
        }
    }
    return why;
}

} // namespace gatehouse::clusters
