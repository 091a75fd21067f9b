#include "core/clusters/sets/Archive.h"

#include "core/clusters/StudyFiles.h"
#include "core/io/Sha256.h"

namespace gatehouse::clusters {
namespace {

/// In an inherited unblinding: what its map cannot say, because a joined clone had shown it.
constexpr const char* seenBeforeKey = "seen_before";

bool isEvidenceOfARound(const std::string& file) {
    return contains(Names{roundsFolder, judgesFolder}, file.substr(0, file.find('/')));
}

void addSeenKeys(const Event& event, std::set<std::string>& keys) {
    const Names seen = textsOf(memberOf(memberOf(event.detail, "seen"), "clusters"));
    keys.insert(seen.begin(), seen.end());
}

} // namespace

Archive::Archive(const Study& study, Events history, std::span<const Output> pending) : study_(study) {
    if (const Event* inherited = latest(history, inheritEvent)) {
        inherit(memberOf(inherited->detail, "inherited"));
    }
    events_.insert(events_.end(), history.begin(), history.end());
    for (const Output& output : pending) {
        if (output.mode == Output::Mode::Loose) {
            pendingLoose_[output.name] = output.bytes;
        } else {
            textsByHash_[events_.back().files[output.name] = sha256(output.bytes)] = output.bytes;
        }
    }
}

void Archive::inherit(const Json& legacy) {
    for (const Json& json : memberOf(legacy, "events")) {
        Event& event = events_.emplace_back(Event{.type = textOf(json, "event"),
                                                  .by = textOf(json, "by"),
                                                  .reason = textOf(json, "reason"),
                                                  .detail = memberOf(json, "detail")});
        const Json& files = memberOf(json, "files");
        for (const auto& [name, text] : files.items()) {
            textsByHash_[event.files[name] = sha256(textOf(files, name))] = textOf(files, name);
        }
    }
    const Names seen = textsOf(memberOf(legacy, "seen"));
    inheritedSeen_.insert(seen.begin(), seen.end());
    inheritedSeals_ = memberOf(legacy, "seals");
}

const Event* Archive::about(const std::string& round, std::string_view type) const {
    const auto found = std::ranges::find_if(
        events_, [&](const Event& event) { return event.type == type && textOf(event.detail, "round") == round; });
    return found == events_.end() ? nullptr : &*found;
}

Stage Archive::stageOf(const std::string& round) const {
    if (const Event* closing = about(round, unblindEvent)) {
        return memberOf(closing->detail, "abandoned") == true ? Stage::Abandoned : Stage::Unblinded;
    }
    return about(round, sheetEvent) != nullptr ? Stage::Drawn : Stage::Declared;
}

InputReading Archive::readingOf(const std::string& round) const {
    const Event* drawn = about(round, sheetEvent);
    return drawn == nullptr || memberOf(drawn->detail, usualReadingKey) == true ? InputReading::Usual
                                                                                : InputReading::Literal;
}

InputReading Archive::reading() const {
    const bool held = std::ranges::any_of(events_, [&](const Event& event) {
        const std::string round = textOf(event.detail, "round");
        return event.type == sheetEvent && stageOf(round) == Stage::Drawn && readingOf(round) == InputReading::Literal;
    });
    return held ? InputReading::Literal : InputReading::Usual;
}

std::string Archive::text(const std::string& file) const {
    const Event* event = latestWriting(events_, file);
    if (event == nullptr) {
        throw Refusal(file, "is not in the ledger. Restore the ledger from version control.");
    }
    const auto held = textsByHash_.find(event->files.at(file));
    return held != textsByHash_.end() ? held->second : study_.recordedText(file, event->files.at(file));
}

std::optional<std::string> Archive::looseText(const std::string& file) const {
    if (const auto held = pendingLoose_.find(file); held != pendingLoose_.end()) {
        return held->second;
    }
    const auto bytes = readIfPresent(folder() / file, file);
    return bytes ? std::optional(bytes->toStdString()) : std::nullopt;
}

std::set<std::string> Archive::seenKeys() const {
    std::set<std::string> keys = inheritedSeen_;
    for (const Event& event : events_) {
        addSeenKeys(event, keys);
    }
    return keys;
}

std::set<std::string> Archive::seenKeysBefore(const Event& unblinding) const {
    const Names inherited = textsOf(memberOf(unblinding.detail, seenBeforeKey));
    std::set<std::string> keys(inherited.begin(), inherited.end());
    std::set<std::string> informed; // the unblinding, and the events that follow from it
    for (const Event& event : events_) {
        // An inherited event has no hash, which is also what the study's first event follows.
        if (&event == &unblinding || std::ranges::any_of(parentsOf(event), [&](const std::string& parent) {
                return informed.contains(parent);
            })) {
            informed.insert(event.sha256);
        } else {
            addSeenKeys(event, keys);
        }
    }
    return keys;
}

Json Archive::legacy(const Json& seals) const {
    Json events = Json::array();
    for (const Event& event : events_) {
        if (!contains(Names{unblindEvent, overruleEvent, tuneEvent, judgeEvent}, event.type)) {
            continue;
        }
        Json files = Json::object();
        for (const auto& [name, hash] : event.files) {
            if (isEvidenceOfARound(name) && latestWriting(events_, name) == &event) {
                files[name] = text(name);
            }
        }
        Json detail = event.detail;
        detail.erase("seen");
        if (event.type == unblindEvent && latest(events_, joinEvent) != nullptr) {
            detail[seenBeforeKey] = seenKeysBefore(event);
        }
        events.push_back(
            {{"event", event.type}, {"by", event.by}, {"reason", event.reason}, {"detail", detail}, {"files", files}});
    }
    return {{"events", events}, {"seen", seenKeys()}, {"seals", seals}};
}

Names textsOf(const Json& list) {
    Names texts;
    for (const Json& item : list) {
        if (item.is_string()) {
            texts.push_back(item.get<std::string>());
        }
    }
    return texts;
}

} // namespace gatehouse::clusters
