// Keeps what was worked out from the files, so that a change of answer reads again only what it bears on.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>

namespace gatehouse {

/// Safe to use from several threads.
class Memo {
public:
    /// What `make` returned for that key. The key must spell out all that the result depends on.
    template <typename Make, typename Value = std::invoke_result_t<Make>>
    std::shared_ptr<const Value> recall(const std::string& key, Make make) {
        std::unique_lock lock(mutex_);
        if (!kept_.contains(key)) {
            lock.unlock();
            auto made = std::make_shared<const Value>(make());
            lock.lock();
            kept_.emplace(key, std::move(made));
        }
        return std::any_cast<std::shared_ptr<const Value>>(kept_.at(key));
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::any> kept_;
};

} // namespace gatehouse
