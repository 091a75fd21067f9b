#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "ui/clusters/corpus/MapLegend.h"
#include "ui/clusters/corpus/MapView.h"
#include "ui/clusters/review/OfferedTexts.h"
#include "ui/widgets/ReportTable.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QListWidget>

#include <set>

namespace gatehouse::test {
namespace {

void waitForWords(Driver& driver, const QString& name, const std::string& words) {
    Driver::waitUntil([&] { return driver.text(name).find(words) != std::string::npos; }, ui::qs(words));
}

ui::MapView& openMap(Driver& driver, const ClusterStudy& study) {
    driver.open(study.study());
    driver.goTo("Corpus");
    auto& map = driver.find<ui::MapView>("map");
    waitForWords(driver, "pickedTitle", " in " + driver.session().selection());
    return map;
}

void colourMapBy(Driver& driver, const QString& title) {
    auto& box = driver.find<QComboBox>("colourBy");
    box.setCurrentText(title);
    emit box.activated(box.currentIndex());
}

void dragAlong(QWidget& widget, const QPolygon& path, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, path.front());
    for (const QPoint place : path) {
        QMouseEvent move(QEvent::MouseMove, place, widget.mapToGlobal(place), Qt::NoButton, Qt::LeftButton, modifiers);
        QApplication::sendEvent(&widget, &move);
    }
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, path.back());
}

std::set<std::string> listedTexts(Driver& driver) {
    std::set<std::string> texts;
    const auto& list = driver.find<QListWidget>("pickedTexts");
    for (int i = 0; i < list.count(); ++i) {
        texts.insert(list.item(i)->text().toStdString());
    }
    return texts;
}

} // namespace

class CorpusPageTest : public QObject {
    Q_OBJECT

private slots:
    void leadsFromEveryPartOfTheMapToItsTexts() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        ui::MapView& map = openMap(driver, small);
        QCOMPARE(driver.text("corpusHeadline"), "The set made has 14 candidates, with 100% of the 134 texts.");
        Driver::waitUntil([&] { return map.paintedLabels().join(' ').contains("lantern"); }, "a region's keyword");

        driver.type("searchTexts", "LANTERN");
        waitForWords(driver, "pickedTitle", "7 texts with");
        const std::set<std::string> lanterns = listedTexts(driver);
        QCOMPARE(small.situationOfText.at(*lanterns.begin()), "want 1");
        const QString first = driver.find<QListWidget>("pickedTexts").item(0)->text();
        typeKeys("\n\n");
        waitForWords(driver, "pickedTitle", "A text and its 15 nearest");
        QCOMPARE(driver.find<QListWidget>("pickedTexts").item(0)->text(), first);
        QVERIFY(std::ranges::includes(listedTexts(driver), lanterns));

        auto& legend = driver.find<ui::MapLegend>("mapLegend");
        const QAbstractItemModelTester tester(legend.model());
        legend.setCurrentIndex(legend.model()->index(2, 0));
        waitForWords(driver, "pickedTitle", "9 texts in made/2");
        QCOMPARE(driver.session().selection(), "made/2");

        map.setFocus();
        press(Qt::Key_Return);
        waitForWords(driver, "pickedTitle", "134 texts in view");
        QCOMPARE(listedTexts(driver).size(), 100U);
        driver.click("moreTexts");
        QCOMPARE(listedTexts(driver).size(), 134U);
        map.setFocus();
        press(Qt::Key_Escape);
        QVERIFY(listedTexts(driver).empty());
        press(Qt::Key_Left);
        waitForWords(driver, "pickedTitle", "nearest");

        driver.goTo("Table");
        driver.session().select("other/3");
        driver.goTo("Corpus");
        waitForWords(driver, "pickedTitle", "in other/3");
    }

    void zoomsPansAndHandsALassoToTheReview() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        ui::MapView& map = openMap(driver, small);
        map.setFocus();
        typeKeys("+");
        const QPointF before = map.placeOf(0);
        dragAlong(map, QPolygon() << QPoint(300, 200) << QPoint(320, 215));
        QVERIFY(map.placeOf(0) != before);
        for (int zoom = 0; zoom < 4; ++zoom) {
            typeKeys("+");
            map.repaint();
            QCOMPARE(map.paintedLabels().removeDuplicates(), 0);
        }
        typeKeys("0");

        const QRect half(-2, -2, map.width() / 2, map.height());
        std::set<std::string> inside;
        Names ids;
        for (std::uint32_t item = 0; item < small.scenes.size(); ++item) {
            if (map.placeOf(item).x() < half.right()) {
                inside.insert(small.scenes[item].text);
                ids.push_back(small.scenes[item].id);
            }
        }
        const QPolygon outline({half.topRight(), half.bottomRight(), half.bottomLeft(), half.topLeft()});
        dragAlong(map, outline, Qt::ShiftModifier);
        waitForWords(driver, "pickedTitle", counted(inside.size(), "text") + " in the lasso");
        QVERIFY(std::ranges::includes(inside, listedTexts(driver)));
        press(Qt::Key_Escape);
        typeKeys("l");
        dragAlong(map, outline);
        waitForWords(driver, "pickedTitle", " in the lasso");

        Names offered;
        driver.session().disconnect(SIGNAL(pageWanted(PageId)));
        connect(&driver.session(), &ui::Session::pageWanted, this, [&](ui::PageId page) {
            offered = page == ui::PageId::Review ? ui::takeOfferedTexts(driver.session()) : Names{};
        });
        driver.click("addToSituation");
        std::ranges::sort(offered);
        QCOMPARE(offered, ids);
    }

    void followsTheReviewAndKeepsItsMap() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        ui::MapView& map = openMap(driver, small);
        const QPointF place = map.placeOf(5);
        std::filesystem::remove_all(ui::applicationFolder("maps"));
        driver.goTo("Review");
        Driver::waitUntil([] { return focusedName() == "reviewMembers"; }, "the members to have the focus");
        typeKeys("kDebt\n");
        Driver::waitUntil([&] {
            return small.has("study/review.json") && small.read("study/review.json").find("Debt") != std::string::npos;
        });
        driver.goTo("Corpus");
        waitForWords(driver, "corpusHeadline", "1 situation covers");
        Driver::waitUntil([&] { return map.paintedLabels().contains("Debt"); }, "the situation's name");
        QCOMPARE(map.placeOf(5), place);
        QVERIFY(!std::filesystem::exists(ui::applicationFolder("maps"))); // it was not laid out again
        colourMapBy(driver, "What is uncovered");
        VERIFY_CONTAINS(driver.text("corpusHeadline"), "are in no situation");
    }

    void drawsEachDotAtItsPlaceAndTellsGroupsApartWithoutColour() {
        clusters::Colouring colouring{.groups = std::vector<clusters::TextGroup>(40), .groupOf = {0, 1, 2, 3}};
        std::set<std::pair<QRgb, ui::Glyph::Shape>> glyphs;
        for (std::uint32_t group = 0; group < 40; ++group) {
            const ui::Glyph glyph = ui::glyphOf(colouring, group);
            QVERIFY(glyphs.emplace(glyph.colour.rgb(), glyph.shape).second);
            QVERIFY(glyph.shape != ui::glyphOf(colouring, (group + 1) % 40).shape);
        }
        colouring.groups[0].verdict = Verdict::Pass;
        colouring.groups[1].verdict = Verdict::Fail;
        QVERIFY(ui::glyphOf(colouring, 0).shape != ui::glyphOf(colouring, 1).shape);

        QImage image(40, 30, QImage::Format_RGB32);
        image.fill(Qt::white);
        ui::Dots({{10, -5}, {1e9, 0}, {0, 0}, {20, -15}}, colouring, {}, ui::Others::Stay)
            .paint(image, QTransform::fromScale(2, -2), 1e6);
        for (const QPoint inked : {QPoint(20, 10), QPoint(0, 0), QPoint(39, 29)}) {
            QVERIFY(image.pixelColor(inked) != Qt::white);
        }
        for (const QPoint blank : {QPoint(26, 10), QPoint(39, 0), QPoint(0, 29)}) {
            QCOMPARE(image.pixelColor(blank), Qt::white);
        }
    }

    void showsTextsInTheTableAndFiltersByThem() {
        SmallClusters small;
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.text = replacedAll(scene.text, "by the", "<b>by</b> the");
        }
        small.writeCorpus();
        small.lock();
        Driver driver;
        driver.open(small.study());
        driver.session().select("made/0");
        waitForWords(driver, "inspector", "most central of 7 texts");
        VERIFY_CONTAINS(driver.text("inspector"), "<b>by</b> the lantern.");
        const ui::ReportModel& model = driver.find<ui::ReportTable>("reportTable").report();
        for (const char* wanted : {"Lantern", "</b> the"}) {
            driver.type("filter", wanted);
            QCOMPARE(model.rowCount(), 2);
            QCOMPARE(model.rowAt(1).name, "other/1");
        }
    }

    void dropsEveryTextOnceASheetIsDrawn() {
        const SmallClusters small;
        std::string partitions = "id,made,other\n"; // no twins, so the open rows stay
        for (std::size_t i = 0; i < small.scenes.size(); ++i) {
            partitions += fmt::format("{},{},{}\n", small.scenes[i].id, i % 9, i / 10);
        }
        small.write("study/partitions.csv", partitions);
        small.addRound();
        small.lock();
        Driver driver;
        openMap(driver, small);
        QCOMPARE(driver.text("corpusSealed"), "Sealed for a blind round, and not shown: made.");
        const QWidget* list = &driver.find("pickedTexts");
        small.sheet("first");
        waitForWords(driver, "nextStep", "Open the round");
        QVERIFY(!driver.isShown("map"));
        QCOMPARE(list->property("count").toInt(), 0);
        driver.goTo("Table");
        waitForWords(driver, "withoutTexts", "is out");
        VERIFY_CONTAINS(driver.text("inspector"), "other/");
        QVERIFY(driver.text("inspector").find("Someone") == std::string::npos);
        small.labelRound("first");
        waitForWords(driver, "inspector", "Someone asks");
        driver.goTo("Corpus");
        QVERIFY(driver.find<QComboBox>("colourBy").findText("Set made") >= 0);
    }
};

GATEHOUSE_TEST(CorpusPageTest)

} // namespace gatehouse::test

#include "CorpusPageTest.moc"
