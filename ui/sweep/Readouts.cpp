#include "ui/sweep/Readouts.h"

#include "core/sweep/SweepKind.h"
#include "core/sweep/readouts/Plots.h"
#include "ui/base/Controls.h"

namespace gatehouse::ui {

const sweep::LockedSweep& LazySweep::get(Job& job) {
    const std::scoped_lock lock(mutex_);
    return sweep_ ? *sweep_ : sweep_.emplace(snapshot_->study, job);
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
        sweep_ = std::make_shared<LazySweep>(session_.snapshot());
    });
    connect(&worker_, &Worker::progressed, this, [this](const QString& stage) { setStatus(stage + "…"); });
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { setStatus(qs(problems.front().text())); });
}

void Readouts::setStatus(const QString& status) {
    if (std::exchange(status_, status) != status) {
        emit updated();
    }
}

void Readouts::resample() {
    const auto& report = session_.snapshot()->report;
    const Row* row =
        report && session_.snapshot()->kind == &sweep::kind() ? findNamed(report->rows, session_.selection()) : nullptr;
    if (row == nullptr || row->values.empty() || known_.contains(row->name)) {
        return;
    }
    setStatus("Resampling…");
    worker_.start(
        [sweep = sweep_, name = row->name](Job& job) { return sweep::uncertaintyOf(sweep->get(job), name, job); },
        [this, name = row->name](sweep::Uncertainty found) {
            session_.setRemark(name, qs(sweep::fragilityInWords(known_[name] = std::move(found))));
            setStatus("Resampling…");
            emit updated();
        });
}

} // namespace gatehouse::ui
