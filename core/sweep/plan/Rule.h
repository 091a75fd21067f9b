// A scoring rule: a base that fuses columns, then steps.
#pragma once

#include "core/io/Document.h"

namespace gatehouse::sweep {

enum class Base { Column, Blend, Min, Max, Cascade, Stack };

struct Rule {
    Base base = Base::Column;
    /// For a cascade, the main column and then the other.
    Names columns;
    std::vector<double> weights;
    /// A cascade's band, as percentiles.
    double bandLow = 0;
    double bandHigh = 0;
    /// A stack's rows to leave out of its fit, as the plan gives them, and its pull towards equal weights.
    Json exclude;
    double shrink = 0;
    Names steps;
    /// A blend's columns as the plan lists them. Those of weight 0 are here only.
    Names written;
    /// Where it calls a row positive, if the plan says. Otherwise that is fitted.
    std::optional<double> threshold;
};

struct Tier {
    double below = 0;
    /// `below` is a percentile of the fit positives, not a score.
    bool isPercentile = false;
    double times = 1;
};

struct Step {
    std::string name;
    std::string column;
    /// Otherwise it suppresses.
    bool pins = false;
    double above = 0;
    std::vector<Tier> tiers;
};

/// The names that a rule may use.
struct Vocabulary {
    Names scores;
    Names flags;
    Names steps;

    std::string score(const Node& node) const;
};

Step readStep(const Node& node, const Vocabulary& known);
/// A rule without its steps, from an object whose other keys are left alone.
Rule readBase(const Node& node, const Vocabulary& known);
/// `ownKeys` may stand beside the rule's.
Rule readRule(const Node& node, const Vocabulary& known, Names ownKeys);
/// With a blend's columns of weight 0 put back, as ledgers know the rule.
Rule asWritten(Rule rule);
/// As a plan writes it.
Json toJson(const Rule& rule);

std::string inWords(const Rule& rule);
std::string inWords(const Step& step);

} // namespace gatehouse::sweep
