// The window: it holds the start page or one open view, and opens whatever it is given.
#pragma once

#include "ui/base/Page.h"

#include <QMainWindow>
#include <QStackedWidget>

namespace gatehouse::ui {

class Banner;
class StudyView;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();

    /// A study's folder or plan.json, or a file that some kind opens by itself.
    void openPath(const QString& path);
    /// Goes on with the user's copy of the example, or makes a new one if that is finished.
    void openExample(const QString& example);
    void chooseStudy();
    void chooseFile();
    void startNewStudy();
    void startNextStudy();
    /// Of the folder that the open study lies in, or else the one opened last.
    void showHistory();
    void closeView();

    /// Null unless a study is open.
    StudyView* study() const;

signals:
    void viewChanged();

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Runs `proceed` at once, or after the user has agreed to lose unsaved work.
    void whenSafe(const std::function<void()>& proceed);
    /// Starts a new study with them, or adds them to the one being started.
    void bringFiles(const std::vector<Path>& paths);
    /// `note` is shown above the study once it is open.
    void openStudy(std::function<Path(Job&)> locate, const Problems& note = {});
    void showStudy(const SharedSnapshot& snapshot);
    void startStudyAfter(const Path& from, const std::string& found = "");
    /// Null shows the start page.
    void showView(View* view, const QString& title);

    QStackedWidget* stack_ = new QStackedWidget;
    Banner* banner_;
    View* view_ = nullptr;
    Worker opener_{nullptr};
};

void addMenus(MainWindow& window);

} // namespace gatehouse::ui
