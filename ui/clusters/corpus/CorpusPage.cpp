#include "ui/clusters/corpus/CorpusPage.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/atlas/OpenTexts.h"
#include "ui/base/Keys.h"
#include "ui/clusters/review/OfferedTexts.h"
#include "ui/widgets/Banner.h"

namespace gatehouse::ui {

CorpusPage::CorpusPage(Session& session) : Page(session) {
    side_->setStretchFactor(1, 1);
    side_->setMinimumWidth(350);
    QSplitter* across = splitter(boxed(column({toolbar(), growing(map_)}, 0)), side_, {770, 370});
    across->setStretchFactor(0, 1);
    QWidget* header = framed(column({headline_, sealed_}, 4), "header", {16, 12, 16, 12});
    empty_ = new EmptyState(boxed(column({header, growing(across)}, 0)), map_);
    fillWith(this, empty_);
    connectPicks();
    followJob(reader_);
    followJob(mapper_);
    connect(&picker_, &Worker::failed, &session, &Session::notified);
}

QWidget* CorpusPage::toolbar() {
    search_->setClearButtonEnabled(true);
    search_->setMinimumWidth(110);
    search_->setMaximumWidth(260);
    findWith(this, search_);
    connect(search_, &QLineEdit::textEdited, &typing_, qOverload<>(&QTimer::start));
    connect(search_, &QLineEdit::returnPressed, this, [this] { pane_->focusTexts(); });
    connect(&typing_, &QTimer::timeout, this, &CorpusPage::search);

    nameControl(colourBy_, "colourBy", "Colour by");
    colourBy_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    colourBy_->setMinimumContentsLength(16);
    colourBy_->setMaxVisibleItems(20);
    connect(colourBy_, &QComboBox::activated, this, [this] {
        wanted_ = colourBy_->currentText();
        showColouring();
    });

    lasso_->setCheckable(true);
    lasso_->setToolTip("Draw round texts to read them (L)");
    connect(lasso_, &QPushButton::toggled, this, [this](bool on) { map_->setLassoing(on); });
    return framed(row({growing(search_, 100), lasso_, nullptr, label("Colour by", "muted"), colourBy_}), "header",
                  {10, 8, 10, 8});
}

void CorpusPage::connectPicks() {
    const auto pickNearest = [this](std::uint32_t item) {
        leaveOtherPicks();
        pick([item](const MapContent& on, Job& job) { return pickAround(*on.atlas, *on.colouring, item, job); });
    };
    map_->textChosen = pickNearest;
    map_->nothingChosen = [this] { unpick(); };
    map_->labelChosen = [this](const Indexes& members, const QString& text) {
        leaveOtherPicks();
        pickItems(members, "at " + inQuotes(text.toStdString()));
    };
    map_->enclosed = [this](const clusters::Places& outline, const char* where) {
        leaveOtherPicks();
        lasso_->setChecked(false);
        pick([outline, where](const MapContent& on, Job&) {
            return pickOf(*on.atlas, itemsInside(*on.places, *on.colouring, outline), where);
        });
    };
    legend_->chosen = [this](const clusters::TextGroup& group) {
        search_->clear();
        typing_.stop();
        pickItems(group.members, group.row.empty() ? "of " + inQuotes(group.name) : "in " + group.row);
        if (!group.row.empty()) {
            session().select(selection_ = group.row);
        }
    };
    pane_->neighboursWanted = pickNearest;
    pane_->read = [this](std::uint32_t item) { map_->setCurrent(item); };
    pane_->situationWanted = [this] { offerToReview(session(), content_.atlas->items.idsOf(pane_->picked().items)); };
}

void CorpusPage::followJob(Worker& worker) {
    connect(&worker, &Worker::progressed, this, [this, &worker](const QString& stage, int done, int total) {
        if (&worker == &mapper_ && !content_.atlas) {
            return;
        }
        const QString share = total > 0 ? QString(": %1%").arg(100LL * done / total) : "…";
        empty_->showMessage("Making the map", stage + share, "Cancel", [this] {
            reader_.abandon();
            mapper_.abandon();
            empty_->showMessage("There is no map yet", "Once it is made, it is kept for next time.", "Make the map",
                                [this] { read(); });
        });
    });
    connect(&worker, &Worker::failed, this, [this](const Problems& problems) {
        empty_->showMessage("The map cannot be shown yet", problemLines(problems, 6), "Try again", [this] { read(); });
    });
}

void CorpusPage::refresh() {
    if (readAt_ != TextsState::of(session())) {
        read();
    } else if (content_.colouring) { // for the theme's colours
        map_->present(content_);
    }
}

bool CorpusPage::event(QEvent* event) {
    if (isReturnToPage(*event) && isVisible()) {
        readAt_ != TextsState::of(session()) ? read() : followSelection();
    }
    return Page::event(event);
}

void CorpusPage::read() {
    // What it showed may have been sealed since.
    readAt_ = TextsState::of(session());
    reader_.abandon();
    content_ = {.places = content_.places};
    colourings_.clear();
    selection_.clear();
    colourBy_->clear();
    headline_->clear();
    legend_->present(nullptr);
    unpick();
    map_->present({});
    if (const std::string why = clusters::whyTextsWait(snapshot().study); !why.empty()) {
        empty_->showMessage("The map waits while a sheet is out", qs(why), "Open the round",
                            [this] { emit session().pageWanted(PageId::Label); });
        return;
    }
    empty_->showMessage("Making the map", "Reading the corpus…");
    reader_.start(
        [state = session().snapshot()](Job& job) {
            return std::make_shared<const clusters::Atlas>(clusters::readAtlas(clusters::kind(), state->study, job));
        },
        [this](std::shared_ptr<const clusters::Atlas> atlas) {
            content_.atlas = std::move(atlas);
            layOut();
        });
}

void CorpusPage::layOut() {
    if (std::exchange(laidOut_, content_.atlas->contentId) != content_.atlas->contentId) {
        content_.places.reset();
        mapper_.abandon();
    }
    if (content_.places) {
        colour();
    } else if (!mapper_.busy()) {
        mapper_.start([atlas = content_.atlas,
                       cache = applicationFolder("maps")](Job& job) { return placesOf(*atlas, cache, job); },
                      [this](clusters::Places places) {
                          content_.places = std::make_shared<const clusters::Places>(std::move(places));
                          if (content_.atlas) {
                              colour();
                          }
                      });
    }
}

void CorpusPage::colour() {
    reader_.start([on = content_](Job& job) { return colouringsOf(*on.atlas, *on.places, job); },
                  [this](std::vector<clusters::Colouring> colourings) {
                      for (clusters::Colouring& colouring : colourings) {
                          colourBy_->addItem(qs(colouring.title));
                          colourings_.push_back(std::make_shared<const clusters::Colouring>(std::move(colouring)));
                      }
                      colourBy_->setCurrentIndex(std::max(0, colourBy_->findText(wanted_)));
                      const Names& sealed = content_.atlas->sealedSets;
                      sealed_->setText(qs("Sealed for a blind round, and not shown: " + listed(sealed) + "."));
                      sealed_->setVisible(!sealed.empty());
                      empty_->showContent();
                      showColouring();
                      followSelection();
                  });
}

void CorpusPage::showColouring() {
    content_.colouring = colourings_.at(static_cast<std::size_t>(colourBy_->currentIndex()));
    headline_->setText(qs(content_.colouring->sentence));
    legend_->present(content_.colouring);
    side_->setSizes({legend_->usualHeight(), std::max(side_->height(), 400) - legend_->usualHeight()});
    map_->present(content_);
    search();
}

void CorpusPage::search() {
    if (const std::string query = search_->text().trimmed().toStdString(); query.empty()) {
        unpick();
    } else {
        legend_->mark("");
        pick([query](const MapContent& on, Job& job) { return pickMatching(*on.atlas, *on.colouring, query, job); });
    }
}

// The row that was selected on another page is ringed, and the rest of the map stays as it is.
void CorpusPage::followSelection() {
    if (!content_.colouring || std::exchange(selection_, session().selection()) == session().selection()) {
        return;
    }
    const auto& candidates = content_.atlas->candidates;
    if (const auto found = std::ranges::find(candidates, selection_, &clusters::Atlas::Candidate::row);
        found != candidates.end()) {
        const auto ofItsSet = std::ranges::find_if(colourings_, [this](const auto& colouring) {
            return std::ranges::count(colouring->groups, selection_, &clusters::TextGroup::row) > 0;
        });
        if (content_.colouring->by == clusters::Colouring::By::Set && *ofItsSet != content_.colouring) {
            colourBy_->setCurrentIndex(static_cast<int>(ofItsSet - colourings_.begin()));
            showColouring();
        }
        leaveOtherPicks();
        legend_->mark(selection_);
        pickItems(found->members, "in " + selection_, Others::Stay);
    }
}

void CorpusPage::pick(Picking picking, Others others) {
    if (content_.colouring) {
        picker_.start([on = content_, picking = std::move(picking)](Job& job) { return picking(on, job); },
                      [this, others](clusters::PickedTexts picked) { showPicked(std::move(picked), others); });
    }
}

void CorpusPage::pickItems(Indexes items, std::string where, Others others) {
    pick([items = std::move(items), where = std::move(where)](const MapContent& on,
                                                              Job&) { return pickOf(*on.atlas, items, where); },
         others);
}

void CorpusPage::showPicked(clusters::PickedTexts picked, Others others) {
    map_->setPicked(picked, others);
    pane_->present(content_, std::move(picked));
}

void CorpusPage::leaveOtherPicks() {
    search_->clear();
    typing_.stop();
    legend_->mark("");
}

void CorpusPage::unpick() {
    leaveOtherPicks();
    picker_.abandon();
    map_->setPicked({}, Others::Stay);
    pane_->present(content_, {});
}

void CorpusPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        lasso_->isChecked() ? lasso_->setChecked(false) : unpick();
    } else if (event->key() == Qt::Key_L && isPlain(*event)) {
        lasso_->toggle();
    } else {
        event->ignore();
    }
}

} // namespace gatehouse::ui
