// What people call their fields and classes. Proposals come from these and from shapes, never from results.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

/// A decision is the class that a detector chose. A property describes the row itself, as its duration does.
enum class FieldRole {
    Id,
    Label,
    Score,
    Decision,
    RowNumber,
    Property,
    Split,
    Speaker,
    Generator,
    Source,
    Condition,
    Text,
    Story,
    /// One side of a trial of pairs.
    TrialSide
};

/// Whole numbers that rise by one over this many rows are row numbers, whatever they are called.
constexpr std::size_t fewestRowsCounted = 20;

/// How usual `name` is for that role: 0 is the most usual. Nothing if it is not one of its names.
std::optional<std::size_t> rankAs(FieldRole role, std::string_view name);
/// Whether `name` is usual for that role, or has a word that points to it, as "spoof_prob" and "imageId" do.
bool hintsAt(FieldRole role, std::string_view name);
/// Whether a field of that name usually holds the folds of a cross-validation.
bool isFoldField(std::string_view name);
/// Whether a label usually means the positive class; nothing for an unknown word.
std::optional<bool> usuallyPositive(std::string_view label);
/// Whether `name` holds any of these words, in any letter case.
bool mentionsAny(std::string_view name, const Names& words);

} // namespace gatehouse
