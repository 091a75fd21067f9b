#include "tests/faults/FaultTrial.h"

#include "core/catalog/Kinds.h"
#include "core/ledger/Journal.h"
#include "core/study/KeptInputs.h"
#include "core/study/Verify.h"
#include "tests/support/Check.h"

#include <QProcess>
#include <QRegularExpression>

namespace gatehouse::test {
namespace {

/// The study as its next user finds it, without what differs between two good runs: times, and the hashes of them.
Names stateOf(const Scratch& scratch, const Path& folder) {
    const Study study(folder);
    Job job(1);
    // Copies of inputs come after the ruling, and any of them may be lacking.
    Problems locks = checkLocks(kindOf(study), study, job);
    std::erase_if(locks, [](const Problem& lock) { return lock.file == keptInputsFolder; });
    Names state{textOfProblems(locks)};
    std::ranges::transform(study.events(), std::back_inserter(state), &Event::type);
    for (const auto& [name, bytes] : scratch.contents()) {
        const bool isJournal = name.ends_with(".jsonl") && name.find("rounds/") != std::string::npos;
        const std::size_t entries = isJournal ? readJournal(scratch / name).size() : 1;
        if (entries > 0 && (scratch / name).string().starts_with(folder.string() + "/") &&
            name.find(".zip") == std::string::npos && name.find(keptInputsFolder) == std::string::npos) {
            state.push_back(QString::fromStdString(name).remove(QRegularExpression("[0-9a-f]{8,}")).toStdString() +
                            " " + std::to_string(entries));
        }
    }
    std::ranges::sort(state);
    return state;
}

bool isUnclear(const CliResult& result) {
    const auto says = [&](const char* words) { return result.err.find(words) != std::string::npos; };
    return result.status == 1 && (!(says("cannot be written") || says("cannot be made")) || says("Unknown error"));
}

struct Ends {
    FolderContents start;
    Names before;
    Names after;
};

std::string damageAfter(const CliResult& result, const Scratch& scratch, const Path& study, const Names& command,
                        const Ends& ends) {
    const Names state = stateOf(scratch, study);
    if (state == ends.after) {
        return "";
    }
    if (state != ends.before || result.status == 0) {
        return "status " + std::to_string(result.status) + " and the state " + joined(state);
    }
    const bool unchanged =
        std::ranges::all_of(ends.start, [&](const auto& file) { return scratch.read(file.first) == file.second; });
    const CliResult next = runWithFault(command, "none 0");
    return unchanged && next.status == 0 && stateOf(scratch, study) == ends.after
               ? ""
               : "the next command failed: " + next.err;
}

/// Has `damage` judge what a fault at each write has left of `start`, until it finds any.
std::string firstDamage(const Scratch& scratch, const FolderContents& start, const Names& command,
                        const std::function<std::string(const CliResult&)>& damage) {
    const Names modes{"kill", "full", "once", "readonly"};
    for (std::size_t turn = 0; turn < (isThorough() ? modes.size() : 1); ++turn) {
        for (std::size_t at = 1;; ++at) {
            // The quick run gives each write one mode, in rotation; the thorough one gives it all four.
            const std::string fault = modes[(at + turn) % modes.size()] + " " + std::to_string(at);
            restore(scratch, start);
            const CliResult result = runWithFault(command, fault);
            if (result.err.find("[fault]") == std::string::npos) {
                if (at < 3) {
                    return "no fault was injected";
                }
                break;
            }
            const std::string found = isUnclear(result) ? "an unclear error: " + result.err : damage(result);
            if (!found.empty()) {
                return fmt::format("{}: {}", fault, found);
            }
        }
    }
    return "";
}

} // namespace

CliResult runWithFault(const Names& command, const std::string& fault) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LD_PRELOAD", QString::fromStdString(programPath("fault-shim.so").string()));
    environment.insert("ASAN_OPTIONS", "verify_asan_link_order=0");
    environment.insert("GATEHOUSE_FAULT", QString::fromStdString(fault));
    return runCli(command, [&](QProcess& process) { process.setProcessEnvironment(environment); });
}

void restore(const Scratch& scratch, const FolderContents& contents) {
    std::filesystem::remove_all(scratch.path());
    for (const auto& [name, bytes] : contents) {
        scratch.write(name, bytes);
    }
}

bool isThorough() {
    return qEnvironmentVariableIsSet("GATEHOUSE_THOROUGH");
}

std::string firstDamageBy(const Scratch& scratch, const Path& study, const Names& command) {
    Ends ends{scratch.contents(), stateOf(scratch, study)};
    const CliResult clean = runCli(command);
    ends.after = stateOf(scratch, study);
    const FolderContents end = scratch.contents();
    if (clean.status != 0 || ends.after == ends.before) {
        return "without a fault it does nothing: " + clean.err;
    }
    std::string found = firstDamage(scratch, ends.start, command, [&](const CliResult& result) {
        return damageAfter(result, scratch, study, command, ends);
    });
    restore(scratch, end);
    return found;
}

std::string firstDamageToParts(const Scratch& scratch, const Names& command, const std::function<Names()>& look) {
    const FolderContents start = scratch.contents();
    const Names before = look();
    const CliResult clean = runCli(command);
    const Names after = look();
    const FolderContents end = scratch.contents();
    if (clean.status != 0 || after == before) {
        return "without a fault it does nothing: " + clean.err;
    }
    std::string found = firstDamage(scratch, start, command, [&](const CliResult& result) -> std::string {
        const Names parts = look();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (parts[i] != after[i] && (parts[i] != before[i] || result.status == 0)) {
                return fmt::format("status {} and part {} as {}", result.status, i, inQuotes(parts[i]));
            }
        }
        if (parts == after) {
            return "";
        }
        const CliResult next = runWithFault(command, "none 0");
        return next.status == 0 && look() == after ? "" : "the next command did not finish it: " + next.out + next.err;
    });
    restore(scratch, end);
    return found;
}

std::string firstDamageToFiles(const Scratch& scratch, const Names& command, const Names& files) {
    return firstDamageToParts(scratch, command, [&] {
        Names parts;
        for (const std::string& file : files) {
            parts.push_back(scratch.has(file) ? scratch.read(file) : "absent");
        }
        return parts;
    });
}

} // namespace gatehouse::test
