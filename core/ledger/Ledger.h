// ledger.jsonl: a study's events, each line holding its own hash and that of the line before.
#pragma once

#include "core/io/Json.h"
#include "core/io/JsonFields.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <map>
#include <span>

namespace gatehouse {

constexpr const char* ledgerFile = "ledger.jsonl";
constexpr const char* joinEvent = "join";
/// The first event of a study that follows another; its detail holds what was seen there.
constexpr const char* inheritEvent = "inherit";

struct Event {
    /// "freeze", "run", or whatever a kind adds.
    std::string type;
    std::string by;
    /// What happened, in a sentence.
    std::string summary;
    std::string reason;
    /// Nothing may be frozen, run or ruled after it.
    bool final = false;
    /// The SHA-256 of each file that it wrote or locked.
    std::map<std::string, std::string> files;
    /// What its type records, written from a struct and read with `detailAs`.
    Json detail = Json::object();
    std::string time;
    std::string version;
    /// Of its own line.
    std::string sha256;
    /// Of the line that it follows; empty for the first.
    std::string previous;

    template <typename Detail>
    Detail detailAs() const {
        return fromJson<Detail>(detail, ledgerFile);
    }
};

struct JoinDetail {
    /// The last lines of the other clones' histories.
    Names joins;

    void jsonFields(auto& field) { field.ifAny("joins", joins); }
};

using Events = std::span<const Event>;

struct Ledger {
    std::vector<Event> events;
    /// Breaks in the chain. Lines that still parse are among the events, so that the history can be shown.
    Problems faults;

    enum class Forks { MustBeJoined, Allowed };

    static Ledger parse(std::string_view text, Forks forks = Forks::MustBeJoined);
    /// The events that no other follows or joins.
    std::vector<const Event*> tips() const;
    /// What was known when one of these events happened: itself, and those that it follows from, in order.
    std::vector<Event> ancestryOf(const Event& event) const;
    /// The line that would follow the last one, with its newline. Sets the event's `sha256`.
    std::string lineFor(Event& event) const;
};

/// The hashes of the lines that an event follows or joins.
Names parentsOf(const Event& event);
/// A line that git leaves around the two sides of a conflict.
bool isConflictMarker(std::string_view line);
/// The last event of that type, or null.
const Event* latest(Events events, std::string_view type);
/// The last event that wrote that file, or null.
const Event* latestWriting(Events events, const std::string& file);

} // namespace gatehouse
