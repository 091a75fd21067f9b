#include "ui/sweep/CellPanel.h"

#include "core/sweep/readouts/ItemChanges.h"
#include "ui/base/Keys.h"
#include "ui/sweep/ItemView.h"
#include "ui/sweep/Readouts.h"

#include <QAudioDevice>
#include <QAudioOutput>
#include <QCoreApplication>
#include <QDesktopServices>
#include <QLocale>
#include <QMediaDevices>
#include <QMediaPlayer>
#include <QUrl>

namespace gatehouse::ui {
namespace {

constexpr std::array<std::pair<const char*, const char*>, sweep::listingCount> listingWords{{
    {"Misses", "Positives that score under the threshold, lowest first."},
    {"False alarms", "Negatives that score at or over the threshold, highest first."},
    {"Fixed", "Right here, and wrong under the rule that it is compared with."},
    {"Broken", "Wrong here, and right under the rule that it is compared with."},
    {"Improved", "Better here than under the rule that it is compared with, the most improved first."},
    {"Worsened", "Worse here than under the rule that it is compared with, the most worsened first."},
    {"Wrong", "Every item that it gets wrong."},
    {"All", "Every row of this slice or count."},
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

QString tabTitle(const char* word, std::size_t count) {
    return word + (" " + QLocale(QLocale::English).toString(static_cast<qulonglong>(count)));
}

/// Qt 6.4 on Linux prefers GStreamer, whose usual plugins stay silent on .m4a and .aiff, and report no error.
void preferFfmpeg() {
#ifdef Q_OS_LINUX
    if (qEnvironmentVariableIsEmpty("QT_MEDIA_BACKEND")) {
        qputenv("QT_MEDIA_BACKEND", "ffmpeg");
    }
#endif
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(preferFfmpeg)

CellPanel::CellPanel(Session& session) : session_(session) {
    setMinimumWidth(440); // the five tabs, and an id beside the fixed columns
    chart_->setFixedHeight(180);
    chart_->hide(); // until it is wanted: in a comparison of models it would stretch the window for good
    nameControl(listings_, "listings", "Which rows");
    listings_->setDrawBase(false);
    listings_->setExpanding(false);
    listings_->setStyleSheet("QTabBar::tab { padding-left: 6px; padding-right: 6px; }");
    confusions_->hide();
    item_->document()->setDocumentMargin(10);
    title_->setContentsMargins(8, 0, 0, 0);
    QSplitter* parts = splitter(confusions_, boxed(column({growing(table_), checkingBar()}, 0)));
    parts->addWidget(item_);
    parts->setSizes({420, 520, 600});
    setLayout(column({framed(column({title_, chart_, boxed(row({listings_, nullptr}))}, 0), "header", {8, 10, 8, 1}),
                      growing(parts)},
                     0));

    connect(confusions_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        if (cell_ && !listing()) {
            showListing();
        }
    });
    connect(listings_, &QTabBar::currentChanged, this, &CellPanel::showListing);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CellPanel::updateControls);
    connect(table_, &QTableView::doubleClicked, play_, &QPushButton::click);
    onKey(table_, Qt::Key_Space, [this] { play_->click(); });
    connect(play_, &QPushButton::clicked, this, &CellPanel::play);
    connect(&worker_, &Worker::failed, this,
            [this](const Problems& problems) { showMessage(trouble_ = problems.front().text()); });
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

void CellPanel::showNothing() {
    clearCell();
    const QSignalBlocker quiet(listings_);
    while (listings_->count() > 0) {
        listings_->removeTab(0);
    }
}

void CellPanel::clearCell() {
    const auto& report = session_.snapshot()->report;
    const bool isOfItems = report && !report->metrics.empty();
    chart_->setVisible(!isOfItems);
    item_->setVisible(isOfItems);
    worker_.abandon();
    title_->clear();
    showCell(nullptr);
    showMessage("No rows are open.");
}

void CellPanel::open(const sweep::RowQuery& query, const std::string& title) {
    clearCell();
    title_->setText(qs(title.empty() ? fmt::format("{} on {}", query.row, query.cell.scope.text()) : title));
    showMessage("Reading the locked inputs…");
    const std::shared_ptr<LazySweep> lazy = Readouts::of(session_).sweep();
    const auto readTexts = [this, lazy, cell = query.cell] {
        worker_.start(
            [lazy, cell, open = cell_](Job& job) {
                auto found = std::make_shared<CellTexts>(
                    CellTexts{lazy->texts(job).textsOf(open->name, cell, job, open->rows.baselineName)});
                if (open->rows.metric->isOfClasses()) {
                    found->confusions = sweep::confusionsAmong(open->rows.list(sweep::Listing::All), found->texts);
                }
                return found;
            },
            [this](const std::shared_ptr<const CellTexts>& found) { showTexts(found); });
    };
    worker_.start(
        [lazy, state = session_.snapshot(), query](Job& job) {
            const sweep::LockedSweep& locked = lazy->get(job);
            return std::pair(std::make_shared<const OpenCell>(
                                 OpenCell{{lazy, &locked}, query.row, sweep::rowsOfSubset(locked, query)}),
                             sweep::spotChecksOf(state->study));
        },
        [this, readTexts](const auto& found) {
            model_->addChecks(found.second);
            showCell(found.first);
            if (cell_->rows.metric != nullptr) {
                readTexts();
            }
        });
}

void CellPanel::showMessage(const std::string& message) {
    chart_->present({.message = message});
    item_->present(Html("<p class=muted>{}</p>", message));
}

void CellPanel::showCell(const std::shared_ptr<const OpenCell>& cell) {
    cell_ = cell;
    trouble_.clear();
    showTexts(nullptr);
    if (cell) {
        if (cell->rows.withheld > 0) {
            title_->setText(title_->text() +
                            qs(fmt::format(" ({} not listed)", counted(cell->rows.withheld, "test row"))));
        }
        if (cell->rows.metric == nullptr) {
            chart_->present(scoresPlot(*cell));
        } else if (!cell->rows.isRightOrWrong) {
            title_->setText(title_->text() + ", by " + qs(sweep::figureInWords(*cell->rows.metric)));
        }
        offerListings();
    }
    listings_->setEnabled(cell != nullptr);
    showListing();
    if (cell) {
        fitColumns(*cell, *table_, *confusions_);
    }
}

void CellPanel::showTexts(const std::shared_ptr<const CellTexts>& texts) {
    texts_ = texts;
    model_->setTexts(texts);
    confusionsModel_->show(cell_, texts);
    if (texts) {
        confusions_->setCurrentIndex(confusionsModel_->index(0, 0));
        showItem();
    }
}

void CellPanel::offerListings() {
    const QSignalBlocker quiet(listings_);
    const sweep::SubsetRows& rows = cell_->rows;
    const bool hasConfusions = rows.metric != nullptr && rows.metric->isOfClasses();
    const bool staysOnConfusions = hasConfusions && !confusions_->isHidden();
    while (listings_->count() > 0) {
        listings_->removeTab(0);
    }
    for (const sweep::Listing offered : rows.offered) {
        const auto& [word, meaning] = listingWords.at(static_cast<std::size_t>(offered));
        const QString title = tabTitle(word, rows.list(offered).size());
        const bool isCrowded = offered == sweep::Listing::All && rows.offered.size() > 4;
        listings_->setTabToolTip(listings_->addTab(isCrowded ? word : title), title + ". " + meaning);
    }
    if (hasConfusions) {
        listings_->setTabToolTip(listings_->addTab("Confusions"),
                                 "Which class it takes for which, the most changed first.");
    }
    listings_->setCurrentIndex(
        static_cast<int>((staysOnConfusions ? rows.offered.end() : std::ranges::find(rows.offered, rows.mostTelling)) -
                         rows.offered.begin()));
}

std::optional<sweep::Listing> CellPanel::listing() const {
    const auto position = static_cast<std::size_t>(listings_->currentIndex());
    return position < cell_->rows.offered.size() ? std::optional(cell_->rows.offered[position]) : std::nullopt;
}

void CellPanel::showListing() {
    std::vector<sweep::ListedRow> rows;
    if (cell_) {
        const auto chosen = listing();
        confusions_->setVisible(!chosen);
        table_->setColumnHidden(CellRowsModel::Label, !chosen); // a confusion names the truth
        if (chosen) {
            rows = cell_->rows.list(*chosen);
        } else if (const QModelIndex confusion = confusions_->currentIndex(); confusion.isValid()) {
            rows = texts_->confusions.at(static_cast<std::size_t>(confusion.row())).items;
        }
    }
    model_->show(cell_, std::move(rows));
    table_->setCurrentIndex(model_->index(0, 0));
    updateControls();
}

void CellPanel::showItem() {
    if (!cell_ || cell_->rows.metric == nullptr) {
        return;
    }
    const QModelIndex current = table_->currentIndex();
    if (trouble_.empty() && current.isValid()) {
        item_->present(itemMarkup(*cell_, texts_.get(), model_->rowAt(current.row())));
    } else {
        showMessage(trouble_.empty() ? (texts_ ? "This list has no items." : "Reading the texts…") : trouble_);
    }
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
    showItem();
}

void CellPanel::play() {
    const Path file = currentMedia();
    const QUrl url = QUrl::fromLocalFile(qs(file.string()));
    const auto complain = [this](const std::string& message) { emit session_.notified({{.message = message}}); };
    if (sweep::mediaKindOf(file) == sweep::Media::Document && !QDesktopServices::openUrl(url)) {
        complain(fmt::format("No program on this computer opens {} files.", file.extension().string()));
    } else if (sweep::mediaKindOf(file) == sweep::Media::Audio) {
        if (player_ == nullptr) { // made late, since starting the media system takes a while
            player_ = new QMediaPlayer(this);
            player_->setAudioOutput(new QAudioOutput(player_));
            connect(player_, &QMediaPlayer::playbackStateChanged, this,
                    [this](auto state) { play_->setText(state == QMediaPlayer::PlayingState ? "Stop" : "Play"); });
            connect(player_, &QMediaPlayer::errorOccurred, this, [complain](auto, const QString& cause) {
                complain("The clip cannot be played: " + cause.toStdString());
            });
        }
        const bool wasPlaying = player_->playbackState() == QMediaPlayer::PlayingState;
        player_->setSource({}); // so that a damaged clip says so each time
        player_->setSource(url);
        if (QMediaDevices::audioOutputs().empty()) {
            complain("The clip cannot be played: this computer has no sound output.");
        } else if (player_->mediaStatus() != QMediaPlayer::InvalidMedia) {
            wasPlaying ? player_->stop() : player_->play();
        }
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
