#include "core/intake/UsualReading.h"

#include "core/data/Layouts.h"
#include "core/intake/Pairs.h"
#include "core/io/Cells.h"

namespace gatehouse {

Classes usualClasses(const Names& labels) {
    Classes classes;
    Names unknown;
    // Among trials of speakers, a spoof is one more way of not being the target.
    const bool onlyTargets = spelledAmong(labels, "target") && spelledAmong(labels, "spoof");
    for (const std::string& label : labels) {
        const auto positive = onlyTargets && sameCell(label, "spoof") ? false : usuallyPositive(label);
        Names& side = positive ? (*positive ? classes.positive : classes.negative) : unknown;
        if (!meansNoName(label) && !spelledAmong(side, label)) {
            side.push_back(label);
        }
    }
    if (unknown.size() == 1 && classes.positive.size() + classes.negative.size() == 1) {
        (classes.positive.empty() ? classes.positive : classes.negative) = unknown;
    }
    return classes;
}

std::array<Names, 2> valuesByClass(const FieldSketch& category, const FieldSketch& label, const Classes& classes) {
    std::vector<std::size_t> sideOfLabel;
    for (const std::string& value : label.values) {
        sideOfLabel.push_back(spelledAmong(classes.positive, value) ? 1 : 0);
    }
    std::vector<std::array<bool, 2>> occurs(category.values.size());
    for (std::size_t row = 0; row < std::min(category.valueOfRow.size(), label.valueOfRow.size()); ++row) {
        occurs[category.valueOfRow[row]][sideOfLabel[label.valueOfRow[row]]] = true;
    }
    std::array<Names, 2> found;
    for (std::size_t side = 0; side < found.size(); ++side) {
        for (std::size_t value = 0; value < occurs.size(); ++value) {
            if (occurs[value][side] && !category.values[value].empty()) {
                found[side].push_back(category.values[value]);
            }
        }
        std::ranges::sort(found[side]);
    }
    return found;
}

std::optional<Cut> likelyCut(const FieldSketch& category, const FieldSketch& label, const Classes& classes) {
    const auto [negatives, positives] = valuesByClass(category, label, classes);
    if (std::max(negatives.size(), positives.size()) < 2) {
        return std::nullopt;
    }
    Names shared;
    std::ranges::set_intersection(negatives, positives, std::back_inserter(shared));
    return shared.size() > 1 ? Cut::Both : (positives.size() >= negatives.size() ? Cut::Positive : Cut::Negative);
}

Names usualSlices(const TableSketch& key) {
    if (key.spec.layout != nullptr && !key.spec.layout->hasHeader) {
        return key.spec.layout->slices;
    }
    Names fields{key.named(FieldRole::Generator), key.named(FieldRole::Source), key.named(FieldRole::Condition)};
    std::erase(fields, "");
    return fields;
}

TableSpec specBeside(const TableSketch& scores, const TableSketch& key) {
    TableSpec spec = scores.spec;
    const Names parts = partsLike(scores, key);
    for (const NamedLayout& layout : namedLayouts()) {
        const bool inItsOrder =
            layout.pair.empty() || (spec.header.size() > 1 && parts == Names{spec.header[0], spec.header[1]});
        if (key.spec.layout != nullptr && layout.task == key.spec.layout->task && !layout.hasHeader &&
            layout.label.empty() && spec.layout == nullptr && spec.header.size() == layout.fields.size() &&
            spec.header.back() == layout.score && inItsOrder) {
            spec = specInLayout(spec.file, layout, spec.fields);
            spec.options = scores.spec.options;
            return spec;
        }
    }
    if (!parts.empty() && parts != spec.idParts()) {
        spec.fields.setId(parts);
    }
    return spec;
}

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
