#include "ui/sweep/Readouts.h"

#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/Plots.h"
#include "ui/base/Controls.h"

namespace gatehouse::ui {

const sweep::LockedSweep& LazySweep::get(Job& job) {
    const std::scoped_lock lock(mutex_);
    return sweep_ ? *sweep_ : sweep_.emplace(snapshot_->study, job);
}

const sweep::ItemTextReader& LazySweep::texts(Job& job) {
    const sweep::LockedSweep& locked = get(job);
    const std::scoped_lock lock(mutex_);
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

const Row* Readouts::nextToResample() const {
    constexpr std::size_t mostUnasked = 24;
    const auto& report = session_.snapshot()->report;
    if (!report || session_.snapshot()->kind != &sweep::kind()) {
        return nullptr;
    }
    const auto isDue = [this](const Row& row) { return !row.values.empty() && !known_.contains(row.name); };
    if (const Row* selected = findNamed(report->rows, session_.selection()); selected != nullptr && isDue(*selected)) {
        return selected;
    }
    const auto first = std::span(report->rows).first(std::min(mostUnasked, report->rows.size()));
    const auto next =
        std::ranges::find_if(first, [&](const Row& row) { return row.verdict != Verdict::Current && isDue(row); });
    return next == first.end() ? nullptr : &*next;
}

void Readouts::resample() {
    const Row* row = nextToResample();
    if (row == nullptr || (std::exchange(underWay_, row->name) == row->name && worker_.busy())) {
        return;
    }
    setStatus("Resampling…");
    worker_.start(
        [lazy = sweep(), name = row->name](Job& job) { return sweep::uncertaintyOf(lazy->get(job), name, job); },
        [this, name = row->name](sweep::Uncertainty found) {
            session_.setFindings(name, sweep::findingsOf(known_[name] = std::move(found)));
            setStatus("Resampling…");
            emit updated();
            debounce_.start();
        });
}

} // namespace gatehouse::ui
