// The template for a round's success: the low end of a precision's interval must reach a bar, on enough labels, and a
// gate must beat picking clusters at random.
#pragma once

#include "core/gate/ValueKey.h"
#include "core/intake/assistant/Interview.h"

namespace gatehouse::clusters {

/// "precision2" and its like, for the label from which a cluster counts as good.
ValueKey valueAtLevel(const char* metric, int level, const std::string& set = "", const std::string& gate = "");
/// "labelled 2", or "labelled 1 or 2".
std::string levelInWords(int level);

struct Validation {
    int level = 2;
    double bar = 0;

    static constexpr double mostLuck = 0.05;

    /// The bar that is proposed.
    static double usualBar(int level) { return level == 2 ? 0.5 : 0.7; }

    /// The fewest accepted clusters on which it can pass.
    std::size_t needed() const;
    /// The chance that it passes on so many accepted clusters, if that is their true precision.
    double chanceOfPassing(std::size_t accepted, double precision) const;
    /// A round's "success".
    Json rules(const std::string& set, const std::string& gate) const;
    std::string inWords(const std::string& gate) const;
};

/// Asks for the bar of a validation at that level.
Validation askBar(Interview& interview, int level, double proposed);
/// Asks how many clusters to label, of which the gate will accept about `share`. There are at most `available`.
std::size_t askLabelCount(Interview& interview, const Validation& validation, double share, std::size_t available);

} // namespace gatehouse::clusters
