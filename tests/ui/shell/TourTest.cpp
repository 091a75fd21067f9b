#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/Scratch.h"
#include "ui/base/Theme.h"
#include "ui/clusters/corpus/MapView.h"

#include <QAccessible>
#include <QAccessibleInterface>
#include <QAction>
#include <QApplication>
#include <QSettings>
#include <QTextBrowser>

namespace gatehouse::test {
namespace {

QList<QWidget*> tabStops(const QWidget& window) {
    QList<QWidget*> stops = window.findChildren<QWidget*>();
    stops.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || (widget->focusPolicy() & Qt::TabFocus) == 0 ||
               widget->focusProxy() != nullptr;
    });
    return stops;
}

QString classAndName(const QWidget* widget) {
    return widget->metaObject()->className() + (" " + widget->objectName());
}

/// The controls that Tab reaches and that a screen reader could not name.
QStringList namelessStops(const QWidget& window) {
    QStringList nameless;
    for (QWidget* widget : tabStops(window)) {
        if (widget->accessibleName().isEmpty() &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty() &&
            !widget->inherits("QScrollArea")) {
            nameless << classAndName(widget);
        }
    }
    return nameless;
}

/// The controls that take Tab, and that pressing it round the window never reaches.
QStringList skippedStops(QWidget& window) {
    QList<QWidget*> skipped = tabStops(window);
    for (int presses = 0; presses < 200 && !skipped.isEmpty(); ++presses) {
        press(Qt::Key_Tab);
        skipped.removeAll(QApplication::focusWidget());
    }
    QStringList names;
    std::ranges::transform(skipped, std::back_inserter(names), classAndName);
    return names;
}

} // namespace

class TourTest : public QObject {
    Q_OBJECT

private slots:
    void reachesEveryPageByKeyboardInLightAndDark_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"sweep", "models", "clusters", "features"}) {
            QTest::newRow(kind) << kind;
        }
    }

    void reachesEveryPageByKeyboardInLightAndDark() {
        const QFETCH(QString, kind);
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", kind.toStdString(), study});
        runCli({"freeze", study, "--by", "Owner"});
        QCOMPARE(runCli({"run", study}).status, 0);
        if (kind == "clusters") {
            QCOMPARE(runCli({"sheet", study, "--round", "first", "--to", scratch / "SHEET.zip"}).status, 0);
        }
        for (const auto& [appearance, look] :
             {std::pair{ui::Appearance::Dark, "dark"}, {ui::Appearance::Light, "light"}}) {
            ui::applyTheme(appearance);
            Driver driver;
            QSettings().setValue("userName", "Owner");
            driver.screenshot(QString("start-") + look);
            QCOMPARE(skippedStops(driver.window()).join(", "), "");
            driver.open(study);
            const QStringList pages = driver.window().study()->pageTitles();
            for (int position = 0; position < pages.size(); ++position) {
                QTest::keyClick(&driver.window(), static_cast<Qt::Key>(Qt::Key_0 + (position + 1) % 10),
                                Qt::ControlModifier);
                driver.find(pages[position]);
                if (kind == "sweep" && pages[position] == "Table" &&
                    qEnvironmentVariableIsSet("GATEHOUSE_SCREENSHOTS")) {
                    Driver::waitUntil([&] { return !driver.session().findingsOn("add selfsup").gains.empty(); });
                } else if (pages[position] == "Ruling") {
                    driver.find("brief");
                }
                QTest::qWait(qEnvironmentVariableIsSet("GATEHOUSE_SCREENSHOTS") ? 600 : 50);
                driver.screenshot(kind + "-" + pages[position].toLower() + "-" + look);
                QCOMPARE(namelessStops(driver.window()).join(", "), "");
                QCOMPARE(skippedStops(driver.window()).join(", "), "");
                QVERIFY2(driver.window().minimumSizeHint().boundedTo({1024, 680}) == driver.window().minimumSizeHint(),
                         qPrintable(pages[position]));
            }
        }
    }

    // The tour above has a sheet out, for which the map and the review wait.
    void showsTheClusterExampleAsTheManualPicturesIt() {
        const Scratch scratch;
        const std::string study = scratch / "example";
        runCli({"example", "clusters", study});
        runCli({"freeze", study, "--by", "Owner"});
        QCOMPARE(runCli({"run", study}).status, 0);
        ui::applyTheme(ui::Appearance::Light);
        Driver driver;
        driver.open(study);
        driver.goTo("Corpus");
        const auto& map = driver.find<ui::MapView>("map");
        Driver::waitUntil([&] { return !map.paintedLabels().isEmpty(); }, "the map's keywords");
        driver.screenshot("corpus");

        QCOMPARE(runCli({"sheet", study, "--round", "first", "--to", scratch / "sheet.zip"}).status, 0);
        driver.window().openPath((scratch / "sheet.zip").c_str());
        driver.find("startLabelling");
        QVERIFY(regainKeyboard(driver.window()));
        typeKeys("Reader\n");
        driver.find("members");
        driver.screenshot("sheet");

        QCOMPARE(runCli({"unblind", study, "--round", "first", "--by", "Owner", "--abandon", "--reason", "a"}).status,
                 0);
        driver.open(study);
        driver.goTo("Review");
        driver.find("reviewMembers");
        driver.screenshot("cluster-review");
    }

    void showsTheManualInTheWindow() {
        Driver driver;
        driver.window().findChild<QAction*>("showValues")->trigger();
        VERIFY_CONTAINS(driver.text("manual"), "Equal error rate");
        if (const QString folder = qEnvironmentVariable("GATEHOUSE_SCREENSHOTS"); !folder.isEmpty()) {
            driver.find("help").grab().save(folder + "/help.png");
        }
        driver.click("helpContents");
        VERIFY_CONTAINS(driver.text("manual"), "Ruling on a sweep");
        driver.window().findChild<QAction*>("showKeys")->trigger();
        VERIFY_CONTAINS(driver.text("manual"), "Ctrl+R");
        VERIFY_CONTAINS(driver.text("manual"), "Takes an earlier name");
    }
};

GATEHOUSE_TEST(TourTest)

} // namespace gatehouse::test

#include "TourTest.moc"
