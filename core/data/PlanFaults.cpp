#include "core/data/PlanFaults.h"

namespace gatehouse {

bool hasErrorsUnder(const Problems& problems, const Names& keys) {
    return std::ranges::any_of(problems, [&](const Problem& problem) {
        const std::string key = problem.key.substr(0, problem.key.find_first_of(".["));
        return problem.severity == Severity::Error &&
               (contains(keys, key) || contains(Names{"", "data", "fields", "ids", "classes"}, key));
    });
}

} // namespace gatehouse
