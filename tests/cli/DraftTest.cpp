#include "tests/core/intake/Benchmark.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

CliResult draftWith(const Scratch& scratch, const Names& options) {
    Names line{"draft", scratch / "study", scratch / "bench"};
    line.insert(line.end(), options.begin(), options.end());
    return runCli(line);
}

} // namespace

class DraftTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhichOptionsAreLackingAndThenWritesAStudyThatRuns() {
        const Scratch scratch;
        nineByFour().writeTo(scratch);
        const CliResult first = draftWith(scratch, {});
        QCOMPARE(first.status, 1);
        VERIFY_CONTAINS(first.out, "9 systems × 4 datasets. Rows lack a score in 9 cells.");
        VERIFY_CONTAINS(first.out, "[in_the_wild/]");
        for (const char* advice :
             {"--answer same-folder:wild=CHOICE, one of: yes", "--current CHOICE, one of: aasist, aasist_l",
              "--fit CHOICE, one of: asv19", "--higher CHOICE, one of: positive (spoof)"}) {
            VERIFY_CONTAINS(first.err, advice);
        }
        QVERIFY(!scratch.has("study"));
        const CliResult last =
            draftWith(scratch, {"--answer", "same-folder:wild=yes", "--current", "aasist", "--fit", "asv19", "--higher",
                                "bonafide", "--main", "wild", "--hold-back", "mlaad", "--answer", "alone=tcm,whisper",
                                "--answer", "blend-1=tcm=0.5,lcnn=0.5"});
        QVERIFY2(last.status == 0, last.err.c_str());
        VERIFY_CONTAINS(last.out, "Should one of 3 candidates replace aasist?");
        QCOMPARE(runCli({"freeze", scratch / "study", "--by", "Owner"}).status, 0);
        QCOMPARE(runCli({"run", scratch / "study", "--require-pick"}).status, 0);
        QCOMPARE(runCli({"confirm", scratch / "study", "--by", "Owner"}).status, 0);
        QCOMPARE(runCli({"verify", scratch / "study"}).status, 0);
    }

    void passesOverNoAnswerInSilence() {
        const Scratch scratch;
        Benchmark().writeTo(scratch);
        const auto with = [&](const std::string& option, const std::string& value) {
            return draftWith(scratch, {"--current", "aasist", "--higher", "bonafide", "--main", "wild", option, value});
        };
        VERIFY_CONTAINS(with("--fit", "deb").err, R"("deb" is not among the choices)");
        VERIFY_CONTAINS(with("--leave-out", "studio,home").err, R"("home" is not among the choices)");
        VERIFY_CONTAINS(with("--answer", "blend-1=lcnn=1,other=1").err, R"("other" is not among the choices)");
        VERIFY_CONTAINS(with("--answer", "gat=strict").err, R"(no question "gat". Did you mean "gate"?)");
        VERIFY_CONTAINS(with("--answer", "strict").err, "KEY=VALUE");
        VERIFY_CONTAINS(with("--answer", "current=lcnn").err, "more than once");
        VERIFY_CONTAINS(with("--list", "--threads=1").out, "--answer gate=CHOICE, one of: standing");
        QCOMPARE(parseJson(with("--list", "--json").out, "").at("matches").at("lcnn").at("wild").at("matched"), 120);
        QVERIFY(!scratch.has("study"));
        VERIFY_CONTAINS(with("--answer", "gate=strict").out, "--hold-back");
        VERIFY_CONTAINS(with("--answer", "gate=strict").err, "new or empty");
    }
};

GATEHOUSE_TEST(DraftTest)

} // namespace gatehouse::test

#include "DraftTest.moc"
