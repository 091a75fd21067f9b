#include "core/intake/assistant/MatchMatrix.h"

#include "core/report/ReportText.h"

namespace gatehouse {
namespace {

std::string bareCount(std::size_t count) {
    const std::string words = counted(count, "row");
    return words.substr(0, words.find(' '));
}

std::string mendInWords(const MatchCell& cell) {
    return (cell.inKey.empty() ? "" : fmt::format("  Only in the key:    {}\n", cell.inKey.text())) +
           (cell.inScores.empty() ? "" : fmt::format("  Only in the scores: {}\n", cell.inScores.text())) + "  " +
           cell.mend + "\n";
}

} // namespace

std::string MatchCell::text() const {
    if (state == State::NoFile) {
        return "✗ no file";
    }
    return (state == State::Whole ? "✓ " : (state == State::Nearly ? "! " : "✗ ")) + bareCount(matched);
}

bool MatchMatrix::needsMending(std::size_t system, std::size_t dataset) const {
    return !datasets[dataset].isLeftOut && systems[system].cells[dataset].state != MatchCell::State::Whole;
}

std::string MatchMatrix::headline() const {
    std::size_t lacking = 0;
    for (std::size_t cell = 0; cell < systems.size() * datasets.size(); ++cell) {
        lacking += needsMending(cell / datasets.size(), cell % datasets.size()) ? 1 : 0;
    }
    const auto used = static_cast<std::size_t>(std::ranges::count(datasets, false, &Column::isLeftOut));
    return fmt::format("{} × {}. {}", counted(systems.size(), isOfModels ? "model" : "system"),
                       counted(used, "dataset"),
                       lacking == 0 ? fmt::format("Every row has its {}.", isOfModels ? "answer" : "score")
                                    : fmt::format("Rows lack {} in {}.", isOfModels ? "an answer" : "a score",
                                                  counted(lacking, "cell")));
}

std::string MatchMatrix::cellInWords(std::size_t system, std::size_t dataset) const {
    const MatchCell& cell = systems[system].cells[dataset];
    return fmt::format("{} on {}: {}.", systems[system].name, datasets[dataset].name,
                       cell.file.empty() ? "no file"
                                         : fmt::format("{} of {}, from {}", bareCount(cell.matched),
                                                       counted(datasets[dataset].rows, "row"), cell.file));
}

std::string MatchMatrix::text() const {
    TextTable table{{{""}, {""}}, {false}};
    for (const Column& dataset : datasets) {
        table.lines[0].push_back(dataset.name);
        table.lines[1].push_back(dataset.isLeftOut ? "left out" : counted(dataset.rows, "row"));
        table.numeric.push_back(true);
    }
    std::string mends;
    Names told;
    for (std::size_t s = 0; s < systems.size(); ++s) {
        table.lines.push_back({systems[s].name});
        for (std::size_t d = 0; d < datasets.size(); ++d) {
            const MatchCell& cell = systems[s].cells[d];
            table.lines.back().push_back(cell.text());
            // One fault usually runs down a whole column, or along a line.
            if (needsMending(s, d) && !contains(told, datasets[d].name + cell.mend) &&
                !contains(told, systems[s].name + cell.mend)) {
                mends += cellInWords(s, d) + "\n" + mendInWords(cell);
            }
            if (needsMending(s, d)) {
                told.insert(told.end(), {datasets[d].name + cell.mend, systems[s].name + cell.mend});
            }
        }
    }
    return fmt::format("{}\n\n{}\n{}{}{}", headline(), table.aligned(), mends, joined(notes, "\n"),
                       notes.empty() ? "" : "\n");
}

} // namespace gatehouse
