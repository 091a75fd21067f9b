#include "tests/support/PlantedErrors.h"

#include "core/stats/Random.h"

#include <cmath>

namespace gatehouse::test {

PlantedErrors::PlantedErrors(const ErrorScenario& scenario) {
    Random random(scenario.seed);
    std::vector<double> shifts(scenario.speakers);
    std::ranges::generate(shifts, [&] { return random.bell(); });
    for (std::uint32_t row = 0; row < scenario.rows && scenario.speakers > 0; ++row) {
        speakers.push_back(random.below(scenario.speakers));
    }
    for (std::uint32_t f = 0; f < scenario.fields; ++f) {
        SearchedField& field = fields.emplace_back(SearchedField{f, f < 2 ? 5 + 5 * f : 2 + f % 7});
        Indexes ofSpeaker(scenario.speakers);
        std::ranges::generate(ofSpeaker, [&] { return random.below(field.values); });
        for (std::uint32_t row = 0; row < scenario.rows; ++row) {
            field.valueOfRow.push_back(f % 3 == 2 && !speakers.empty() ? ofSpeaker[speakers[row]]
                                                                       : random.below(field.values));
        }
    }
    for (std::uint32_t row = 0; row < scenario.rows; ++row) {
        const double odds =
            scenario.rate / (1 - scenario.rate) * (speakers.empty() ? 1 : std::exp(shifts[speakers[row]]));
        const bool isPlanted = fields[0].valueOfRow[row] == 0 && fields[1].valueOfRow[row] == 1;
        errors.push_back(random.uniform() < odds / (1 + odds) * (isPlanted ? scenario.planted : 1) ? 1 : 0);
    }
}

std::vector<FoundSlice> PlantedErrors::search() const {
    std::vector<FoundSlice> found;
    for (const std::uint32_t remainder : {0U, 1U}) {
        Indexes rows = firstIndexes(errors.size());
        std::erase_if(rows, [&](std::uint32_t row) { return row % 2 != remainder; });
        Job job;
        std::ranges::move(searchSlices({rows, errors, speakers, fields, false, 0.025}, job).found,
                          std::back_inserter(found));
    }
    std::ranges::sort(found, std::greater(), &FoundSlice::strength);
    return found;
}

void PlantedErrors::writeStudy(const Scratch& scratch) const {
    std::string names;
    for (std::size_t f = 0; f < fields.size(); ++f) {
        names += fmt::format(",f{}", f);
    }
    std::string key = fmt::format("id,label{}{}\n", speakers.empty() ? "" : ",speaker", names);
    std::string scores = "id,score\n";
    std::string forPeers = "error" + names + "\n";
    Random random(1);
    for (std::size_t row = 0; row < errors.size(); ++row) {
        std::string cells;
        for (const SearchedField& field : fields) {
            cells += fmt::format(",v{}", field.valueOfRow[row]);
        }
        key += fmt::format("r{},{}{}{}\n", row, row % 2, speakers.empty() ? "" : fmt::format(",s{}", speakers[row]),
                           cells);
        scores += fmt::format("r{},{:.5f}\n", row,
                              ((row % 2 == 1) == (errors[row] == 0) ? 1 : -1) * (0.1 + random.uniform()));
        forPeers += fmt::format("{}{}\n", errors[row], cells);
    }
    scratch.write("study/key.csv", key);
    scratch.write("study/scores.csv", scores);
    scratch.write("errors.csv", forPeers);
    Json plan = Json::parse(R"({
      "format": 1, "kind": "sweep", "classes": {"positive": "1", "negative": "0"},
      "costs": {"even": {"prior": 0.5, "false_alarm": 1, "miss": 1}},
      "populations": {"all": {"role": "fit", "rows": "key.csv"}}, "columns": {"a": "scores.csv"},
      "current": {"column": "a", "threshold": 0},
      "candidates": {"strict": {"column": "a", "threshold": 0.2, "gates": ["gain"]}},
      "gates": {"gain": {"rules": {"held": "delta.all.even >= 0"}}}})");
    if (!speakers.empty()) {
        plan["populations"]["all"]["resample"] = "speaker";
    }
    scratch.write("study/plan.json", plan.dump());
    runCli({"freeze", scratch / "study", "--by", "Owner"});
}

std::size_t searchesThatFind(ErrorScenario scenario, std::size_t searches) {
    std::size_t finding = 0;
    for (std::size_t i = 0; i < searches; ++i, ++scenario.seed) {
        finding += PlantedErrors(scenario).search().empty() ? 0 : 1;
    }
    return finding;
}

} // namespace gatehouse::test
