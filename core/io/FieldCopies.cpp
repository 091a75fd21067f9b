#include "core/io/FieldCopies.h"

#include <unordered_map>

namespace gatehouse {
namespace {

class WithoutCopies final : public RowSource {
public:
    /// `copies` fall, so that each can be erased in turn.
    WithoutCopies(std::unique_ptr<RowSource> rows, std::vector<std::size_t> copies)
        : RowSource(*rows), rows_(std::move(rows)), copies_(std::move(copies)) {
        leaveOut(fields);
        leaveOut(decimalMarks);
    }

    Cells next() override {
        const Cells all = rows_->next();
        line = rows_->line;
        cells_.assign(all.begin(), all.end());
        leaveOut(cells_);
        return cells_;
    }
    std::unique_ptr<RowSource> copy() const override { return std::make_unique<WithoutCopies>(rows_->copy(), copies_); }

private:
    template <typename Item>
    void leaveOut(std::vector<Item>& items) const {
        for (const std::size_t field : copies_) {
            if (field < items.size()) {
                items.erase(items.begin() + static_cast<std::ptrdiff_t>(field));
            }
        }
    }

    std::unique_ptr<RowSource> rows_;
    std::vector<std::size_t> copies_;
    std::vector<std::string_view> cells_;
};

} // namespace

std::unique_ptr<RowSource> withoutCopies(std::unique_ptr<RowSource> rows) {
    std::unordered_map<std::string, std::size_t> firstCalled;
    std::vector<std::pair<std::size_t, std::size_t>> namesakes;
    for (std::size_t field = 0; field < rows->fields.size(); ++field) {
        const auto [first, isNew] = firstCalled.try_emplace(folded(rows->fields[field]), field);
        if (!isNew && !first->first.empty()) {
            namesakes.emplace_back(field, first->second);
        }
    }
    if (namesakes.empty()) {
        return rows;
    }
    const auto ahead = rows->copy();
    for (RowSource::Cells cells; !namesakes.empty() && !(cells = ahead->next()).empty();) {
        std::erase_if(namesakes, [&](const auto& two) {
            return two.first < cells.size() && cells[two.first] != cells[two.second];
        });
    }
    std::vector<std::size_t> copies(namesakes.size());
    std::ranges::transform(namesakes, copies.rbegin(), [](const auto& two) { return two.first; });
    return std::make_unique<WithoutCopies>(std::move(rows), std::move(copies));
}

} // namespace gatehouse
