// The only way that a computation reads files, so that the report names the hash of the very bytes parsed.
#pragma once

#include "core/io/Files.h"
#include "core/io/Text.h"

#include <functional>
#include <map>
#include <mutex>

namespace gatehouse {

/// An input is not the one that the computation must rest on. Unlike a Refusal, which a kind may pin on one row,
/// this spoils the whole computation.
class InputChanged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file's bytes. A folder stands for the sorted lines of each file's relative name, a zero byte and its SHA-256.
std::optional<QByteArray> readInput(const Path& path, const std::string& name);

/// Safe to use from several threads.
class Inputs {
public:
    /// Where a name from the plan lies on this machine; an empty path counts as absent.
    using Locator = std::function<Path(const std::string& name)>;

    /// Files in `locked` must still have those hashes, line endings aside.
    explicit Inputs(Locator locator, std::map<std::string, std::string> locked = {})
        : locator_(std::move(locator)), locked_(std::move(locked)) {}

    enum class Folders { Refused, Hashed };

    std::optional<QByteArray> readIfPresent(const std::string& name, Folders folders = Folders::Refused);
    /// Refuses a file that is absent.
    QByteArray read(const std::string& name, Folders folders = Folders::Refused);

    /// Reads and hashes the first of these files now, while a thread is idle, for later calls to take.
    void readAhead(const Names& names);

    /// The SHA-256 of each file read.
    std::map<std::string, std::string> hashes() const;
    /// The files that were asked for and absent.
    Names absent() const;
    /// Why each file was refused that could not be read, such as for its permissions. No hash stands for these.
    std::map<std::string, std::string> unreadable() const;
    /// Identifies a file that was read, whatever its line endings; "" for any other.
    std::string contentId(const std::string& name) const;

private:
    struct Identity {
        std::string hash; // empty if absent
        std::string contentId;
    };

    Locator locator_;
    std::map<std::string, std::string> locked_;
    mutable std::mutex mutex_;
    std::map<std::string, Identity> asked_;
    std::map<std::string, std::string> unreadable_;
    std::map<std::string, QByteArray> ahead_;
};

} // namespace gatehouse
