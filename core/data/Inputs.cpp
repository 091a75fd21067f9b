#include "core/data/Inputs.h"

#include "core/io/Problem.h"
#include "core/io/Sha256.h"

#include <set>

namespace gatehouse {

std::optional<QByteArray> readInput(const Path& path, const std::string& name) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::is_directory(path, error)) {
        return readIfPresent(path, name);
    }
    std::set<std::string> lines;
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::follow_directory_symlink, error)) {
        if (!entry.is_directory()) {
            const std::string inside = entry.path().lexically_relative(path).generic_string();
            lines.insert(inside + '\0' + sha256OfFile(entry.path(), name + "/" + inside) + '\n');
        }
    }
    if (lines.empty()) {
        throw Refusal(name, "is a folder with no file that can be read.");
    }
    return QByteArray::fromStdString(fmt::to_string(fmt::join(lines, "")));
}

std::optional<QByteArray> Inputs::readIfPresent(const std::string& name, Folders folders) {
    if (const std::scoped_lock lock(mutex_); ahead_.contains(name)) {
        return std::move(ahead_.extract(name).mapped());
    }
    std::optional<QByteArray> bytes;
    try {
        const Path path = locator_(name);
        bytes = folders == Folders::Hashed ? readInput(path, name) : gatehouse::readIfPresent(path, name);
    } catch (const Refusal& refusal) {
        const std::scoped_lock lock(mutex_);
        unreadable_.emplace(name, refusal.problems().front().message);
        throw;
    }
    Identity identity;
    if (bytes) {
        identity.hash = sha256(viewOf(*bytes));
        const bool crlfText = !bytes->left(4096).contains('\0') && bytes->contains('\r');
        identity.contentId = crlfText ? sha256(replacedAll(viewOf(*bytes), "\r\n", "\n")) : identity.hash;
    }
    if (const auto locked = locked_.find(name);
        locked != locked_.end() && locked->second != identity.hash &&
        (!bytes || compareWithHash(viewOf(*bytes), locked->second) == HashMatch::Different)) {
        throw InputChanged(name + " is not the file that the report was locked on. Restore it, or run again.");
    }
    const std::scoped_lock lock(mutex_);
    unreadable_.erase(name);
    if (asked_.try_emplace(name, identity).first->second.hash != identity.hash) {
        throw InputChanged(name + " changed while it was being read. Wait for its export to finish, and try again.");
    }
    return bytes;
}

void Inputs::readAhead(const Names& names) {
    constexpr std::size_t enough = 160 * limits::mebibyte;
    std::size_t held = 0;
    for (auto name = names.begin(); name != names.end() && held < enough; ++name) {
        Problems metAgainLater;
        collectRefusal(metAgainLater, [&] {
            if (auto bytes = readIfPresent(*name)) {
                held += static_cast<std::size_t>(bytes->size());
                const std::scoped_lock lock(mutex_);
                ahead_.emplace(*name, std::move(*bytes));
            }
        });
    }
}

QByteArray Inputs::read(const std::string& name, Folders folders) {
    auto bytes = readIfPresent(name, folders);
    if (!bytes) {
        throw Refusal(name, R"(is absent. Check its name, and the plan's "data" folder.)");
    }
    return *bytes;
}

std::map<std::string, std::string> Inputs::hashes() const {
    const std::scoped_lock lock(mutex_);
    std::map<std::string, std::string> hashes;
    for (const auto& [name, identity] : asked_) {
        if (!identity.hash.empty()) {
            hashes.emplace(name, identity.hash);
        }
    }
    return hashes;
}

Names Inputs::absent() const {
    const std::scoped_lock lock(mutex_);
    Names names;
    for (const auto& [name, identity] : asked_) {
        if (identity.hash.empty()) {
            names.push_back(name);
        }
    }
    return names;
}

std::map<std::string, std::string> Inputs::unreadable() const {
    const std::scoped_lock lock(mutex_);
    return unreadable_;
}

std::string Inputs::contentId(const std::string& name) const {
    const std::scoped_lock lock(mutex_);
    const auto found = asked_.find(name);
    return found == asked_.end() ? "" : found->second.contentId;
}

} // namespace gatehouse
