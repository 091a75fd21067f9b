#include "core/sweep/readouts/Subsets.h"

namespace gatehouse::sweep {
namespace {

std::string fieldOfPart(std::string_view subset) {
    const std::size_t second = subset.find("][");
    const std::size_t open = second == std::string_view::npos ? subset.find('[') : second + 1;
    return open == std::string_view::npos ? ""
                                          : std::string(subset.substr(open + 1, subset.find('=', open) - open - 1));
}

// CURRENT's row set holds every other's, so its row names every subset.
std::vector<Subset> allSubsets(const Report& report) {
    std::vector<Subset> subsets;
    for (std::size_t i = 0; !report.rows.empty() && i < report.rows.front().values.size(); ++i) {
        const Values& values = report.rows.front().values;
        if (const auto segments = segmentsOf(values.name(i)); segments.size() == 2 && segments[1] == "rows") {
            subsets.push_back({std::string(segments[0]), fieldOfPart(segments[0]), values.number(i)});
        }
    }
    return subsets;
}

} // namespace

std::vector<Subset> subsetsOf(const Report& report, const Row& row, const SubsetMeasure& measure,
                              const std::string& field) {
    std::vector<std::pair<double, Subset>> ranked;
    for (Subset& subset : allSubsets(report)) {
        const std::string name = measure.valueName(subset);
        if ((field.empty() || subset.field == field) &&
            std::ranges::any_of(report.rows, [&](const Row& other) { return other.values.find(name).has_value(); })) {
            const auto value = row.values.find(name);
            subset.rows = row.values.find(subset.name + ".rows").value_or(subset.rows);
            ranked.emplace_back(value ? (measure.asDelta ? *value : -*value) : std::numeric_limits<double>::infinity(),
                                std::move(subset));
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<Subset> subsets;
    subsets.reserve(ranked.size());
    for (auto& [goodness, subset] : ranked) {
        subsets.push_back(std::move(subset));
    }
    return subsets;
}

Names slicedFields(const Report& report) {
    Names fields;
    for (const Subset& subset : allSubsets(report)) {
        addOnce(fields, subset.field);
    }
    std::erase(fields, "");
    return fields;
}

Names costNames(const Report& report) {
    Names costs;
    for (const std::string& cell : report.columns) {
        addOnce(costs, std::string(segmentsOf(cell).back()));
    }
    return costs;
}

Better betterOf(std::string_view valueName) {
    const auto segments = segmentsOf(valueName);
    const std::string last(segments.back());
    if (segments.front() == "evidence" ||
        contains(Names{"rows", "share_positive", "fired", "fired_positive", "skipped_replicates"}, last)) {
        return Better::Unknown;
    }
    return segments.front() == "delta" || contains(Names{"auc", "spearman", "new_catches", "corrective_share"}, last)
               ? Better::Higher
               : Better::Lower;
}

} // namespace gatehouse::sweep
