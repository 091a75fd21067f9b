#include "core/ledger/Ledger.h"

#include "core/io/Files.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"

#include <ranges>
#include <set>

namespace gatehouse {
namespace {

// A line ends with the hash of all that precedes this, so that even the last line cannot change unseen.
constexpr std::string_view ownHashKey = R"(,"sha256":")";

std::string sealed(std::string_view body) {
    return std::string(body).append(ownHashKey) + sha256(body) + "\"}";
}

bool isHash(const std::string& text) {
    return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

struct LedgerLine {
    Event event;
    int format = 0;

    void jsonFields(auto& field) {
        field("format", format);
        field("event", event.type);
        field("time", event.time);
        field("by", event.by);
        field("summary", event.summary);
        field("reason", event.reason);
        field("final", event.final);
        field("files", event.files);
        field("detail", event.detail);
        field("version", event.version);
        field("previous", event.previous);
        field.ifAny("sha256", event.sha256);
    }
};

LedgerLine parseLine(std::string_view text) {
    auto line = fromJson<LedgerLine>(parseJson(text, ledgerFile), ledgerFile);
    std::erase_if(line.event.files, [](const auto& file) { return !staysInside(file.first) || !isHash(file.second); });
    parentsOf(line.event); // refuses damage here, so that no later call can
    return line;
}

template <typename Test>
const Event* lastWhere(Events events, const Test& test) {
    const auto found = std::find_if(events.rbegin(), events.rend(), test);
    return found == events.rend() ? nullptr : &*found;
}

} // namespace

Names parentsOf(const Event& event) {
    Names parents = event.detailAs<JoinDetail>().joins;
    parents.push_back(event.previous);
    return parents;
}

bool isConflictMarker(std::string_view line) {
    return contains(Names{"<<<<<<<", "|||||||", "=======", ">>>>>>>"}, line.substr(0, 7));
}

Ledger Ledger::parse(std::string_view text, Forks forks) {
    Ledger ledger;
    std::size_t number = 0;
    std::set<std::string> known{""};
    bool conflicted = false;
    for (const std::string_view line : linesOf(text)) {
        ++number;
        conflicted = conflicted || isConflictMarker(line);
        if (trimmed(line).empty() || isConflictMarker(line)) {
            continue;
        }
        const auto fault = [&](const std::string& what) {
            ledger.faults.push_back({ledgerFile, what + " Restore the ledger from version control.", number});
        };
        LedgerLine read;
        Problems syntax;
        if (collectRefusal(syntax, [&] { read = parseLine(line); })) {
            ledger.events.push_back(std::move(read.event));
        }
        if (!syntax.empty() || sealed(line.substr(0, line.rfind(ownHashKey))) != line) {
            fault("this line has changed since it was written.");
            continue;
        }
        if (read.format != storedFormat) {
            ledger.faults.push_back({ledgerFile, "this line is in a newer format. Use a newer Gatehouse.", number});
        } else if (ledger.faults.empty() && // one fault is enough for one edit
                   !std::ranges::all_of(parentsOf(ledger.events.back()),
                                        [&](const std::string& parent) { return known.contains(parent); })) {
            fault("this line does not follow the one above: lines were removed, added or reordered.");
        }
        conflicted = !known.insert(ledger.events.back().sha256).second || conflicted;
    }
    if (forks == Forks::MustBeJoined && ledger.faults.empty() && (conflicted || ledger.tips().size() > 1)) {
        ledger.faults.push_back(
            {ledgerFile, "two copies of the study have both added to it. Join them with gatehouse-cli join."});
    }
    return ledger;
}

std::vector<const Event*> Ledger::tips() const {
    std::set<std::string> followed;
    std::vector<const Event*> found;
    for (const Event& event : events | std::views::reverse) {
        if (!followed.contains(event.sha256)) {
            found.insert(found.begin(), &event);
        }
        std::ranges::move(parentsOf(event), std::inserter(followed, followed.end()));
    }
    return found;
}

std::vector<Event> Ledger::ancestryOf(const Event& event) const {
    std::set<std::string> wanted{event.sha256};
    std::vector<Event> ancestry;
    for (const Event& earlier : events | std::views::reverse) {
        if (wanted.contains(earlier.sha256)) {
            std::ranges::move(parentsOf(ancestry.emplace_back(earlier)), std::inserter(wanted, wanted.end()));
        }
    }
    std::ranges::reverse(ancestry);
    return ancestry;
}

std::string Ledger::lineFor(Event& event) const {
    event.previous = events.empty() ? "" : events.back().sha256;
    event.sha256.clear();
    std::string body = compactJson(LedgerLine{event, storedFormat});
    body.pop_back();
    event.sha256 = sha256(body);
    return sealed(body) + "\n";
}

const Event* latest(Events events, std::string_view type) {
    return lastWhere(events, [&](const Event& event) { return event.type == type; });
}

const Event* latestWriting(Events events, const std::string& file) {
    return lastWhere(events, [&](const Event& event) { return event.files.contains(file); });
}

} // namespace gatehouse
