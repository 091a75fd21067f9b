#include "core/sweep/slices/FindingWords.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "core/sweep/readouts/Subsets.h"

#include <QString>

namespace gatehouse::sweep {
namespace {

std::string failureInWords(Failure failure, const Findings& findings) {
    if (failure != Failure::OfItems) {
        return failure == Failure::Misses ? "misses" : "false alarms";
    }
    if (findings.isOfRatio()) {
        return findings.metric->name;
    }
    return findings.isRightOrWrong ? "errors" : "mean " + figureInWords(*findings.metric);
}

std::string valueOfFailure(Failure failure, const Findings& findings) {
    return failure == Failure::OfItems ? findings.metric->name : (failure == Failure::Misses ? "p_miss" : "p_fa");
}

std::string figureOfSlice(double figure, const Findings& findings) {
    return findings.isRightOrWrong ? percentOf(figure) : fmt::format("{:.4g}", figure);
}

/// A value may be a whole transcript that many rows share. Its start and its end tell it from the others.
std::string shortenedValue(const std::string& value) {
    constexpr qsizetype start = 40;
    constexpr qsizetype end = 15;
    const std::u32string letters = QString::fromStdString(value).simplified().toStdU32String();
    const std::u32string shown = std::ssize(letters) <= start + end + 5
                                     ? letters
                                     : letters.substr(0, start) + U'…' + letters.substr(letters.size() - end);
    return QString::fromStdU32String(shown).toStdString();
}

/// What follows "is".
std::string termValueInWords(const FieldTerm& term) {
    const auto edge = [](const std::optional<double>& number) { return fmt::format("{}", number.value_or(0)); };
    if (!term.isRange()) {
        return term.text.empty() ? "empty" : shortenedValue(term.text);
    }
    if (term.from && term.under) {
        return fmt::format("{} to under {}", edge(term.from), edge(term.under));
    }
    return term.from ? edge(term.from) + " or more" : "under " + edge(term.under);
}

std::string shownEffectInWords(const Searched& searched, const Findings& findings) {
    const ShownEffect& effect = searched.smallestShown.value();
    const std::string failure = failureInWords(searched.failure, findings);
    const std::string rows = counted(effect.rows, findings.metric ? "item" : "row");
    if (!findings.isRightOrWrong) {
        return fmt::format("{} with {} worse by {:.2g}", rows, failure, effect.excess);
    }
    return findings.against.empty()
               ? fmt::format("{} with {} {} (overall {})", rows, percentOf(searched.own + effect.excess), failure,
                             percentOf(searched.own))
               : fmt::format("{} with {} points more {}", rows, compact(100 * effect.excess, 1), failure);
}

/// "where attack is A17: 12.1% misses, against 0.40% elsewhere".
std::string sliceInWords(const Finding& finding, const Findings& findings) {
    const std::string own = figureOfSlice(finding.own, findings);
    const std::string failure = failureInWords(finding.failure, findings);
    return fmt::format(
        "{}: {}, against {} {}", finding.where.empty() ? "overall" : "where " + termsInWords(finding.where),
        findings.isRightOrWrong ? own + " " + failure : failure + " " + own, figureOfSlice(finding.other, findings),
        findings.against.empty() ? "elsewhere" : "for " + findings.against);
}

std::string nothingInWords(const Findings& findings) {
    if (findings.fields.empty()) {
        return "The key has no field to slice these rows by.";
    }
    Names shown;
    Names tooFew;
    for (const Searched& searched : findings.searched) {
        (searched.smallestShown ? shown : tooFew)
            .push_back(searched.smallestShown ? shownEffectInWords(searched, findings)
                                              : failureInWords(searched.failure, findings));
    }
    const std::string few = findings.groups.empty() ? "rows" : "rows or values of " + findings.groups;
    if (shown.empty()) {
        return fmt::format("There are too few {} for any slice to stand out.", few);
    }
    return fmt::format("Nothing stands out{}. A slice would most likely have shown if it were {}.{}",
                       findings.against.empty() ? "" : " as worse than " + findings.against, joined(shown, ", or "),
                       tooFew.empty() ? "" : fmt::format(" For {} there are too few {} to tell.", tooFew.front(), few));
}

} // namespace

std::string termsInWords(const std::vector<FieldTerm>& terms) {
    Names parts(terms.size());
    std::ranges::transform(terms, parts.begin(),
                           [](const FieldTerm& term) { return term.field + " is " + termValueInWords(term); });
    return parts.empty() ? "all rows" : joined(parts, " and ");
}

std::string findingsInWords(const Findings& findings) {
    if (findings.found.empty()) {
        return nothingInWords(findings);
    }
    const std::size_t more = findings.found.size() - 1;
    return fmt::format("{} {} {}.{}", findings.row, findings.against.empty() ? "fails most" : "is worse",
                       sliceInWords(findings.found.front(), findings),
                       more == 0 ? ""
                                 : fmt::format(" {} stand{} out.", counted(more, "more slice"), more == 1 ? "s" : ""));
}

std::string findingsInBrief(const Findings& worse, const Findings& alone) {
    Names sentences;
    for (const Findings* findings : {&worse, &alone}) {
        if (const std::vector<Finding>& found = findings->found; !found.empty()) {
            sentences.push_back(fmt::format("{} {}{}", findings == &worse ? "it is worse" : "it fails most",
                                            sliceInWords(found.front(), *findings),
                                            found.size() == 1 ? "" : fmt::format(" ({} more)", found.size() - 1)));
        }
    }
    if (sentences.empty() && alone.tried > 0) {
        return fmt::format("None of {} of {} stands out.", counted(alone.tried, "slice"), alone.population.text());
    }
    return sentences.empty() ? "" : fmt::format("On {}, {}.", alone.population.text(), joined(sentences, "; "));
}

std::string searchInWords(const Findings& findings) {
    Names sentences;
    if (findings.isCutShort) {
        sentences.emplace_back("These are only the strongest: more may stand out.");
    }
    if (findings.found.size() > 1 && findings.against.empty()) {
        sentences.emplace_back("Elsewhere means in none of these.");
    }
    if (!findings.fields.empty()) {
        sentences.push_back(fmt::format(
            "Tried {} of {} rows or more, by {}{}. Where nothing differs, at most 1 such search in 20 finds one.",
            counted(findings.tried, "slice"), fewestRowsInSlice, listed(findings.fields),
            findings.depth < 3 ? fmt::format(" (only {} at a time, since they are so many)", findings.depth) : ""));
    }
    if (!findings.groups.empty()) {
        sentences.push_back(
            fmt::format("Rows of one {0} may fail together, so a finding must hold across several.", findings.groups));
    }
    if (!findings.outputs.empty()) {
        sentences.push_back(fmt::format("Left out as models' outputs: {}.", listed(findings.outputs, 4)));
    }
    if (findings.unread > 0) {
        sentences.push_back(fmt::format("The key's last {} went unread.", counted(findings.unread, "field")));
    }
    return joined(sentences, " ");
}

TextTable tableOfFindings(const Findings& findings) {
    const bool isAlone = findings.against.empty();
    TextTable table{{{"Where", "What", findings.metric ? "Items" : "Rows", isAlone ? "There" : findings.row,
                      isAlone ? "Elsewhere" : findings.against}},
                    {false, false, true, true, true}};
    for (const Finding& finding : findings.found) {
        table.lines.push_back({termsInWords(finding.where), failureInWords(finding.failure, findings),
                               fmt::format("{}", fmt::group_digits(finding.rows.size())),
                               figureOfSlice(finding.own, findings), figureOfSlice(finding.other, findings)});
    }
    return table;
}

Json toJson(const Findings& findings) {
    Json json = {{"slices", Json::array()}, {"answer", findingsInWords(findings)},
                 {"row", findings.row},     {"population", findings.population.text()},
                 {"tried", findings.tried}, {"fields", findings.fields}};
    if (!findings.against.empty()) {
        json["against"] = findings.against;
    }
    for (const Finding& finding : findings.found) {
        Json where = Json::object();
        for (const FieldTerm& term : finding.where) {
            where[term.field] = term.isRange() ? termValueInWords(term) : term.text;
        }
        json["slices"].push_back({{"where", where},
                                  {"rows", finding.rows.size()},
                                  {"value", valueOfFailure(finding.failure, findings)},
                                  {"own", finding.own},
                                  {"other", finding.other},
                                  {"standard_error", finding.standardError},
                                  {"strength", rounded(finding.strength, 2)},
                                  {"terms", toJson(finding.where)}});
    }
    for (const Searched& searched : findings.searched) {
        const auto& effect = searched.smallestShown;
        json["searched"].push_back(
            {{"value", valueOfFailure(searched.failure, findings)},
             {"rows", searched.rows},
             {"own", searched.own},
             {"would_show", effect ? Json{{"rows", effect->rows}, {"excess", effect->excess}} : Json()}});
    }
    return json;
}

} // namespace gatehouse::sweep
