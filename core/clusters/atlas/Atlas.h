// All that the map of a corpus may show. It holds nothing of a sealed set, and never changes, so threads can share it.
#pragma once

#include "core/clusters/corpus/Corpus.h"
#include "core/clusters/review/SituationList.h"
#include "core/clusters/signals/Words.h"
#include "core/gate/Evaluate.h"

namespace gatehouse::clusters {

struct Atlas {
    struct Candidate {
        std::string row;
        std::string set;
        /// As a person gave it; may be empty.
        std::string name;
        Verdict verdict = Verdict::NotRun;
        Indexes members;
    };

    /// A field of the items' file.
    struct Field {
        std::string name;
        StringIndex values;
        /// For each item; `StringIndex::none` where it is blank.
        Indexes valueOf;
    };

    Items items;
    Matrix vectors;
    /// Changes exactly when the items or their vectors do.
    std::string contentId;
    Words words;
    /// In the report's order.
    std::vector<Candidate> candidates;
    /// The one that decides; may be empty.
    std::string gate;
    /// Empty unless it is open, and so can take more texts.
    std::string reviewSet;
    Names sealedSets;
    std::vector<NamedSituation> situations;
    std::vector<Field> fields;
};

/// Refuses while a sheet of these texts is out.
Atlas readAtlas(const Kind& kind, const Study& study, Job& job);

} // namespace gatehouse::clusters
