// How a cluster is remembered, and found again among items that were re-exported, reordered or retouched.
#pragma once

#include "core/clusters/corpus/Corpus.h"
#include "core/clusters/history/ItemHashes.h"
#include "core/gate/Evaluate.h"

namespace gatehouse::clusters {

/// It names no item and no set, so it says nothing to a blind reader who comes across it.
struct Trace {
    std::string key;
    /// In base64, hashes of each member's id, text and vector.
    std::string members;
    /// Of its row, if it was one.
    Verdict verdict = Verdict::NotRun;

    void jsonFields(auto& field) {
        field.ifAny("key", key);
        field("members", members);
        field("verdict", verdict);
    }
};

using Traces = std::vector<Trace>;

/// An order that follows no set.
Traces inNeutralOrder(Traces traces);
/// For a cluster of which only the texts are known.
Trace traceOfTexts(const Names& texts);

/// What the items in hand have of a remembered cluster.
struct Recalled {
    Indexes members;
    /// With the members that are gone.
    std::size_t size = 0;
    /// Whether every member still has its id and its wording: the text but for case, spacing and punctuation.
    bool isIntact = false;

    static Recalled of(const Indexes& members) { return {members, members.size(), true}; }
};

/// By ids alone, which is all that earlier versions stored.
Recalled recallByIds(const Items& items, const Names& ids);

class Tracer {
public:
    Tracer(const Corpus& corpus, Job& job) : corpus_(corpus), job_(job) {}

    const Items& items() const { return corpus_.items; }
    Trace traceOf(const Indexes& members, Verdict verdict = Verdict::NotRun) const;
    /// One to a trace. An id counts only if the traces, taken together, are of this corpus: another one may well use
    /// the same ids. A member whose id was renumbered is found by its wording.
    std::vector<Recalled> recall(const Traces& traces) const;

    /// These are blind to the order of the items. The first includes their stories.
    std::string printOfVectors() const;
    std::string printOfProse() const;
    std::string printOfWordings() const;
    std::string printOfClusters(const std::vector<Cluster>& clusters) const;
    std::string printOfOrder() const;

    struct ItemMark {
        std::uint32_t id = 0;
        std::uint32_t wording = 0;
        /// Likely to be equal for texts that are much alike.
        std::uint16_t gist = 0;
        std::uint16_t vector = 0;
    };

private:
    /// Pairs of a hash and an item, sorted.
    using ByHash = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

    struct Index {
        ItemHashes ids;
        ItemHashes wordings;
        std::vector<ItemMark> marks;
        ByHash byId;
        ByHash byWording;
        std::string printOfVectors;
    };

    const Index& index() const;
    bool areOfThisCorpus(const std::vector<std::vector<ItemMark>>& clusters) const;
    Recalled recallOne(const std::vector<ItemMark>& members, bool idsCount) const;

    const Corpus& corpus_;
    Job& job_;
    mutable std::optional<Index> index_;
};

} // namespace gatehouse::clusters
