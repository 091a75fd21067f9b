#include "ui/sweep/Readouts.h"

#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/Plots.h"
#include "ui/base/Controls.h"

namespace gatehouse::ui {

// Leaving a page waits for its job, which must therefore not sit out another page's load.
std::unique_lock<std::timed_mutex> LazySweep::awaitTurn(const Job& job) {
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(5))) {
        job.checkpoint();
    }
    return lock;
}

const sweep::LockedSweep& LazySweep::get(Job& job) {
    const auto turn = awaitTurn(job);
    return sweep_ ? *sweep_ : sweep_.emplace(snapshot_->study, job);
}

const sweep::ItemTextReader& LazySweep::texts(Job& job) {
    const sweep::LockedSweep& locked = get(job);
    const auto turn = awaitTurn(job);
    return texts_ ? *texts_ : texts_.emplace(locked);
}

Readouts& Readouts::of(Session& session) {
    auto* existing = session.findChild<Readouts*>({}, Qt::FindDirectChildrenOnly);
    return existing != nullptr ? *existing : *new Readouts(session);
}

Readouts::Readouts(Session& session)
    : QObject(&session), session_(session), sweep_(std::make_shared<LazySweep>(session.snapshot())) {
    connect(&debounce_, &QTimer::timeout, this, &Readouts::resample);
    connect(&session, &Session::selectionChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&session, &Session::locksChanged, &debounce_, qOverload<>(&QTimer::start));
    connect(&session, &Session::changed, this, [this] {
        worker_.abandon();
        known_.clear();
        shownSlices_.clear();
    });
    connect(&worker_, &Worker::progressed, this, [this](const QString& stage) { setStatus(stage + "…"); });
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { setStatus(qs(problems.front().text())); });
}

const std::shared_ptr<LazySweep>& Readouts::sweep() {
    if (!sweep_->isOf(session_.snapshot())) {
        sweep_ = std::make_shared<LazySweep>(session_.snapshot());
    }
    return sweep_;
}

void Readouts::setStatus(const QString& status) {
    if (std::exchange(status_, status) != status) {
        emit updated();
    }
}

const sweep::Uncertainty* Readouts::uncertaintyOn(const Names& cells) {
    std::set<ValueScope> slices;
    for (const std::string& cell : cells) {
        slices.insert(ValueKey::parse(cell).scope);
    }
    if (const auto& report = session_.snapshot()->report) {
        for (const std::string& whole : report->columns) {
            slices.erase(ValueKey::parse(whole).scope);
        }
    }
    if (std::exchange(shownSlices_, slices) != slices) {
        debounce_.start();
    }
    const sweep::Uncertainty* known = uncertaintyOf(session_.selection());
    return known != nullptr && known->covers(slices) ? known : nullptr;
}

std::optional<Readouts::Task> Readouts::nextTask() const {
    constexpr std::size_t mostUnasked = 24;
    const auto& report = session_.snapshot()->report;
    if (!report || session_.snapshot()->kind != &sweep::kind()) {
        return std::nullopt;
    }
    Names rows;
    if (const Row* selected = findNamed(report->rows, session_.selection());
        selected != nullptr && !selected->values.empty()) {
        if (const sweep::Uncertainty* known = uncertaintyOf(selected->name);
            known == nullptr || !known->covers(shownSlices_)) {
            return Task{selected->name, shownSlices_};
        }
        rows.push_back(selected->name);
    }
    for (const Row& row : std::span(report->rows).first(std::min(mostUnasked, report->rows.size()))) {
        if (row.verdict == Verdict::Current || row.values.empty()) {
            continue;
        }
        if (!known_.contains(row.name)) {
            return Task{row.name, std::set<ValueScope>()};
        }
        rows.push_back(row.name);
    }
    const auto next =
        std::ranges::find_if(rows, [this](const std::string& row) { return known_.at(row).onlySlices.has_value(); });
    return next == rows.end() ? std::nullopt : std::optional(Task{*next});
}

void Readouts::resample() {
    const std::optional<Task> task = nextTask();
    if (!task || (std::exchange(underWay_, task) == task && worker_.busy())) {
        return;
    }
    setStatus("Resampling…");
    worker_.start(
        [lazy = sweep(), row = task->row, slices = task->slices](Job& job) {
            return slices ? sweep::firstUncertaintyOf(lazy->get(job), row, *slices, job)
                          : sweep::uncertaintyOf(lazy->get(job), row, job);
        },
        [this, row = task->row](sweep::Uncertainty found) {
            session_.setFindings(row, sweep::findingsOf(known_[row] = std::move(found)));
            setStatus("Resampling…");
            emit updated();
            resample();
        });
}

} // namespace gatehouse::ui
