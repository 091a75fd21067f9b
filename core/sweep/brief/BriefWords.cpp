#include "core/sweep/brief/BriefWords.h"

#include <QLocale>

namespace gatehouse::sweep {
namespace {

std::string cellsInWords(const std::vector<CellPair>& pairs, int decimals, std::size_t most) {
    Names parts;
    for (const CellPair& pair : pairs) {
        parts.push_back(fmt::format("{} by {}", pair.cell.text(), compact(std::abs(pair.own - pair.other), decimals)));
    }
    return listed(parts, most);
}

std::string intervalInWords(const Gain& gain, int decimals) {
    return gain.interval
               ? fmt::format("90% interval of the gain {} to {}, resampled by {}", compact(gain.interval->p5, decimals),
                             compact(gain.interval->p95, decimals), gain.drawnBy)
               : "no interval, since " + gain.whyNoInterval;
}

} // namespace

TextTable shippedTable(const Brief& brief) {
    TextTable table{{{"as shipped", "false alarms", "CURRENT's", "misses", "CURRENT's", "actual cost", "CURRENT's"}},
                    {false, true, true, true, true, true, true}};
    const auto cost = [&](const ShippedErrors::OfRule& of) {
        return of.actualCost ? fixed(*of.actualCost, brief.decimals) : "–";
    };
    for (const ShippedErrors& errors : brief.shipped) {
        table.lines.push_back({errors.population + (errors.isFit ? " (fit)" : ""),
                               errorsInWords(errors.own.falseAlarms, errors.negatives),
                               errorsInWords(errors.current.falseAlarms, errors.negatives),
                               errorsInWords(errors.own.misses, errors.positives),
                               errorsInWords(errors.current.misses, errors.positives), cost(errors.own),
                               cost(errors.current)});
    }
    return table;
}

std::string shippedInWords(const Brief& brief) {
    return fmt::format("Each rule has one threshold for all populations. The errors are {}'s and CURRENT's on the same "
                       "rows, and the actual cost is under {}.",
                       brief.candidate, brief.shipped.front().cost);
}

std::string findingInWords(const Brief& brief) {
    const std::string shown = compact(brief.gain ? brief.gain->smallestShown : 0, brief.decimals);
    const std::string worth = compact(brief.gainWorthHaving, brief.decimals);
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
    case Brief::Finding::NothingBetter:
        return fmt::format("Nothing is better: these rows would have shown a gain of {}, had any rival one.", worth);
    case Brief::Finding::TooFewRows:
        return !brief.gain || !brief.gain->interval
                   ? "There are too few rows or groups to tell whether anything is better."
                   : fmt::format("There are too few rows to tell: a gain of {} could have gone unseen. For {}, the "
                                 "smallest that they would show is {}.",
                                 worth, brief.candidate, shown);
    case Brief::Finding::NothingJudged: break;
    }
    return "No candidate could be judged.";
}

std::string gainTitle(const Gain& gain) {
    return fmt::format("Gain on {}, in least {} cost", gain.cell.scope.text(), gain.cell.metric);
}

std::string gainFigure(const Gain& gain, int decimals) {
    return (gain.own > gain.other ? "−" : "") + fixed(std::abs(gain.other - gain.own), decimals);
}

Ink inkOfGain(const Gain& gain) {
    return gain.own < gain.other && holds(gain.luck, Operator::AtMost, mostLuck) ? Ink::Pass : Ink::Muted;
}

std::string costsInWords(const Gain& gain, int decimals) {
    return fmt::format("It costs {} against CURRENT's {}. {}.", fixed(gain.own, decimals), fixed(gain.other, decimals),
                       asASentence(intervalInWords(gain, decimals)));
}

std::string gainInWords(const Gain& gain, int decimals) {
    return fmt::format("{} is {} against CURRENT's {}: a {} of {} ({}).", gain.cell.text(), fixed(gain.own, decimals),
                       fixed(gain.other, decimals), gain.own > gain.other ? "loss" : "gain",
                       compact(std::abs(gain.other - gain.own), decimals), intervalInWords(gain, decimals));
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
    return brief.worse.empty()
               ? "No population or slice costs more than under CURRENT."
               : fmt::format("It costs more than CURRENT in {}.", cellsInWords(brief.worse, brief.decimals, 3));
}

std::string runnerUpInWords(const Brief& brief) {
    if (!brief.runnerUp) {
        return "";
    }
    const RunnerUp& rival = *brief.runnerUp;
    const auto side = [&](const std::vector<CellPair>& cells) {
        return cells.empty() ? "no population" : cellsInWords(cells, brief.decimals, 2);
    };
    return fmt::format("{} {}. Beside {}, it is better in {}, and worse in {}.", rival.name,
                       rival.verdict == Verdict::Pass
                           ? "passes"
                           : (rival.failed.empty() ? "is INVALID" : "fails " + listed(rival.failed, 2)),
                       brief.candidate, side(rival.betterIn), side(rival.worseIn));
}

std::string heldBackTitle(const Brief& brief) {
    const std::optional<Confirmation>& read = brief.heldBack.value().confirmation;
    return !read ? "Held-back rows: not read"
                 : (read->passed ? "✓ Confirmed on held-back rows" : "✗ Not confirmed on held-back rows");
}

std::string heldBackInWords(const Brief& brief) {
    const HeldBackBrief& held = brief.heldBack.value();
    const std::string populations = joined(held.populations, " and ");
    if (!held.confirmation) {
        return !brief.isPick
                   ? fmt::format("Only a pick is measured on {}, and only a confirmed pick can be ratified.",
                                 populations)
                   : fmt::format(
                         "Nothing has been shown of {} in this study. Confirming measures {} and CURRENT there, once. "
                         "If it passes {}, it can be ratified. If not, the ruling is keep, and no other candidate gets "
                         "a turn.",
                         populations, brief.candidate, joined(held.gateNames, " and "));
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
        add("Gain", brief.gain ? gainInWords(*brief.gain, brief.decimals) : "");
        add("Luck", brief.gain ? luckInWords(*brief.gain) : "");
        add("Worse", worseInWords(brief));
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
    return fmt::format("{}\n\n{}{}", terminalText(findingInWords(brief)), facts.aligned(),
                       brief.shipped.empty() ? "" : "\n" + shippedTable(brief).aligned());
}

} // namespace gatehouse::sweep
