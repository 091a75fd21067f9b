// A folder's history in sentences and tables, the same in the window and on the command line.
#include "core/study/FolderHistory.h"

#include <ranges>
#include <set>

namespace gatehouse {
namespace {

std::string studiesCounted(std::size_t count) {
    return count == 1 ? "1 study" : fmt::format("{} studies", count);
}

std::string awaitedInWords(Awaited what) {
    constexpr auto words = std::to_array<const char*>({"a freeze", "an export", "a run", "a confirmation", "a ruling",
                                                       "a sheet", "readers", "unblinding", "a review"});
    return words.at(static_cast<std::size_t>(what));
}

std::string dayOf(const std::string& time) {
    return time.substr(0, time.find('T'));
}

std::string minuteOf(const std::string& time) {
    return time.empty() ? "" : replacedAll(time.substr(0, time.rfind(':')), "T", " ") + " UTC";
}

std::vector<std::pair<const Standing*, const Wait*>> waitsByUrgency(const FolderHistory& history) {
    std::vector<std::pair<const Standing*, const Wait*>> waits;
    for (const Standing& study : history.studies | std::views::reverse) {
        for (const Wait& wait : study.waits) {
            waits.emplace_back(&study, &wait);
        }
    }
    std::ranges::stable_sort(waits, {}, [](const auto& one) {
        return std::pair(one.second->deadline.empty(), std::string_view(one.second->deadline));
    });
    return waits;
}

/// Along the line that leads to the latest ruled sweep.
std::string movementInWords(const FolderHistory& history) {
    const auto newestFirst = history.studies | std::views::reverse;
    const auto last =
        std::ranges::find_if(newestFirst, [](const Standing& study) { return study.ruling && !study.cells.empty(); });
    if (last == newestFirst.end()) {
        return "";
    }
    const Standing::Cell& now = last->cells.front();
    const Standing::Cell* first = &now;
    std::size_t rulings = 0;
    bool remeasured = false;
    std::set<const Standing*> passed;
    for (const Standing* study = &*last;
         study != nullptr && findNamed(study->cells, now.name) != nullptr && passed.insert(study).second;
         study = findNamed(history.studies, study->follows)) {
        remeasured = remeasured || (study != &*last && first->remeasured);
        first = findNamed(study->cells, now.name);
        rulings += study->ruling ? 1 : 0;
    }
    const std::string from = fixed(first->before, last->decimals);
    const std::string to = fixed(now.after, last->decimals);
    return fmt::format("Over {}, CURRENT's {} {}{}.", counted(rulings, "ruling"), now.name,
                       from == to ? "stayed at " + to : fmt::format("went from {} to {}", from, to),
                       remeasured ? ", though its rows or scores changed on the way" : "");
}

std::string waitingInWords(const FolderHistory& history) {
    const auto waits = waitsByUrgency(history);
    if (waits.empty()) {
        return "Nothing is waiting.";
    }
    const auto& [study, wait] = waits.front();
    const auto others = static_cast<std::size_t>(
        std::ranges::count_if(history.studies, [](const Standing& one) { return !one.waits.empty(); }) - 1);
    return fmt::format("{} waits for {}{}{}{}.", inQuotes(study->title), awaitedInWords(wait->what),
                       wait->who.empty() || wait->what == Awaited::Readers ? "" : " by " + wait->who,
                       wait->deadline.empty() ? "" : ", with the deadline " + minuteOf(wait->deadline),
                       others == 0 ? "" : fmt::format(", and {} more {} waiting", others, others == 1 ? "is" : "are"));
}

std::string outcomeInWords(const Standing& study) {
    if (!study.damage.empty()) {
        return "✗ Damaged: " + study.damage;
    }
    if (study.ruling) {
        return study.ruling->words;
    }
    return study.waits.empty() ? "Nothing to rule on" : "Waits for " + awaitedInWords(study.waits.front().what);
}

std::string cellInWords(const Standing& study, const std::string& name) {
    const Standing::Cell* cell = findNamed(study.cells, name);
    if (cell == nullptr) {
        return "";
    }
    const bool replaced = study.ruling && !study.ruling->candidate.empty();
    return fixed(cell->before, study.decimals) + (cell->remeasured ? "*" : "") +
           (replaced ? " → " + fixed(cell->after, study.decimals) : "");
}

TextTable tableHeaded(Names headings) {
    const std::size_t width = headings.size();
    return {{std::move(headings)}, std::vector(width, false)};
}

} // namespace

Names historyInWords(const FolderHistory& history) {
    if (history.studies.empty()) {
        return {"There are no studies in this folder.", "Choose the folder that holds their folders."};
    }
    Names sentences{movementInWords(history), waitingInWords(history)};
    std::erase(sentences, "");
    if (const auto damaged =
            std::ranges::count_if(history.studies, [](const Standing& study) { return !study.damage.empty(); })) {
        sentences.push_back(fmt::format("{} {} damaged.", studiesCounted(static_cast<std::size_t>(damaged)),
                                        damaged == 1 ? "is" : "are"));
    }
    if (!history.populations.empty()) {
        const FolderHistory::Population& worn = history.populations.front();
        sentences.push_back(fmt::format("The most worn population is {}, with {} shown in {}.", worn.names.back(),
                                        counted(worn.rules, "rule"), studiesCounted(worn.studies.size())));
    }
    if (!history.uncounted.empty()) {
        sentences.push_back(
            fmt::format("Wear leaves out {}, which an earlier version ran.", listed(history.uncounted, 3)));
    }
    if (std::ranges::any_of(history.studies, [](const Standing& study) {
            return std::ranges::any_of(study.cells, &Standing::Cell::remeasured);
        })) {
        sentences.emplace_back("A * marks a cell whose rows or scores changed since the study before.");
    }
    return sentences;
}

TextTable studiesTable(const FolderHistory& history, std::size_t mostCells) {
    Names cells;
    for (const Standing& study : history.studies | std::views::reverse) {
        for (const Standing::Cell& cell : study.cells) {
            if (cells.size() < mostCells) {
                addOnce(cells, cell.name);
            }
        }
    }
    Names headings{"folder", "study", "follows", "date", "outcome"};
    headings.insert(headings.end(), cells.begin(), cells.end());
    TextTable table = tableHeaded(std::move(headings));
    for (const Standing& study : history.studies) {
        Names& line = table.lines.emplace_back(Names{study.name, study.title, study.follows,
                                                     dayOf(study.ruling ? study.ruling->time : study.started),
                                                     outcomeInWords(study)});
        std::ranges::transform(cells, std::back_inserter(line),
                               [&](const std::string& cell) { return cellInWords(study, cell); });
    }
    return table;
}

TextTable waitsTable(const FolderHistory& history) {
    TextTable table = tableHeaded({"folder", "waits for", "who", "deadline"});
    for (const auto& [study, wait] : waitsByUrgency(history)) {
        table.lines.push_back(
            {study->name, awaitedInWords(wait->what) + ": " + wait->detail, wait->who, minuteOf(wait->deadline)});
    }
    return table;
}

TextTable wearTable(const FolderHistory& history) {
    TextTable table{{{"population", "rows", "rules shown", "studies"}}, {false, true, true, true}};
    for (const FolderHistory::Population& worn : history.populations) {
        const Names earlier(worn.names.begin(), worn.names.end() - 1);
        table.lines.push_back(
            {worn.names.back() + (earlier.empty() ? "" : fmt::format(" (also {})", listed(earlier, 2))),
             std::to_string(worn.rows), std::to_string(worn.rules), std::to_string(worn.studies.size())});
    }
    return table;
}

} // namespace gatehouse
