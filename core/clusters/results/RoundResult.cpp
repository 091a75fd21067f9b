#include "core/clusters/results/RoundResult.h"

#include "core/clusters/results/ReportDetails.h"

#include <set>

namespace gatehouse::clusters {
namespace {

struct RoundHeading {
    std::string name;
    RoundStatus status = RoundStatus::Declared;

    void jsonFields(auto& field) { field("status", status); }
};

/// What is said above and below the table, a line at a time.
Names resultInWords(const RoundResult& result) {
    Names lines;
    for (const Row& verdict : result.verdicts) {
        lines.push_back(fmt::format("{}: {}{}", verdict.name, spellingOf(verdict.verdict),
                                    verdict.reason.empty() ? "" : ", " + verdict.reason));
        for (const RuleResult& rule : verdict.gates.front().rules) {
            for (const Check& check : rule.checks) {
                lines.push_back(fmt::format("{}{}: {} is {}", check.passed ? "  ✓ " : "  ✗ ", rule.name, check.name,
                                            checkInWords(check)));
            }
        }
    }
    for (const std::string& why : result.row.postHoc) {
        lines.push_back(fmt::format("Post hoc: {}.", why));
    }
    lines.insert(lines.end(), result.row.remarks.begin(), result.row.remarks.end());
    for (const Figure& figure : agreementFigures(result)) {
        lines.push_back(figure.key.text() + " = " + figure.text());
    }
    if (const Names notes = notesInWords(result); !notes.empty()) {
        lines.emplace_back("Notes and flags:");
        std::ranges::transform(notes, std::back_inserter(lines), [](const std::string& note) { return "  " + note; });
    }
    return lines;
}

bool hasColumn(const RoundResult& result, const RoundMetric& metric) {
    bool any = false;
    for (const ClusterGroup& group : result.groups) {
        for (const std::string& gate : result.gates) {
            const auto value = result.row.values.find(ValueKey{group.scope, gate, std::string(metric.name)});
            any = any || (value && (*value != 0 || metric.unit != RoundMetric::Unit::Count));
        }
    }
    return metric.column == RoundMetric::Column::Always || (metric.column == RoundMetric::Column::IfAny && any);
}

std::string resultHeading(const RoundResult& result) {
    return fmt::format("Round {} ({}{}): {}{}", result.name, spellingOf(result.status),
                       result.isModelLabelled() ? ", model-labelled" : "", spellingOf(result.row.verdict),
                       result.row.reason.empty() ? "" : ", " + result.row.reason);
}

} // namespace

std::vector<RoundResult> roundResultsOf(const Report& report) {
    std::vector<RoundResult> results = report.detailsAs<ReportDetails<>>().rounds;
    for (RoundResult& result : results) {
        result.row.name = result.name;
    }
    return results;
}

bool hasSealedRound(const Report& report) {
    return std::ranges::any_of(report.detailsAs<ReportDetails<RoundHeading>>().rounds, isSealed, &RoundHeading::status);
}

std::vector<const Entry*> clustersBehind(const RoundResult& result, const ValueKey& key) {
    using Over = RoundMetric::Over;
    const auto metrics = roundMetrics();
    const RoundMetric* metric = findNamed(metrics, key.metric);
    const auto group = std::ranges::find(result.groups, key.scope, &ClusterGroup::scope);
    if (metric == nullptr || group == result.groups.end()) {
        return {};
    }
    std::vector<const Entry*> found =
        countedFor(result.entries, *group, metric->over == Over::Spent ? "" : key.parameter);
    std::erase_if(found, [&](const Entry* entry) {
        const Names& gates = metric->over == Over::Spent ? entry->spent : entry->accepted;
        return entry->given.label < metric->leastLabel ||
               (metric->over != Over::Labelled && !contains(gates, key.parameter));
    });
    return found;
}

std::string verdictsInWords(const RoundResult& result) {
    Names verdicts;
    for (const Row& verdict : result.verdicts) {
        verdicts.push_back((result.verdicts.size() > 1 ? verdict.name + " " : "") +
                           std::string(spellingOf(verdict.verdict)) + (verdict.postHoc.empty() ? "" : " (post hoc)"));
    }
    if (verdicts.empty()) {
        verdicts.push_back(result.row.reason.empty() ? "scored, without success rules" : result.row.reason);
        verdicts.back() += result.row.postHoc.empty() ? "" : fmt::format(" (post hoc: {})", joined(result.row.postHoc));
    }
    return joined(verdicts) + (result.status == RoundStatus::LabelsMadeElsewhere ? ", not blind here" : "") +
           (result.isModelLabelled() ? ", model-labelled" : "");
}

Names notesInWords(const RoundResult& result) {
    Names lines;
    std::set<std::string_view> keys;
    for (const Entry& entry : result.entries) {
        if (const KnownLabel& given = entry.given;
            (given.flagged || !given.note.empty()) && keys.insert(entry.cluster.key).second) {
            lines.push_back(fmt::format("{}, labelled {}{}{}{}", entry.row(), given.label,
                                        given.flagged ? " and flagged" : "", given.note.empty() ? "." : ": ",
                                        given.note));
        }
    }
    return lines;
}

std::vector<Figure> agreementFigures(const RoundResult& result) {
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < result.row.values.size(); ++i) {
        if (const ValueKey key = ValueKey::parseOwn(result.row.values.name(i));
            key.scope.name == agreementScope && key.statistic == Statistic::Estimate) {
            figures.push_back(Figure::ofShare(result.row.values, key));
        }
    }
    return figures;
}

FigureGrid resultsTable(const RoundResult& result) {
    FigureGrid grid{{"set", "gate"}};
    std::vector<RoundMetric> metrics;
    for (const RoundMetric& metric : roundMetrics()) {
        if (hasColumn(result, metric)) {
            metrics.push_back(metric);
            grid.headings.emplace_back(metric.name);
        }
    }
    for (const ClusterGroup& group : result.groups) {
        if (group.sets.size() == 1 && group.scope.name == pooledScope) {
            continue; // it would repeat the one set
        }
        for (const std::string& gate : result.gates) {
            grid.lines.push_back({{group.scope.text()}, {gate, contains(result.postHocGates, gate) ? "post hoc" : ""}});
            for (const RoundMetric& metric : metrics) {
                grid.lines.back().push_back(
                    Figure::of(metric, {group.scope, gate}, result.row.values, result.overruled));
            }
        }
    }
    return grid;
}

std::string resultsForTerminal(const RoundResult& result) {
    return fmt::format("{}\n{}{}", resultHeading(result), joined(resultInWords(result), "\n"),
                       result.groups.empty() ? "" : "\n\n" + resultsTable(result).text().aligned());
}

std::string resultsAsMarkdown(const RoundResult& result) {
    std::string page = "## " + markdownText(resultHeading(result)) + "\n\n";
    for (const std::string& line : resultInWords(result)) {
        page += (line.starts_with(' ') ? "  - " : "- ") + markdownText(trimmed(line)) + "\n";
    }
    return page + (result.groups.empty() ? "" : "\n" + resultsTable(result).text().markdown());
}

} // namespace gatehouse::clusters
