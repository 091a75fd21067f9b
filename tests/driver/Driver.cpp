#include "tests/driver/Driver.h"

#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QPointer>
#include <QSettings>
#include <QTextEdit>

namespace gatehouse::test {

Driver::Driver() {
    QSettings().clear();
    window_.resize(1280, 720);
    window_.show();
    window_.activateWindow();
    waitUntil([this] { return window_.isActiveWindow(); }, "the window");
}

Driver::~Driver() {
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Driver::waitUntil(const std::function<bool()>& condition, const QString& what) {
    constexpr int patienceMs = 60'000;
    if (!QTest::qWaitFor(condition, patienceMs)) {
        throw std::runtime_error("gave up waiting for " + what.toStdString());
    }
}

QWidget* Driver::visibleWidget(const QString& name) const {
    const auto named = window_.findChildren<QWidget*>(name);
    const auto found = std::ranges::find_if(named, &QWidget::isVisible);
    return found == named.end() ? nullptr : *found;
}

QWidget& Driver::waitForWidget(const QString& name) {
    waitUntil([&] { return isShown(name); }, name);
    return *visibleWidget(name);
}

void Driver::settle() {
    waitUntil([this] { return window_.study() != nullptr && !session().action().busy() && session().locks(); },
              "the study to settle");
}

void Driver::open(const Path& path) {
    const QPointer<QWidget> before = window_.study();
    window_.openPath(ui::qs(path.string()));
    waitUntil([&] { return window_.study() != before; }, "the study to open");
    settle();
}

void Driver::drop(const std::vector<Path>& paths) {
    QList<QUrl> urls;
    for (const Path& path : paths) {
        urls << QUrl::fromLocalFile(path.c_str());
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({}, Qt::CopyAction, &data, {}, {});
    QDropEvent dropping({}, Qt::CopyAction, &data, {}, {});
    QApplication::sendEvent(&window_, &enter);
    QApplication::sendEvent(&window_, &dropping);
}

void Driver::goTo(const QString& page) {
    auto& sidebar = find<QListWidget>("sidebar");
    QTest::mouseClick(sidebar.viewport(), Qt::LeftButton, {},
                      sidebar.visualItemRect(sidebar.findItems(page, Qt::MatchExactly).at(0)).center());
}

void Driver::click(const QString& name) {
    waitUntil([&] { return isShown(name) && visibleWidget(name)->isEnabled(); }, name + " to be enabled");
    QTest::mouseClick(visibleWidget(name), Qt::LeftButton);
}

void Driver::type(const QString& name, const QString& text) {
    auto& edit = find<QLineEdit>(name);
    edit.setFocus();
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, text);
}

void Driver::choose(const Path& path) {
    auto& edit = find<QLineEdit>("fileNameEdit");
    edit.setText(ui::qs(path.string()));
    dynamic_cast<QDialog&>(*edit.window()).accept();
    window_.activateWindow();
}

std::string Driver::text(const QString& name) {
    QWidget& widget = find(name);
    if (const auto* banner = dynamic_cast<ui::Banner*>(&widget)) {
        return banner->text().toStdString();
    }
    const auto* view = qobject_cast<QTextEdit*>(&widget);
    return (view != nullptr ? view->toPlainText() : widget.property("text").toString()).toStdString();
}

void Driver::screenshot(const QString& name) {
    if (const QString folder = qEnvironmentVariable("GATEHOUSE_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(300);
        window_.grab().save(folder + "/" + name + ".png");
    }
}

} // namespace gatehouse::test
