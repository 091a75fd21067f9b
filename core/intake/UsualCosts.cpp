#include "core/intake/UsualCosts.h"

#include "core/data/Layouts.h"

namespace gatehouse {

const std::vector<UsualCost>& usualCosts() {
    // ASVspoof 5 calls a rejected bona fide clip a miss. With spoof as the positive class, that is a false alarm.
    static const std::vector<UsualCost> costs{{{"asvspoof5", 0.05, 1, 10}, "ASVspoof 5"},
                                              {{"kaldi", 0.01, 1, 1}, "Kaldi's default"},
                                              {{"even", 0.5, 1, 1}, "Even"}};
    return costs;
}

const UsualCost& usualCostFor(const Classes& classes) {
    const auto isOf = [&](const Task& task) { return spelledAmong(classes.positive, task.positive.front()); };
    return *findNamed(usualCosts(),
                      isOf(antiSpoofing()) ? "asvspoof5" : (isOf(speakerVerification()) ? "kaldi" : "even"));
}

std::string costInWords(const Cost& cost) {
    return fmt::format("prior {}, false alarm {}, miss {}", exact(cost.prior), exact(cost.falseAlarm),
                       exact(cost.miss));
}

} // namespace gatehouse
