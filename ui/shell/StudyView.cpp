#include "ui/shell/StudyView.h"

#include "ui/catalog/AllPages.h"
#include "ui/pages/LedgerPage.h"
#include "ui/pages/PlanPage.h"
#include "ui/pages/TablePage.h"
#include "ui/shell/StudyHeader.h"

namespace gatehouse::ui {

StudyView::StudyView(SharedSnapshot snapshot) : session_(std::move(snapshot), nullptr) {
    QVBoxLayout* main = column({lockBanner_, messageBanner_, growing(stack_)}, 0);
    setLayout(column({new StudyHeader(session_), boxed(row({sidebar_, boxed(main)}, 0))}, 0));
    setFocusProxy(sidebar_);

    connect(sidebar_, &QListWidget::currentRowChanged, this, [this](int position) {
        messageBanner_->dismissIfNotice();
        bringForward(position);
    });
    // Left in the sidebar, a page's own keys would search it and change the page.
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(sidebar_, chosen, this, [this] { stack_->currentWidget()->setFocus(); });
    }
    connect(&session_, &Session::pageWanted, this, &StudyView::showPage);
    connect(&session_, &Session::notified, this,
            [this](const Problems& problems) { messageBanner_->present(problems); });
    connect(&session_, &Session::actionStarted, messageBanner_, &QWidget::hide);
    connect(&session_, &Session::locksChanged, this, &StudyView::showLocks);
    connect(&session_, &Session::changed, this, [this] {
        listPages();
        markSteps();
        refreshPages();
    });

    slots_.push_back(
        {pageSpec<PlanPage>(PageId::Plan, [](const Snapshot& state) { return doneIf(state.planIsFrozen); })});
    sidebar_->addItem(slots_.front().spec.title());
    listPages();
    const int next = markSteps();
    showPageAt(session_.snapshot()->report || next < 0 ? 1 : next);
}

// Pages use the session, so they must go before it does.
StudyView::~StudyView() {
    disconnect(sidebar_, nullptr, this, nullptr);
    delete stack_;
}

// The Plan page stays, since mending a draft's "kind" happens in its editor.
void StudyView::listPages() {
    const Kind* kind = session_.snapshot()->kind;
    if (slots_.size() > 1 && kind == nullptr) {
        return;
    }
    std::vector<PageSpec> specs{pageSpec<TablePage>(PageId::Table, [](const Snapshot& state) {
        return doneIf(state.report && state.report->sound && !state.needsRun());
    })};
    const KindPages* own = kind == nullptr ? nullptr : findNamed(allKindPages(), kind->name());
    if (own != nullptr) {
        std::ranges::copy_if(own->pages, std::back_inserter(specs),
                             [this](const PageSpec& spec) { return !spec.fits || spec.fits(*session_.snapshot()); });
    }
    specs.push_back(pageSpec<LedgerPage>(PageId::Ledger));
    const bool isOtherKind = std::exchange(listedKind_, kind) != kind;
    const auto isListed = [](const PageSpec& spec, const Slot& slot) { return spec.id == slot.spec.id; };
    if (!isOtherKind && std::ranges::equal(specs, std::span(slots_).subspan(1), isListed)) {
        return;
    }
    // A report can add a page or take one away. The others stay, with whatever the user is doing there.
    for (int position = sidebar_->count() - 1; position > 0; --position) {
        const auto slot = slots_.begin() + position;
        if (isOtherKind || std::ranges::find(specs, slot->spec.id, &PageSpec::id) == specs.end()) {
            if (sidebar_->currentRow() == position) {
                sidebar_->setCurrentRow(isOtherKind ? 0 : 1);
            }
            const QSignalBlocker quiet(sidebar_);
            delete slot->page;
            slots_.erase(slot);
            delete sidebar_->takeItem(position);
        }
    }
    if (isOtherKind && own != nullptr && own->attach) {
        own->attach(session_);
    }
    for (std::size_t position = 1; position <= specs.size(); ++position) {
        if (PageSpec& spec = specs[position - 1]; position == slots_.size() || !isListed(spec, slots_[position])) {
            const QSignalBlocker quiet(sidebar_);
            sidebar_->insertItem(static_cast<int>(position), spec.title());
            slots_.insert(slots_.begin() + static_cast<std::ptrdiff_t>(position), {std::move(spec)});
        }
    }
}

int StudyView::markSteps() {
    int next = -1;
    for (int position = 0; position < std::ssize(slots_); ++position) {
        const PageSpec& spec = slots_[static_cast<std::size_t>(position)].spec;
        const Progress progress = spec.progress ? spec.progress(*session_.snapshot()) : Progress::NoStep;
        next = next < 0 && progress == Progress::ToDo ? position : next;
        sidebar_->setStep(position, progress == Progress::Done
                                        ? Sidebar::Step::Done
                                        : (position == next ? Sidebar::Step::Next : Sidebar::Step::None));
    }
    return next;
}

void StudyView::refreshPages() {
    for (Slot& slot : slots_) {
        slot.stale = true;
    }
    bringForward(sidebar_->currentRow());
}

QStringList StudyView::pageTitles() const {
    QStringList titles;
    for (const Slot& slot : slots_) {
        titles << slot.spec.title();
    }
    return titles;
}

void StudyView::showPage(PageId page) {
    showPageAt(static_cast<int>(std::ranges::find(slots_, page, [](const Slot& slot) { return slot.spec.id; }) -
                                slots_.begin()));
}

void StudyView::showPageAt(int position) {
    if (position >= 0 && position < sidebar_->count()) {
        sidebar_->setCurrentRow(position);
        stack_->currentWidget()->setFocus();
    }
}

void StudyView::bringForward(int position) {
    if (position < 0) {
        return;
    }
    Slot& slot = slots_.at(static_cast<std::size_t>(position));
    if (slot.page == nullptr) {
        slot.page = slot.spec.make(session_);
        slot.page->setObjectName(slot.spec.title());
        stack_->addWidget(slot.page);
    }
    try {
        if (std::exchange(slot.stale, false)) {
            slot.page->refresh();
        }
    } catch (...) {
        messageBanner_->present(problemsOfCurrentException());
    }
    stack_->setCurrentWidget(slot.page);
}

void StudyView::showLocks() {
    Problems shown = session_.locks().value_or(Problems{});
    std::erase_if(shown, [](const Problem& problem) { return problem.severity == Severity::Note; });
    for (Problem& problem : shown) {
        if (problem.remedy == Remedy::Recompute) { // the particulars are too long to stand above every page
            problem = {.message = "A correction to Gatehouse changes this report, so do not rely on it as it stands. "
                                  "The Ledger page says what changes.",
                       .severity = problem.severity};
        }
    }
    const bool onlyThePlan = shown.size() == 1 && shown[0].file == planFile;
    if (session_.isRunAgainAdvised()) {
        lockBanner_->present(shown, "Run again", [this] { session_.runStudy(); });
    } else {
        lockBanner_->present(shown, onlyThePlan ? "Open the plan" : "Open the ledger",
                             [this, onlyThePlan] { showPage(onlyThePlan ? PageId::Plan : PageId::Ledger); });
    }
}

QString StudyView::unsavedWork() const {
    QStringList losses{session_.waitingInWords()};
    for (const Slot& slot : slots_) {
        losses << (slot.page == nullptr ? "" : slot.page->unsavedWork());
    }
    return losses.join(' ').simplified();
}

} // namespace gatehouse::ui
