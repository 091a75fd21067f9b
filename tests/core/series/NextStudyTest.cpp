#include "core/study/NextName.h"
#include "core/study/Package.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/core/series/Series.h"

namespace gatehouse::test {
namespace {

Names keysUnder(const Json& plan, const char* key) {
    Names keys;
    for (const auto& member : plan.at(key).items()) {
        keys.push_back(member.key());
    }
    return keys;
}

Json planIn(const Path& study) {
    return planDocument(Study(study).planOnDisk()).json();
}

void ratifyGood(const SmallSweep& sweep) {
    sweep.lock();
    sweep.ratify(sweep.request());
}

void relabelSomeOfHold(SmallSweep& sweep) {
    for (std::size_t i = 120; i < 130; ++i) {
        sweep.clips[i].positive = !sweep.clips[i].positive;
        sweep.clips[i].generator = sweep.clips[i].positive ? "g0" : "";
    }
    sweep.writeData();
}

} // namespace

class NextStudyTest : public QObject {
    Q_OBJECT

private slots:
    void countsOnInTitleAndFolder() {
        const Scratch scratch;
        for (const auto& [folder, title, nextFolder, nextTitle] : std::vector<std::array<std::string, 4>>{
                 {"voices", "Voices", "voices-2", "Voices, study 2"},
                 {"calls-2", "Calls, study 2", "calls-3", "Calls, study 3"},
                 {"week09", "Week 9: codecs", "week10", "Week 10: codecs"},
                 {"2027-01-04", "ASVspoof 5", "2027-01-04-2", "ASVspoof 5, study 2"},
                 {"late", "After hours", "late-2", "After hours, study 2"},
                 {"bare", "", "bare-2", "bare, study 2"},
                 {"calls", "Calls", "calls-3", "Calls, study 3"}}) {
            scratch.write(folder + "/plan.json", "{}");
            const NextName next = nameAfter(Study(scratch / folder), title);
            QCOMPARE(next.title, nextTitle);
            QCOMPARE(next.folder.filename().string(), nextFolder);
        }
        StudyWriter(scratch / "late").commit({.type = inheritEvent, .detail = {{"title", "After Old"}}}, {});
        QCOMPARE(nameAfter(Study(scratch / "late"), "After After Old").title, "Old, study 4");
    }

    void addsAnExportWithCandidatesAndDropsWhatIsSpent() {
        SmallSweep sweep;
        sweep.set("/columns/late", R"("late.csv")");
        sweep.set("/candidates/waiting", R"({"column": "late", "gates": ["gain"]})");
        ratifyGood(sweep);
        sweep.exportColumn("d", 2, 5);
        const Path next = draftAfter(sweep.study(), {sweep / "data/d.csv"});
        const Json plan = planIn(next);
        QCOMPARE(next.filename(), "study-2");
        QCOMPARE(keysUnder(plan, "candidates"), (Names{"waiting", "add d", "d alone"}));
        QCOMPARE(compactJson(plan.at("candidates").at("add d")),
                 R"({"blend":{"a":0.2,"c":0.47,"d":0.33},"gates":["gain"]})");
        QCOMPARE(keysUnder(plan, "columns"), (Names{"a", "c", "late", "d"}));

        std::filesystem::remove(sweep / "data/b.csv");
        const Report report = freezeAndRun(next);
        QVERIFY(report.sound && !rowOf(report, "add d").values.empty() && rowOf(report, "add d").postHoc.empty());
        QCOMPARE(report.absentInputs, Names{"late.csv"});

        const Json wanted = successorOf(sweep.study(), {}, {{nextKeys::retry, Names{"bad"}}}).plan();
        QVERIFY(wanted.at("candidates").contains("bad") && wanted.at("columns").contains("b"));
    }

    void triesAgainWhatHasNewScoresButNotWhatHasNewRows() {
        SmallSweep sweep;
        ratifyGood(sweep);
        sweep.exportColumn("b", 2, 5);
        QCOMPARE(keysUnder(successorOf(sweep.study()).plan(), "candidates"), Names{"bad"});
        relabelSomeOfHold(sweep);
        QCOMPARE(keysUnder(successorOf(sweep.study()).plan(), "candidates"), Names{});
    }

    void replacesFilesByTheirNamesOrAsTold() {
        SmallSweep sweep;
        sweep.set("/columns/c", R"({"file": "c.csv", "higher": "positive"})");
        ratifyGood(sweep);
        sweep.write("new/c.csv", sweep.read("data/c.csv"));
        sweep.write("new/labels.csv", sweep.read("data/key.csv"));
        sweep.write("new/other.csv", replacedAll(sweep.read("data/b.csv"), "id,score", "filename,logit"));
        const Path next = draftAfter(sweep.study(), {sweep / "new"}, {{"use:../new/other.csv", "b"}});
        const Json plan = planIn(next);
        QCOMPARE(compactJson(plan.at("columns").at("c")), R"({"file":"../new/c.csv","higher":"positive"})");
        QCOMPARE(textOf(plan.at("populations").at("hold"), "rows"), "../new/labels.csv");
        QCOMPARE(textOf(plan.at("columns").at("b"), "score"), "logit");
        QVERIFY(freezeAndRun(next).sound);

        VERIFY_REFUSES(draftAfter(sweep.study(), {sweep / "new"}, {{"use:../new/other.csv", "c"}}),
                       "replaces c.csv already");
        VERIFY_REFUSES(draftAfter(sweep.study(), {sweep / "new"}, {{"use:../new/other.csv", "z"}}), "cannot stand for");
        VERIFY_REFUSES(draftAfter(sweep.study(), {sweep / "new"}, {{"column:../new/other.csv", "a"}}),
                       "no other column");
        VERIFY_REFUSES(draftAfter(sweep.study(), {}, {{nextKeys::folder, "data"}}), "already holds something");
    }

    void takesAFileToEachPopulationForOneDetector() {
        SmallSweep sweep;
        ratifyGood(sweep);
        for (const char* file : {"deep/fit.csv", "deep/hold.csv", "deep/test.csv", "wide/scores.csv"}) {
            sweep.write(std::string("new/") + file, sweep.read("data/b.csv"));
        }
        const Path next = draftAfter(sweep.study(), {sweep / "new"});
        QCOMPARE(keysUnder(planIn(next), "columns"), (Names{"a", "c", "deep", "wide"}));
        QCOMPARE(textOf(planIn(next).at("columns").at("deep"), "file"), "../new/deep/{population}.csv");
        QVERIFY(!rowOf(freezeAndRun(next), "deep alone").values.empty());
    }

    void asksTheDirectionWhereThePlanHasBoth() {
        SmallSweep sweep;
        sweep.set("/columns/b", R"({"file": "b.csv", "higher": "negative"})");
        sweep.exportColumn("d", -2, 5);
        VERIFY_REFUSES(draftAfter(sweep.study(), {sweep / "data/d.csv"}), "A higher score means");
        const Path next = draftAfter(sweep.study(), {sweep / "data/d.csv"}, {{"higher:d.csv", "negative"}});
        QVERIFY(!rowOf(freezeAndRun(next), "d alone").values.empty());
    }

    void noticesThatNewRowsFailTheSelfCheckAndMendsOnlyThat() {
        SmallSweep sweep;
        ratifyGood(sweep);
        Job job;
        QVERIFY(!callsFor(successorOf(sweep.study()).check(job), Remedy::Mend));
        relabelSomeOfHold(sweep);
        const Problems found = successorOf(sweep.study()).check(job);
        const auto warning = std::ranges::find(found, Remedy::Mend, &Problem::remedy);
        QVERIFY(warning != found.end());
        VERIFY_CONTAINS(warning->message, "will fail on hold.brief, hold.even,");
        QCOMPARE(warning->message.find_first_of("0123456789"), std::string::npos);
        QVERIFY(!freezeAndRun(draftAfter(sweep.study())).sound);

        const Path mended = draftAfter(sweep.study(), {}, {}, true);
        QCOMPARE(planIn(mended).at("current").at("self_check").size(), 2U);
        QVERIFY(freezeAndRun(mended).sound);
        keepIn(mended);
        const Path after = draftAfter(mended);
        QCOMPARE(planIn(after).at("current").at("self_check").size(), 4U);
        QVERIFY(freezeAndRun(after).sound);
    }

    void letsNoCheckTellWhereAValueLies() {
        SmallSweep sweep;
        const std::string fit = compact(valueOf(sweep.lock(), "CURRENT", "fit.even"), 4);
        const Study next(draftAfter(sweep.study()));
        const auto warns = [](const Study& study, const Names& lines) {
            Json plan = planIn(study.folder());
            plan["current"]["self_check"] = lines;
            Job job;
            return callsFor(checkPlan(kindOf(study), study, prettyJson(plan), job).problems, Remedy::Mend);
        };
        QVERIFY(warns(next, {"hold.even == 2"}));
        QVERIFY(!warns(next, {"hold.even > 2"}));
        QVERIFY(!warns(next, {"fit.even == " + fit, "fit.even == 2"}));
        QVERIFY(!warns(Study(sweep.study()), {"hold.even == 2"}));
    }

    void holdsRowsBackOnlyUntilTheyHaveBeenRead() {
        for (const bool byShare : {false, true}) {
            SmallSweep sweep;
            holdRowsBack(sweep, byShare);
            sweep.lock();
            QVERIFY(successorOf(sweep.study()).plan().at("decision").contains("confirm"));
            const CliResult confirmed = runCli({"confirm", sweep.study(), "--by", "Owner"});
            QVERIFY2(confirmed.status == 0, confirmed.err.c_str());
            sweep.ratify(sweep.request());

            const CliResult started = runCli({"new", sweep / "next", "--from", sweep.study()});
            VERIFY_CONTAINS(started.out, "so they are spent");
            const Json plan = planIn(sweep / "next");
            QVERIFY(!plan.at("decision").contains("confirm") &&
                    !plan.at("populations").at("hold").contains("hold_back"));
            QCOMPARE(textOf(plan.at("populations").at("hold"), "role"), byShare ? "" : "report");
            QVERIFY(freezeAndRun(sweep / "next").sound);

            const Path again = draftAfter(sweep.study(), {}, {{nextKeys::heldBack, "again"}});
            QVERIFY(planIn(again).at("decision").contains("confirm") && freezeAndRun(again).sound);
        }
    }

    void refusesWhenTheEarlierStudyHasGoneOn() {
        const SmallSweep sweep;
        sweep.lock();
        const Successor next = successorOf(sweep.study());
        sweep.ratify(sweep.request());
        Job job;
        VERIFY_REFUSES(next.create(false, job), "has gone on meanwhile");
    }

    void copiesNewExportsIntoWhatFollowsAPackage() {
        SmallSweep sweep;
        ratifyGood(sweep);
        QCOMPARE(runCli({"export", sweep.study(), "--to", sweep / "p.zip"}).status, 0);
        const Scratch elsewhere;
        Job job;
        unpackPackage(sweep / "p.zip", elsewhere / "study", job);
        sweep.exportColumn("d", 2, 5);
        const Path next = draftAfter(elsewhere / "study", {sweep / "data/d.csv"});
        std::filesystem::remove_all(sweep / "data");
        QVERIFY(!rowOf(freezeAndRun(draftAfter(next)), "add d").values.empty());
    }

    void replacesAScreensTable() {
        SmallScreen study;
        study.screen();
        study.write("march.csv", study.read("rows.csv"));
        const Path next =
            draftAfter(study.path(), {study / "march.csv"}, {{nextKeys::folder, (study / "next").string()}});
        QVERIFY(freezeAndRun(next).inputs.contains("march.csv"));
    }

    void keepsTheCandidatesOfAPlainNewAndTakesOptions() {
        SmallSweep sweep;
        ratifyGood(sweep);
        sweep.exportColumn("d", 2, 5);
        const auto candidatesAfter = [&](Names options) {
            options.insert(options.begin(), {"new", "--json", "--from", sweep.study()});
            const Json answer = parseJson(runCli(options).out, "output");
            return answer.contains("study") ? keysUnder(planIn(textOf(answer, "study")), "candidates")
                                            : Names{"refused"};
        };
        const std::string file = sweep / "data/d.csv";
        QCOMPARE(candidatesAfter({}), Names{"bad"});
        QCOMPARE(candidatesAfter({"--drop-spent"}), Names{});
        QCOMPARE(candidatesAfter({"--add", "deep=" + file}), (Names{"add deep", "deep alone"}));
        QCOMPARE(candidatesAfter({"--add", file, "--retry", "bad"}), (Names{"bad", "add d", "d alone"}));
        QCOMPARE(candidatesAfter({"--replace", "b=" + file}), Names{"bad"});
        for (const Names& wrong : {Names{"--retry", "typo"}, Names{"--replace", file}, Names{"--add", "nothing.csv"},
                                   Names{"--add", file, "--higher", "up"}}) {
            QCOMPARE(candidatesAfter(wrong), Names{"refused"});
        }

        const std::string next = sweep / "next";
        VERIFY_CONTAINS(runCli({"new", next, "--from", sweep.study(), "--replace", "c=" + file}).out, "--mend");
        QVERIFY(runCli({"check", next, "--mend"}).err.find("self_check") == std::string::npos);
        QVERIFY(freezeAndRun(next).sound);
    }
};

GATEHOUSE_TEST(NextStudyTest)

} // namespace gatehouse::test

#include "NextStudyTest.moc"
