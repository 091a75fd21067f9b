// Drives the real window as a user would, finding controls by their object names.
#pragma once

#include "ui/shell/MainWindow.h"
#include "ui/shell/StudyView.h"

#include <QTest>

namespace gatehouse::test {

class Driver {
public:
    /// Shows a window at 1280 × 720 with fresh settings.
    Driver();
    ~Driver();

    ui::MainWindow& window() { return window_; }
    ui::Session& session() { return window_.study()->session(); }

    /// Waits for a visible widget of that name, and throws if none comes.
    template <typename Widget = QWidget>
    Widget& find(const QString& name) {
        return dynamic_cast<Widget&>(waitForWidget(name));
    }
    bool isShown(const QString& name) const { return visibleWidget(name) != nullptr; }
    /// Throws if `condition` does not come to hold.
    static void waitUntil(const std::function<bool()>& condition, const QString& what = "a condition");
    /// Until the study's action has finished and its locks are checked.
    void settle();

    void open(const Path& path);
    /// Drops files on the window.
    void drop(const std::vector<Path>& paths);
    void goTo(const QString& page);
    /// Waits for the button to be enabled.
    void click(const QString& name);
    void type(const QString& name, const QString& text);
    /// Answers the file dialog that is open.
    void choose(const Path& path);
    /// Of a label, a banner, a text view or a field.
    std::string text(const QString& name);
    /// Saves a picture of the window if GATEHOUSE_SCREENSHOTS names a folder.
    void screenshot(const QString& name);

private:
    QWidget* visibleWidget(const QString& name) const;
    QWidget& waitForWidget(const QString& name);

    ui::MainWindow window_;
};

} // namespace gatehouse::test
