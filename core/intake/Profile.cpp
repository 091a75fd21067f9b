#include "core/intake/Profile.h"

#include "core/io/Cells.h"
#include "core/io/StringIndex.h"

#include <cmath>

namespace gatehouse {
namespace {

constexpr std::size_t rowsShown = 30;

class FieldProfiler {
public:
    explicit FieldProfiler(const std::string& name) : field_{name} {}

    void add(std::string_view cell, std::size_t row) {
        field_.emptyCells += cell.empty() ? 1 : 0;
        if (row < rowsSampled || values_.size() <= mostCategories) {
            const std::uint32_t value = values_.add(cell);
            field_.valueOfRow.push_back(static_cast<std::uint16_t>(value));
        }
        if (row < rowsSampled) {
            field_.distinct = values_.size();
        }
        if (filled_ < rowsSampled && !meansMissing(cell)) {
            sample(cell);
        }
        if (row == 0 || !field_.folder.empty() || !field_.extension.empty()) {
            narrowAffixes(cell, row == 0);
        }
    }

    FieldSketch finish() {
        field_.numeric = 2 * numbers_ > filled_;
        field_.fractional = field_.fractional && field_.numeric;
        field_.countsRows = filled_ >= fewestRowsCounted && steps_ + 1 == filled_;
        field_.meanLength = characters_ / std::max<std::size_t>(1, filled_);
        if (values_.size() > mostCategories) {
            field_.valueOfRow = {};
        } else {
            for (std::uint32_t value = 0; value < values_.size(); ++value) {
                field_.values.emplace_back(values_[value]);
            }
        }
        if (field_.numeric) {
            field_.extension.clear();
        }
        return std::move(field_);
    }

private:
    void sample(std::string_view cell) {
        ++filled_;
        characters_ += cell.size();
        if (const auto number = numberIn(cell)) {
            ++numbers_;
            steps_ += *number == std::exchange(last_, *number) + 1 ? 1 : 0;
            field_.fractional = field_.fractional || (std::isfinite(*number) && *number != std::floor(*number));
        }
    }

    void narrowAffixes(std::string_view cell, bool first) {
        if (first) {
            const std::string_view base = baseName(cell);
            field_.folder = cell;
            field_.extension = base.substr(std::min(base.rfind('.'), base.size()));
        }
        if (first || !cell.starts_with(field_.folder)) {
            const std::string_view shared(cell.begin(), std::ranges::mismatch(cell, field_.folder).in1);
            field_.folder.resize(shared.size() - baseName(shared).size());
        }
        if (!cell.ends_with(field_.extension)) {
            field_.extension.clear();
        }
    }

    FieldSketch field_;
    StringIndex values_;
    std::size_t filled_ = 0;
    std::size_t numbers_ = 0;
    std::size_t characters_ = 0;
    std::size_t steps_ = 0;
    double last_ = std::numeric_limits<double>::quiet_NaN();
};

} // namespace

std::optional<double> numberIn(std::string_view cell) {
    const auto number = writtenNumber(cell);
    return number ? std::optional(number->value) : std::nullopt;
}

void profileTable(TableReader& table, TableSketch& sketch, Job& job) {
    const std::size_t known = sketch.fields.size();
    std::vector<FieldProfiler> profilers(table.fields().begin() + static_cast<std::ptrdiff_t>(known),
                                         table.fields().end());
    for (sketch.rows = 0; table.next(); ++sketch.rows) {
        if (sketch.rows % rowsSampled == 0) {
            job.checkpoint();
        }
        if (sketch.rows < rowsShown && known == 0) {
            sketch.firstRows.emplace_back();
        }
        for (std::size_t i = 0; i < profilers.size(); ++i) {
            profilers[i].add(table.cell(known + i), sketch.rows);
            if (sketch.rows < rowsShown) {
                sketch.firstRows.at(sketch.rows).emplace_back(table.cell(known + i));
            }
        }
    }
    std::ranges::transform(profilers, std::back_inserter(sketch.fields), &FieldProfiler::finish);
}

} // namespace gatehouse
