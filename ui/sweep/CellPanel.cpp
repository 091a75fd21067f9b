#include "ui/sweep/CellPanel.h"

#include "ui/base/Keys.h"
#include "ui/sweep/Readouts.h"

#include <QAudioOutput>
#include <QDesktopServices>
#include <QHeaderView>
#include <QLocale>
#include <QMediaPlayer>
#include <QUrl>

namespace gatehouse::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, sweep::listingCount> listingWords{{
    {"Misses", "Positives that score under the threshold, lowest first."},
    {"False alarms", "Negatives that score at or over the threshold, highest first."},
    {"Fixed", "Right here, and wrong under the rule that it is compared with."},
    {"Broken", "Wrong here, and right under the rule that it is compared with."},
    {"All", "Every row that has this slice's value."},
}};

Plot scoresPlot(const OpenCell& cell) {
    const Classes& classes = cell.sweep->data().plan.basics.classes;
    Plot plot = distributionPlot(cell.rows.histograms,
                                 {{.ink = Ink::Accent, .filled = true, .legend = joined(classes.negative, "/")},
                                  {.ink = Ink::Fail, .filled = true, .legend = joined(classes.positive, "/")}},
                                 cell.rows.byPercentile ? "percentile of the score" : "");
    const double threshold = std::clamp(cell.rows.shownThreshold, plot.x.low, plot.x.high);
    plot.lines.push_back({{{threshold, 0}, {threshold, plot.y.high}},
                          Ink::Text,
                          1,
                          Qt::DashLine,
                          false,
                          fmt::format("threshold {:.4g}", cell.rows.threshold)});
    return plot;
}

} // namespace

CellPanel::CellPanel(Session& session) : session_(session) {
    setMinimumWidth(440); // the five tabs, and an id beside the fixed columns
    chart_->setFixedHeight(180);
    nameControl(listings_, "listings", "Which rows");
    listings_->setDrawBase(false);
    for (const auto& [title, meaning] : listingWords) {
        listings_->setTabToolTip(listings_->addTab(title), meaning);
    }
    nameControl(table_, "cellRows", "The cell's rows");
    table_->setModel(model_);
    table_->setSelectionBehavior(QTableView::SelectRows);
    table_->setSelectionMode(QTableView::SingleSelection);
    table_->setTextElideMode(Qt::ElideLeft); // ids differ at their ends
    styleAsList(table_);
    setRole(table_, "rows");
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    table_->horizontalHeader()->setDefaultSectionSize(80);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSectionResizeMode(CellRowsModel::Id, QHeaderView::Stretch);
    table_->setColumnWidth(CellRowsModel::Score, 76);
    table_->setColumnWidth(CellRowsModel::Checked, 88);
    title_->setContentsMargins(8, 0, 0, 0);
    setLayout(column({framed(column({title_, chart_, boxed(row({listings_, nullptr}))}, 0), "header", {8, 10, 8, 1}),
                      growing(table_), checkingBar()},
                     0));

    connect(listings_, &QTabBar::currentChanged, this, &CellPanel::showListing);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CellPanel::updateControls);
    connect(table_, &QTableView::doubleClicked, play_, &QPushButton::click);
    onKey(table_, Qt::Key_Space, [this] { play_->click(); });
    connect(play_, &QPushButton::clicked, this, &CellPanel::play);
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { chart_->present({.message = problems.front().text()}); });
}

QWidget* CellPanel::checkingBar() {
    QHBoxLayout* buttons = row({});
    for (const std::string& word : sweep::spotCheckMarks()) {
        const QString key = qs(word).section(' ', -1).left(1).toUpper();
        QPushButton* press = button(qs(word).replace(0, 1, qs(word).at(0).toUpper()), word.c_str());
        press->setToolTip(QString("Or press %1 in the list.").arg(key));
        connect(press, &QPushButton::clicked, this, [this, word] { mark(word); });
        onKey(table_, key, [press] { press->click(); });
        buttons->addWidget(press);
    }
    marks_ = boxed(buttons);
    name_->setFixedWidth(130);
    return framed(column({boxed(row({name_, note_})), boxed(row({play_, nullptr, marks_}))}), "footer", {12, 8, 12, 8});
}

void CellPanel::open(const std::string& candidate, const ValueScope& subset) {
    title_->setText(qs(fmt::format("{} on {}", candidate, subset.text())));
    showCell(nullptr);
    worker_.start(
        [lazy = Readouts::of(session_).sweep(), state = session_.snapshot(), candidate, subset](Job& job) {
            const sweep::LockedSweep& locked = lazy->get(job);
            return std::pair(std::make_shared<const OpenCell>(
                                 OpenCell{{lazy, &locked}, sweep::rowsOfSubset(locked, candidate, subset)}),
                             sweep::spotChecksOf(state->study));
        },
        [this](const auto& found) {
            model_->addChecks(found.second);
            showCell(found.first);
        });
}

void CellPanel::showCell(const std::shared_ptr<const OpenCell>& cell) {
    cell_ = cell;
    chart_->present(cell ? scoresPlot(*cell) : Plot{.message = "Reading the locked inputs…"});
    if (cell) {
        if (cell->rows.withheld > 0) {
            title_->setText(title_->text() +
                            qs(fmt::format(" ({} not listed)", counted(cell->rows.withheld, "test row"))));
        }
        const QSignalBlocker quiet(listings_);
        for (std::size_t i = 0; i < sweep::listingCount; ++i) {
            listings_->setTabText(
                static_cast<int>(i),
                listingWords.at(i).first +
                    (" " + QLocale(QLocale::English).toString(static_cast<qulonglong>(cell->rows.lists.at(i).size()))));
        }
        listings_->setCurrentIndex(static_cast<int>(cell->rows.mostTelling));
    }
    showListing();
}

void CellPanel::showListing() {
    model_->show(cell_, static_cast<sweep::Listing>(listings_->currentIndex()));
    table_->setCurrentIndex(model_->index(0, 0));
    updateControls();
}

Path CellPanel::currentMedia() const {
    return table_->currentIndex().isValid() ? cell_->sweep->mediaOf(model_->rowAt(table_->currentIndex().row()).row)
                                            : Path();
}

void CellPanel::updateControls() {
    const Path file = currentMedia();
    const sweep::Media kind = sweep::mediaKindOf(file);
    play_->setText(kind == sweep::Media::Document ? "Open" : "Play");
    play_->setEnabled(kind != sweep::Media::Unknown);
    play_->setToolTip(file.empty()
                          ? "This row has no file. A population's \"media\" says where to find them."
                          : (play_->isEnabled() ? "Or press Space in the list."
                                                : "Only known kinds of audio, pictures, video and text are opened."));
    marks_->setEnabled(table_->currentIndex().isValid());
    if (player_ != nullptr) {
        player_->stop();
    }
}

void CellPanel::play() {
    const Path file = currentMedia();
    const QUrl url = QUrl::fromLocalFile(qs(file.string()));
    if (sweep::mediaKindOf(file) == sweep::Media::Document) {
        QDesktopServices::openUrl(url);
    } else if (sweep::mediaKindOf(file) == sweep::Media::Audio) {
        if (player_ == nullptr) { // made late, since starting the media system takes a while
            player_ = new QMediaPlayer(this);
            player_->setAudioOutput(new QAudioOutput(player_));
            connect(player_, &QMediaPlayer::playbackStateChanged, this,
                    [this](auto state) { play_->setText(state == QMediaPlayer::PlayingState ? "Stop" : "Play"); });
            connect(player_, &QMediaPlayer::errorOccurred, this, [this](auto, const QString& cause) {
                emit session_.notified({{.message = "The clip cannot be played: " + cause.toStdString()}});
            });
        }
        const bool wasPlaying = player_->playbackState() == QMediaPlayer::PlayingState;
        player_->setSource(url);
        wasPlaying ? player_->stop() : player_->play();
    }
}

void CellPanel::mark(const std::string& word) {
    const int position = table_->currentIndex().row();
    const sweep::SpotCheck check{cell_->rows.population, model_->idAt(position), word, note_->text().toStdString(),
                                 name_->text().trimmed().toStdString()};
    Problems refused;
    if (collectRefusal(refused, [&] {
            model_->addChecks({sweep::addSpotCheck(session_.snapshot()->study, check, model_->checks())});
        })) {
        note_->clear();
        table_->setCurrentIndex(model_->index(std::min(position + 1, model_->rowCount() - 1), 0));
    }
    emit session_.notified(refused);
    check.by.empty() ? name_->setFocus() : table_->setFocus();
}

} // namespace gatehouse::ui
