#include "core/clusters/ClusterKind.h"
#include "core/clusters/review/Edits.h"
#include "core/stats/Random.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "ui/clusters/review/OfferedTexts.h"
#include "ui/review/ReviewSession.h"

#include <QAbstractItemModelTester>
#include <QListWidget>

#include <set>

namespace gatehouse::test {
namespace {

/// A review as piles of texts, with no lists of drops and additions.
struct Piles {
    struct Pile {
        std::set<std::uint32_t> first;
        std::set<std::uint32_t> texts;
        bool kept = false;
        std::optional<std::size_t> into;

        bool operator==(const Pile&) const = default;
    };

    std::size_t homeOf(std::size_t pile) const { return piles[pile].into.value_or(pile); }

    std::set<std::uint32_t> textsAt(std::size_t home) const {
        std::set<std::uint32_t> texts;
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            if (homeOf(pile) == home) {
                texts.insert(piles[pile].texts.begin(), piles[pile].texts.end());
            }
        }
        return texts;
    }

    void move(const Indexes& items, std::size_t target) {
        if (target == piles.size()) {
            piles.push_back({.kept = true});
        }
        for (const std::uint32_t item : items) {
            for (std::size_t pile = 0; pile < piles.size(); ++pile) {
                if (homeOf(pile) != homeOf(target)) {
                    piles[pile].texts.erase(item);
                }
            }
            if (piles[target].first.contains(item) || !textsAt(homeOf(target)).contains(item)) {
                piles[target].texts.insert(item);
            }
        }
    }

    void toggle(std::uint32_t item, std::size_t pile) {
        if (piles[pile].texts.erase(item) == 0) {
            for (Pile& other : piles) {
                other.texts.erase(item);
            }
            piles[pile].texts.insert(item);
        }
    }

    void merge(std::size_t pile, std::size_t into) {
        for (Pile& other : piles) {
            if (&other == &piles[pile] || other.into == pile) {
                other.into = into;
                other.kept = false;
            }
        }
        piles[into].kept = true;
    }

    std::vector<Indexes> situations() const {
        std::vector<Indexes> all;
        for (std::size_t pile = 0; pile < piles.size(); ++pile) {
            if (const auto texts = textsAt(pile); piles[pile].kept) {
                all.emplace_back(texts.begin(), texts.end());
            }
        }
        return all;
    }

    std::vector<Pile> piles;
};

/// Makes the same random edit in both.
void editAtRandom(Random& random, ui::ReviewSession& desk, Piles& model) {
    const auto& review = dynamic_cast<const clusters::ClusterReview&>(desk.subject());
    const ReviewDecisions& decisions = desk.decisions();
    const std::size_t entry = random.below(decisions.size());
    const std::size_t other = model.homeOf(random.below(decisions.size()));
    const auto texts = clusters::textsOf(review, entry, decisions);
    const std::uint32_t edit = random.below(10);
    if (edit < 4) {
        Indexes items(1 + random.below(8));
        std::ranges::generate(items, [&] { return random.below(70); });
        const std::size_t target = edit == 0 ? decisions.size() : entry;
        model.move(items, target);
        desk.decide(clusters::moving(review, items, target, decisions), "move");
    } else if (edit < 7 && !texts.empty()) {
        const clusters::EntryText& text = texts[random.below(texts.size())];
        model.toggle(text.item, entry);
        desk.decide(clusters::toggling(text, entry, decisions), "drop");
    } else if (edit == 7 && other != entry) {
        model.merge(entry, other);
        desk.decide(clusters::merging(review, entry, other, decisions), "merge");
    } else {
        ReviewDecision decision = decisions[entry];
        model.piles[entry].kept = random.below(4) > 0;
        model.piles[entry].into.reset();
        decision.action = model.piles[entry].kept ? "keep" : "reject";
        decision.into.clear();
        desk.decide({{entry, decision}}, "decide");
    }
}

std::vector<Indexes> situationsIn(const ReviewSubject& subject, const ReviewDecisions& decisions) {
    std::vector<Indexes> all;
    std::ranges::transform(dynamic_cast<const clusters::ClusterReview&>(subject).situationsOf(decisions),
                           std::back_inserter(all), &clusters::Situation::members);
    return all;
}

void confirmMoveOf(Driver& driver, const QString& words) {
    auto& confirm = driver.find<QPushButton>("confirmMove");
    Driver::waitUntil([&] { return confirm.isEnabled() && confirm.text() == words; }, words);
    typeKeys("\n");
}

Json savedDecision(Driver& driver, const std::string& id) {
    Driver::waitUntil([&] { return driver.text("reviewSaved") == "✓ Saved"; });
    const Json form = parseJson(viewOf(readFile(driver.session().folder() / "review.json")), "");
    const auto found = std::ranges::find(form["decisions"], id, [](const Json& entry) { return textOf(entry, "id"); });
    return found == form["decisions"].end() ? Json() : *found;
}

void startReviewing(Driver& driver, const Path& study) {
    driver.open(study);
    driver.goTo("Review");
    driver.find("reviewMembers").setFocus();
}

} // namespace

class ReviewEditsTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithPilesOfTextsThroughUndoRedoAndReopening() {
        const SmallClusters small;
        small.lock();
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            std::filesystem::remove(small / "study/review.json");
            ui::Session session(ui::takeSnapshot(small.study()), nullptr);
            ui::ReviewSession desk(session);
            desk.refresh();
            Driver::waitUntil([&] { return desk.isOpen(); });
            std::vector<Piles> past(1);
            for (std::size_t i = 0; i < desk.decisions().size(); ++i) {
                const Indexes& members = dynamic_cast<const clusters::ClusterReview&>(desk.subject()).facts(i).members;
                past[0].piles.push_back({{members.begin(), members.end()}, {members.begin(), members.end()}});
            }
            Random random(seed);
            for (int step = 1; step <= 300; ++step) {
                const auto now = static_cast<std::size_t>(desk.history().index());
                if (const std::uint32_t turn = random.below(10); turn < 3) {
                    desk.history().setIndex(static_cast<int>(now + random.below(7)) - 3);
                } else {
                    Piles model = past[now];
                    editAtRandom(random, desk, model);
                    if (std::cmp_equal(desk.history().index(), now)) {
                        QVERIFY(model.piles == past[now].piles);
                    } else {
                        past.resize(now + 1);
                        past.push_back(std::move(model));
                    }
                }
                const Piles& model = past.at(desk.history().index());
                QCOMPARE(desk.decisions().size(), model.piles.size());
                QVERIFY2(situationsIn(desk.subject(), desk.decisions()) == model.situations(),
                         qPrintable(QString("seed %1, step %2").arg(seed).arg(step)));
                if (step % 100 == 0) {
                    Driver::waitUntil([&] { return desk.state() == ui::ReviewSession::State::Saved; });
                    Job job;
                    QVERIFY(OpenReview(clusters::kind(), Study(small.study()), job).start().review.decisions ==
                            desk.decisions());
                }
            }
        }
    }

    void searchesSplitsMovesAndAddsByKeyboard() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        driver.goTo("Review");
        const QAbstractItemModelTester tester(driver.find<QListView>("candidates").model());
        driver.type("searchCandidates", "made/20");
        Driver::waitUntil([&] { return driver.text("candidateId") == "made/20"; });
        QCOMPARE(driver.text("candidatesFound"), "1 of 14");
        driver.find("searchCandidates").setFocus();
        typeKeys("\ns");
        confirmMoveOf(driver, "Move 9 texts");
        QCOMPARE(driver.text("candidateId"), "new-1");
        typeKeys("Half");
        QCOMPARE(savedDecision(driver, "new-1")["name"], "Half");
        QCOMPARE(savedDecision(driver, "made/20")["drop"].size(), 9U);

        press(Qt::Key_Escape);
        typeKeys("dda");
        auto& offered = driver.find<QListWidget>("moveTexts");
        Driver::waitUntil([&] { return offered.count() == 100; });
        typeKeys("  ");
        confirmMoveOf(driver, "Add 2 texts");
        Names added = savedDecision(driver, "new-1")["add"];
        std::ranges::sort(added);
        QCOMPARE(added.size(), 9U);
        QCOMPARE(added.front() + added.back(), "item1098item1106");

        typeKeys("v");
        auto& targets = driver.find<QListWidget>("moveTargets");
        Driver::waitUntil([&] { return targets.currentRow() == 1; });
        driver.type("searchTargets", "made/3");
        confirmMoveOf(driver, "Move 1 text");
        QCOMPARE(savedDecision(driver, "made/3")["add"].size(), 1U);
        QCOMPARE(driver.find<QListWidget>("reviewMembers").count(), 8);

        for (int step = 0; step < 6; ++step) {
            press(Qt::Key_Z, Qt::ControlModifier);
        }
        QCOMPARE(driver.text("candidateId"), "made/20");
        QVERIFY(savedDecision(driver, "new-1").is_null());
        QVERIFY(savedDecision(driver, "made/20")["drop"].empty());
        press(Qt::Key_Escape);
        QCOMPARE(driver.find<QListView>("candidates").model()->rowCount(), 14);
    }

    void goesOnTakingANameWhileTheFirstEditReachesTheLedger() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        startReviewing(driver, small.study());
        typeKeys("v");
        auto& targets = driver.find<QListWidget>("moveTargets");
        Driver::waitUntil([&] { return targets.currentRow() == 1; });
        targets.setCurrentRow(0);
        driver.click("confirmMove");
        Driver::waitUntil([&] { return !driver.session().snapshot()->study.recordedHash(candidatesFile).empty(); });
        driver.settle();
        typeKeys("Saved 12");
        QCOMPARE(driver.text("candidateId"), "new-1");
        QCOMPARE(savedDecision(driver, "new-1")["name"], "Saved 12");

        small.edit("study/review.json", "Saved 12", "Renamed elsewhere");
        Driver::waitUntil([&] { return driver.text("situationName") == "Renamed elsewhere"; });
        QCOMPARE(driver.text("candidateId"), "new-1");
    }

    void saysWhatAPickWouldTakeAndNamesItsNewSituation() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        startReviewing(driver, small.study());
        typeKeys("kDebt\n");
        driver.goTo("Table");
        ui::offerToReview(driver.session(), {"item1040", "item1050", "item1051", "item1052"});
        auto& texts = driver.find<QListWidget>("moveTexts");
        VERIFY_CONTAINS(driver.text("moveAdvice"), "1 text would leave another situation");
        QVERIFY(texts.item(3)->text().startsWith("Now in “Debt”")); // the least central comes last
        Driver::waitUntil([&] { return driver.find<QListWidget>("moveTargets").count() > 1; });
        typeKeys("Old flames");
        confirmMoveOf(driver, "Move 4 texts");
        QCOMPARE(savedDecision(driver, "new-1")["name"], "Old flames");
    }

    void showsAMergesTargetAsItShowsAnyCluster() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        driver.open(small.study());
        driver.goTo("Review");
        const auto textsIn = [&](const char* list) {
            QStringList texts;
            for (int line = 0; line < driver.find<QListWidget>(list).count(); ++line) {
                texts << driver.find<QListWidget>(list).item(line)->text();
            }
            return texts;
        };
        const QStringList centralFirst = textsIn("reviewMembers");
        driver.find("reviewMembers").setFocus();
        typeKeys("kDebt\nm");
        QCOMPARE(textsIn("mergeMembers"), centralFirst);
    }

    void fitsASmallScreenUnderItsFaults() {
        const SmallClusters small;
        small.lock();
        Driver driver;
        startReviewing(driver, small.study());
        for (int unnamed = 0; unnamed < 5; ++unnamed) {
            typeKeys("k");
            press(Qt::Key_Escape);
            press(Qt::Key_Right);
        }
        typeKeys("fRae\n");
        VERIFY_CONTAINS(driver.text("messageBanner"), "made/6, made/7 need a decision");
        VERIFY_CONTAINS(driver.text("messageBanner"), "made/1 is kept without a name");
        QApplication::processEvents();
        QVERIFY(driver.window().minimumSizeHint().height() <= 720);
    }

    void placesALassosTextsAndExportsTheTable() {
        const SmallClusters small;
        small.amend(R"({"gates": {"tight": {"rules": {"cohesion": "S1 >= 2"}}}})");
        small.lock();
        Driver driver;
        driver.open(small.study());
        ui::offerToReview(driver.session(), {"item1040", "item1041", "item1042", "item1043", "item1044"});
        confirmMoveOf(driver, "Move 5 texts");
        typeKeys("Lassoed");
        press(Qt::Key_Escape);
        QVERIFY(!driver.isShown("useSituations"));
        typeKeys("fRae\n");
        driver.find("useSituations").findChild<QAction*>("exportSituations")->trigger();
        driver.choose(small / "table.csv");
        Driver::waitUntil([&] { return small.has("table.csv"); });
        driver.settle();
        VERIFY_CONTAINS(small.read("table.csv"), "item1044,S01,Lassoed,");
        QCOMPARE(small.json("study/situations.json")["situations"][0]["from"], Json::array({"new-1"}));

        small.write("new.txt", "one\ntwo\n");
        small.write("new.json", compactJson(Json::array({small.scenes[41].vector, small.scenes[0].vector})));
        driver.find("useSituations").findChild<QAction*>("assignTexts")->trigger();
        for (const char* file : {"new.txt", "new.json", "assigned.csv"}) {
            driver.choose(small / file);
        }
        Driver::waitUntil([&] { return small.has("assigned.csv"); });
        driver.settle();
        VERIFY_CONTAINS(small.read("assigned.csv"), "1,S01,Lassoed,");
        VERIFY_CONTAINS(small.read("assigned.csv"), "2,,,S01,");
    }
};

GATEHOUSE_TEST(ReviewEditsTest)

} // namespace gatehouse::test

#include "ReviewEditsTest.moc"
