#include "ui/base/Worker.h"

#include <QPointer>

#include <unistd.h>

namespace gatehouse::ui {
namespace {

// A job takes every core, and the window must still paint at once. Linux ignores QThread's priorities, but there each
// thread has a niceness of its own, which the threads that it starts inherit.
void yieldToTheWindow() {
#ifdef Q_OS_LINUX
    [[maybe_unused]] const int niceness = ::nice(5);
#endif
}

} // namespace

Worker::~Worker() {
    cancel();
    for (auto& [number, running] : running_) {
        running.thread->wait();
    }
}

void Worker::cancel() {
    for (auto& [number, running] : running_) {
        running.job->cancel();
    }
}

void Worker::abandon() {
    cancel();
    ++latest_;
    busy_ = false;
}

void Worker::launch(std::function<Delivery(Job&)> work) {
    abandon();
    busy_ = true;
    const int number = latest_;
    const auto report = [this, number](const std::string& stage, std::size_t done, std::size_t total) {
        constexpr std::size_t mostUpdates = 100;
        if (done % (total / mostUpdates + 1) == 0) {
            QMetaObject::invokeMethod(this, [=, this] {
                if (number == latest_ && busy_) {
                    emit progressed(QString::fromStdString(stage), static_cast<int>(done), static_cast<int>(total));
                }
            });
        }
    };
    Running& running = running_[number];
    running.job = std::make_unique<Job>(0, report);
    running.thread.reset(QThread::create([this, number, job = running.job.get(), work = std::move(work)]() mutable {
        yieldToTheWindow();
        Delivery delivery;
        try {
            delivery = std::exchange(work, nullptr)(*job);
        } catch (const Cancelled&) {
            delivery = [] {};
        } catch (...) {
            delivery = [this, problems = problemsOfCurrentException()] { emit failed(problems); };
        }
        QMetaObject::invokeMethod(this, [this, number, delivery = std::move(delivery)] { deliver(number, delivery); });
    }));
    running.thread->start();
}

void Worker::deliver(int number, const Delivery& delivery) {
    running_.at(number).thread->wait();
    running_.erase(number);
    if (number != latest_) {
        return;
    }
    busy_ = false;
    const QPointer<Worker> alive(this);
    try {
        delivery();
    } catch (...) {
        emit failed(problemsOfCurrentException());
    }
    if (alive && !busy_) {
        emit finished();
    }
}

} // namespace gatehouse::ui
