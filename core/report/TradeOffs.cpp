#include "core/report/TradeOffs.h"

namespace gatehouse {
namespace {

/// Luck has no unit in common with a gain, and at its very best lies only 0.05 from its bar.
double distanceToItsBar(const Check& check) {
    const bool isLuck = ValueKey::parse(check.name).statistic == Statistic::Luck && check.bar > 0;
    return std::abs(check.margin().value_or(0)) / (isLuck ? check.bar.value_or(1) : 1);
}

template <typename Visit>
void forEachDecidingRule(const Row& row, const Visit& visit) {
    for (const GateResult& gate : row.gates) {
        for (const RuleResult& rule : gate.rules) {
            if (gate.decides && row.verdict != Verdict::Current) {
                visit(rule);
            }
        }
    }
}

Operator mirrored(Operator op) {
    switch (op) {
    case Operator::AtLeast: return Operator::AtMost;
    case Operator::AtMost: return Operator::AtLeast;
    case Operator::Above: return Operator::Below;
    case Operator::Below: return Operator::Above;
    case Operator::Equal: break;
    }
    return op;
}

double asLoss(double value, const Measure& measure) {
    return measure.better == Better::Higher ? -value : value;
}

/// With "at least k of", the rule turns on its k-th best comparison, and otherwise on its worst.
const Check* turningCheck(const RuleResult& rule) {
    std::vector<const Check*> checks;
    for (const Check& check : rule.checks) {
        if (check.margin() && (check.op != Operator::Equal || !check.passed)) { // an equality has no room to measure
            checks.push_back(&check);
        }
    }
    std::ranges::stable_sort(checks, std::greater(), [](const Check* c) { return std::pair(c->passed, c->margin()); });
    const Check* turning =
        checks.empty() ? nullptr : checks[std::min(rule.atLeast.value_or(checks.size()), checks.size()) - 1];
    return turning != nullptr && turning->passed == rule.passed ? turning : nullptr;
}

/// Costs and rates count as they are, and larger numbers as a share of their bar. A lacking value counts as 1.
double distanceToPassing(const Row& row) {
    double total = 0;
    forEachDecidingRule(row, [&](const RuleResult& rule) {
        if (!rule.passed) {
            const Check* check = turningCheck(rule);
            total += check == nullptr ? 1 : std::abs(*check->margin()) / std::max(1.0, std::abs(*check->bar));
        }
    });
    return total;
}

} // namespace

const Row* closestMiss(const std::vector<Row>& rows) {
    const auto closest = std::ranges::min_element(rows, {}, [](const Row& row) {
        return std::tuple(row.verdict != Verdict::Fail, distanceToPassing(row), row.failed.size());
    });
    return closest != rows.end() && closest->verdict == Verdict::Fail ? &*closest : nullptr;
}

const Row* mostTellingRow(const Report& report) {
    if (const Row* pick = report.pick()) {
        return pick;
    }
    const auto found = std::ranges::min_element(report.rows, {}, [&](const Row& row) {
        return std::tuple(report.sound == (row.verdict == Verdict::Current), row.verdict);
    });
    return found == report.rows.end() ? nullptr
                                      : (found->verdict == Verdict::Fail ? closestMiss(report.rows) : &*found);
}

std::vector<Bar> barsOn(const Row& row, const std::string& name, Better better) {
    std::vector<Bar> bars;
    const std::string delta = ValueKey::parse(name).as(Relation::Delta).text();
    forEachDecidingRule(row, [&](const RuleResult& rule) {
        for (const Check& check : rule.checks) {
            if (check.bar && check.name == name) {
                bars.push_back({rule.name, check.op, *check.bar});
            } else if (check.margin() && check.name == delta && row.values.find(name)) {
                const double room = *check.value - *check.bar;
                bars.push_back(better == Better::Higher
                                   ? Bar{rule.name, check.op, *row.values.find(name) - room}
                                   : Bar{rule.name, mirrored(check.op), *row.values.find(name) + room});
            }
        }
    });
    return bars;
}

Better betterByGates(const Report& report, const std::string& name) {
    bool up = false;
    bool down = false;
    for (const Row& row : report.rows) {
        for (const Bar& bar : barsOn(row, name)) {
            up = up || bar.op == Operator::AtLeast || bar.op == Operator::Above;
            down = down || bar.op == Operator::AtMost || bar.op == Operator::Below;
        }
    }
    return up == down ? Better::Unknown : (up ? Better::Higher : Better::Lower);
}

Names mostGatedFirst(const Report& report) {
    Names names;
    const auto gated = std::ranges::find_if(
        report.rows, [](const Row& row) { return row.verdict == Verdict::Pass || row.verdict == Verdict::Fail; });
    if (gated != report.rows.end()) {
        forEachDecidingRule(*gated, [&](const RuleResult& rule) {
            for (const Check& check : rule.checks) {
                const std::string name = ValueKey::parse(check.name).base().text();
                if (contains(report.columns, name)) {
                    addOnce(names, name);
                }
            }
        });
    }
    for (const std::string& name : report.columns) {
        addOnce(names, name);
    }
    return names;
}

Scatter scatterOf(const Report& report, const Measure& x, const Measure& y) {
    Scatter scatter;
    std::vector<PlanePoint> losses;
    std::vector<PlanePoint> eligible;
    for (const Row& row : report.rows) {
        if (const auto across = row.values.find(x.name), up = row.values.find(y.name); across && up) {
            scatter.rows.push_back(&row);
            scatter.points.push_back({*across, *up});
            losses.push_back({asLoss(*across, x), asLoss(*up, y)});
            const bool choosable = row.verdict == Verdict::Pass || row.verdict == Verdict::Current;
            eligible.push_back(choosable ? losses.back() : PlanePoint{std::nan(""), 0});
        }
    }
    if (x.better != Better::Unknown && y.better != Better::Unknown) {
        scatter.front = paretoFront(eligible);
        scatter.frontOfAll = paretoFront(losses);
    }
    return scatter;
}

std::vector<Matchup> matchupsOf(const Report& report, const Row& row, const std::vector<Measure>& measures) {
    std::vector<Matchup> matchups;
    for (const Row& rival : report.rows) {
        if (&rival == &row || rival.values.empty()) {
            continue;
        }
        Matchup& matchup = matchups.emplace_back(Matchup{&rival});
        for (const Measure& measure : measures) {
            const auto ours = row.values.find(measure.name);
            const auto theirs = rival.values.find(measure.name);
            if (!ours || !theirs) {
                matchup.lacking.push_back(measure.name);
            } else if (!holds(*ours, Operator::Equal, *theirs)) {
                (asLoss(*ours, measure) < asLoss(*theirs, measure) ? matchup.betterIn : matchup.worseIn)
                    .push_back(measure.name);
            }
        }
    }
    return matchups;
}

std::optional<NearestRule> nearestRule(const Row& row) {
    std::optional<NearestRule> nearest;
    forEachDecidingRule(row, [&](const RuleResult& rule) {
        const Check* check = rule.passed == (row.verdict == Verdict::Pass) ? turningCheck(rule) : nullptr;
        if (check != nullptr && (!nearest || distanceToItsBar(*check) < distanceToItsBar(nearest->check))) {
            nearest = {rule.name, *check};
        }
    });
    return nearest;
}

} // namespace gatehouse
