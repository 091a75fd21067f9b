#include "core/data/Key.h"

#include "core/data/Join.h"
#include "core/io/Limits.h"

namespace gatehouse {

Attributes::Attributes(const SliceFields& slices) {
    for (const auto& [field, cut] : slices) {
        slicings.push_back({field, cut});
    }
}

KeyReader::KeyReader(const TableReader& table, KeyFields fields, const IdRules& ids, const Classes& classes)
    : table_(table), fields_(std::move(fields)), ids_(ids), classes_(classes), idField_(table.require(fields_.id)),
      labelField_(fields_.label ? table.require(*fields_.label) : 0),
      groupField_(fields_.resample.empty() ? 0 : table.require(fields_.resample)) {
    for (const auto& [field, cut] : fields_.slices) {
        sliceFields_.push_back(table.require(field));
    }
}

bool KeyReader::repeatsATrial() {
    if (table_.partsOf(idField_).empty()) {
        return false;
    }
    const std::uint32_t known = trials_.size();
    const std::string_view id = ids_.of(table_, idField_);
    return trials_.add(id) != known && repeats_.agree(id);
}

void KeyReader::addId(StringIndex& ids) const {
    const std::string_view id = ids_.require(table_, idField_);
    if (const std::uint32_t known = ids.size(); ids.add(id) != known) {
        refuseRepeat(table_, id,
                     fields_.label ? Repeats(table_, idField_, ids_, {labelField_}) : Repeats(table_, idField_, ids_));
    }
}

KeyReader::Row KeyReader::read(Attributes& attributes) const {
    const Row row{ids_.require(table_, idField_), fields_.label && classes_.isPositive(table_, labelField_)};
    for (std::size_t i = 0; i < sliceFields_.size(); ++i) {
        Slicing& slicing = attributes.slicings[i];
        slicing.addRow(table_.cell(sliceFields_[i]), row.positive);
        if (slicing.values.size() > limits::slices) {
            table_.refuse(fmt::format("{} has more than the limit of {} to slice by.", inQuotes(slicing.field),
                                      counted(limits::slices, "value")));
        }
    }
    if (!fields_.resample.empty()) {
        if (table_.cell(groupField_).empty()) {
            table_.refuse(fmt::format("this row has no {}, so the bootstrap cannot draw it. Fill it in{}.",
                                      inQuotes(fields_.resample),
                                      table_.hints() == HintFor::Options ? ", or give --resample trials" : ""));
        }
        attributes.groups.push_back(attributes.groupNames.add(table_.cell(groupField_)));
    }
    return row;
}

} // namespace gatehouse
