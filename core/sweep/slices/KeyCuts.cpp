#include "core/sweep/slices/KeyCuts.h"

#include <cmath>

namespace gatehouse::sweep {
namespace {

/// With few digits, for people to read and for a plan to repeat.
std::vector<double> edgesOfFifths(const KeyColumn& column, const Indexes& rows) {
    std::vector<double> numbers;
    for (const std::uint32_t row : rows) {
        if (!std::isnan(column.numbers[row])) {
            numbers.push_back(column.numbers[row]);
        }
    }
    std::ranges::sort(numbers);
    std::vector<double> edges;
    for (std::size_t fifth = 1; fifth < 5 && !numbers.empty(); ++fifth) {
        const auto at = [&](std::size_t hundredths) { return numbers[numbers.size() * hundredths / 100]; };
        const double least = at(20 * fifth - 1);
        const double most = at(20 * fifth + 1);
        double edge = at(20 * fifth);
        for (int digits = 16; digits > 0; --digits) {
            const double shorter = parseNumber(fmt::format("{:.{}g}", at(20 * fifth), digits)).value_or(edge);
            edge = shorter >= least && shorter <= most ? shorter : edge;
        }
        if (edge == numbers.front()) { // many share the lowest number, which then makes a band by itself
            const auto next = std::ranges::upper_bound(numbers, edge);
            edge = next == numbers.end() ? edge : *next;
        }
        if (edge > (edges.empty() ? numbers.front() : edges.back())) {
            edges.push_back(edge);
        }
    }
    return edges;
}

void addBands(const KeyColumn& column, const Indexes& rows, KeyCuts& cuts) {
    const std::vector<double> edges = edgesOfFifths(column, rows);
    if (edges.empty()) {
        return;
    }
    std::vector<FieldTerm>& terms = cuts.terms.emplace_back(edges.size() + 1, FieldTerm{column.name});
    for (std::size_t i = 0; i < edges.size(); ++i) {
        terms[i].under = terms[i + 1].from = edges[i];
    }
    Indexes bands(column.numbers.size());
    std::ranges::transform(column.numbers, bands.begin(), [&](double number) {
        return std::isnan(number) ? StringIndex::none
                                  : static_cast<std::uint32_t>(std::ranges::upper_bound(edges, number) - edges.begin());
    });
    cuts.fields.push_back({cuts.names.size(), static_cast<std::uint32_t>(terms.size()), std::move(bands)});
}

void addValues(KeyColumn& column, KeyCuts& cuts) {
    std::vector<FieldTerm>& terms = cuts.terms.emplace_back(column.values.size(), FieldTerm{column.name});
    for (std::uint32_t value = 0; value < terms.size(); ++value) {
        terms[value].text = column.values[value];
    }
    cuts.fields.push_back({cuts.names.size(), column.values.size(), std::move(column.valueOfRow)});
}

bool hasACommonValue(const KeyColumn& column) {
    Indexes counts(column.values.size());
    return column.values.size() > 1 && std::ranges::any_of(column.valueOfRow, [&](std::uint32_t value) {
               return ++counts[value] >= fewestRowsInSlice;
           });
}

} // namespace

KeyCuts cutsOf(std::vector<KeyColumn> columns, const PopulationSpec& spec, const Indexes& rows) {
    constexpr std::uint32_t fewValues = 10;
    KeyCuts cuts;
    for (KeyColumn& column : columns) {
        if (sameIgnoringCase(column.name, spec.resample.groups)) {
            continue;
        }
        const std::size_t before = cuts.fields.size();
        const bool isMeasure = !column.numbers.empty() && column.values.size() > fewValues && !column.isSlicedByPlan;
        if (isMeasure) {
            addBands(column, rows, cuts);
        }
        // Whole numbers may be ages, or the codes of sites, so they are tried in both ways.
        if (hasACommonValue(column) && (!isMeasure || std::ranges::all_of(column.numbers, [](double x) {
                return std::isnan(x) || x == std::floor(x);
            }))) {
            addValues(column, cuts);
        }
        if (cuts.fields.size() > before) {
            cuts.names.push_back(column.name);
        }
    }
    return cuts;
}

} // namespace gatehouse::sweep
