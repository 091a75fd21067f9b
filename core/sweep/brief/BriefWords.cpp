#include "core/sweep/brief/BriefWords.h"

#include "core/sweep/brief/BriefTable.h"

#include <QLocale>

namespace gatehouse::sweep {
namespace {

/// The first few of the costs, or of each metric.
std::string cellsInWords(const std::vector<CellPair>& pairs, const Brief& brief, std::size_t most) {
    Names metrics;
    Names parts;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const CellPair& pair = pairs[i];
        parts.push_back(fmt::format("{} by {}", pair.cell.text(), compact(std::abs(pair.gain()), brief.decimals)));
        if (i + 1 == pairs.size() || (brief.isOfItems && pairs[i + 1].cell.metric != pair.cell.metric)) {
            metrics.push_back(listed(std::exchange(parts, {}), most));
        }
    }
    return joined(metrics, metrics.size() == pairs.size() ? ", " : "; ");
}

std::string findingOnHeld(const Brief& brief) {
    const Gain& held = brief.held.value();
    const std::string within =
        fmt::format("within {} of CURRENT on {}", compact(held.allowedLoss.value(), brief.decimals), held.cell.text());
    switch (brief.finding) {
    case Brief::Finding::NoWorseButFails:
        return fmt::format("{} is {}, but it fails {}.", brief.candidate, within, listed(brief.failed, 3));
    case Brief::Finding::TooMuchWorse:
        return fmt::format("{} is not {}, and more items would hardly change that.", brief.candidate, within);
    default: return fmt::format("There are too few items to tell whether {} is {}.", brief.candidate, within);
    }
}

std::string intervalInWords(const Gain& gain, int decimals) {
    return gain.interval
               ? fmt::format("90% interval of the gain {} to {}, resampled by {}", compact(gain.interval->p5, decimals),
                             compact(gain.interval->p95, decimals), gain.drawnBy)
               : "no interval, since " + gain.whyNoInterval;
}

} // namespace

std::string findingInWords(const Brief& brief) {
    const std::string shown = compact(brief.gain ? brief.gain->smallestShown : 0, brief.decimals);
    const std::string worth = compact(brief.gainWorthHaving, brief.decimals);
    const char* rows = brief.isOfItems ? "items" : "rows";
    switch (brief.finding) {
    case Brief::Finding::NotConfirmed:
        return fmt::format("{} was the pick, but the held-back rows did not confirm it.", brief.candidate);
    case Brief::Finding::Passes:
        if (brief.heldBack && brief.isPick && !brief.heldBack->confirmation) {
            return fmt::format("{} is the pick, and awaits confirmation.", brief.candidate);
        }
        return fmt::format("{} passes{}, with {}.", brief.candidate,
                           !brief.isPick ? "" : (brief.heldBack ? " and is confirmed" : " and is the pick"),
                           brief.cautions.empty() ? "no caution" : counted(brief.cautions.size(), "caution"));
    case Brief::Finding::BetterButFails:
        return fmt::format("{} has a gain that is not luck, but it fails {}.", brief.candidate,
                           listed(brief.failed, 3));
    case Brief::Finding::NoWorseButFails:
    case Brief::Finding::TooMuchWorse: return findingOnHeld(brief);
    case Brief::Finding::NothingBetter:
        return fmt::format("Nothing is better: these {} would have shown a gain of {}, had any rival one.", rows,
                           worth);
    case Brief::Finding::TooFewRows:
        if (brief.held) {
            return findingOnHeld(brief);
        }
        return !brief.gain || !brief.gain->interval
                   ? fmt::format("There are too few {} or groups to tell whether anything is better.", rows)
                   : fmt::format("There are too few {} to tell: a gain of {} could have gone unseen. For {}, the "
                                 "smallest that they would show is {}.",
                                 rows, worth, brief.candidate, shown);
    case Brief::Finding::NothingJudged: break;
    }
    return "No candidate could be judged.";
}

std::string gainTitle(const Gain& gain) {
    if (gain.isCost) {
        return fmt::format("Gain on {}, in least {} cost", gain.cell.scope.text(), gain.cell.metric);
    }
    return fmt::format("{} on {}, in {} ({} is better)", gain.allowedLoss ? "Gain or loss" : "Gain",
                       gain.cell.scope.text(), gain.cell.metric, gain.higherIsBetter ? "higher" : "lower");
}

std::string gainFigure(const Gain& gain, int decimals) {
    return (gain.gain() < 0 ? "−" : "") + fixed(std::abs(gain.gain()), decimals);
}

Ink inkOfGain(const Gain& gain) {
    return (gain.allowedLoss ? gain.isSurelyHeld() : gain.gain() > 0 && !gain.isLuck()) ? Ink::Pass : Ink::Muted;
}

std::string comparisonInWords(const Gain& gain, int decimals) {
    return fmt::format("{} {} against CURRENT's {}. {}.", gain.isCost ? "It costs" : "Its " + gain.cell.metric + " is",
                       fixed(gain.own, decimals), fixed(gain.other, decimals),
                       asASentence(intervalInWords(gain, decimals)));
}

std::string gainInWords(const Gain& gain, int decimals) {
    return fmt::format("{} is {} against CURRENT's {}: a {} of {} ({}).", gain.cell.text(), fixed(gain.own, decimals),
                       fixed(gain.other, decimals), gain.gain() < 0 ? "loss" : "gain",
                       compact(std::abs(gain.gain()), decimals), intervalInWords(gain, decimals));
}

std::string allowanceInWords(const Gain& held, int decimals) {
    const double allowed = held.allowedLoss.value();
    const std::string gates =
        allowed == 0 ? "Its gates allow no loss" : "Its gates allow a loss of " + compact(allowed, decimals);
    if (!held.isSurelyHeld()) {
        return gates + (held.interval ? ", and the interval goes beyond that." : ".");
    }
    return fmt::format("{}, and the interval stays within that.{}", gates,
                       held.rivals > 1 ? " It is not corrected for the other rivals." : "");
}

std::string luckFigure(const Gain& gain) {
    return compactFigure(gain.luck, 4);
}

std::string luckInWords(const Gain& gain) {
    const std::string often = gain.luck < 0.001 ? "under 0.1" : compact(100 * gain.luck, 1);
    return gain.rivals == 1
               ? fmt::format("Were it no better than CURRENT, it would look this good {}% of the time.", often)
               : fmt::format("Were none of the {} better than CURRENT, one would look this good {}% of the time.",
                             counted(gain.rivals, "rival"), often);
}

std::string countInWords(std::uint32_t count) {
    return QLocale(QLocale::English).toString(count).toStdString();
}

std::string errorsInWords(std::uint32_t errors, std::uint32_t of) {
    return of == 0
               ? "–"
               : fmt::format("{} of {} ({}%)", countInWords(errors), countInWords(of), fixed(100.0 * errors / of, 1));
}

std::string worseInWords(const Brief& brief) {
    if (brief.worse.empty()) {
        return brief.isOfItems ? "No metric is worse than CURRENT's, on any population or slice."
                               : "No population or slice costs more than under CURRENT.";
    }
    return fmt::format("It {} than CURRENT in {}.", brief.isOfItems ? "is worse" : "costs more",
                       cellsInWords(brief.worse, brief, brief.isOfItems ? 2 : 3));
}

std::string unansweredInWords(const Brief& brief) {
    Names parts;
    for (const Unanswered& gap : brief.unanswered) {
        for (const auto& [count, fate] :
             {std::pair{gap.counted, "counted as the plan says"}, {gap.leftOut, "left out for both"}}) {
            if (count > 0) {
                parts.push_back(fmt::format("{} gave no answer to {} of {} ({})", gap.model, counted(count, "item"),
                                            gap.population, fate));
            }
        }
    }
    return parts.empty() ? "" : listed(parts, 4) + ".";
}

std::string returnInWords(const Brief& brief) {
    Names checks(brief.inReturn.size());
    std::ranges::transform(brief.inReturn, checks.begin(),
                           [](const Check& check) { return check.name + " is " + checkInWords(check); });
    return checks.empty() ? "" : joined(checks, "; ") + ".";
}

std::string currentInWords(const Report& report) {
    return report.metrics.empty() ? "the current rule" : "the current model";
}

std::string runnerUpInWords(const Brief& brief) {
    if (!brief.runnerUp) {
        return "";
    }
    const RunnerUp& rival = *brief.runnerUp;
    Names sides;
    for (const auto& [way, cells] : {std::pair{"better", &rival.betterIn}, {"worse", &rival.worseIn}}) {
        if (!cells->empty()) {
            sides.push_back(fmt::format("{} in {}", way, cellsInWords(*cells, brief, brief.isOfItems ? 1 : 2)));
        }
    }
    return fmt::format("{} {}. Beside {}, it is {}.", rival.name,
                       rival.verdict == Verdict::Pass
                           ? "passes"
                           : (rival.failed.empty() ? "is INVALID" : "fails " + listed(rival.failed, 2)),
                       brief.candidate, sides.empty() ? "neither better nor worse" : joined(sides, ", and "));
}

std::string heldBackTitle(const Brief& brief) {
    const std::optional<Confirmation>& read = brief.heldBack.value().confirmation;
    return !read ? "Held-back rows: not read"
                 : (read->passed ? "✓ Confirmed on held-back rows" : "✗ Not confirmed on held-back rows");
}

std::string heldBackInWords(const Brief& brief) {
    const HeldBackBrief& held = brief.heldBack.value();
    const std::string populations = joined(held.populations, " and ");
    if (!held.confirmation && !brief.isPick) {
        return fmt::format("Only a pick is measured on {}, and only a confirmed pick can be ratified.", populations);
    }
    if (!held.confirmation) {
        Names gates(held.gateNames.size());
        std::ranges::transform(held.gateNames, gates.begin(), inQuotes);
        return fmt::format(
            "Confirming measures {} and CURRENT on {}, once. If it passes the gate{} {}, it can be ratified. "
            "If not, the ruling is keep, and no other candidate gets a turn.",
            brief.candidate, populations, gates.size() == 1 ? "" : "s", joined(gates, " and "));
    }
    Names costs;
    for (const CellPair& pair : held.cells) {
        costs.push_back(fmt::format("{} is {} against CURRENT's {}", pair.cell.text(), fixed(pair.own, brief.decimals),
                                    fixed(pair.other, brief.decimals)));
    }
    return fmt::format("They were read once, for {}{}.{}", held.confirmation->candidate,
                       costs.empty() ? "" : ": " + listed(costs, 3),
                       held.confirmation->passed ? "" : " The ruling is keep.");
}

Names heldBackLines(const Brief& brief) {
    Names lines = brief.heldBack.value().warnings;
    for (const GateResult& gate : brief.heldBack->gates) {
        for (RuleResult rule : gate.rules) {
            std::ranges::stable_sort(rule.checks, {}, &Check::passed);
            Names checks(rule.checks.size());
            std::ranges::transform(rule.checks, checks.begin(),
                                   [](const Check& check) { return check.name + " is " + checkInWords(check); });
            lines.push_back(fmt::format("{} {}: {}.", rule.passed ? "✓" : "✗", rule.name, listed(checks, 2)));
        }
    }
    if (brief.finding == Brief::Finding::NotConfirmed && brief.heldBack->gates.empty() && !brief.failed.empty()) {
        lines.push_back("It fails " + joined(brief.failed));
    }
    return lines;
}

std::string asASentence(const std::string& words) {
    const QString text = QString::fromStdString(words);
    return (text.left(1).toUpper() + text.mid(1)).toStdString();
}

std::string cautionInWords(const Caution& caution) {
    return fmt::format("{}: {}", spellingOf(caution.cause), caution.words);
}

std::vector<std::pair<std::string, std::string>> factsOf(const Brief& brief) {
    std::vector<std::pair<std::string, std::string>> facts{{currentName, brief.currentRule}};
    const auto add = [&](const std::string& heading, const std::string& words) {
        if (!words.empty()) {
            facts.emplace_back(heading, words);
        }
    };
    if (!brief.candidate.empty()) {
        add(brief.candidate, brief.candidateRule);
        add("No worse?",
            brief.held ? gainInWords(*brief.held, brief.decimals) + " " + allowanceInWords(*brief.held, brief.decimals)
                       : "");
        add("In return", returnInWords(brief));
        add("Gain", brief.gain ? gainInWords(*brief.gain, brief.decimals) : "");
        add("Luck", brief.gain ? luckInWords(*brief.gain) : "");
        add("Worse", worseInWords(brief));
        add("Weak slices", brief.weakSlices);
        add("No answer", unansweredInWords(brief));
        add("Runner-up", runnerUpInWords(brief));
    }
    if (brief.heldBack) {
        add("Held back", heldBackInWords(brief));
        for (const std::string& line : heldBackLines(brief)) {
            add("", line);
        }
    }
    return facts;
}

std::string briefForTerminal(const Brief& brief) {
    TextTable facts{{}, {false, false}};
    for (const auto& [label, words] : factsOf(brief)) {
        facts.lines.push_back({label, words});
    }
    for (const Caution& caution : brief.cautions) {
        facts.lines.push_back({"Caution", cautionInWords(caution)});
    }
    const std::optional<BriefTable> table = tableOfBrief(brief);
    return fmt::format("{}\n\n{}{}", terminalText(findingInWords(brief)), facts.aligned(),
                       table ? "\n" + table->text.aligned() : "");
}

} // namespace gatehouse::sweep
