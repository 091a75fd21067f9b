#include "core/gate/Values.h"

#include <cmath>

namespace gatehouse {

void Values::set(std::string_view name, double value) {
    if (std::isfinite(value)) {
        const std::uint32_t index = names_.add(name);
        numbers_.resize(names_.size());
        numbers_[index] = value + 0.0; // turns −0 into 0
    }
}

void Values::setAll(const Values& other) {
    for (std::size_t i = 0; i < other.size(); ++i) {
        set(other.name(i), other.number(i));
    }
}

std::optional<double> Values::find(std::string_view name) const {
    const std::uint32_t index = names_.find(name);
    return index == StringIndex::none ? std::nullopt : std::optional(numbers_[index]);
}

bool NameList::add(std::string_view name, Absence absence) {
    const bool isNew = names_.add(name) == absences_.size();
    if (isNew) {
        absences_.push_back(absence);
    }
    return isNew;
}

Absence NameList::absenceOf(std::string_view name) const {
    const std::uint32_t index = names_.find(name);
    if (index != StringIndex::none) {
        return absences_[index];
    }
    return onRequest_ ? onRequest_().absenceOf(name) : Absence::Invalidates;
}

Names NameList::matching(std::string_view pattern) const {
    const std::size_t star = pattern.find('*');
    Names found = star == std::string_view::npos && has(pattern) ? Names{std::string(pattern)} : Names{};
    for (std::uint32_t i = 0; star != std::string_view::npos && i < names_.size(); ++i) {
        if (names_[i].starts_with(pattern.substr(0, star)) && nameMatches(pattern, names_[i])) {
            found.emplace_back(names_[i]);
        }
    }
    return found.empty() && onRequest_ ? onRequest_().matching(pattern) : found;
}

Names NameList::all() const {
    Names found;
    for (std::uint32_t i = 0; i < names_.size(); ++i) {
        found.emplace_back(names_[i]);
    }
    for (std::string& name : onRequest_ ? onRequest_().all() : Names{}) {
        if (!has(name)) {
            found.push_back(std::move(name));
        }
    }
    return found;
}

void to_json(Json& json, const Values& values) {
    json = Json::object();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double number = values.number(i);
        const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
        appendMember(json, std::string(values.name(i)), whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
    }
}

void from_json(const Json& json, Values& values) {
    for (const auto& [name, value] : json.items()) {
        values.set(name, value.get<double>());
    }
}

} // namespace gatehouse
