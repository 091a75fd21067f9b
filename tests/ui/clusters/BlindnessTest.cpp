#include "core/clusters/ClusterKind.h"
#include "core/clusters/rounds/Draw.h"
#include "core/io/Zip.h"
#include "tests/driver/Driver.h"
#include "tests/driver/Keys.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"

#include <QAbstractItemView>
#include <QRegularExpression>
#include <QTextEdit>

namespace gatehouse::test {
namespace {

/// A round on a sample of "made", which is also declared under other names. The open set "other" is left out, since
/// its own rows may show the same items.
struct SealedStudy : SmallClusters {
    SealedStudy() {
        amend(
            R"({"review": {"set": "made"}, "sets": {"other": null, "copy": {"file": "partitions.csv", "field": "made"}, "good": {"from": "made", "accept": "tight"},
                                   "few": {"from": "made", "sample": 9}, "cut": {"from": "made", "prune": "tight", "floor": 5}},
                  "rounds": {"first": {"sets": ["few", "good"]}},
                  "tuning": {"t": {"rounds": ["first"], "terms": [{"signal": "S1", "direction": ">="}], "objective": {"maximise": "positives1", "precision1": 0.8}}}})");
    }
};

/// What only an unblinded report may show: item ids, stories, rows, and each cluster's cohesion.
std::string leakIn(const std::string& text) {
    static const QRegularExpression secrets = [] {
        const SealedStudy open;
        open.amend(R"({"rounds": null, "tuning": null})");
        QStringList patterns{R"(item1\d{3})", R"(tale1\d{2})", R"((made|copy|good|few|cut)/\d)"};
        for (const Row& row : open.lock().rows) {
            patterns << QRegularExpression::escape(QString::number(*row.values.find("S1"), 'f', 6).left(6))
                     << QString::number(*row.values.find("S1"), 'f', 4);
        }
        return QRegularExpression(patterns.join('|'));
    }();
    return secrets.match(QString::fromStdString(text)).captured().toStdString();
}

std::string everythingShownIn(const QWidget& window) {
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        texts << widget->property("text").toString() << widget->property("plainText").toString() << widget->toolTip()
              << widget->accessibleName();
    }
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>()) {
        const QAbstractItemModel* model = view->model();
        for (int cell = 0; model != nullptr && cell < model->rowCount() * model->columnCount(); ++cell) {
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole, Qt::UserRole}) {
                texts << model->index(cell % model->rowCount(), cell / model->rowCount()).data(role).toString();
            }
        }
    }
    return texts.join('\n').toStdString();
}

} // namespace

class BlindnessTest : public QObject {
    Q_OBJECT

private slots:
    void noCommandOrFileRevealsASealedCluster() {
        const SealedStudy small;
        const std::string study = small.study();
        const std::string out = small.path();
        std::string said;
        const auto say = [&](Names line) {
            for (int pass = 0; pass < 2; ++pass) {
                const CliResult result = runCli(line);
                said += result.out + result.err;
                line.emplace_back("--json");
            }
        };
        say({"check", study});
        say({"freeze", study, "--by", "Owner"});
        say({"run", study});
        say({"sheet", study, "--round", "first", "--to", out + "/sheet.zip"});
        small.handIn("first", "Ann", small.trueLabels("first"));
        for (const Names& line :
             std::vector<Names>{{"labels", study, out + "/labels.csv", "--round", "first", "--reader", "Bo"},
                                {"round", study, "--round", "first"},
                                {"names", study, "--round", "first"},
                                {"show", study},
                                {"show", study, "made"},
                                {"verify", study},
                                {"review", study},
                                {"apply", study},
                                {"tune", study, "t"},
                                {"export", study, "--to", out + "/table.csv"},
                                {"export", study, "--to", out + "/table.md"},
                                {"export", study, "--to", out + "/package.zip"}}) {
            say(line);
        }
        QCOMPARE(leakIn(said), "");
        VERIFY_CONTAINS(said, "a package would give its clusters away");
        QVERIFY(!small.has("package.zip"));
        for (const auto& [name, text] : small.contents()) {
            const bool input = contains(Names{"study/scenes.jsonl", "study/partitions.csv", "study/vectors.npy"}, name);
            QVERIFY2(input || leakIn(text).empty(), name.c_str());
        }
        ZipReader zip(small / "sheet.zip");
        for (const std::string& entry : zip.names()) {
            const std::string text = zip.read(entry).toStdString();
            QCOMPARE(leakIn(text), "");
            QVERIFY(
                !QString::fromStdString(text).contains(QRegularExpression(R"(\b(few|good|made|tight|PASS|FAIL)\b)")));
        }
        // The same search does find them once the round is over.
        QCOMPARE(runCli({"unblind", study, "--round", "first", "--by", "Owner"}).status, 0);
        QVERIFY(!leakIn(runCli({"show", study}).out).empty());
    }

    void noPageRevealsASealedCluster() {
        const SealedStudy small;
        small.lock();
        small.handIn("first", "Ann", small.trueLabels("first"));
        Driver driver;
        driver.open(small.study());
        driver.goTo("Label");
        driver.type("name", "Bo");
        driver.click("startLabelling");
        driver.find("members");
        for (const QString& page : driver.window().study()->pageTitles()) {
            driver.goTo(page);
        }
        Driver::waitUntil(
            [&] { return everythingShownIn(driver.window()).find("its review waits") != std::string::npos; },
            "the review's refusal");
        VERIFY_CONTAINS(everythingShownIn(driver.window()), "Someone asks");
        QCOMPARE(leakIn(everythingShownIn(driver.window())), "");
    }

    void noOrderFollowsTheSetsTheVerdictsOrTheItems() {
        const SealedStudy small;
        small.lock();
        Job job;
        const Study study(small.study());
        clusters::FrozenStudy loaded(study, job);
        constexpr int draws = 200;
        std::map<std::string, double> meanPlace;
        double inItemOrder = 0;
        for (int draw = 0; draw < draws; ++draw) {
            const clusters::Drawing drawing = drawRound(*loaded, loaded->plan.rounds[0], std::to_string(draw));
            const auto& shown = drawing.sheet.clusters;
            for (const clusters::MappedCluster& cluster : drawing.sealed.map().clusters) {
                const auto place = std::ranges::find(shown, cluster.id, &clusters::SheetCluster::id) - shown.begin();
                meanPlace[cluster.key] +=
                    (static_cast<double>(place) + 0.5) / static_cast<double>(shown.size()) / draws;
            }
            const auto itemOf = [&](std::size_t member) {
                return std::ranges::find(small.scenes, shown[0].members[member], &SmallClusters::Scene::text);
            };
            inItemOrder += itemOf(0) < itemOf(1) ? 1.0 / draws : 0;
        }
        for (const auto& [key, place] : meanPlace) {
            VERIFY_NEAR(place, 0.5, 0.08); // four standard errors
        }
        VERIFY_NEAR(inItemOrder, 0.5, 0.14);

        const SealedStudy twin;
        twin.lock();
        QVERIFY(small.sheet("first").clusters[0].members != twin.sheet("first").clusters[0].members ||
                small.sheet("first").clusters[1].members != twin.sheet("first").clusters[1].members);
    }
};

GATEHOUSE_TEST(BlindnessTest)

} // namespace gatehouse::test

#include "BlindnessTest.moc"
