#include "ui/sweep/Readouts.h"

#include "ui/base/Controls.h"

#include <QTimer>

namespace gatehouse::ui {

const sweep::LockedSweep& LazySweep::get(Job& job) {
    const std::scoped_lock lock(mutex_);
    return sweep_ ? *sweep_ : sweep_.emplace(snapshot_->study, job);
}

QString fragilityInWords(const sweep::Uncertainty& uncertainty) {
    if (!uncertainty.shareHolding) {
        return {};
    }
    // 0% and 100% are kept for never and always.
    const double share = *uncertainty.shareHolding;
    const std::string percent =
        share > 0 && share < 0.01 ? "under 1" : (share > 0.99 && share < 1 ? "over 99" : fixed(100 * share, 0));
    const std::size_t rules = uncertainty.cellRules.size();
    return qs(fmt::format("Its {} in {}% of {}. This informs; the gate decides.",
                          rules == 1 ? "rule on cells holds" : counted(rules, "rule") + " on cells all hold", percent,
                          counted(uncertainty.replicates, "resample")));
}

Readouts& Readouts::of(Session& session) {
    auto* existing = session.findChild<Readouts*>({}, Qt::FindDirectChildrenOnly);
    return existing != nullptr ? *existing : *new Readouts(session);
}

Readouts::Readouts(Session& session)
    : QObject(&session), session_(session), sweep_(std::make_shared<LazySweep>(session.snapshot())) {
    connect(&pause_, &QTimer::timeout, this, &Readouts::resample);
    connect(&session, &Session::selectionChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&session, &Session::locksChanged, &pause_, qOverload<>(&QTimer::start));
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
    const Row* row = report && report->kind == "sweep" ? findNamed(report->rows, session_.selection()) : nullptr;
    if (row == nullptr || row->values.empty() || known_.contains(row->name)) {
        return;
    }
    setStatus("Resampling…");
    worker_.start(
        [sweep = sweep_, name = row->name](Job& job) { return sweep::uncertaintyOf(sweep->get(job), name, job); },
        [this, name = row->name](sweep::Uncertainty found) {
            session_.setRemark(name, fragilityInWords(known_[name] = std::move(found)));
            setStatus("Resampling…");
            emit updated();
        });
}

} // namespace gatehouse::ui
