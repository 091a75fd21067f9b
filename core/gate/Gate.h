// Gates as a plan writes them: named rules made of comparisons.
#pragma once

#include "core/gate/Values.h"
#include "core/io/Document.h"
#include "core/io/JsonFields.h"

#include <array>

namespace gatehouse {

enum class Operator { AtLeast, AtMost, Equal, Above, Below };

constexpr auto spellingsOf(Operator /*of*/) {
    return std::to_array<std::string_view>({">=", "<=", "==", ">", "<"});
}

bool holds(double value, Operator op, double bar);

/// `name OP number`, or `name OP number * other + offset`.
struct Comparison {
    std::string name;
    Operator op = Operator::AtLeast;
    double number = 1;
    std::string other;
    double offset = 0;

    /// What follows the operator, with its numbers multiplied by `factor`.
    std::string barText(double factor = 1) const;
    std::string text() const;
};

/// Refuses text that is not a comparison.
Comparison parseComparison(std::string_view text);

/// One comparison, or `parts` of which all, or `atLeast`, must hold.
struct Condition {
    std::optional<Comparison> comparison;
    std::vector<Condition> parts;
    std::optional<std::size_t> atLeast;
    std::string path; // where the plan says it

    std::string text() const;
};

struct GateRule {
    std::string name;
    Condition condition;
};

struct Tightening {
    Condition when;
    Names rules;
    double factor = 1;
};

struct Gate {
    std::string name;
    std::vector<GateRule> rules;
    std::optional<Tightening> tighten;

    /// Every name and wildcard that its comparisons mention, once each.
    Names mentions() const;
};

/// `{"rules": …, "tighten": …}`, named after its key.
Gate readGate(const Node& node);
/// An object of gates by name.
std::vector<Gate> readGates(const Node& node);
/// A bare list of conditions, such as a self-check, as a gate whose rules are named by their text.
Gate readConditionList(const Node& node);

/// Records a fault for each name that matches nothing on `names`. `subject` says whose list that is.
void checkNames(const Gate& gate, const NameList& names, const std::string& subject, Document& plan);

} // namespace gatehouse
