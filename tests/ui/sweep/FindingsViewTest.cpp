#include "tests/driver/Driver.h"
#include "tests/support/Check.h"
#include "tests/support/PlantedErrors.h"
#include "ui/widgets/Choosers.h"

#include <QTabBar>
#include <QTableView>

namespace gatehouse::test {

class FindingsViewTest : public QObject {
    Q_OBJECT

private slots:
    void opensAFindingAndTakesItToTheNextStudy() {
        const Scratch scratch;
        PlantedErrors({.rows = 8000, .fields = 3, .planted = 10}).writeStudy(scratch);
        runCli({"run", scratch / "study"});
        Driver driver;
        driver.open(scratch / "study");
        driver.session().select("CURRENT");
        driver.goTo("Sources");
        driver.find<QTabBar>("sourcesViews").setCurrentIndex(1);
        const auto await = [&](const QString& name, const std::string& words) {
            Driver::waitUntil([&] { return driver.text(name).find(words) != std::string::npos; }, ui::qs(words));
        };
        await("answer", "CURRENT fails most where f0 is v0 and f1 is v1");
        await("cellTitle", "CURRENT on all: f0 is v0 and f1 is v1");
        QCOMPARE(driver.find<QTableView>("findings").model()->rowCount(), 2);

        auto& question = driver.find<ui::NameChooser>("question");
        QTest::keyClick(&question, Qt::Key_Down);
        await("answer", "for strict");
        QTest::keyClick(&question, Qt::Key_Up);
        await("answer", "fails most");
        driver.click("guard");
        Driver::waitUntil([&] {
            return std::ranges::any_of(driver.window().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().contains("on all where f0 is v0 and f1 is v1");
            });
        });
    }
};

GATEHOUSE_TEST(FindingsViewTest)

} // namespace gatehouse::test

#include "FindingsViewTest.moc"
