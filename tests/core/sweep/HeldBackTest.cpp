#include "core/stats/Random.h"
#include "core/study/Package.h"
#include "core/sweep/SweepKind.h"
#include "core/sweep/brief/BriefWords.h"
#include "core/sweep/readouts/SubsetRows.h"
#include "core/sweep/ruling/SpotChecks.h"
#include "tests/support/Check.h"
#include "tests/support/HeldBackSweep.h"
#include "tests/support/Recompute.h"

#include <set>

namespace gatehouse::test {
namespace {

Names rowsWithValuesOnFinal(const Report& report) {
    Names rows;
    for (const Row& row : report.rows) {
        if (compactJson(Json(row.values)).find("final") != std::string::npos) {
            rows.push_back(row.name);
        }
    }
    return rows;
}

sweep::Brief briefOfStudy(const Path& study) {
    Job job;
    return sweep::briefOf(sweep::LockedSweep(Study(study), job), "", job);
}

std::string earlierUseIn(const Path& study) {
    const auto cautions = briefOfStudy(study).cautions;
    const auto found = std::ranges::find(cautions, sweep::Caution::Cause::RowsUsedBefore, &sweep::Caution::cause);
    return found == cautions.end() ? "" : found->words;
}

std::set<std::string> idsCutOff(const SmallSweep& sweep) {
    const Study study(sweep.study());
    Document plan = planDocument(study.planOnDisk());
    Inputs inputs(study.locatorOf(plan));
    Job job;
    const sweep::Data data(sweep::requirePlan(plan), inputs, job, sweep::HeldBackRows::Kept);
    std::set<std::string> ids;
    for (const std::uint32_t id : data.populations.list.back().part(data.populations.idOfRow)) {
        ids.emplace(data.populations.ids[id]);
    }
    return ids;
}

void holdBackAShare(SmallSweep& sweep, const std::string& population) {
    sweep.set("/populations/" + population + "/hold_back", R"({"name": "final", "share": 0.4, "seed": 1})");
    sweep.set("/gates/holds", R"({"rules": {"gain": "delta.final.even > 0"}})");
    sweep.set("/decision", R"({"confirm": ["holds"]})");
}

/// Runs a neighbour that shows these populations beside the fit one.
void showElsewhere(const HeldBackSweep& sweep, const Names& populations) {
    Json plan = sweep.json("study/plan.json");
    plan.erase("decision");
    plan["title"] = "Elsewhere";
    plan["candidates"] = {{"other", {{"column", "b"}}}};
    plan["populations"]["final"].erase("role");
    for (const char* name : {"hold", "final"}) {
        if (!contains(populations, name)) {
            plan["populations"].erase(name);
        }
    }
    sweep.write("elsewhere/plan.json", prettyJson(plan));
    Job job;
    freeze(sweep::kind(), sweep / "elsewhere", "Owner", "", job);
    run(sweep::kind(), sweep / "elsewhere", job);
}

} // namespace

class HeldBackTest : public QObject {
    Q_OBJECT

private slots:
    void confirmsThePickAloneAndThenLetsItBeRatified() {
        HeldBackSweep sweep;
        sweep.set("/gates/gain/rules/each", R"("delta.*.even > 0")");
        const Report before = sweep.lock();
        QCOMPARE(rowsWithValuesOnFinal(before), Names{});
        VERIFY_CONTAINS(before.headline, "it awaits confirmation on the held-back rows of final");
        VERIFY_REFUSES(sweep.ratify(sweep.request()), "cannot be ratified until it is confirmed");
        VERIFY_REFUSES(sweep.confirm("Guest"), "Only the owner");
        QCOMPARE(sweep.reads(), 0U);

        const Report after = sweep.confirm();
        VERIFY_CONTAINS(after.headline, "PICK good ·");
        QCOMPARE(rowsWithValuesOnFinal(after), (Names{"CURRENT", "good"}));
        QCOMPARE(textOfProblems(sweep.verified()), "");
        VERIFY_REFUSES(sweep.confirm(), "a study reads them once");
        VERIFY_REFUSES(sweep.ratify(sweep.request("weaker")), "Only a confirmed pick");
        Job job;
        QVERIFY(recomputesTheSame(sweep::kind(), sweep.study(), job));
        VERIFY_CONTAINS(sweep.ratify(sweep.request()).summary, "The held-back rows of final confirmed good");
        const Json review = sweep.json("study/review.json")["held_back"];
        QVERIFY(review["confirmed"] == true && review["candidate"] == "good" && review["by"] == "Owner");

        HeldBackSweep open;
        open.remove("/populations/final/role");
        open.remove("/decision/confirm");
        const Report shown = open.lock();
        for (const char* name : {"final.even", "final.even.actual", "final[generator=g1].brief", "final.p_fa"}) {
            QCOMPARE(valueOf(after, "good", name), valueOf(shown, "good", name));
            QCOMPARE(valueOf(after, "CURRENT", name), valueOf(shown, "CURRENT", name));
        }
        QCOMPARE(valueOf(after, "good", "delta.final.even.p5"), valueOf(shown, "good", "delta.final.even.p5"));
    }

    void keepsIfThePickFailsThere() {
        HeldBackSweep sweep;
        sweep.drawHeldBack(7, 0);
        sweep.lock();
        const Report report = sweep.confirm();
        QCOMPARE(report.headline, "KEEP · good was picked, but fails holds/gain on the held-back rows of final.");
        QCOMPARE(rowOf(report, "weaker").verdict, Verdict::Pass);
        QCOMPARE(briefOfStudy(sweep.study()).finding, sweep::Brief::Finding::NotConfirmed);
        for (const char* candidate : {"good", "weaker"}) {
            VERIFY_REFUSES(sweep.ratify(sweep.request(candidate)), "Only a confirmed pick");
        }
        VERIFY_REFUSES(sweep.confirm(), "a study reads them once");
        sweep::keep(sweep.study(), sweep.request());
        QCOMPARE(sweep.json("study/review.json")["held_back"]["failed"], Json({"holds/gain"}));
        QCOMPARE(textOfProblems(sweep.verified()), "");
    }

    void keepsIfTheEvidenceIsLacking() {
        HeldBackSweep sweep;
        for (SmallSweep::Clip& clip : std::span(sweep.clips).last(120)) {
            clip.speaker = clip.speaker < "q5" ? "one" : "other";
        }
        sweep.writeData();
        sweep.set("/gates/holds/rules/sure", R"("delta.final.even.p5 > 0")");
        VERIFY_CONTAINS(sweep.problems(), "final has 2 groups by speaker, too few");
        sweep.lock();
        VERIFY_CONTAINS(sweep.confirm().headline, "KEEP · good was picked, but lacks evidence");
        VERIFY_CONTAINS(sweep::briefForTerminal(briefOfStudy(sweep.study())), "delta.final.even.p5 is absent");
    }

    void confirmsThePickWithItsAddedStep() {
        HeldBackSweep sweep;
        sweep.set("/gates/harmless", R"({"rules": {"r": "delta.hold.even > -1"}})");
        sweep.set("/decision/then", R"({"step": "floor", "gates": ["harmless"]})");
        sweep.lock();
        const Report report = sweep.confirm();
        QCOMPARE(rowsWithValuesOnFinal(report), (Names{"CURRENT", "good+floor"}));
        VERIFY_NEAR(valueOf(report, "good+floor", "delta.final.even"),
                    valueOf(report, "CURRENT", "final.even") - valueOf(report, "good+floor", "final.even"), 1e-9);
        QCOMPARE(briefOfStudy(sweep.study()).heldBack->gates.at(0).name, "holds");
    }

    void needsAnIntactCurrentReportWithAPick() {
        HeldBackSweep sweep;
        sweep.freezePlan();
        VERIFY_REFUSES(sweep.confirm(), "no locked report");
        sweep.lock();
        Job job;
        VERIFY_REFUSES(sweep::confirm(sweep.study(), {"Owner", "another"}, job), "Another report");
        sweep.drawHeldBack(8, 3);
        VERIFY_REFUSES(sweep.confirm(), "has changed since the report was locked");
        sweep.set("/deadline", R"("2100-01-01T00:00:00Z")");
        sweep.lock();
        VERIFY_REFUSES(sweep::confirm(sweep.study(), {.by = "Owner", .now = *parseTime("2101-01-01T00:00:00Z")}, job),
                       "has passed");
        sweep.set("/gates/gain/rules/hold", R"("delta.hold.even > 1")");
        sweep.freezePlan();
        VERIFY_REFUSES(sweep.confirm(), "was amended after the report");
        sweep.lock();
        VERIFY_REFUSES(sweep.confirm(), "no pick to confirm");
        QCOMPARE(sweep.reads(), 0U);

        const SmallSweep plain;
        plain.lock();
        VERIFY_REFUSES(sweep::confirm(plain.study(), {"Owner"}, job), "nothing to confirm");
    }

    void saysBeforehandWhatWouldWasteTheRead() {
        HeldBackSweep sweep;
        for (SmallSweep::Clip& clip : std::span(sweep.clips).last(30)) {
            clip.scores.erase("c");
        }
        sweep.writeData();
        VERIFY_CONTAINS(sweep.problems(), "c lacks 30 of the 120 rows held back in final");
        const Report report = sweep.lock();
        QCOMPARE(report.decision->pick, "good");
        VERIFY_CONTAINS(joined(report.warnings), "c lacks 30 of the 120 rows");
        VERIFY_REFUSES(sweep.confirm(), "would be wasted: c lacks 30");

        sweep.drawHeldBack(7, 3);
        sweep.set("/columns/a", R"({"file": "a.csv", "in_sample": ["final"]})");
        sweep.lock();
        VERIFY_REFUSES(sweep.confirm(), "a was trained on the rows of final");
        QCOMPARE(sweep.reads(), 0U);
    }

    void refusesPlansThatWouldShowThemOrNeverReadThem() {
        for (const auto& [pointer, json, refusal] :
             {std::tuple{"/gates/gain/rules/more", R"("final.even < 1")", "reads held-back rows"},
              {"/candidates/bad/recorded", R"(["holds"])", "reads held-back rows"},
              {"/candidates/bad/known", R"(["final.rows > 0"])", "reads held-back rows"},
              {"/current/self_check", R"(["final.auc > 0"])", "reads held-back rows"},
              {"/decision/lowest", R"("final.even")", "reads held-back rows"},
              {"/decision/confirm", "null", "list the gates that the pick must pass on final"},
              {"/decision/confirm", R"(["gain"])", "never read final"},
              {"/gates/holds/rules/gain", R"("delta.final.evn > 0")", "matches no value"},
              {"/populations/final/role", "null", "this needs a population"},
              {"/populations/hold/where/set", R"(["hold", "final"])", "final and hold share rows. Held-back"},
              {"/populations/test/rows", R"("key.csv")", "final and test share rows."},
              {"/populations/noisy", R"({"rows": "key.csv", "where": {"set": "final"}, "inline": true})",
               "final and noisy share rows."},
              {"/populations/hold/hold_back", R"({"name": "final", "share": 0.5})",
               "another population has this name"}}) {
            HeldBackSweep sweep(30);
            sweep.set(pointer, json);
            VERIFY_REFUSES(sweep.freezePlan(), refusal);
        }
        HeldBackSweep sweep;
        for (std::size_t i = 0; i < 40; ++i) {
            sweep.clips[120 + i].positive = sweep.clips[360 + i].positive;
            sweep.clips[120 + i].scores = sweep.clips[360 + i].scores;
        }
        sweep.writeData();
        VERIFY_REFUSES(sweep.freezePlan(), "hold repeats the labels and scores of 40 rows of final");
    }

    void letsNoAmendmentReleaseThemOnceNumbersAreSeen() {
        SmallSweep sweep;
        holdBackAShare(sweep, "hold");
        sweep.freezePlan();
        sweep.set("/populations/hold/hold_back/seed", "2");
        sweep.lock();
        const std::string plan = sweep.read("study/plan.json");
        for (const auto& [from, to] : {std::pair{"\"seed\": 2", "\"seed\": 1"},
                                       {"\"speaker\"", "null"},
                                       {R"("set": "hold")", R"("source": "s0")"}}) {
            sweep.write("study/plan.json", replacedAll(plan, from, to));
            VERIFY_REFUSES(sweep.freezePlan(), "cannot release or redraw");
        }
        sweep.remove("/populations/hold/hold_back");
        sweep.remove("/decision");
        VERIFY_REFUSES(sweep.freezePlan(), "cannot release or redraw");
    }

    void letsNothingChangeAfterTheRead() {
        HeldBackSweep sweep;
        sweep.set("/columns/late", R"("late.csv")");
        sweep.lock();
        sweep.confirm();
        const std::string plan = sweep.read("study/plan.json");
        const std::string report = sweep.read("study/report.json");
        sweep.remove("/candidates/good");
        VERIFY_REFUSES(sweep.freezePlan(), "the plan can no longer change");
        sweep.write("study/plan.json", plan);
        sweep.drawHeldBack(8, 3);
        VERIFY_REFUSES(sweep.lock(), "c.csv: has changed since the held-back rows were read");
        sweep.drawHeldBack(7, 3);
        sweep.write("data/late.csv", sweep.read("data/b.csv"));
        VERIFY_REFUSES(sweep.lock(), "late.csv: arrived after the held-back rows were read");
        QCOMPARE(sweep.read("study/report.json"), report);

        Job job;
        const Study study(sweep.study());
        VERIFY_REFUSES(sweep::rowsOfSubset(sweep::LockedSweep(study, job), "good", {"final"}), "never shown");
        VERIFY_REFUSES(sweep::addSpotCheck(study, {"final", "sealed-1", "unsure", "", "Ann"}), "is held back");
        QCOMPARE(sweep.ratify(sweep.request()).type, "ratify");
    }

    void packsNothingWhileTheyAreUnreadAndTheStudyOpen() {
        for (const bool keeps : {false, true}) {
            const HeldBackSweep sweep;
            sweep.lock();
            const auto pack = [&] {
                Job job;
                const Study study(sweep.study());
                return refusalOf([&] { packageOf(sweep::kind(), study, study.lockedReport(), job); });
            };
            VERIFY_CONTAINS(pack(), "would give the held-back rows away");
            keeps ? static_cast<void>(sweep::keep(sweep.study(), sweep.request())) : static_cast<void>(sweep.confirm());
            QCOMPARE(pack(), "(no refusal)");
        }
    }

    void cutsWholeGroupsWhateverTheOrder() {
        for (const std::string population : {"hold", "fit"}) { // by speaker, and by row
            SmallSweep sweep(3, 200);
            holdBackAShare(sweep, population);
            const std::set<std::string> held = idsCutOff(sweep);
            VERIFY_NEAR(static_cast<double>(held.size()), 80, population == "fit" ? 0 : 15);
            std::map<std::string, std::set<bool>> sidesOfSpeaker;
            for (const SmallSweep::Clip& clip : sweep.clips) {
                if (clip.set == population) {
                    sidesOfSpeaker[clip.speaker].insert(held.contains(clip.id));
                }
            }
            QCOMPARE(std::ranges::all_of(sidesOfSpeaker, [](const auto& sides) { return sides.second.size() == 1; }),
                     population == "hold");
            Random(1).shuffle(sweep.clips);
            sweep.writeData();
            QCOMPARE(idsCutOff(sweep), held);
            sweep.set("/populations/" + population + "/hold_back/seed", "2");
            QVERIFY(idsCutOff(sweep) != held);

            const auto size = static_cast<double>(idsCutOff(sweep).size());
            sweep.set("/columns/c", fmt::format(R"({{"file": "b.csv", "for": {{"{}": "c.csv", "{}": "c.csv"}}}})",
                                                population, population == "fit" ? "hold" : "fit"));
            QCOMPARE(valueOf(sweep.lock(), "good", population + ".rows"), 200 - size);
            Job job;
            const Report report = sweep::confirm(sweep.study(), {"Owner"}, job).report;
            QCOMPARE(valueOf(report, "good", "final.rows"), size);
            QCOMPARE(report.decision->pick, "good");
            QCOMPARE(report.decision->postHoc, Names{});
        }
    }

    void liftsRowsUsedBeforeOnlyWithFreshRows() {
        const auto useAfterConfirming = [](const Names& shownElsewhere) {
            const HeldBackSweep sweep;
            showElsewhere(sweep, shownElsewhere);
            sweep.lock();
            const bool warned = !earlierUseIn(sweep.study()).empty();
            sweep.confirm();
            return fmt::format("{} {}{}", warned, earlierUseIn(sweep.study()), textOfProblems(sweep.verified()));
        };
        QCOMPARE(useAfterConfirming({"hold"}), "true ");
        VERIFY_CONTAINS(useAfterConfirming({"hold", "final"}), "the held-back rows had been read too: 2 rules");
        VERIFY_CONTAINS(useAfterConfirming({"final"}), "false the held-back rows had been read before");

        SmallSweep late;
        late.lock();
        holdBackAShare(late, "hold");
        late.lock();
        Job job;
        sweep::confirm(late.study(), {"Owner"}, job);
        VERIFY_CONTAINS(earlierUseIn(late.study()), "an earlier report showed them");
    }

    void countsTheReadAsALookForTheNextStudy() {
        for (const bool confirms : {false, true}) {
            const HeldBackSweep sweep;
            sweep.lock();
            if (confirms) {
                sweep.confirm();
            }
            showElsewhere(sweep, {"final"});
            QCOMPARE(valueOf(Study(sweep / "elsewhere").lockedReport(), "other", "final.looks"), confirms ? 2 : 0);
        }
    }
};

GATEHOUSE_TEST(HeldBackTest)

} // namespace gatehouse::test

#include "HeldBackTest.moc"
