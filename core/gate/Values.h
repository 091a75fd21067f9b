// The named numbers of one row, and the list of names that a row should have.
#pragma once

#include "core/gate/ValueKey.h"
#include "core/io/Json.h"
#include "core/io/StringIndex.h"
#include "core/io/Text.h"

#include <functional>

namespace gatehouse {

/// Numbers this close are equal, in every rule and every choice of a best.
constexpr double equalWithin = 1e-12;

/// Keeps the order in which names were first set.
class Values {
public:
    /// A value that is not finite does not exist, so it is left out.
    void set(std::string_view name, double value);
    void set(const ValueKey& key, double value) { set(key.text(), value); }
    void setAll(const Values& other);
    std::optional<double> find(std::string_view name) const;
    std::optional<double> find(const ValueKey& key) const { return find(key.text()); }

    std::size_t size() const { return numbers_.size(); }
    bool empty() const { return numbers_.empty(); }
    std::string_view name(std::size_t index) const { return names_[index]; }
    double number(std::size_t index) const { return numbers_[index]; }

private:
    StringIndex names_;
    std::vector<double> numbers_;
};

/// What it means for a rule when a row lacks a value.
enum class Absence { Invalidates, Fails };

/// Wildcards range over this list, never over what happened to be computed.
class NameList {
public:
    /// False if the name is already there.
    bool add(std::string_view name, Absence absence = Absence::Invalidates);
    bool add(const ValueKey& key, Absence absence = Absence::Invalidates) { return add(key.text(), absence); }
    bool has(std::string_view name) const { return names_.find(name) != StringIndex::none; }
    Absence absenceOf(std::string_view name) const;
    Names matching(std::string_view pattern) const;
    Names all() const;

    /// Names whose values are computed only if a rule reads them. A pattern reaches these only if it matches no other,
    /// so a wildcard keeps its meaning as they grow.
    void addOnRequest(std::function<const NameList&()> list) { onRequest_ = std::move(list); }

private:
    StringIndex names_;
    std::vector<Absence> absences_;
    std::function<const NameList&()> onRequest_;
};

void to_json(Json& json, const Values& values);
void from_json(const Json& json, Values& values);

} // namespace gatehouse
