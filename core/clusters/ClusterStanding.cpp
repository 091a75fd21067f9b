#include "core/clusters/ClusterStanding.h"

#include "core/clusters/rounds/LoadedStudy.h"
#include "core/clusters/rounds/Tally.h"
#include "core/review/ReviewStanding.h"

namespace gatehouse::clusters {
namespace {

Wait waitOfSealedRound(const History& history, const RoundSpec& round, const std::string& owner) {
    const std::string name = "round " + round.name;
    if (history.statusOf(round.name) == RoundStatus::Declared) {
        return {Awaited::Sheet, owner, name + " is not drawn"};
    }
    const Tally tally = tallyOf(history, round);
    const std::size_t size = tally.sheet.ids().size();
    if (!tally.unlabelled.empty()) {
        Names partway;
        for (const Reader& reader : tally.roster.readers) {
            if (reader.isOutstanding(size)) {
                partway.push_back(reader.name);
            }
        }
        return {Awaited::Readers, joined(partway),
                fmt::format("{} has {} of {} labelled", name, size - tally.unlabelled.size(), size)};
    }
    return tally.unsettled.empty() ? Wait{Awaited::Unblinding, owner, name + " is labelled"}
                                   : Wait{Awaited::Readers, "", name + " has disputes to settle"};
}

} // namespace

void tellClusterStanding(const Study& study, Standing& standing) {
    const Plan plan = frozenPlanOf(study);
    const History history(study);
    for (const RoundSpec& round : plan.rounds) {
        if (round.isBlind() && isSealed(history.statusOf(round.name))) {
            standing.waits.push_back(waitOfSealedRound(history, round, standing.owner));
        }
    }
    if (!plan.reviewSet.empty()) {
        tellReviewStanding(study, standing);
    }
}

} // namespace gatehouse::clusters
