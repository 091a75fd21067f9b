#include "core/clusters/history/History.h"

#include "core/io/Sha256.h"

namespace gatehouse::clusters {
namespace {

bool isEvidenceOfARound(const std::string& file) {
    return contains(Names{roundsFolder, judgesFolder}, file.substr(0, file.find('/')));
}

struct InheritDetail {
    /// The kept file that holds the inheritance. Earlier versions held it in the line itself.
    std::string file;
    Inheritance inherited;

    void jsonFields(auto& field) {
        field("inherited_file", file);
        field("inherited", inherited);
    }
};

Inheritance inheritanceIn(const Study& study, const Event& event) {
    auto [file, inherited] = event.detailAs<InheritDetail>();
    return event.files.contains(file)
               ? fromJson<Inheritance>(parseJson(study.recordedText(file, event.files.at(file)), file), file)
               : std::move(inherited);
}

template <typename Detail>
const Detail* detailAbout(const std::vector<Detail>& details, const std::string& round) {
    const auto found = std::ranges::find(details, round, &Detail::round);
    return found == details.end() ? nullptr : &*found;
}

} // namespace

History::History(const Study& study, Events events, std::span<const Output> pending) : study_(study) {
    if (const Event* first = latest(events, inheritEvent)) {
        inherited_ = inheritanceIn(study, *first);
    }
    for (auto& [event, texts, unawareOf] : std::exchange(inherited_.events, {})) {
        for (const auto& [name, text] : texts) {
            textsByHash_[event.files[name] = sha256(text)] = text;
        }
        events_.push_back(std::move(event));
        unawareOf_.push_back(std::move(unawareOf));
    }
    inheritedEvents_ = events_.size();
    events_.insert(events_.end(), events.begin(), events.end());
    for (const Output& output : pending) {
        if (output.mode == Output::Mode::Loose) {
            pendingLoose_[output.name] = output.bytes;
        } else {
            textsByHash_[events_.back().files[output.name] = sha256(output.bytes)] = output.bytes;
        }
    }
    noteForks();
    for (const Event& event : events_) {
        sort(event);
    }
}

void History::noteForks() {
    unawareOf_.resize(events_.size());
    for (const Event& event : latest(ownEvents(), joinEvent) == nullptr ? Events() : ownEvents()) {
        Names parents = parentsOf(event);
        std::set<std::string> ancestors(parents.begin(), parents.end());
        for (std::size_t i = positionOf(event); !isPending(event) && i-- > inheritedEvents_;) {
            if (ancestors.contains(events_[i].sha256)) {
                parents = parentsOf(events_[i]);
                ancestors.insert(parents.begin(), parents.end());
            } else {
                unawareOf_[positionOf(event)].insert(i);
            }
        }
    }
}

void History::sort(const Event& event) {
    if (event.type == inheritEvent) {
        shown_.push_back({{.labelledMembers = inherited_.labelledMembers}, &event});
        return;
    }
    if (event.type == sheetEvent) {
        sheets_.push_back({event.detailAs<SheetDetail>(), &event});
    } else if (event.type == unblindEvent) {
        unblindings_.push_back({event.detailAs<UnblindDetail>(), &event});
    } else if (event.type == overruleEvent) {
        overrules_.push_back({event.detailAs<OverruleDetail>(), &event});
    } else if (event.type == tuneEvent) {
        searches_.push_back(event.detailAs<TuneDetail>());
    }
    auto [seen, learned] = event.detailAs<ReportDetail>();
    if (seen.traced) {
        learned_.push_back({std::move(learned), &event});
    }
    shown_.push_back({std::move(seen), &event});
}

std::vector<SheetElsewhere> History::sheetsElsewhere() const {
    return learned_.empty() ? std::vector<SheetElsewhere>() : learned_.back().sheets;
}

bool History::knewOf(const Event& event, const Event& other) const {
    return &event > &other && !unawareOf_[positionOf(event)].contains(positionOf(other));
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

std::map<std::string, Traces> History::inheritedSealedTraces() const {
    auto seals = inherited_.sealedTraces;
    std::erase_if(seals, [&](const auto& seal) { return !isSealed(statusOf(seal.first)); });
    return seals;
}

bool History::hasLiftedSealOf(const SheetDetail& sheet) const {
    return contains(inherited_.sheets, sheet.mapSha256) && !isSealed(statusOf(sheet.round));
}

std::optional<Inheritance::CopiedEvent> History::copyOf(const Event& event, std::set<std::string>& handedFiles) const {
    const bool isOfARound = contains(Names{unblindEvent, overruleEvent, tuneEvent, judgeEvent}, event.type);
    Inheritance::CopiedEvent copy{isOfARound ? event : Event{.type = "run"}};
    for (const auto& [name, hash] : isOfARound ? event.files : decltype(event.files)()) {
        if (isEvidenceOfARound(name) && latestWriting(events_, name) == &event) {
            copy.texts[name] = text(name);
        }
    }
    if (event.type == unblindEvent && latest(events_, joinEvent) != nullptr) {
        auto detail = event.detailAs<UnblindDetail>();
        detail.seenBefore = seenKeysBefore({detail, &event});
        copy.event.detail = detail;
    }
    copy.event.detail.erase("seen");
    if (const auto [seen, learned] = event.detailAs<ReportDetail>(); seen.traced) {
        const auto handOn = [&](const std::string& file) {
            if (file.empty() || !handedFiles.insert(file).second) {
                return std::string();
            }
            copy.texts[file] = text(file);
            return file;
        };
        copy.event.detail["seen"] =
            Shown{.traced = Traced{.shown = handOn(seen.traced->shown), .labelled = handOn(seen.traced->labelled)}};
        copy.event.detail["learned"] = Learned{handOn(learned.file)};
    }
    return isOfARound || !copy.texts.empty() ? std::optional(std::move(copy)) : std::nullopt;
}

Inheritance History::handedOn() const {
    Inheritance next{.seen = seenKeys(),
                     .seals = inheritedSeals(),
                     .sealedTraces = inheritedSealedTraces(),
                     .sheets = inherited_.sheets};
    for (const Shown& report : shown_) {
        next.labelledMembers.insert(report.labelledMembers.begin(), report.labelledMembers.end());
    }
    for (const Recorded<SheetDetail>& sheet : sheets_) {
        if (statusOf(sheet.round) == RoundStatus::Drawn) {
            next.sheets.push_back(sheet.mapSha256);
        }
    }
    std::set<std::string> handedFiles;
    std::vector<const Event*> copied;
    for (const Event& event : events_) {
        if (auto copy = copyOf(event, handedFiles)) {
            for (std::size_t i = 0; i < copied.size(); ++i) {
                if (!knewOf(event, *copied[i])) {
                    copy->unawareOf.insert(i);
                }
            }
            next.events.push_back(std::move(*copy));
            copied.push_back(&event);
        }
    }
    return next;
}

} // namespace gatehouse::clusters
