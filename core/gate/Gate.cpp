#include "core/gate/Gate.h"

#include <array>
#include <cmath>
#include <functional>
#include <map>

namespace gatehouse {
namespace {

// Two-character symbols come first, so that ">=" is never read as ">".
constexpr std::array operators{Operator::AtLeast, Operator::AtMost, Operator::Equal, Operator::Above, Operator::Below};

constexpr std::string_view operatorSigns = "<>=!";

/// Whether no sign of an operator stands outside the name's brackets.
bool isOneName(std::string_view text) {
    const std::size_t open = text.find('[');
    const std::size_t close = text.rfind(']');
    return text.find_first_of(operatorSigns) >= open &&
           (close == std::string_view::npos || text.find_first_of(operatorSigns, close) == std::string_view::npos);
}

/// Brackets may hold any text, such as "(0, 5]" or "<18", so they cannot be matched by counting.
std::size_t findOperator(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    const std::size_t lastClose = text.rfind(']');
    if (const std::size_t after = text.find_first_of(operatorSigns, lastClose == none ? 0 : lastClose); after != none) {
        return after;
    }
    // The right side has brackets: the operator is outside, just before they open.
    for (std::size_t from = 0; from != none; from = text.find(']', from + 1)) {
        const std::size_t bracket = text.find_first_of("[]", from + 1);
        const std::size_t sign = text.substr(0, bracket).find_first_of(operatorSigns, from);
        if (sign != none && bracket != none && text[bracket] == '[') {
            return sign;
        }
    }
    return none;
}

/// Takes a closing "+ C" or "- C" off a name. A bare minus may belong to the name, as in "dcf-2".
double takeOffset(std::string_view& name) {
    const std::size_t close = name.rfind(']');
    for (std::size_t at = close == std::string_view::npos ? 1 : close; at + 1 < name.size(); ++at) {
        const bool isSign = name[at] == '+' || (name[at] == '-' && (name[at - 1] == ' ' || name[at + 1] == ' '));
        if (const auto number = isSign ? parseNumber(trimmed(name.substr(at + 1))) : std::nullopt;
            number && std::isfinite(*number)) {
            const double offset = name[at] == '-' ? -*number : *number;
            name = trimmed(name.substr(0, at));
            return offset;
        }
    }
    return 0;
}

bool isWildcard(std::string_view name) {
    return name.find('*') != std::string_view::npos;
}

Condition readCondition(const Node& node) {
    Condition condition{.path = node.path()};
    if (node.json().is_string()) {
        try {
            condition.comparison = parseComparison(node.text());
        } catch (const Refusal& refusal) {
            node.fault(refusal.what());
        }
        return condition;
    }
    if (node.json().is_object()) {
        node.allowOnly({"at_least", "of"});
        condition.atLeast = node.required("at_least").whole(1, 1);
    } else if (!node.json().is_array()) {
        node.fault(R"(write a comparison in double quotes, a list of them, or {"at_least": N, "of": […]}.)");
        return condition;
    }
    for (const Node& part : (condition.atLeast ? node.required("of") : node).items()) {
        condition.parts.push_back(readCondition(part));
    }
    if (condition.parts.empty()) {
        node.fault("holds no comparison, so it would pass anything. Add one.");
    }
    return condition;
}

void visit(const Condition& condition, const std::function<void(const Condition&)>& visitor) {
    visitor(condition);
    for (const Condition& part : condition.parts) {
        visit(part, visitor);
    }
}

void visit(const Gate& gate, const std::function<void(const Condition&)>& visitor) {
    for (const GateRule& rule : gate.rules) {
        visit(rule.condition, visitor);
    }
    if (gate.tighten) {
        visit(gate.tighten->when, visitor);
    }
}

Names namesIn(const Condition& condition) {
    if (!condition.comparison) {
        return {};
    }
    const Comparison& comparison = *condition.comparison;
    return comparison.other.empty() ? Names{comparison.name} : Names{comparison.name, comparison.other};
}

std::size_t votesOf(const Condition& part, const NameList& names) {
    std::size_t votes = 1;
    for (const std::string& name : namesIn(part)) {
        votes = std::max(votes, names.matching(name).size());
    }
    return votes;
}

Gate readOwnRules(const Node& node) {
    Gate gate{.name = node.key()};
    for (const Node& rule : node["rules"].members()) {
        gate.rules.push_back({rule.key(), readCondition(rule)});
    }
    if (gate.rules.empty() && node["include"].items().empty()) {
        node.fault(R"(has no "rules", so it would pass anything. Add one.)");
    }
    if (const Node tighten = node["tighten"]) {
        tighten.allowOnly({"when", "rules", "factor"});
        gate.tighten = {.when = readCondition(tighten["when"]), .factor = tighten.required("factor").number(1, 0)};
        for (const Node& rule : tighten.required("rules").items()) {
            gate.tighten->rules.push_back(rule.oneOf(namesOf(gate.rules), "rule"));
        }
    }
    return gate;
}

struct WrittenGate {
    Gate own;
    Names includes;
};

/// Every gate that this one includes, directly or not, once each.
Names gatesIncludedBy(const Node& node, const std::map<std::string, WrittenGate>& written) {
    constexpr std::size_t mostIncluded = 100;
    Names found = written.at(node.key()).includes;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i] == node.key() || found.size() > mostIncluded) {
            node["include"].fault(found[i] == node.key()
                                      ? "makes this gate include itself. Move the shared rules to a gate of their own."
                                      : fmt::format("reaches more than the limit of {} gates.", mostIncluded));
            return {};
        }
        for (const std::string& further : written.at(found[i]).includes) {
            addOnce(found, further);
        }
    }
    return found;
}

/// As if the included rules were written out, so that nothing else needs to know of including, and a change to them
/// changes this gate's fingerprint.
Gate withIncluded(const Node& node, const std::map<std::string, WrittenGate>& written) {
    Gate gate = written.at(node.key()).own;
    for (const std::string& name : gatesIncludedBy(node, written)) {
        const Gate& included = written.at(name).own;
        const std::string prefix = name + "/";
        for (const GateRule& rule : included.rules) {
            if (findNamed(gate.rules, prefix + rule.name) != nullptr) {
                node["include"].fault(
                    fmt::format("gives two rules the name {}. Rename one.", inQuotes(prefix + rule.name)));
            }
            gate.rules.push_back({prefix + rule.name, rule.condition});
        }
        if (included.tighten && gate.tighten) {
            node["include"].fault(R"(gives this gate a second "tighten", and a gate can have only one.)");
        } else if (included.tighten) {
            gate.tighten = included.tighten;
            for (std::string& rule : gate.tighten->rules) {
                rule.insert(0, prefix);
            }
        }
    }
    return gate;
}

} // namespace

bool holds(double value, Operator op, double bar) {
    // Beside a tiny bar, such as one on a p-value, the usual tolerance would pass values many times as large.
    const bool equal = std::abs(value - bar) <= (bar == 0 ? equalWithin : std::min(equalWithin, 1e-6 * std::abs(bar)));
    switch (op) {
    case Operator::AtLeast: return equal || value > bar;
    case Operator::AtMost: return equal || value < bar;
    case Operator::Above: return !equal && value > bar;
    case Operator::Below: return !equal && value < bar;
    case Operator::Equal: break;
    }
    return equal;
}

std::string Comparison::barText(double factor) const {
    if (other.empty()) {
        return exact(number * factor);
    }
    return fmt::format("{}{}{}", number * factor == 1 ? "" : exact(number * factor) + " * ", other,
                       offset == 0 ? "" : (offset < 0 ? " - " : " + ") + exact(std::abs(offset * factor)));
}

std::string Comparison::text() const {
    return fmt::format("{} {} {}", name, spellingOf(op), barText());
}

Comparison parseComparison(std::string_view text) {
    const auto malformed = [&](const std::string& cause) {
        return Refusal(inQuotes(text) + " " + cause +
                       ". Write NAME OP NUMBER or NAME OP [NUMBER *] NAME [+ NUMBER], where OP is >=, <=, ==, > or <.");
    };
    const std::size_t at = findOperator(text);
    const std::string_view tail = text.substr(std::min(at, text.size()));
    const auto* const op = std::ranges::find_if(operators, [&](Operator o) { return tail.starts_with(spellingOf(o)); });
    if (op == operators.end()) {
        throw malformed("has no known operator");
    }
    Comparison comparison{.name = std::string(trimmed(text.substr(0, at))), .op = *op};
    std::string_view right = trimmed(tail.substr(spellingOf(*op).size()));
    if (comparison.name.empty() || right.empty() || parseNumber(comparison.name) || !isOneName(comparison.name) ||
        !isOneName(right)) {
        throw malformed("is not one comparison of a name");
    }
    const std::size_t star = right.find('*');
    if (const auto number = parseNumber(trimmed(right.substr(0, star)))) {
        comparison.number = *number;
        right = star == std::string_view::npos ? "" : trimmed(right.substr(star + 1));
        if (!std::isfinite(*number) || (star != std::string_view::npos && right.empty())) {
            throw malformed("has no finite bar");
        }
    } else if (parseNumber(replacedAll(right, ",", "."))) {
        throw malformed("has a decimal comma where a point belongs");
    }
    comparison.offset = takeOffset(right);
    comparison.other = right;
    if (isWildcard(comparison.name) && isWildcard(comparison.other)) {
        throw malformed("has wildcards on both sides, which could pair up in several ways");
    }
    return comparison;
}

std::string Condition::text() const {
    if (comparison) {
        return comparison->text();
    }
    Names texts;
    for (const Condition& part : parts) {
        texts.push_back(part.comparison ? part.text() : "(" + part.text() + ")");
    }
    return atLeast ? fmt::format("at least {} of: {}", *atLeast, joined(texts, "; ")) : joined(texts, " and ");
}

Names Gate::mentions() const {
    Names names;
    visit(*this, [&](const Condition& condition) {
        for (const std::string& mentioned : namesIn(condition)) {
            addOnce(names, mentioned);
        }
    });
    return names;
}

Gate readGate(const Node& node) {
    node.allowOnly({"rules", "tighten"});
    return readOwnRules(node);
}

std::vector<Gate> readGates(const Node& node) {
    const std::vector<Node> entries = node.members();
    Names names;
    std::ranges::transform(entries, std::back_inserter(names), &Node::key);
    std::map<std::string, WrittenGate> written;
    for (const Node& entry : entries) {
        entry.allowOnly({"rules", "tighten", "include"});
        WrittenGate& gate = written[entry.key()] = {readOwnRules(entry)};
        for (const Node& included : entry["include"].items()) {
            if (const std::string name = included.oneOf(names, "gate"); contains(names, name)) {
                addOnce(gate.includes, name);
            }
        }
    }
    std::vector<Gate> gates;
    std::ranges::transform(entries, std::back_inserter(gates),
                           [&](const Node& entry) { return withIncluded(entry, written); });
    return gates;
}

Gate readConditionList(const Node& node) {
    Gate gate{.name = node.key()};
    for (const Node& item : node.items()) {
        Condition condition = readCondition(item);
        gate.rules.push_back({condition.text(), std::move(condition)});
    }
    return gate;
}

void checkNames(const Gate& gate, const NameList& names, const std::string& subject, Document& plan) {
    visit(gate, [&](const Condition& condition) {
        for (const std::string& name : namesIn(condition)) {
            // Many rows can share a gate, and one message for each place is enough.
            const auto told = [&](const Problem& problem) {
                return problem.key == condition.path && problem.message.starts_with(inQuotes(name));
            };
            if (names.matching(name).empty() && std::ranges::none_of(plan.problems(), told)) {
                const std::string nearest = suggestion(name, names.all());
                plan.fault(condition.path,
                           fmt::format("{} matches no value of {}.{}", inQuotes(name), subject,
                                       nearest.empty() ? " Correct the name, or declare what it needs." : nearest));
            }
        }
        std::size_t votes = 0;
        for (const Condition& part : condition.parts) {
            votes += condition.atLeast ? votesOf(part, names) : 0;
        }
        if (votes > 0 && votes < *condition.atLeast) {
            plan.fault(condition.path,
                       fmt::format("asks for {} of only {}, so it can never hold.", *condition.atLeast,
                                   counted(votes, "comparison")),
                       Severity::Warning);
        }
    });
}

} // namespace gatehouse
