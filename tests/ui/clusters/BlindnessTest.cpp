// Commands and pages are taken from the programs themselves, so a new one is either tried here or fails the test.
#include "core/clusters/ClusterKind.h"
#include "core/clusters/rounds/Draw.h"
#include "core/io/Zip.h"
#include "tests/driver/Wander.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "ui/clusters/ClusterPages.h"

#include <QRegularExpression>
#include <QSettings>

#include <set>

namespace gatehouse::test {
namespace {

/// A round on a sample of "made", which is also declared under other names. Either nothing is open, or else the set
/// under review is: "aside", which cuts across the sealed clusters.
struct SealedStudy : SmallClusters {
    explicit SealedStudy(bool withOpenReview = false) : hasOpenReview(withOpenReview) {
        amend(
            R"({"review": {"set": "made"}, "sets": {"other": null, "copy": {"file": "partitions.csv", "field": "made"}, "good": {"from": "made", "accept": "tight"},
                                   "few": {"from": "made", "sample": 9}, "cut": {"from": "made", "prune": "tight", "floor": 5}},
                  "rounds": {"first": {"sets": ["few", "good"]}},
                  "tuning": {"t": {"rounds": ["first"], "terms": [{"signal": "S1", "direction": ">="}], "objective": {"maximise": "positives1", "precision1": 0.8}}}})");
        if (withOpenReview) {
            std::string aside = "id,aside\n";
            for (std::size_t i = 0; i < scenes.size(); ++i) {
                aside += fmt::format("{},{}\n", scenes[i].id, i % 9);
            }
            write("study/aside.csv", aside);
            amend(R"({"review": {"set": "aside"}, "sets": {"aside": {"file": "aside.csv", "field": "aside"}}})");
        }
    }

    /// What only an unblinded report may show: rows, and each cluster's cohesion. Item ids and stories too, unless an
    /// open set has them.
    std::string leakIn(const std::string& text) const {
        static const QRegularExpression secrets = [] {
            const SealedStudy open;
            open.amend(R"({"rounds": null, "tuning": null})");
            QStringList patterns{R"((made|copy|good|few|cut)/\d)"};
            Report report = open.lock();
            // The heaps of loose scenes lie near 0, as some value of any open row does.
            std::erase_if(report.rows, [](const Row& row) { return *row.values.find("S1") < 0.1; });
            for (const Row& row : report.rows) {
                patterns << QRegularExpression::escape(QString::number(*row.values.find("S1"), 'f', 6).left(6))
                         << QRegularExpression::escape(QString::number(*row.values.find("S1"), 'f', 4));
            }
            return QRegularExpression(patterns.join('|'));
        }();
        static const QRegularExpression items(R"(item1\d{3}|tale1\d{2})");
        const QString whole = QString::fromStdString(text);
        return (secrets.match(whole).captured() + (hasOpenReview ? "" : items.match(whole).captured())).toStdString();
    }

    /// The first file, or entry of a zip, that gives something away.
    std::string leakInFiles() const {
        const Names inputs{"study/scenes.jsonl", "study/partitions.csv", "study/aside.csv", "study/vectors.npy"};
        for (const auto& [name, text] : contents()) {
            if (const std::string leak = leakIn(unpacked(name)); !leak.empty() && !contains(inputs, name)) {
                return fmt::format("{}: {}", name, leak);
            }
        }
        return "";
    }

    std::string unpacked(const std::string& name) const {
        if (!name.ends_with(".zip")) {
            return read(name);
        }
        std::string text;
        ZipReader zip(path() / name);
        for (const std::string& entry : zip.names()) {
            text += zip.read(entry).toStdString() + "\n";
        }
        return text;
    }

    bool hasOpenReview;
};

/// For each command, what someone might type while the sheet is out. STUDY and OUT/ stand for folders.
const std::vector<const char*> typedLines{
    "check STUDY",
    "freeze STUDY --by Owner",
    "run STUDY",
    "sheet STUDY --round first --to OUT/sheet.zip",
    "sheet STUDY --round first --to OUT/sheet.html --reader Cy",
    "labels STUDY OUT/labels.csv --round first --reader Bo",
    "reader STUDY Di --round first --by Owner --expect",
    "round STUDY --round first",
    "names STUDY --round first",
    "sheet STUDY --round first --to OUT/settle.html --settle --reader Ed",
    "unblind STUDY --round second --by Owner",
    "overrule STUDY --round first --cluster 1 --label 0 --by Owner --reason None",
    "show STUDY",
    "show STUDY made",
    "show STUDY aside/0",
    "verify STUDY",
    "review STUDY",
    "apply STUDY",
    "situations STUDY --to OUT/situations.csv",
    "assign STUDY OUT/new.csv --to OUT/assigned.csv",
    "map STUDY --to OUT/map.csv",
    "tune STUDY t",
    "judge STUDY",
    "embed STUDY",
    "export STUDY --to OUT/table.csv",
    "export STUDY --to OUT/table.md",
    "export STUDY --to OUT/packet.html",
    "export STUDY --to OUT/package.zip",
    "join STUDY --by Owner",
    "new OUT/next --from STUDY",
    "map OUT/next --to OUT/map.csv",
    "history OUT/",
    "slices STUDY aside/0",
    "confirm STUDY --by Owner",
    "ratify STUDY --candidate aside/0 --by Owner --reason None --report-sha256 0",
    "keep STUDY --by Owner --reason None --report-sha256 0",
};

/// These take no cluster study.
const Names studylessCommands{"compare", "completion", "draft", "example", "manual", "predict", "score"};

Names wordsOfLine(const QString& line) {
    Names words;
    std::ranges::transform(line.split(' '), std::back_inserter(words), &QString::toStdString);
    return words;
}

/// Without the lines of the web sheet's own files, which are the same for every study.
QString withoutFixedLines(const std::string& text) {
    std::set<std::string, std::less<>> fixedLines;
    for (const auto& file : std::filesystem::directory_iterator(sourceFolder() / "resources/web")) {
        const QByteArray bytes = file.is_regular_file() ? readFile(file.path()) : QByteArray();
        for (const std::string_view line : linesOf(viewOf(bytes))) {
            fixedLines.emplace(trimmed(line));
        }
    }
    QString rest;
    for (const std::string_view line : linesOf(text)) {
        rest += fixedLines.contains(trimmed(line)) ? "" : ui::qs(line) + "\n";
    }
    return rest;
}

void addBothReviews() {
    QTest::addColumn<bool>("withOpenReview");
    QTest::newRow("everything sealed") << false;
    QTest::newRow("an open review") << true;
}

} // namespace

class BlindnessTest : public QObject {
    Q_OBJECT

private slots:
    void triesEveryCommand() {
        const QString offered =
            QRegularExpression("words='(.*) --help --version'").match(ui::qs(runCli({"completion"}).out)).captured(1);
        Names untried = wordsOfLine(offered);
        QVERIFY(contains(untried, "unblind"));
        std::erase_if(untried, [](const std::string& command) {
            return contains(studylessCommands, command) ||
                   std::ranges::any_of(typedLines, [&](const char* line) { return wordsOfLine(line)[0] == command; });
        });
        QCOMPARE(joined(untried), "");
    }

    void noCommandOrFileRevealsASealedCluster_data() { addBothReviews(); }

    void noCommandOrFileRevealsASealedCluster() {
        const QFETCH(bool, withOpenReview);
        const SealedStudy small(withOpenReview);
        small.write("new.csv", "id,text\nn1,A stranger knocks.\n");
        const auto typed = [&](const char* line) {
            Names words = wordsOfLine(line);
            for (std::string& word : words) {
                word = word == "STUDY" ? small.study().string() : replacedAll(word, "OUT", small.path().string());
            }
            return words;
        };
        std::map<std::string, std::string> said;
        for (const char* line : typedLines) {
            Names words = typed(line);
            if (words[0] == "labels") {
                small.handIn("first", "Ann", small.trueLabels("first"));
            }
            for (int pass = 0; pass < 2; ++pass, words.emplace_back("--json")) {
                const CliResult result = runCli(words);
                const std::string answer = result.out + result.err;
                said[words[0]] += answer;
                for (const char* unwanted : {"Usage:", "There is no command", "Someone asks"}) {
                    QVERIFY2(answer.find(unwanted) == std::string::npos, qPrintable(ui::qs(line + ("\n" + answer))));
                }
                QVERIFY2(small.leakIn(answer).empty(), qPrintable(ui::qs(line + ("\n" + answer))));
            }
        }
        QCOMPARE(ui::qs(small.leakInFiles()), "");
        VERIFY_CONTAINS(said["export"], "a package would give its clusters away");
        VERIFY_CONTAINS(said["map"], "is out");
        VERIFY_CONTAINS(said["assign"], "is out");
        VERIFY_CONTAINS(said["situations"], withOpenReview ? "is out" : "is sealed");
        for (const char* refused : {"package.zip", "map.csv", "assigned.csv", "situations.csv"}) {
            QVERIFY2(!small.has(refused), refused);
        }
        for (const char* report : {"packet.html", "table.md", "table.csv"}) {
            QVERIFY2(small.read(report).find("Someone asks") == std::string::npos, report);
        }
        for (const char* sheet : {"sheet.zip", "sheet.html"}) {
            const QString own = withoutFixedLines(small.unpacked(sheet));
            QVERIFY(own.contains("Someone asks"));
            const QRegularExpression unwanted(
                R"(\b(few|good|made|tight|aside|PASS|FAIL|keywords|item1\d+|tale1\d+)\b)");
            QCOMPARE(unwanted.match(own).captured(), "");
        }
        // The same searches do find them once the round is over.
        small.unblind("first");
        QVERIFY(!small.leakIn(runCli(typed("show STUDY")).out).empty());
        VERIFY_CONTAINS(runCli(typed("show STUDY made/0")).out, "Someone asks");
        QCOMPARE(runCli(typed("map STUDY --to OUT/map.csv")).status, 0);
        QVERIFY(!small.leakInFiles().empty());
    }

    void noPageRevealsASealedCluster_data() { addBothReviews(); }

    void noPageRevealsASealedCluster() {
        const QFETCH(bool, withOpenReview);
        const SealedStudy small(withOpenReview);
        small.lock();
        small.handIn("first", "Ann", small.trueLabels("first"));
        Driver driver;
        QSettings().setValue("userName", "Owner");
        driver.open(small.study());
        const QStringList listed = driver.window().study()->pageTitles();
        std::map<QString, std::string> shown;
        for (const QString& page : listed) {
            shown[page] = wanderOver(driver, page, small / "saved");
        }
        for (const ui::PageSpec& spec : ui::clusterPages().pages) {
            if (!listed.contains(spec.title())) { // another study may list it
                const std::unique_ptr<ui::Page> page(spec.make(driver.session()));
                page->refresh();
                shown[spec.title()] = everythingShownIn(*page);
            }
        }
        for (const auto& [page, words] : shown) {
            QVERIFY2(small.leakIn(words).empty(), qPrintable(page + ": " + ui::qs(small.leakIn(words))));
            const bool showsTexts = page == "Label" || (page == "Review" && withOpenReview);
            QVERIFY2(ui::qs(words).contains(QRegularExpression("Someone asks|lantern")) == showsTexts,
                     qPrintable(page));
        }
        QCOMPARE(small.leakIn(everythingShownIn(driver.window())), "");
        QCOMPARE(ui::qs(small.leakInFiles()), "");
        VERIFY_CONTAINS(shown["Corpus"], "The map waits");
        QCOMPARE(ui::qs(shown["Review"]).contains("its review waits"), !withOpenReview);
        QCOMPARE(clusters::History(Study(small.study())).statusOf("first"), clusters::RoundStatus::Drawn);

        // The same walk does find them once the round is over.
        Job job;
        clusters::unblind(small.study(), {"first", "Owner", true, "The walk has left labels"}, job);
        driver.open(small.study());
        driver.goTo("Corpus");
        driver.find("map");
        QVERIFY(!small.leakIn(everythingShownIn(driver.find("Corpus"))).empty() || withOpenReview);
        QVERIFY(!small.leakIn(wanderOver(driver, "Table", small / "saved")).empty());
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
