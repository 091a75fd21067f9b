// Which items hold which words, and the signals that tell a shared word from a shared situation.
#pragma once

#include "core/io/Job.h"
#include "core/io/StringIndex.h"
#include "core/io/Text.h"
#include "core/stats/Order.h"

namespace gatehouse::clusters {

struct WordSignals {
    double s6 = 0;
    double w = 0;
    /// The word behind W; empty if there is none.
    std::string dominant;
};

class Words {
public:
    Words(const Names& texts, std::string_view stopwords, Job& job);

    WordSignals signalsOf(const Indexes& members) const;
    /// The words that best tell these items from the rest, in lower case. At least two of them hold each, and two
    /// forms of one word count once.
    Names keywordsOf(const Indexes& members, std::size_t most = 4) const;

private:
    struct Shared {
        std::size_t members;
        std::uint32_t word;
    };

    /// The words that several members hold, the most widely held first.
    std::vector<Shared> sharedBy(const Indexes& members) const;
    /// Whether the chance of at least `found` items with the word among `drawn` random ones is at most `level`.
    bool isAsRareAs(double level, std::size_t found, std::size_t drawn, std::size_t withWord) const;

    /// Holds the UTF-16 bytes of each word, stopwords first.
    StringIndex vocabulary_;
    std::uint32_t stopwordCount_ = 0;
    std::vector<Indexes> wordsOf_;
    Indexes itemsWith_;
    std::vector<double> logFactorials_;
};

} // namespace gatehouse::clusters
