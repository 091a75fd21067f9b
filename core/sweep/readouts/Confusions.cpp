#include "core/sweep/readouts/Confusions.h"

#include "core/sweep/data/Outputs.h"

#include <map>

namespace gatehouse::sweep {

std::vector<Confusion> confusionsAmong(const std::vector<ListedRow>& items, const ItemTexts& texts) {
    std::vector<Confusion> all;
    std::map<std::pair<double, double>, std::size_t> positions;
    const auto tally = [&](const ListedRow& item, const TableTexts& model, int Confusion::* count) {
        const std::string_view truth = texts.truth().at(item.row);
        const std::string_view predicted = model.answer.at(item.row);
        const auto [found, isNew] = positions.try_emplace({codeOfClass(truth), codeOfClass(predicted)}, all.size());
        if (isNew) {
            all.push_back({std::string(truth), std::string(predicted)});
        }
        Confusion& confusion = all[found->second];
        ++(confusion.*count);
        if (confusion.items.empty() || confusion.items.back().row != item.row) {
            confusion.items.push_back(item);
        }
    };
    for (const ListedRow& item : items) {
        if (item.wrong) {
            tally(item, *texts.own, &Confusion::own);
        }
        if (item.baselineWrong) {
            tally(item, *texts.baseline, &Confusion::baseline);
        }
    }
    std::ranges::stable_sort(all, std::greater(), [](const Confusion& confusion) {
        return std::tuple(std::abs(confusion.change()), confusion.change(), confusion.own);
    });
    for (Confusion& confusion : all) { // the items that changed explain it
        std::ranges::stable_partition(confusion.items, [&](const ListedRow& item) {
            return !isSameClass(texts.own->answer.at(item.row), texts.baseline->answer.at(item.row));
        });
    }
    return all;
}

} // namespace gatehouse::sweep
