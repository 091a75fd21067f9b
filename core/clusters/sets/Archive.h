// What a cluster study remembers: its events, after those that it inherited, and the files that they wrote.
#pragma once

#include "core/clusters/InputReading.h"
#include "core/ledger/StudyWriter.h"

#include <set>

namespace gatehouse::clusters {

constexpr const char* sheetEvent = "sheet";
constexpr const char* unblindEvent = "unblind";
constexpr const char* overruleEvent = "overrule";
constexpr const char* tuneEvent = "tune";
constexpr const char* judgeEvent = "judge";
/// In a sheet's event: whether it was drawn under `InputReading::Usual`.
constexpr const char* usualReadingKey = "usual_reading";

/// A blind round is sealed from the moment that it is declared until it is unblinded or abandoned.
enum class Stage { Declared, Drawn, Unblinded, Abandoned };

inline bool isSealed(Stage stage) {
    return stage == Stage::Declared || stage == Stage::Drawn;
}

class Archive {
public:
    /// `pending` are the files that the last event is about to write.
    Archive(const Study& study, Events history, std::span<const Output> pending = {});
    explicit Archive(const Study& study) : Archive(study, study.events()) {}

    const Path& folder() const { return study_.folder(); }
    Events events() const { return events_; }
    /// The event of that type about that round, or null.
    const Event* about(const std::string& round, std::string_view type) const;
    Stage stageOf(const std::string& round) const;
    /// The reading that a round's sheet was drawn under, and the one in force.
    InputReading readingOf(const std::string& round) const;
    InputReading reading() const;

    bool has(const std::string& file) const { return latestWriting(events_, file) != nullptr; }
    /// The latest version of a recorded file. Refuses if it is lost.
    std::string text(const std::string& file) const;
    Json json(const std::string& file) const { return parseJson(text(file), file); }
    /// A file that the ledger does not hold, or nothing if it is absent.
    std::optional<std::string> looseText(const std::string& file) const;

    /// The keys of the clusters that some report has shown.
    std::set<std::string> seenKeys() const;
    /// Those shown here, or in a clone that was joined, by reports that did not know of `unblinding`.
    std::set<std::string> seenKeysBefore(const Event& unblinding) const;
    /// By round, the keys of the clusters that were sealed in the study that this one was started from.
    const Json& inheritedSeals() const { return inheritedSeals_; }
    /// Everything that the next study must remember, given what is sealed here.
    Json legacy(const Json& seals) const;

private:
    void inherit(const Json& legacy);

    const Study& study_;
    std::vector<Event> events_;
    std::map<std::string, std::string> textsByHash_;
    std::map<std::string, std::string> pendingLoose_;
    std::set<std::string> inheritedSeen_;
    Json inheritedSeals_ = Json::object();
};

/// The texts in a JSON list; anything else in it is skipped.
Names textsOf(const Json& list);

} // namespace gatehouse::clusters
