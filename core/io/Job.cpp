#include "core/io/Job.h"

#include <algorithm>
#include <mutex>
#include <system_error>
#include <thread>

namespace gatehouse {

Job::Job(unsigned threads, Progress progress)
    : progress_(std::move(progress)),
      spareThreads_(static_cast<int>(threads != 0 ? threads : std::max(1U, std::thread::hardware_concurrency())) - 1) {}

void Job::checkpoint() const {
    if (cancelled_) {
        throw Cancelled();
    }
}

void Job::stage(const std::string& name) {
    stages_.emplace_back(name, Clock::now());
    advance(0, 0);
}

void Job::advance(std::size_t done, std::size_t total) const {
    checkpoint();
    if (progress_ && !stages_.empty()) {
        progress_(stages_.back().first, done, total);
    }
}

std::vector<Job::Timing> Job::timings() const {
    std::vector<Timing> timings;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        const auto end = i + 1 < stages_.size() ? stages_[i + 1].second : Clock::now();
        timings.push_back({stages_[i].first, std::chrono::duration<double>(end - stages_[i].second).count()});
    }
    return timings;
}

bool Job::takeSpareThread() {
    int spare = spareThreads_;
    while (spare > 0 && !spareThreads_.compare_exchange_weak(spare, spare - 1)) {
    }
    return spare > 0;
}

void Job::forEach(std::size_t count, const std::function<void(std::size_t)>& work) {
    const bool outermost = openLoops_++ == 0;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> done = 0;
    std::mutex failureMutex;
    std::size_t failedIndex = count;
    std::exception_ptr failure;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                checkpoint();
                work(index);
                if (outermost) {
                    advance(++done, count);
                }
            } catch (...) {
                const std::scoped_lock lock(failureMutex);
                next = count;
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
        ++spareThreads_; // lent to any nested loop that is still running
    };
    std::vector<std::thread> workers;
    try {
        while (workers.size() + 1 < count && takeSpareThread()) {
            workers.emplace_back(drain);
        }
    } catch (const std::system_error&) {
        ++spareThreads_; // the system gives no more threads, so those that started do the work
    }
    drain();
    std::ranges::for_each(workers, &std::thread::join);
    --spareThreads_;
    --openLoops_;
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace gatehouse
