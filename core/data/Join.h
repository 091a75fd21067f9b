// Joins a table's rows to a key's by id, and reads their scores.
#pragma once

#include "core/data/PlanBasics.h"
#include "core/data/Repeats.h"
#include "core/stats/Order.h"

namespace gatehouse {

/// Refuses the table's current row, whose id an earlier one has.
[[noreturn]] void refuseRepeat(const TableReader& table, std::string_view id, const Repeats& repeats);

/// What a table is joined to.
struct KeyIds {
    const StringIndex& ids;
    /// Each id's row, or `StringIndex::none` for one that takes no part. Null if the ids' numbers are the rows.
    const Indexes* rowOfId = nullptr;
    /// Runs of ids in which a table is likely to list them, perhaps interleaved. They only save time.
    std::vector<std::span<const std::uint32_t>> likelyOrders;
    /// Whether no message may show this row's id.
    std::function<bool(std::uint32_t row)> isSecret;
};

/// Refuses a row without an id, and a repeated id. An id that the key lacks has the row `StringIndex::none`.
class Join {
public:
    /// Ids that the key lacks are added to `strays`.
    Join(TableReader& table, std::size_t idField, const IdRules& rules, KeyIds key, StringIndex& strays);

    /// Lets an id repeat if its rows agree in these fields. Each of them is then joined.
    void allowEqualRepeats(std::vector<std::size_t> fields);

    /// The key's row for the table's current one.
    std::uint32_t joinRow();

    /// Joins the whole table, several times faster. `read` takes what it needs of each row; every few hundred rows,
    /// `store` is given the key's row for each of those.
    template <typename Read, typename Store>
    void inBatches(Read read, Store store) {
        constexpr std::size_t batchSize = 256;
        for (bool more = true; more;) {
            batch_.clear();
            lines_.clear();
            while (batch_.size() < batchSize && (more = table_.next())) {
                batch_.add(rules_.require(table_, idField_));
                lines_.push_back(table_.line());
                read();
            }
            store(joinBatch());
        }
    }
    /// Where the batch's `i`th row is in the file.
    std::size_t lineOf(std::size_t i) const { return lines_[i]; }

private:
    Indexes joinBatch();
    bool followKey(Indexes& numbers);
    std::uint32_t rowOf(std::uint32_t number) const;
    void noteOnce(std::string_view id, std::uint32_t row, std::uint32_t number, std::size_t line);
    void noteRepeat(std::string_view id, bool isSecret, std::size_t line);

    TableReader& table_;
    std::size_t idField_;
    const IdRules& rules_;
    KeyIds key_;
    StringIndex& strays_;
    std::vector<bool> met_;
    std::optional<Repeats> repeats_;
    bool inKeyOrder_ = key_.likelyOrders.size() <= 8; // among more, a look-up is the quicker
    StringList batch_;
    std::vector<std::size_t> lines_;
};

/// How a field's cells become scores.
struct ScoreForm {
    bool negated = false;
    /// 0 or 1, and 1 where empty.
    bool isFlag = false;

    /// NaN if the current row's cell holds no such score.
    double read(TableReader& table, std::size_t field) const;
    /// Refuses it instead.
    double require(TableReader& table, std::size_t field) const;
};

} // namespace gatehouse
