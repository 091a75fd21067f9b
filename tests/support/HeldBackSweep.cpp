#include "tests/support/HeldBackSweep.h"

#include "core/stats/Random.h"

namespace gatehouse::test {

HeldBackSweep::HeldBackSweep(int rowsPerSet) : SmallSweep(1, rowsPerSet) {
    for (int i = 0; i < rowsPerSet; ++i) {
        clips.push_back({.id = "sealed-" + std::to_string(i),
                         .set = "final",
                         .source = "s0",
                         .speaker = "q" + std::to_string(i % 9)});
    }
    drawHeldBack(7, 3);
    set("/populations/final", R"({"role": "held_back", "rows": "key.csv", "where": {"set": "final"},
                                  "resample": "speaker", "slices": {"generator": "positive"}})");
    set("/gates/holds", R"({"rules": {"gain": "delta.final.even >= 0.1"}})");
    set("/candidates/weaker", R"({"blend": {"a": 0.55, "c": 0.45}, "gates": ["gain"]})");
    set("/decision", R"({"lowest": "hold.even", "confirm": ["holds"]})");
}

void HeldBackSweep::drawHeldBack(std::uint64_t seed, double strengthOfC) {
    Random random(seed);
    for (Clip& clip : clips) {
        if (clip.set != "final") {
            continue;
        }
        clip.positive = random.below(2) == 1;
        clip.generator = clip.positive ? "g" + std::to_string(random.below(3)) : "";
        for (const auto& [column, strength] : {std::pair{"a", 1.2}, {"b", 0.6}, {"c", strengthOfC}}) {
            clip.scores[column] = rounded(random.bell() + (clip.positive ? strength : 0), 3);
        }
        clip.scores["ok"] = random.below(12) == 0 ? 0 : 1;
    }
    writeData();
}

Report HeldBackSweep::confirm(const std::string& by) const {
    Job job;
    return sweep::confirm(study(), {.by = by}, job).report;
}

std::size_t HeldBackSweep::reads() const {
    return static_cast<std::size_t>(std::ranges::count(Study(study()).events(), sweep::confirmEvent, &Event::type));
}

} // namespace gatehouse::test
