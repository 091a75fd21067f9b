// A study's texts with their stories and vectors, and the clusters that are made of them.
#pragma once

#include "core/clusters/plan/Plan.h"
#include "core/data/Inputs.h"
#include "core/io/Job.h"
#include "core/io/Matrix.h"
#include "core/stats/Order.h"

namespace gatehouse::clusters {

/// How items and partitions are read. A sheet stands for the clusters that it was drawn from, so while it is out, the
/// study is read by the rules of that time. A sheet that records none was drawn under `Literal`: only "story" names the
/// stories, and only -1 and -1.0 are numbers for no cluster.
enum class InputRules { Literal, Usual };

struct Items {
    StringIndex ids;
    Names texts;
    StringIndex stories;
    Indexes storyOf;
    /// The field that was taken for the stories by its name, if the plan names none and none is called "story".
    std::string guessedStoryField;
    /// Where each item was taken as its own story: the fields that may say otherwise.
    Names unreadStoryFields;

    std::size_t size() const { return texts.size(); }
    /// `members` in the order of their ids, which outlasts any re-sorting of the file.
    Indexes sortedById(Indexes members) const;
    /// Identifies what a reader would read: these ids with these texts.
    std::string keyOf(const Indexes& members) const;
    /// Identifies the members alone, whatever has been done to their texts.
    std::string keyOfIds(const Indexes& members) const;
    Names idsOf(const Indexes& members) const;
    /// In rising order; nothing if an id is unknown.
    std::optional<Indexes> find(const Names& memberIds) const;
};

/// `textField` is the field to take as each item's text.
Items readItems(const Plan& plan, const std::string& textField, Inputs& inputs, InputRules reading = InputRules::Usual);

/// The numbers of a signal that was measured elsewhere: of items, or else of clusters.
struct OwnSignal {
    /// NaN where the table has none.
    std::vector<double> ofItem;
    /// By set and label.
    std::map<std::string, std::map<std::string, double>> ofRow;
    /// Changes with its numbers, and not with the order of the table or its other fields.
    std::string contentId;
};

struct Corpus {
    Corpus(const Plan& plan, Inputs& inputs, Job& job, InputRules how = InputRules::Usual);

    InputRules reading;
    Items items;
    Matrix vectors;
    Matrix prose;
    std::string stopwords;
    std::map<std::string, OwnSignal> ownSignals;
    /// These change exactly when the items or their vectors do, and when the prose vectors do.
    std::string contentId;
    std::string proseId;
    /// What `contentId` is under `InputRules::Literal`.
    std::string literalId;
};

/// Why a cluster stopped growing. `GateAtOnce` is before its first new member.
enum class Stop { NotGrown, Gate, GateAtOnce, Cap };

/// Files do not tell the two stops at a gate apart.
constexpr auto spellingsOf(Stop /*of*/) {
    return std::to_array<std::string_view>({"", "gate", "gate", "cap"});
}

struct Cluster {
    std::string label;
    /// Rows of the items, rising.
    Indexes members;
    std::string key;
    /// The median coherence in the partition that it came from, which `coherence_gap` subtracts.
    std::optional<double> baseline;
    Stop stop = Stop::NotGrown;

    /// Members are stored by id, by whatever holds the cluster.
    void jsonFields(auto& field) {
        field("label", label);
        field.ifAny("baseline", baseline);
        field.ifAny("stopped_by", stop);
    }
};

} // namespace gatehouse::clusters
