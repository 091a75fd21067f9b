#include "tests/support/Bash.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

#include <QProcess>

namespace gatehouse::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void takesTheExampleToARuling() {
        const Scratch scratch;
        const std::string study = (scratch / "voices").string();
        QCOMPARE(runCli({"example", "sweep", study}).status, 0);
        const CliResult checked = runCli({"check", study});
        QCOMPARE(checked.status, 0);
        VERIFY_CONTAINS(checked.err, "will be NOT RUN");
        QCOMPARE(runCli({"freeze", study, "--by", "Owner"}).status, 0);
        const Json report = parseJson(runCli({"run", study, "--json", "--threads", "1"}).out, "output");
        const Json& rows = report.at("rows");
        QCOMPARE(textOf(rows.at("add selfsup"), "verdict"), "PASS");
        QCOMPARE(rows.at("add prosody").at("failed").get<Names>(), Names{"standing/wild gain"});
        QCOMPARE(rows.at("add highband").at("failed").get<Names>(), Names{"bake-off/robust"});
        QCOMPARE(textOf(rows.at("add phase"), "verdict"), "NOT RUN");
        VERIFY_CONTAINS(runCli({"show", study, "add prosody"}).out, "0.0299, needs ≥ 0.03, margin -0.0001");
        const CliResult ruled = runCli({"ratify", study, "--candidate", "add selfsup", "--by", "Owner",
                                        "--report-sha256", report.at("report_sha256")});
        VERIFY_CONTAINS(ruled.out, "Wrote constants.json, predictions.tsv, review.json");
        QCOMPARE(runCli({"verify", study}).status, 0);
        VERIFY_CONTAINS(runCli({"new", scratch / "next", "--from", study}).out, "comments are not carried over");
    }

    void refusesARoundThatTheReportLacks() {
        const SmallClusters small;
        small.lock();
        small.addRound();
        QCOMPARE(runCli({"freeze", small.study(), "--by", "Owner", "--reason", "a round"}).status, 0);
        const CliResult refused = runCli({"round", small.study(), "--round", "first"});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "Run the study");
    }

    void exitsWithOneForARefusalAndTwoForAFailedCheck() {
        SmallSweep sweep;
        const std::string study = sweep.study().string();
        const CliResult refused = runCli({"run", study});
        QCOMPARE(refused.status, 1);
        QCOMPARE(refused.out, "");
        QVERIFY(parseJson(runCli({"run", study, "--json"}).out, "output").at("refused") == true);
        sweep.set("/current/self_check", "[\"hold.even == 0\"]");
        sweep.freezePlan();
        QCOMPARE(runCli({"run", study}).status, 2);
        QCOMPARE(runCli({"verify", study}).status, 0);
        sweep.edit("data/a.csv", "fit-1,", "fit-1,1");
        QCOMPARE(runCli({"verify", study}).status, 2);
    }

    void explainsAMistypedLine() {
        VERIFY_CONTAINS(runCli({"frezee"}).err, "Did you mean \"freeze\"?");
        VERIFY_CONTAINS(runCli({"freeze", "x"}).err, "--by NAME is missing");
        VERIFY_CONTAINS(runCli({"run"}).err, "An argument is missing");
        VERIFY_CONTAINS(runCli({"run", "x", "y"}).err, "too many arguments");
        VERIFY_CONTAINS(runCli({"run", "x", "--threads", "many"}).err, "--threads");
        VERIFY_CONTAINS(runCli({"freeze", "x", "--by", "A", "--by", "B"}).err, "--by is given more than once");
        VERIFY_CONTAINS(runCli({"score", "x", "y", "--slice", "a", "--slice", "b"}).err, "does not exist");
        VERIFY_CONTAINS(runCli({"freeze", "-h"}).out, "freeze DIR --by NAME [--reason TEXT]");
        VERIFY_CONTAINS(runCli({"keep", "--help"}).out, "--report-sha256 HEX");
    }

    void exportsThePacketWithoutADisplay() {
        SmallSweep sweep;
        sweep.lock();
        const auto exported = [&](const std::string& file) {
            return runCli({"export", sweep.study(), "--to", sweep / file}, [&](QProcess& process) {
                QProcessEnvironment bare;
                bare.insert("HOME", QString::fromStdString(sweep / "home"));
                process.setProcessEnvironment(bare);
            });
        };
        QCOMPARE(exported("packet.html").err, "");
        QCOMPARE(QString::fromStdString(sweep.read("packet.html")).count("<img "), 5);
        QCOMPARE(exported("packet.PDF").status, 0);
        QCOMPARE(QProcess::execute("pdftotext", {QString::fromStdString(sweep / "packet.PDF")}), 0);
        VERIFY_CONTAINS(sweep.read("packet.txt"), "Rule by rule");
        QVERIFY(!sweep.has("home/.config"));

        const SmallSweep draft;
        const CliResult refused = runCli({"export", draft.study(), "--to", draft / "packet.pdf"});
        QCOMPARE(refused.status, 1);
        QCOMPARE(refused.err, runCli({"export", draft.study(), "--to", draft / "table.md"}).err);
        QVERIFY(!draft.has("packet.pdf"));
    }

    void saysThatThePacketNeedsTheWindowsProgram() {
        SmallSweep sweep;
        sweep.lock();
        std::filesystem::copy_file(programPath("gatehouse-cli"), sweep / "alone");
        const CliResult refused = runScript("./alone export study --to packet.pdf", sweep.path());
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err, "the program gatehouse, which is not in");
    }
};

GATEHOUSE_TEST(CommandLineTest)

} // namespace gatehouse::test

#include "CommandLineTest.moc"
