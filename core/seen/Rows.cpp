#include "core/seen/Rows.h"

#include <libdeflate.h>

#include <bit>
#include <cmath>

namespace gatehouse {

std::uint32_t hashOfText(std::string_view text) {
    // A CRC alone would keep the regularities of numbered ids.
    return static_cast<std::uint32_t>(RowsPrint::with(0, libdeflate_crc32(0, std::data(text), text.size())) >> 32U);
}

std::uint64_t RowsPrint::with(std::uint64_t row, std::uint64_t cell) {
    constexpr std::uint64_t odd = 0xd6e8feb86659fd93;
    std::uint64_t hash = (row + 1) * odd ^ cell;
    hash = (hash ^ hash >> 32U) * odd;
    hash = (hash ^ hash >> 32U) * odd;
    return hash ^ hash >> 32U;
}

std::uint64_t RowsPrint::withNumber(std::uint64_t row, double cell) {
    return with(row, std::isnan(cell) ? 1 : std::bit_cast<std::uint64_t>(cell + 0.0));
}

std::string RowsPrint::text() const {
    return fmt::format("{:016x}", sum_);
}

std::vector<double> scoresAt(std::span<const double> scores, std::span<const std::uint32_t> rows) {
    std::vector<double> chosen(rows.size());
    std::ranges::transform(rows, chosen.begin(), [&](std::uint32_t row) { return scores[row]; });
    return chosen;
}

KnownRows::KnownRows(std::string population, std::vector<std::uint32_t> rowKeys)
    : name(std::move(population)), keys(std::move(rowKeys)) {
    RowsPrint rows;
    for (const std::uint32_t key : keys) {
        rows.add(key);
    }
    print = rows.text();
}

std::string KnownRows::printOf(std::span<const double> scores) const {
    RowsPrint cells;
    for (std::size_t row = 0; row < keys.size(); ++row) {
        cells.add(RowsPrint::withNumber(keys[row], scores[row]));
    }
    return cells.text();
}

std::string KnownRows::addColumn(std::span<const double> scores) {
    columns.push_back(
        {printOf(scores), [scores](std::span<const std::uint32_t> rows) { return scoresAt(scores, rows); }});
    return columns.back().print;
}

} // namespace gatehouse
