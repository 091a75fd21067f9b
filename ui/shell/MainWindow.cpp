#include "ui/shell/MainWindow.h"

#include "core/catalog/Kinds.h"
#include "core/io/Sha256.h"
#include "core/study/Lifecycle.h"
#include "core/study/Package.h"
#include "ui/base/Dialogs.h"
#include "ui/catalog/AllPages.h"
#include "ui/history/HistoryView.h"
#include "ui/newstudy/NewStudyView.h"
#include "ui/next/NextStudyView.h"
#include "ui/shell/StartPage.h"
#include "ui/shell/StudyHeader.h"
#include "ui/shell/StudyView.h"
#include "ui/shell/TabFocus.h"

#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QUrl>

namespace gatehouse::ui {
namespace {

Path unfinishedExample(const Example& example, const Path& examples) {
    for (int copy = 1;; ++copy) {
        Path folder = examples / (example.name + (copy == 1 ? "" : "-" + std::to_string(copy)));
        if (!std::filesystem::exists(folder)) {
            newExample(example, folder);
        }
        if (std::filesystem::exists(folder / planFile) && Study(folder).finalEvent() == nullptr) {
            return folder;
        }
    }
}

// The same package always opens the same copy, so that spot-checks and rulings made in it are found again.
Path unpackedCopyOf(const Path& package, const Path& packages, Job& job) {
    Path folder = packages / (package.stem().string() + "-" + shortHash(sha256(viewOf(readFile(package)))));
    if (!std::filesystem::exists(folder)) {
        unpackPackage(package, folder, job);
    }
    return folder;
}

Problems successorNote() {
    return notice("This draft starts from the earlier plan. That plan's comments are not carried over.");
}

/// Whether it is a study, a package or a sheet, as opposed to material for a new study.
bool opensByItself(const Path& path) {
    Problems noStudy;
    return sameIgnoringCase(path.extension().string(), ".zip") || collectRefusal(noStudy, [&] { return Study(path); });
}

} // namespace

MainWindow::MainWindow() : banner_(new Banner("openBanner")) {
    auto* start = new StartPage;
    stack_->addWidget(start);
    setCentralWidget(boxed(column({banner_, growing(stack_)}, 0)));
    setAcceptDrops(true);
    addMenus(*this);
    constexpr QSize titleBar(0, 32); // the frame's own size is unknown until the window is shown
    resize(QSize(1280, 720).boundedTo(screen()->availableSize() - titleBar));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    connect(start, &StartPage::exampleWanted, this, &MainWindow::openExample);
    connect(start, &StartPage::pathWanted, this, &MainWindow::openPath);
    connect(start, &StartPage::openWanted, this, &MainWindow::chooseFile);
    connect(start, &StartPage::historyWanted, this, &MainWindow::showHistory);
    connect(start, &StartPage::newWanted, this, &MainWindow::startNewStudy);
    connect(&opener_, &Worker::failed, this, [this](const Problems& problems) { banner_->present(problems); });
    showView(nullptr, {});
}

StudyView* MainWindow::study() const {
    return dynamic_cast<StudyView*>(view_);
}

void MainWindow::whenSafe(const std::function<void()>& proceed) {
    const QString loss = view_ == nullptr ? "" : view_->unsavedWork();
    loss.isEmpty() ? proceed() : confirm(this, "Leave without saving?", loss, "Leave", proceed);
}

void MainWindow::openPath(const QString& path) {
    const QFileInfo file(path);
    if (!file.isFile() || file.fileName() == planFile) {
        openStudy([location = Path(path.toStdString())](Job&) { return location; });
        return;
    }
    Problems notAZip; // a kind may know the file, and otherwise the refusal below is the clearer one
    bool packaged = false;
    collectRefusal(notAZip, [&] { packaged = isPackage(path.toStdString()); });
    if (packaged) {
        openStudy([package = Path(path.toStdString()), packages = applicationFolder("packages")](Job& job) {
            return unpackedCopyOf(package, packages, job);
        });
        return;
    }
    whenSafe([this, file] {
        try {
            for (const KindPages& kind : allKindPages()) {
                if (View* view = kind.openFile ? kind.openFile(file.absoluteFilePath().toStdString()) : nullptr) {
                    rememberPath({file.absoluteFilePath(), file.fileName()});
                    showView(view, file.fileName());
                    return;
                }
            }
            throw Refusal(file.filePath().toStdString(),
                          "is not a plan.json, a package or a sheet. To use it as an input, start a new study.");
        } catch (...) {
            banner_->present(problemsOfCurrentException());
        }
    });
}

void MainWindow::openExample(const QString& example) {
    openStudy([examples = applicationFolder("examples"), name = example.toStdString()](Job&) {
        return unfinishedExample(exampleNamed(name), examples);
    });
}

void MainWindow::openStudy(std::function<Path(Job&)> locate, const Problems& note) {
    whenSafe([this, note, locate = std::move(locate)] {
        opener_.start([locate](Job& job) { return takeSnapshot(locate(job)); },
                      [this, note](const SharedSnapshot& snapshot) {
                          showStudy(snapshot);
                          emit study() -> session().notified(note);
                      });
    });
}

void MainWindow::showStudy(const SharedSnapshot& snapshot) {
    auto* view = new StudyView(snapshot);
    connect(&view->session(), &Session::nextStudyWanted, this,
            [this, folder = snapshot->study.folder()](const std::string& found) { startStudyAfter(folder, found); });
    connect(&view->session(), &Session::changed, this, &MainWindow::viewChanged);
    rememberPath({qs(snapshot->study.folder().string()), titleOf(*snapshot)});
    showView(view, titleOf(*snapshot));
}

void MainWindow::showView(View* view, const QString& title) {
    if (view_ != nullptr) {
        stack_->removeWidget(view_);
        view_->setParent(nullptr);
        view_->deleteLater();
    }
    view_ = view;
    stack_->setCurrentIndex(view == nullptr ? 0 : stack_->addWidget(view));
    stack_->currentWidget()->setFocus();
    banner_->hide();
    setWindowTitle(title.isEmpty() ? "Gatehouse" : title + " – Gatehouse");
    emit viewChanged();
}

void MainWindow::chooseStudy() {
    choosePath(this, Choose::Folder, "Open a study's folder", {}, {},
               [this](const Path& path) { openPath(qs(path.string())); });
}

void MainWindow::chooseFile() {
    choosePath(this, Choose::ExistingFile, "Open a study's plan.json, a package or a sheet", {},
               "Gatehouse files (plan.json *.zip)", [this](const Path& path) { openPath(qs(path.string())); });
}

void MainWindow::startNewStudy() {
    bringFiles({});
}

void MainWindow::bringFiles(const std::vector<Path>& paths) {
    if (auto* open = dynamic_cast<NewStudyView*>(view_); open != nullptr && !paths.empty()) {
        open->bring(paths);
        return;
    }
    if (auto* open = dynamic_cast<NextStudyView*>(view_); open != nullptr && !paths.empty()) {
        open->bring(paths);
        return;
    }
    whenSafe([this, paths] {
        auto* view = new NewStudyView;
        connect(view, &NewStudyView::created, this, &MainWindow::openPath);
        connect(view, &NewStudyView::cancelled, this, &MainWindow::closeView);
        connect(view, &NewStudyView::earlierStudyWanted, this, [this] {
            choosePath(this, Choose::Folder, "Choose the study to start from", {}, {},
                       [this](const Path& from) { startStudyAfter(from); });
        });
        showView(view, "New study");
        if (!paths.empty()) {
            view->bring(paths);
        }
    });
}

void MainWindow::startNextStudy() {
    startStudyAfter(study()->session().folder());
}

void MainWindow::startStudyAfter(const Path& from, const std::string& found) {
    whenSafe([this, from, found] {
        auto* view = new NextStudyView(from, found.empty() ? Json() : parseJson(found, planFile));
        connect(view, &NextStudyView::created, this,
                [this](const Path& folder) { openStudy([folder](Job&) { return folder; }, successorNote()); });
        connect(view, &NextStudyView::cancelled, this,
                [this, from] { opensByItself(from) ? openPath(qs(from.string())) : closeView(); });
        showView(view, "The next study");
    });
}

void MainWindow::showHistory() {
    const auto open = [this](const Path& folder) {
        whenSafe([this, folder] {
            auto* view = new HistoryView(folder);
            connect(view, &HistoryView::studyWanted, this, &MainWindow::openPath);
            connect(view, &HistoryView::closed, this, &MainWindow::closeView);
            showView(view, "History");
        });
    };
    const std::vector<RecentPath> recent = recentPaths();
    const auto latest = std::ranges::find_if(recent, [](const RecentPath& one) { return QFileInfo(one.path).isDir(); });
    if (study() != nullptr) {
        open(study()->session().folder().parent_path());
    } else if (latest != recent.end()) {
        open(Path(latest->path.toStdString()).parent_path());
    } else {
        choosePath(this, Choose::Folder, "Choose the folder that holds your studies", {}, {}, open);
    }
}

void MainWindow::closeView() {
    whenSafe([this] { showView(nullptr, {}); });
}

bool MainWindow::focusNextPrevChild(bool next) {
    return tabOnwards(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    QSettings().setValue("geometry", saveGeometry());
    event->setAccepted(view_ == nullptr || view_->unsavedWork().isEmpty());
    if (!event->isAccepted()) {
        whenSafe([this] {
            showView(nullptr, {});
            close();
        });
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->urls().value(0).isLocalFile());
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<Path> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        paths.emplace_back(url.toLocalFile().toStdString());
    }
    std::erase(paths, Path());
    paths.size() == 1 && opensByItself(paths.front()) ? openPath(qs(paths.front().string())) : bringFiles(paths);
}

} // namespace gatehouse::ui
