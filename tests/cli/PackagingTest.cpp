#include "tests/support/Bash.h"
#include "tests/support/Check.h"

#include <QStandardPaths>

namespace gatehouse::test {

class PackagingTest : public QObject {
    Q_OBJECT

private slots:
    void completesCommandsOptionsAndKinds() {
        const auto completed = [](const QString& words) {
            return runScript("source <(gatehouse-cli completion); COMP_WORDS=(x " + words + "); " +
                                 "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gatehouse_cli; echo ${COMPREPLY[*]}",
                             sourceFolder())
                .out;
        };
        QCOMPARE(completed("rat"), "ratify\n");
        QCOMPARE(completed("keep --rep"), "--report-sha256\n");
        QCOMPARE(completed("example fe"), "features\n");
        QCOMPARE(completed("run fe"), "\n"); // left to the shell's own completion of files
    }

    void theManualPageSaysWhatEachCommandNeeds() {
        VERIFY_CONTAINS(runCli({"manual"}).out, R"(keep DIR \-\-by NAME \-\-report\-sha256 HEX)");
    }

    void theAppStreamDataNamesThisVersion() {
        const std::string version(trimmed(replacedAll(runCli({"--version"}).out, "Gatehouse", "")));
        VERIFY_CONTAINS(readFile(sourceFolder() / "packaging/app.gatehouse.gatehouse.metainfo.xml").toStdString(),
                        "<release version=\"" + version + '"');
    }

    void passesTheValidators_data() {
        QTest::addColumn<QString>("script");
        QTest::newRow("desktop-file-validate") << "desktop-file-validate packaging/*.desktop";
        QTest::newRow("appstreamcli") // the project has no home page
            << "said=$(appstreamcli validate --no-net --pedantic packaging/*.metainfo.xml || true); "
               "[[ $said == *Validation* ]] && ! grep -E '^[EW]:' <<<$said | grep -v url-homepage-missing";
        QTest::newRow("groff") << "gatehouse-cli manual | groff -man -Tutf8 -ww -z";
        QTest::newRow("shellcheck") << "gatehouse-cli completion | shellcheck -s bash -";
    }

    void passesTheValidators() {
        const QFETCH(QString, script);
        if (QStandardPaths::findExecutable(QTest::currentDataTag()).isEmpty()) {
            QSKIP("That tool is not installed.");
        }
        const CliResult result = runScript(script, sourceFolder());
        QCOMPARE(result.out + result.err, "");
        QCOMPARE(result.status, 0);
    }
};

GATEHOUSE_TEST(PackagingTest)

} // namespace gatehouse::test

#include "PackagingTest.moc"
