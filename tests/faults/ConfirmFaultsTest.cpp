#include "core/sweep/SweepKind.h"
#include "tests/faults/FaultTrial.h"
#include "tests/faults/TwoClones.h"
#include "tests/support/Check.h"
#include "tests/support/HeldBackSweep.h"

#include <QSysInfo>

#include <set>

namespace gatehouse::test {
namespace {

bool anyFileHasHeldBackValues(const HeldBackSweep& sweep) {
    return std::ranges::any_of(sweep.contents(),
                               [](const auto& file) { return file.second.find("final.eer") != std::string::npos; });
}

/// Tries each way to another read, and leaves the study as it was. Empty if all are refused.
std::string secondReadOf(HeldBackSweep& sweep) {
    const std::string plan = sweep.read("study/plan.json");
    sweep.edit("study/plan.json", R"("lowest": "hold.even")", R"("lowest": "hold.even", "tie": 1)");
    const bool amended = refusalOf([&] { sweep.freezePlan(); }).find("can no longer change") == std::string::npos;
    sweep.write("study/plan.json", plan);
    sweep.drawHeldBack(8, 3);
    const bool ran = refusalOf([&] { sweep.lock(); }).find("since the held-back rows were read") == std::string::npos;
    const bool confirmed = refusalOf([&] { sweep.confirm(); }) == "(no refusal)";
    sweep.drawHeldBack(7, 3);
    return amended || ran || confirmed ? fmt::format("amended {}, ran {}, confirmed {}", amended, ran, confirmed) : "";
}

struct ConfirmingClones : TwoClones<HeldBackSweep> {
    ConfirmingClones() {
        ours.lock();
        share();
    }

    void join() const {
        merge();
        joinLedgers(sweep::kind(), ours.study(), {}, "Owner");
    }
};

} // namespace

class ConfirmFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void grantsNoSecondReadAfterAFaultAtAnyWrite() {
        if (QSysInfo::kernelType() != "linux") {
            QSKIP("Faults are injected through Linux's loader.");
        }
        HeldBackSweep sweep(60);
        sweep.lock();
        const FolderContents start = sweep.contents();
        sweep.confirm();
        const std::string confirmed = sweep.read("study/report.json");
        std::set<std::string> states;
        for (const std::string& mode : isThorough() ? Names{"kill", "full", "once", "readonly"} : Names{"kill"}) {
            for (int at = 1;; ++at) {
                restore(sweep, start);
                const std::string fault = mode + " " + std::to_string(at);
                const CliResult result = runWithFault({"confirm", sweep.study(), "--by", "Owner"}, fault);
                if (result.err.find("[fault]") == std::string::npos) {
                    break;
                }
                // Before the study is opened again, since that clears away what was half written.
                const bool wasComputed = anyFileHasHeldBackValues(sweep) || !result.out.empty();
                const bool isRecorded = sweep.reads() == 1;
                QVERIFY2(isRecorded || !wasComputed, fault.c_str());
                const bool isLocked = sweep.read("study/report.json") == confirmed;
                states.insert(isLocked ? "locked" : (isRecorded ? "recorded" : "unread"));
                QCOMPARE(isRecorded ? secondReadOf(sweep) : "", "");
                if (!isLocked) {
                    VERIFY_REFUSES(sweep.ratify(sweep.request()), "until it is confirmed");
                    at % 2 == 0 && isRecorded ? sweep.lock() : sweep.confirm();
                }
                QCOMPARE(sweep.read("study/report.json"), confirmed);
                QCOMPARE(sweep.reads(), 1U);
            }
        }
        QCOMPARE(states, (std::set<std::string>{"unread", "recorded", "locked"}));
    }

    void noticesALedgerCutBackBeforeTheRead() {
        const HeldBackSweep sweep;
        sweep.lock();
        const FolderContents start = sweep.contents();
        sweep.confirm();
        for (const auto& [name, bytes] : start) {
            sweep.write(name, bytes);
        }
        VERIFY_REFUSES(sweep.confirm(), "kept/read-");
    }

    void joinsNoClonesThatReadDifferently() {
        ConfirmingClones clones;
        clones.ours.confirm();
        clones.theirs.remove("/candidates/good");
        clones.theirs.lock();
        clones.theirs.confirm();
        VERIFY_REFUSES(clones.join(), "both sides have read the held-back rows");
    }

    void joinsClonesThatMadeTheSameRead() {
        const ConfirmingClones clones;
        clones.ours.confirm();
        clones.theirs.confirm("owner");
        clones.join();
        VERIFY_CONTAINS(clones.ours.lock().headline, "confirmed on");
    }

    void letsNoOtherSideMoveTheConfirmation() {
        ConfirmingClones clones;
        clones.ours.confirm();
        const std::string plan = clones.ours.read("study/plan.json");
        clones.theirs.remove("/candidates/good");
        clones.theirs.freezePlan(timeNow() + std::chrono::hours(1)); // so that its plan stands
        clones.join();
        VERIFY_REFUSES(clones.ours.lock(), "the plan can no longer change");
        VERIFY_REFUSES(clones.ours.confirm(), "a study reads them once");
        VERIFY_REFUSES(clones.ours.ratify(clones.ours.request("weaker")), "Only a confirmed pick");
        clones.ours.write("study/plan.json", plan);
        const Report report = clones.ours.lock();
        QCOMPARE(report.decision->pick, "good");
        QVERIFY(!rowOf(report, "weaker").values.find("final.rows"));
    }
};

GATEHOUSE_TEST(ConfirmFaultsTest)

} // namespace gatehouse::test

#include "ConfirmFaultsTest.moc"
