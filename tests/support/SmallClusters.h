// A small cluster study on generated scenes whose true situations are known, for tests to edit and label.
#pragma once

#include "core/clusters/actions/Blind.h"
#include "core/clusters/actions/Unblind.h"
#include "core/clusters/results/RoundResult.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// The same labels as a second reader would give them, with names that are no copy.
clusters::Labels inOtherWords(clusters::Labels labels);

/// A study in a scratch folder, with a stand-in reader who knows each text's true situation.
class ClusterStudy : public Scratch {
public:
    Path study() const { return path() / folder_; }
    std::string inStudy(const std::string& file) const { return folder_ + "/" + file; }
    /// Merges JSON into plan.json; null removes a key.
    void amend(const std::string& patch) const;

    /// What `check` says, as text.
    std::string problems() const;
    /// Freezes, amending if need be, and runs.
    Report lock() const;
    Report report() const { return Study(study()).lockedReport(); }
    clusters::RoundResult result(const std::string& round) const;
    /// Throws if the round has no such value.
    double value(const std::string& round, const std::string& name) const;
    std::string verified() const;

    /// 2 if 70% of the texts show one situation, 1 if 40% do, and otherwise 0.
    clusters::Label truthOf(const Names& texts) const;
    /// Draws the sheet if need be.
    clusters::Sheet sheet(const std::string& round) const;
    clusters::Labels trueLabels(const std::string& round) const;
    /// Hands them in as a filled-in labels.csv, which may replace earlier ones.
    clusters::TakenLabels handIn(const std::string& round, const std::string& reader,
                                 const clusters::Labels& labels) const;
    RunOutcome unblind(const std::string& round) const;
    /// Draws, labels truly and unblinds.
    void labelRound(const std::string& round) const;

    /// Empty for a text that shows none.
    std::map<std::string, std::string> situationOfText;

protected:
    explicit ClusterStudy(std::string folder) : folder_(std::move(folder)) {}

private:
    std::string folder_;
};

/// Situations of 6 to 11 scenes, and loose scenes. The set "made" has eight situations whole (labels 0 to 7), two
/// mixtures of two (20, 21) and four heaps of loose scenes (30 to 33). The set "other" has each of twelve situations
/// less one scene. The gate "tight" decides.
class SmallClusters : public ClusterStudy {
public:
    struct Shape {
        std::size_t situations = 12;
        std::size_t loose = 32;
        std::size_t stories = 24;
        std::size_t length = 24;
        std::uint64_t seed = 1;
    };

    struct Scene {
        std::string id;
        std::string story;
        std::string text;
        std::vector<double> vector;
    };

    SmallClusters() : SmallClusters(Shape{}) {}
    explicit SmallClusters(const Shape& shape);

    /// Writes the items and vectors again from `scenes`.
    void writeCorpus() const;
    /// Adds the blind round "first" on "made", with a success rule that the truth passes.
    void addRound() const;
    /// The rows of a stored set's clusters, by label.
    std::map<std::string, Indexes> stored(const std::string& set) const;

    std::vector<Scene> scenes;
};

/// The reference study on 10,003 support queries, whose intents stand in for situations.
class IntentStudy : public ClusterStudy {
public:
    IntentStudy();

    /// False if the reference material is not beside the project.
    bool isPresent() const { return !situationOfText.empty(); }
};

} // namespace gatehouse::test
