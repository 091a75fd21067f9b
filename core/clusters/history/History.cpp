#include "core/clusters/history/History.h"

#include "core/io/Sha256.h"

namespace gatehouse::clusters {
namespace {

bool isEvidenceOfARound(const std::string& file) {
    return contains(Names{roundsFolder, judgesFolder}, file.substr(0, file.find('/')));
}

template <typename Detail>
const Detail* detailAbout(const std::vector<Detail>& details, const std::string& round) {
    const auto found = std::ranges::find(details, round, &Detail::round);
    return found == details.end() ? nullptr : &*found;
}

} // namespace

History::History(const Study& study, Events events, std::span<const Output> pending) : study_(study) {
    if (const Event* first = latest(events, inheritEvent)) {
        inherited_ = first->detailAs<SeenDetail<Shown, Inheritance>>().inherited;
    }
    for (auto& [event, texts] : std::exchange(inherited_.events, {})) {
        for (const auto& [name, text] : texts) {
            textsByHash_[event.files[name] = sha256(text)] = text;
        }
        events_.push_back(std::move(event));
    }
    events_.insert(events_.end(), events.begin(), events.end());
    for (const Output& output : pending) {
        if (output.mode == Output::Mode::Loose) {
            pendingLoose_[output.name] = output.bytes;
        } else {
            textsByHash_[events_.back().files[output.name] = sha256(output.bytes)] = output.bytes;
        }
    }
    for (const Event& event : events_) {
        if (event.type == sheetEvent) {
            sheets_.push_back({event.detailAs<SheetDetail>(), &event});
        } else if (event.type == unblindEvent) {
            unblindings_.push_back({event.detailAs<UnblindDetail>(), &event});
        } else if (event.type == overruleEvent) {
            overrules_.push_back({event.detailAs<OverruleDetail>(), &event});
        } else if (event.type == tuneEvent) {
            searches_.push_back(event.detailAs<TuneDetail>());
        }
        if (auto seen =
                event.type == inheritEvent ? std::nullopt : event.detailAs<SeenDetail<Shown, Inheritance>>().seen) {
            shown_.push_back({std::move(*seen), &event});
        }
    }
}

const SheetDetail* History::sheetOf(const std::string& round) const {
    return detailAbout(sheets_, round);
}

const Recorded<UnblindDetail>* History::unblindingOf(const std::string& round) const {
    return detailAbout(unblindings_, round);
}

RoundStatus History::statusOf(const std::string& round) const {
    if (const UnblindDetail* closing = unblindingOf(round)) {
        return closing->abandoned ? RoundStatus::Abandoned : RoundStatus::Unblinded;
    }
    return sheetOf(round) != nullptr ? RoundStatus::Drawn : RoundStatus::Declared;
}

InputRules History::inputRulesOf(const std::string& round) const {
    const SheetDetail* sheet = sheetOf(round);
    return sheet == nullptr || sheet->usualInputRules ? InputRules::Usual : InputRules::Literal;
}

InputRules History::inputRules() const {
    const bool held = std::ranges::any_of(sheets_, [&](const SheetDetail& sheet) {
        return !sheet.usualInputRules && statusOf(sheet.round) == RoundStatus::Drawn;
    });
    return held ? InputRules::Literal : InputRules::Usual;
}

std::string History::hashOf(const std::string& file) const {
    const Event* event = latestWriting(events_, file);
    return event == nullptr ? "" : event->files.at(file);
}

std::string History::text(const std::string& file) const {
    if (!has(file)) {
        throw Refusal(file, "is not in the ledger. Restore the ledger from version control.");
    }
    const auto held = textsByHash_.find(hashOf(file));
    return held != textsByHash_.end() ? held->second : study_.recordedText(file, hashOf(file));
}

std::optional<std::string> History::looseText(const std::string& file) const {
    if (const auto held = pendingLoose_.find(file); held != pendingLoose_.end()) {
        return held->second;
    }
    const auto bytes = readIfPresent(folder() / file, file);
    return bytes ? std::optional(bytes->toStdString()) : std::nullopt;
}

ClusterKeys History::seenKeys() const {
    ClusterKeys keys = inherited_.seen;
    for (const Shown& report : shown_) {
        keys.insert(report.clusters.begin(), report.clusters.end());
    }
    return keys;
}

ClusterKeys History::seenKeysBefore(const Recorded<UnblindDetail>& unblinding) const {
    std::set<std::string> informed; // the unblinding, and the events that follow from it
    for (const Event& event : events_) {
        // An inherited event has no hash, which is also what the study's first event follows.
        if (&event == unblinding.event || std::ranges::any_of(parentsOf(event), [&](const std::string& parent) {
                return informed.contains(parent);
            })) {
            informed.insert(event.sha256);
        }
    }
    ClusterKeys keys = unblinding.seenBefore.value_or(ClusterKeys{});
    for (const Recorded<Shown>& report : shown_) {
        if (!informed.contains(report.event->sha256)) {
            keys.insert(report.clusters.begin(), report.clusters.end());
        }
    }
    return keys;
}

std::map<std::string, ClusterKeys> History::inheritedSeals() const {
    auto seals = inherited_.seals;
    std::erase_if(seals, [&](const auto& seal) { return !isSealed(statusOf(seal.first)); });
    return seals;
}

Inheritance History::handedOn() const {
    Inheritance next{.seen = seenKeys(), .seals = inheritedSeals()};
    for (const Event& event : events_) {
        if (!contains(Names{unblindEvent, overruleEvent, tuneEvent, judgeEvent}, event.type)) {
            continue;
        }
        auto& [copy, texts] = next.events.emplace_back(Inheritance::CopiedEvent{event});
        for (const auto& [name, hash] : event.files) {
            if (isEvidenceOfARound(name) && latestWriting(events_, name) == &event) {
                texts[name] = text(name);
            }
        }
        copy.detail.erase("seen");
        if (event.type == unblindEvent && latest(events_, joinEvent) != nullptr) {
            auto detail = event.detailAs<UnblindDetail>();
            detail.seenBefore = seenKeysBefore({detail, &event});
            copy.detail = detail;
        }
    }
    return next;
}

} // namespace gatehouse::clusters
