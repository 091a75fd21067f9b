#include "core/clusters/results/Members.h"

#include "core/clusters/results/Labelled.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {

LabelledMembers membersBehindResults(const Study& study, Job& job) {
    LockedBasis locked(study);
    Workbench bench(requirePlan(locked.basis().plan), locked.basis(), job);
    LabelledMembers members{bench.corpus.items};
    for (const RoundSpec& round : bench.plan.rounds) {
        for (const Entry& entry : labelledIn(bench, round).entries) {
            if (!bench.hides(entry.cluster.key)) {
                members.byKey[entry.cluster.key] = entry.cluster.members;
            }
        }
    }
    return members;
}

} // namespace gatehouse::clusters
