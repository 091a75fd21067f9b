// Not QLockFile: a crash between making its file and filling it leaves a lock that nothing ever clears.
#include "core/io/FolderLock.h"

#include "core/io/Problem.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <thread>

namespace gatehouse {

FolderLock::FolderLock(const Path& folder, std::chrono::milliseconds patience)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    const auto giveUp = std::chrono::steady_clock::now() + patience;
    while (descriptor_ < 0 || ::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            const std::string cause = std::generic_category().message(errno);
            ::close(descriptor_);
            throw Refusal(folder.string(),
                          fmt::format("cannot be locked ({}). Move the study to a local disk.", cause));
        }
        if (std::chrono::steady_clock::now() >= giveUp) {
            return;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    held_ = true;
}

FolderLock::~FolderLock() {
    ::close(descriptor_);
}

} // namespace gatehouse
