// What a cluster study remembers: its events, after those that it inherited, and the files that they wrote.
#pragma once

#include "core/clusters/corpus/Corpus.h"
#include "core/clusters/history/EventDetails.h"
#include "core/clusters/history/StudyFiles.h"
#include "core/ledger/StudyWriter.h"

namespace gatehouse::clusters {

/// The first four are a blind round's, which is sealed until it is unblinded or abandoned.
enum class RoundStatus { Declared, Drawn, Unblinded, Abandoned, EarlierLabels, LabelsMadeElsewhere };

constexpr auto spellingsOf(RoundStatus /*of*/) {
    return std::to_array<std::string_view>(
        {"declared", "sealed", "unblinded", "abandoned", "earlier labels", "labels made elsewhere"});
}

inline bool isSealed(RoundStatus status) {
    return status == RoundStatus::Declared || status == RoundStatus::Drawn;
}

template <typename Detail>
struct Recorded : Detail {
    const Event* event = nullptr;
};

class History {
public:
    /// `pending` are the files that the last event is about to write.
    History(const Study& study, Events events, std::span<const Output> pending = {});
    explicit History(const Study& study) : History(study, study.events()) {}
    History(const History&) = delete;
    History& operator=(const History&) = delete;

    const Path& folder() const { return study_.folder(); }
    const std::vector<Recorded<SheetDetail>>& sheets() const { return sheets_; }
    const std::vector<Recorded<UnblindDetail>>& unblindings() const { return unblindings_; }
    const std::vector<Recorded<OverruleDetail>>& overrules() const { return overrules_; }
    const std::vector<TuneDetail>& searches() const { return searches_; }
    const std::vector<Recorded<Shown>>& shown() const { return shown_; }
    const std::vector<Recorded<Learned>>& learned() const { return learned_; }
    /// As the latest report found them.
    std::vector<SheetElsewhere> sheetsElsewhere() const;

    Events events() const { return events_; }
    Events ownEvents() const { return events().subspan(inheritedEvents_); }
    bool isOwn(const Event& event) const { return positionOf(event) >= inheritedEvents_; }
    /// Whether it is the event whose report is being computed for locking.
    bool isPending(const Event& event) const { return isOwn(event) && event.sha256.empty(); }
    /// Whether `event` came after `other`, and not in a clone that was joined only later.
    bool knewOf(const Event& event, const Event& other) const;

    /// Null until it has happened.
    const SheetDetail* sheetOf(const std::string& round) const;
    const Recorded<UnblindDetail>* unblindingOf(const std::string& round) const;
    /// Of a blind round.
    RoundStatus statusOf(const std::string& round) const;
    /// The rules that a round's sheet was drawn under, and those in force.
    InputRules inputRulesOf(const std::string& round) const;
    InputRules inputRules() const;

    /// Of the latest version of a recorded file, or "".
    std::string hashOf(const std::string& file) const;
    bool has(const std::string& file) const { return latestWriting(events_, file) != nullptr; }
    /// Refuses if it is lost.
    std::string text(const std::string& file) const;
    template <typename Content>
    Content read(const std::string& file) const {
        return fromJson<Content>(parseJson(text(file), file), file);
    }
    /// A file that the ledger does not hold, or nothing if it is absent.
    std::optional<std::string> looseText(const std::string& file) const;

    /// The clusters that some report without traces has shown.
    ClusterKeys seenKeys() const;
    /// Those shown here, or in a clone that was joined, by reports that did not know of `unblinding`.
    ClusterKeys seenKeysBefore(const Recorded<UnblindDetail>& unblinding) const;
    /// By round, the clusters that were sealed in the study that this one follows, unless that round is over now.
    std::map<std::string, ClusterKeys> inheritedSeals() const;
    std::map<std::string, Traces> inheritedSealedTraces() const;
    /// Whether a sheet was out when this study was started from its own, and its round is over here.
    bool hasLiftedSealOf(const SheetDetail& sheet) const;
    /// For the next study, but without what this one's own rounds seal.
    Inheritance handedOn() const;

private:
    std::size_t positionOf(const Event& event) const { return static_cast<std::size_t>(&event - events_.data()); }
    void noteForks();
    void sort(const Event& event);
    std::optional<Inheritance::CopiedEvent> copyOf(const Event& event, std::set<std::string>& handedFiles) const;

    const Study& study_;
    Inheritance inherited_;
    std::vector<Event> events_;
    std::size_t inheritedEvents_ = 0;
    /// For each event, as in `Inheritance::CopiedEvent`.
    std::vector<std::set<std::size_t>> unawareOf_;
    std::vector<Recorded<SheetDetail>> sheets_;
    std::vector<Recorded<UnblindDetail>> unblindings_;
    std::vector<Recorded<OverruleDetail>> overrules_;
    std::vector<TuneDetail> searches_;
    std::vector<Recorded<Shown>> shown_;
    std::vector<Recorded<Learned>> learned_;
    std::map<std::string, std::string> textsByHash_;
    std::map<std::string, std::string> pendingLoose_;
};

} // namespace gatehouse::clusters
