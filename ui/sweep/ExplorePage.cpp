#include "ui/sweep/ExplorePage.h"

#include "core/sweep/readouts/BlendPlot.h"
#include "ui/base/Shorten.h"

#include <QGridLayout>

namespace gatehouse::ui {
namespace {

constexpr std::size_t cloudSize = 2000;

} // namespace

ExplorePage::ExplorePage(Session& session) : Page(session) {
    costs_->setTextFormat(Qt::RichText);
    withSteps_->setObjectName("withSteps");
    withSteps_->setChecked(true);
    QPushButton* reset = button("Reset", "reset");
    QVBoxLayout* controls = column({label("Weights", "heading"), scope_, growing(weights_), withSteps_, costs_,
                                    boxed(row({reset, nullptr, draft_}))},
                                   10);
    QWidget* panel = framed(controls, "", {16, 14, 16, 12});
    panel->setFixedWidth(340);
    QSplitter* split = splitter(panel, chart_);
    empty_ = new EmptyState(split, weights_);
    fillWith(this, empty_);

    chart_->openOnContenders();
    chart_->clicked = [this, &session](const std::string& key) {
        const sweep::CloudPoint point = sweep::pointOfKey(*explorer_, cloud_, key);
        if (point.blend) {
            setBlend(*point.blend);
        }
        if (!point.row.empty()) {
            session.select(point.row);
        }
    };
    connect(&session, &Session::selectionChanged, this, &ExplorePage::showChart);
    connect(reset, &QPushButton::clicked, this, [this] { setBlend(explorer_->startingBlend()); });
    connect(draft_, &QPushButton::clicked, this, &ExplorePage::startDraft);
    connect(withSteps_, &QCheckBox::toggled, this, &ExplorePage::drawCloud);
    connect(&loader_, &Worker::failed, this, [this](const Problems& problems) {
        empty_->showMessage("The fit rows cannot be explored", qs(problems.front().text()), "Try again",
                            [this] { refresh(); });
    });
    connect(&measurer_, &Worker::failed, this, [this](const Problems& problems) {
        costs_->setText(qs(Html("{}", problems.front().text())));
        chart_->setPointer(std::nullopt);
        draft_->setEnabled(false);
    });
}

void ExplorePage::refresh() {
    if (!empty_->showIfLocked(session())) {
        return;
    }
    if (exploredReport_ == snapshot().reportSha256) {
        showChart();
        measureBlend();
        return;
    }
    empty_->showMessage({}, "Reading the fit rows…");
    loader_.start(
        [state = session().snapshot()](Job& job) {
            auto explorer = std::make_shared<const sweep::Explorer>(state->study, job);
            return std::pair(explorer, explorer->measureCurrent());
        },
        [this, report = snapshot().reportSha256](auto loaded) {
            exploredReport_ = report;
            adopt(std::move(loaded.first), std::move(loaded.second));
        });
}

void ExplorePage::adopt(std::shared_ptr<const sweep::Explorer> explorer, std::vector<double> current) {
    explorer_ = std::move(explorer);
    current_ = std::move(current);
    scope_->setText(qs(fmt::format(
        "On {} of {}, the fit population. The others stay unseen, so they can still judge what you find.{}",
        counted(explorer_->rowCount(), "row"), explorer_->data().populations.fit().name,
        explorer_->leftOut().empty()
            ? ""
            : fmt::format(" Left out as absent, invalid or short of rows: {}.", listed(explorer_->leftOut(), 4)))));
    const Names& steps = explorer_->data().plan.current.steps;
    withSteps_->setText(withoutMnemonic("Then CURRENT's steps: " + qs(listed(steps, 2))));
    withSteps_->setVisible(!steps.empty());
    sliders_.clear();
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(12);
    for (const std::string& name : explorer_->columns()) {
        const auto& [slider, weight] = sliders_.emplace_back(new QSlider(Qt::Horizontal), label());
        nameControl(slider, "weight-" + qs(name), "Weight of " + qs(name));
        slider->setRange(0, 100);
        connect(slider, &QSlider::valueChanged, this, &ExplorePage::measureBlend);
        const int line = grid->rowCount();
        QLabel* title = label(shortenedAmong(qs(name), qsAll(explorer_->columns()), fontMetrics(), 130));
        title->setToolTip(tooltipOf(qs(name)));
        grid->addWidget(title, line, 0);
        grid->addWidget(slider, line, 1);
        grid->addWidget(weight, line, 2);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    weights_->setWidget(boxed(grid));
    weights_->setFocusProxy(sliders_.front().first);
    empty_->showContent();
    setBlend(explorer_->startingBlend());
    drawCloud();
}

sweep::Blend ExplorePage::blend() const {
    sweep::Blend shown{.withSteps = withSteps_->isChecked()};
    for (const auto& [slider, weight] : sliders_) {
        shown.parts.push_back(slider->value());
    }
    return shown;
}

void ExplorePage::setBlend(const sweep::Blend& wanted) {
    for (std::size_t i = 0; i < sliders_.size(); ++i) {
        const QSignalBlocker quiet(sliders_[i].first);
        sliders_[i].first->setValue(wanted.parts.at(i));
    }
    measureBlend();
}

void ExplorePage::measureBlend() {
    const std::vector<double> weights = blend().weights();
    for (std::size_t i = 0; i < sliders_.size(); ++i) {
        sliders_[i].second->setText(qs(fixed(weights[i], 3)));
    }
    // One at a time: on a large table, a drag would otherwise start more jobs than ever finish.
    if (!measurer_.busy()) {
        measurer_.start([explorer = explorer_, asked = blend()](Job&) { return explorer->measure(asked); },
                        [this, asked = blend()](const std::vector<double>& values) {
                            showCosts(values);
                            if (asked != blend()) {
                                measureBlend();
                            }
                        });
    }
}

void ExplorePage::showCosts(const std::vector<double>& values) {
    const Names names = explorer_->measures();
    const int decimals = explorer_->data().plan.decimals;
    Html lines;
    for (std::size_t i = 0; i < std::min(values.size(), names.size()); ++i) {
        const double gain = rounded(current_[i] - values[i], decimals);
        lines +=
            Html("<tr><td>{}</td><td align=right><b>{}</b></td><td width=90 align=right style='color: {}'>{}</td></tr>",
                 names[i], fixed(values[i], decimals),
                 colourOf(gain == 0 ? Ink::Muted : (gain > 0 ? Ink::Pass : Ink::Fail)).name().toStdString(),
                 gain == 0 ? "as CURRENT" : fixed(std::abs(gain), decimals) + (gain > 0 ? " less" : " more"));
    }
    costs_->setText(qs(Html("<table width=100% cellpadding=2>{}</table>", lines)));
    chart_->setPointer(QPointF(values[0], values[1]));
    draft_->setEnabled(true);
}

void ExplorePage::drawCloud() {
    cloud_ = {};
    showChart();
    measureBlend();
    loader_.start([explorer = explorer_,
                   steps = withSteps_->isChecked()](Job& job) { return explorer->cloud(steps, cloudSize, job); },
                  [this](sweep::BlendCloud cloud) {
                      cloud_ = std::move(cloud);
                      showChart();
                  });
}

void ExplorePage::showChart() {
    chart_->present(cloud_.points.empty() ? Plot{.message = fmt::format("Trying {}…", counted(cloudSize, "blend"))}
                                          : sweep::cloudPlot(*explorer_, cloud_, session().selection()));
}

void ExplorePage::startDraft() {
    emit session().nextStudyWanted(compactJson({{"explored", toJson(explorer_ -> ruleOf(blend()))}}));
}

} // namespace gatehouse::ui
