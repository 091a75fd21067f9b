#include "tests/support/Bash.h"
#include "tests/support/Check.h"
#include "tests/support/FakeOllama.h"

#include <QRegularExpression>

#include <map>

namespace gatehouse::test {
namespace {

std::map<std::string, QString> manualPages() {
    std::map<std::string, QString> pages{{"README.md", QString::fromUtf8(readFile(sourceFolder() / "README.md"))}};
    for (const auto& entry : std::filesystem::directory_iterator(sourceFolder() / "docs")) {
        if (entry.path().extension() == ".md") {
            pages["docs/" + entry.path().filename().string()] = QString::fromUtf8(readFile(entry.path()));
        }
    }
    return pages;
}

QStringList matchesOf(const QString& pattern, const QString& text) {
    QStringList found;
    for (const auto& match :
         QRegularExpression(pattern, QRegularExpression::DotMatchesEverythingOption).globalMatch(text)) {
        found << match.captured(1);
    }
    return found;
}

QStringList blocksOf(const QString& language, const QString& page) {
    return matchesOf("```" + language + "\n(.*?)```", page);
}

QStringList anchorsOf(const QString& page) {
    QStringList anchors;
    for (const QString& heading : matchesOf("\n#+ ([^\n]+)", page)) {
        anchors << heading.toLower().remove(QRegularExpression("[^a-z0-9 -]")).replace(' ', '-');
    }
    return anchors;
}

FakeOllama::Answer plausibleAnswer(const FakeOllama::Request& request) {
    if (request.path != "/api/embed") {
        return FakeOllama::chat(R"({"situation": "a quarrel", "fits": [1, 2, 3, 4, 5]})");
    }
    Json vectors = Json::array();
    for (const Json& text : request.body.at("input")) {
        vectors.push_back({100, text.get<std::string>().size()});
    }
    return {200, compactJson({{"embeddings", vectors}})};
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void runsEveryPagesCommands_data() {
        QTest::addColumn<QString>("script");
        for (const auto& [name, text] : manualPages()) {
            if (const QStringList blocks = blocksOf("sh", text); !blocks.isEmpty()) {
                QTest::newRow(name.c_str()) << blocks.join('\n');
            }
        }
    }

    void runsEveryPagesCommands() {
        QFETCH(QString, script);
        FakeOllama server;
        server.models.push_back({"YOUR-MODEL:latest", std::string(64, 'b')});
        server.answer = plausibleAnswer;
        script.replace(QRegularExpression("https?://[\\w.:-]+"), QString::fromStdString(server.endpoint()));
        const CliResult result = runScript(script, Scratch().path());
        QVERIFY2(result.status == 0, result.err.c_str());
    }

    // A block is a whole plan, or keys that replace those of the page's example. It runs on that example's data.
    void runsEveryPlan_data() {
        QTest::addColumn<QString>("block");
        QTest::addColumn<QString>("kind");
        for (const auto& [name, text] : manualPages()) {
            int number = 0;
            for (const QString& block : blocksOf("json", text)) {
                QTest::addRow("%s %d", name.c_str(), ++number)
                    << block << matchesOf("gatehouse-cli example ([a-z]+)", text).value(0);
            }
        }
    }

    void runsEveryPlan() {
        const QFETCH(QString, block);
        const QFETCH(QString, kind);
        const Scratch scratch;
        QCOMPARE(runCli({"example", kind.toStdString(), scratch / "study"}).status, 0);
        std::string text = block.toStdString();
        if (!text.starts_with('{')) {
            Json plan = scratch.json("study/plan.json");
            plan.update(parseJson("{" + text + "}", "the block"));
            text = prettyJson(plan);
        }
        scratch.write("study/plan.json", text);
        const CliResult result =
            runScript("gatehouse-cli freeze study --by Owner; gatehouse-cli run study", scratch.path());
        QVERIFY2(result.status == 0, result.err.c_str());
        QCOMPARE(result.err, "");
    }

    // The other blocks draw a diagram, or build and install the project, which cannot happen inside its tests.
    void hasNoCommandOrPlanInABlockThatIsNotRun() {
        for (auto [name, text] : manualPages()) {
            text.remove(QRegularExpression("```(sh|json)\n.*?```", QRegularExpression::DotMatchesEverythingOption));
            for (const QString& block : blocksOf("[a-z]*", text)) {
                QVERIFY2(!block.contains(QRegularExpression("gatehouse-cli +[a-z-]|\" *:")), qPrintable(block));
            }
        }
    }

    void runsAndListsEveryCommand() {
        auto pages = manualPages();
        QStringList run;
        for (const auto& [name, text] : pages) {
            run << matchesOf("(?:\n *|\\()gatehouse-cli ([a-z]+)(?![^\n]*--help)",
                             "\n" + blocksOf("sh", text).join('\n'));
        }
        const QStringList commands = matchesOf("\n  ([a-z]+)", QString::fromStdString(runCli({"--help"}).out));
        QVERIFY(commands.size() > 20);
        for (const QString& command : commands) {
            QVERIFY2(run.contains(command), qPrintable("no block runs " + command));
            QVERIFY2(pages["docs/commands.md"].contains("`" + command), qPrintable(command));
        }
    }

    void linksOnlyToWhatExistsAndListsEveryPage() {
        auto pages = manualPages();
        for (const auto& [name, text] : pages) {
            for (const QString& link : matchesOf(R"(\]\(([^):]+)\))", text)) {
                const std::string file = link.section('#', 0, 0).toStdString();
                const Path target = file.empty() ? Path(name) : (Path(name).parent_path() / file).lexically_normal();
                QVERIFY2(std::filesystem::exists(sourceFolder() / target), qPrintable(link));
                QVERIFY2(!link.contains('#') || anchorsOf(pages.at(target.string())).contains(link.section('#', 1)),
                         qPrintable(link));
            }
            QVERIFY2(name.ends_with("README.md") ||
                         pages["docs/README.md"].contains(QString::fromStdString(std::string(baseName(name)))),
                     name.c_str());
        }
    }
};

GATEHOUSE_TEST(ManualTest)

} // namespace gatehouse::test

#include "ManualTest.moc"
