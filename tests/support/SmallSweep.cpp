#include "tests/support/SmallSweep.h"

#include "core/stats/Random.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

constexpr const char* smallPlan = R"({
  "format": 1, "kind": "sweep", "title": "Small", "owner": "Owner", "data": "../data",
  "classes": {"positive": "fake", "negative": "real"},
  "costs": {"brief": {"prior": 0.3, "false_alarm": 4, "miss": 1}, "even": {"prior": 0.5, "false_alarm": 1, "miss": 1}},
  "populations": {
    "fit": {"role": "fit", "rows": "key.csv", "where": {"set": "fit"}},
    "hold": {"rows": "key.csv", "where": {"set": "hold"}, "resample": "speaker",
             "slices": {"generator": "positive", "source": "negative"}},
    "test": {"rows": "test.csv", "labelled": false}
  },
  "bootstrap": {"replicates": 40, "seed": 3},
  "columns": {"a": "a.csv", "b": "b.csv", "c": "c.csv", "ok": {"file": "ok.csv", "flag": true}},
  "steps": {
    "veto": {"suppress": "b", "above": 0.3, "tiers": [{"below": -0.2, "times": 0.5}, {"below": -1, "times": 0.25}]},
    "floor": {"pin": "ok"}
  },
  "current": {"column": "a"},
  "candidates": {
    "good": {"blend": {"a": 0.3, "c": 0.7}, "gates": ["gain"]},
    "bad": {"column": "b", "gates": ["gain"]}
  },
  "gates": {"gain": {"rules": {"hold": "delta.hold.even >= 0.1"}}}
})";

} // namespace

SmallSweep::SmallSweep(std::uint64_t seed, int rowsPerSet) : plan_(parseJson(smallPlan, planFile)) {
    Random random(seed);
    for (const std::string set : {"fit", "hold", "test"}) {
        for (int i = 0; i < rowsPerSet; ++i) {
            Clip clip{set + "-" + std::to_string(i), set, random.below(2) == 1};
            clip.generator = clip.positive ? "g" + std::to_string(random.below(3)) : "";
            clip.source = "s" + std::to_string(random.below(2));
            clip.speaker = "p" + std::to_string(random.below(9));
            for (const auto& [column, strength] : {std::pair{"a", 1.2}, {"b", 0.6}, {"c", 3.0}}) {
                clip.scores[column] = rounded(random.bell() + (clip.positive ? strength : 0), 1);
            }
            clip.scores["ok"] = random.below(12) == 0 ? 0 : 1;
            clips.push_back(std::move(clip));
        }
    }
    writeData();
    write("study/plan.json", prettyJson(plan_));
}

void SmallSweep::writeData() const {
    FolderContents files{{"key", "id,set,label,generator,source,speaker\n"}, {"test", "id\n"}};
    for (const Clip& clip : clips) {
        const bool labelled = clip.set != "test";
        files[labelled ? "key" : "test"] += joined(labelled ? Names{clip.id, clip.set, clip.positive ? "fake" : "real",
                                                                    clip.generator, clip.source, clip.speaker}
                                                            : Names{clip.id},
                                                   ",") +
                                            "\n";
        for (const auto& [column, score] : clip.scores) {
            files.try_emplace(column, "id,score\n").first->second += clip.id + "," + exact(score) + "\n";
        }
    }
    for (const auto& [name, text] : files) {
        write("data/" + name + ".csv", text);
    }
}

void SmallSweep::exportColumn(const std::string& column, double strength, std::uint64_t seed) {
    Random random(seed);
    for (Clip& clip : clips) {
        clip.scores[column] = rounded(random.bell() + (clip.positive ? strength : 0), 2);
    }
    writeData();
}

void SmallSweep::set(const std::string& pointer, const std::string& json) {
    plan_[Json::json_pointer(pointer)] = parseJson(json, pointer);
    write("study/plan.json", prettyJson(plan_));
}

void SmallSweep::remove(const std::string& pointer) {
    const Json::json_pointer place(pointer);
    plan_.at(place.parent_pointer()).erase(place.back());
    write("study/plan.json", prettyJson(plan_));
}

std::string SmallSweep::problems() const {
    Job job;
    return textOfProblems(checkPlan(sweep::kind(), Study(study()), read("study/plan.json"), job).problems);
}

void SmallSweep::freezePlan(Time now) const {
    Job job;
    freeze(sweep::kind(), study(), "Owner", Study(study()).isFrozen() ? "second thoughts" : "", job, now);
}

Report SmallSweep::lock() const {
    freezePlan();
    Job job;
    return run(sweep::kind(), study(), job).report;
}

sweep::RulingRequest SmallSweep::request(const std::string& candidate) const {
    return {"Owner", Study(study()).recordedHash(reportFile), "too few rows to calibrate on", candidate};
}

Event SmallSweep::ratify(const sweep::RulingRequest& request) const {
    Job job;
    return sweep::ratify(study(), request, job);
}

Problems SmallSweep::verified() const {
    Job job;
    return verify(sweep::kind(), Study(study()), job);
}

const Row& rowOf(const Report& report, const std::string& name) {
    const Row* row = findNamed(report.rows, name);
    if (row == nullptr) {
        throw std::runtime_error("no row " + name);
    }
    return *row;
}

double valueOf(const Report& report, const std::string& row, const std::string& name) {
    const auto value = rowOf(report, row).values.find(name);
    if (!value) {
        throw std::runtime_error(row + " lacks " + name + ": " + rowOf(report, row).reason);
    }
    return *value;
}

} // namespace gatehouse::test
