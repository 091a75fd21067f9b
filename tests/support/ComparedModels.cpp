#include "tests/support/ComparedModels.h"

#include "core/sweep/SweepKind.h"

#include <array>

namespace gatehouse::test {

void ComparedModels::startPlan(const std::string& own, const std::string& gain) {
    plan = parseJson(R"({"format": 1, "kind": "sweep", "title": "Old or new?", "data": "../data",
        "bootstrap": {"replicates": 64}, "current": {"column": "old"},
        "candidates": {"new": {"column": "new", "gates": ["better"]}}})",
                     "plan");
    plan.update(parseJson(own, "plan"));
    plan["gates"]["better"]["rules"]["gain"] = gain;
    savePlan();
}

void ComparedModels::writeSolvers() {
    std::string lines;
    for (int i = 0; i < 60; ++i) {
        const auto said = [&](bool right, const char* verb, double seconds) {
            return Json{{"is_correct", right},
                        {"solution", fmt::format("We {} <b>{}</b> twice.\nA: {}", verb, i, right ? 2 * i : -1)},
                        {"seconds", seconds}};
        };
        lines += compactJson({{"id", fmt::format("q{:02}", i)},
                              {"topic", fmt::format("t{}", i % 3)},
                              {"question", fmt::format("What is {} doubled?", i)},
                              {"ground_truth", {{"solution", fmt::format("It is {}.", 2 * i)}}},
                              {"old", said(i % 2 == 0, "add", 50)},
                              {"new", said(i % 3 != 0, "take", i)}}) +
                 "\n";
    }
    write("data/solutions.jsonl", lines);
    startPlan(R"({"metrics": {"accuracy": {"mean": "{column}.is_correct", "better": "higher"},
                              "latency": {"quantile": "{column}.seconds", "q": 0.5, "better": "lower"}},
        "populations": {"test": {"rows": "solutions.jsonl", "slices": ["topic"]}},
        "columns": {"old": "solutions.jsonl", "new": "solutions.jsonl"}})",
              "delta.test.accuracy >= 0.05");
}

void ComparedModels::writeClassifiers() {
    constexpr std::array classes{"cat", "dog", "fox"};
    std::string before = "truth,guess\n";
    std::string after = before;
    for (std::size_t i = 0; i < 90; ++i) {
        const std::size_t truth = i % 3;
        const auto line = [&](const std::array<bool, 3>& slips) {
            return fmt::format("{},{}\n", classes.at(truth), classes.at(slips.at(truth) ? (truth + 1) % 3 : truth));
        };
        before += line({i < 36, i < 12, false});
        after += line({i < 6, i < 12, i >= 75});
    }
    write("data/old.csv", before);
    write("data/new.csv", after);
    startPlan(R"({"fields": {"id": null, "label": "truth"},
        "metrics": {"top1": {"accuracy": "guess"}, "f1": {"macro_f1": "guess"}},
        "populations": {"test": {"rows": "old.csv"}}, "columns": {"old": "old.csv", "new": "new.csv"}})",
              "delta.test.top1 > 0");
}

void ComparedModels::writeTranscribers() {
    constexpr std::array beginnings{"the quick brown fox", "quick brown fox", "brown fox"};
    std::string key = "id,said\n";
    std::string before;
    std::string after;
    for (std::size_t i = 0; i < 30; ++i) {
        key += fmt::format("clip{:02},the quick brown fox number {}\n", i, i);
        before.insert(0, fmt::format("clip{:02},{} number {}\n", i, beginnings.at(i % 3), i)); // in another order
        after += fmt::format("clip{:02},{} number {}\n", i, i % 10 == 0 ? "a quack round box" : beginnings[0], i);
    }
    write("data/key.csv", key);
    write("data/old.csv", "id,heard\n" + before);
    write("data/new.csv", "id,heard\n" + after);
    startPlan(R"({"fields": {"label": "said"}, "metrics": {"wer": {"wer": "heard"}},
        "populations": {"test": {"rows": "key.csv", "media": {"folder": "clips", "suffix": ".txt"}}},
        "columns": {"old": "old.csv", "new": "new.csv"}})",
              "test.wer <= 2 * current.test.wer");
}

void ComparedModels::savePlan() const {
    write("study/plan.json", compactJson(plan));
}

Report ComparedModels::lock() const {
    savePlan();
    Job job;
    freeze(sweep::kind(), study(), "Owner", "", job);
    return run(sweep::kind(), study(), job).report;
}

} // namespace gatehouse::test
