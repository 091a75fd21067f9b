#include "core/study/Trade.h"

#include "core/stats/Order.h"

#include <cmath>

namespace gatehouse {
namespace {

/// A value by row, turned so that less is better; NaN where a row lacks it.
struct Losses {
    std::string name;
    std::vector<double> byRow;
};

/// Empty for a value without a better end.
Losses lossesOf(const Kind& kind, const Report& report, const std::string& name) {
    Losses losses{name};
    if (const Better better = measureOf(kind, report, name).better; better != Better::Unknown) {
        losses.byRow.reserve(report.rows.size());
        for (const Row& row : report.rows) {
            losses.byRow.push_back((better == Better::Higher ? -1 : 1) * row.values.find(name).value_or(std::nan("")));
        }
    }
    return losses;
}

/// If no row passes, the value on which the closest fails; otherwise "".
std::string stumblingBlockOf(const Report& report) {
    const Row* telling = mostTellingRow(report);
    const auto rule = telling != nullptr && telling->verdict == Verdict::Fail ? nearestRule(*telling) : std::nullopt;
    return rule ? ValueKey::parse(rule->check.name).base().text() : "";
}

Names valuesThatMayTrade(const Report& report, const std::string& stumblingBlock) {
    constexpr std::size_t most = 30;
    Names names = mostGatedFirst(report);
    if (!stumblingBlock.empty()) {
        addOnce(names, stumblingBlock);
    }
    const Row* telling = mostTellingRow(report);
    for (const GateResult& gate : telling == nullptr ? std::vector<GateResult>{} : telling->gates) {
        for (const RuleResult& rule : gate.rules) {
            for (const Check& check : rule.checks) {
                addOnce(names, ValueKey::parse(check.name).base().text());
            }
        }
    }
    names.resize(std::min(names.size(), most));
    return names;
}

/// The rank correlation of two values over the rows that have both, if they trade.
std::optional<double> accordIfTrading(const Losses& a, const Losses& b) {
    std::vector<double> x;
    std::vector<double> y;
    for (std::size_t row = 0; row < std::min(a.byRow.size(), b.byRow.size()); ++row) {
        if (!std::isnan(a.byRow[row] + b.byRow[row])) {
            x.push_back(a.byRow[row]);
            y.push_back(b.byRow[row]);
        }
    }
    if (x.empty()) {
        return std::nullopt;
    }
    const double bestX = std::ranges::min(x) + equalWithin;
    const double bestY = std::ranges::min(y) + equalWithin;
    for (std::size_t row = 0; row < x.size(); ++row) {
        if (x[row] <= bestX && y[row] <= bestY) {
            return std::nullopt;
        }
    }
    return spearman(x, y);
}

std::optional<Trade> searchTrades(const Kind& kind, const Report& report, bool anyWillDo) {
    const std::string stumblingBlock = stumblingBlockOf(report);
    const auto headStart = [&](const std::string& name) { // in units of correlation
        return name == stumblingBlock ? 1.5 : (contains(report.columns, name) ? 0.5 : 0);
    };
    std::vector<Losses> earlier;
    std::optional<Trade> clearest;
    double least = 0;
    for (const std::string& name : valuesThatMayTrade(report, stumblingBlock)) {
        Losses up = lossesOf(kind, report, name);
        for (const Losses& across : earlier) {
            const auto accord = accordIfTrading(across, up);
            if (accord && anyWillDo) {
                return Trade{name, across.name};
            }
            const double score = accord.value_or(0) - headStart(name) - headStart(across.name);
            if (accord && (!clearest || score < least - equalWithin)) {
                clearest = {name, across.name};
                least = score;
            }
        }
        earlier.push_back(std::move(up));
    }
    return clearest;
}

} // namespace

bool hasTrade(const Kind& kind, const Report& report) {
    return searchTrades(kind, report, true).has_value();
}

std::optional<Trade> clearestTrade(const Kind& kind, const Report& report, const Trade& preferred) {
    const bool holds = !preferred.up.empty() &&
                       accordIfTrading(lossesOf(kind, report, preferred.across), lossesOf(kind, report, preferred.up));
    return holds ? preferred : searchTrades(kind, report, false);
}

} // namespace gatehouse
