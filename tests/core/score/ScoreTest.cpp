#include "core/score/Score.h"

#include "tests/support/Check.h"
#include "tests/support/Scratch.h"

#include <cmath>

namespace gatehouse::test {
namespace {

/// Eight trials. With higher meaning spoof, one spoof lies under one bona fide: EER 25%, AUC 15/16.
struct TinyTrials : Scratch {
    score::Request request{.scores = path() / "scores", .key = path() / "key", .bootstrap = {0, 0}};
    Job job;

    /// In the patterns, @ is the trial's number, % its label and $ its score.
    TinyTrials(const std::string& keyPattern, const std::string& scorePattern, double sign = 1,
               const Names& labels = {"bonafide", "spoof"}) {
        for (const auto& [file, pattern] : {std::pair{"key", keyPattern}, {"scores", scorePattern}}) {
            const std::size_t body = pattern.rfind('\n') + 1;
            std::string text = pattern.substr(0, body);
            int number = 0;
            for (const double value : {0.5, 1.5, 2.5, 4.5, 3.5, 5.5, 6.5, 7.5}) {
                const std::string line = replacedAll(pattern.substr(body), "%", labels[number / 4]);
                text += replacedAll(replacedAll(line, "$", exact(sign * value)), "@", std::to_string(number)) + "\n";
                ++number;
            }
            write(file, text);
        }
    }

    Json measure() { return toJson(scoreFile(request, job)); }
    std::string outcome() {
        std::string figures;
        const std::string refusal = refusalOf([&] {
            const Json card = measure();
            figures = card.at("eer").dump() + " " + card.at("auc").dump();
        });
        return figures.empty() ? refusal : figures;
    }
};

constexpr const char* tinyFigures = "0.25 0.9375";

} // namespace

class ScoreTest : public QObject {
    Q_OBJECT

private slots:
    void takesEachLayoutAsItIs_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("scores");
        QTest::addColumn<QString>("layouts");
        const auto add = [](const char* key, const char* scores, const char* layouts) {
            QTest::newRow(layouts) << key << scores << layouts;
        };
        add("S1 E_@ - A07 %", "E_@ A07 % $", "asvspoof2019 asvspoof2019-scores");
        add("S1 E_@ - A07 %", "E_@ $ %", "asvspoof2019 ");
        add("S1 E_@ alaw ita_tx A07 % notrim eval", "E_@ $", "asvspoof2021-la asvspoof2021-scores");
        add("S1 E_@ nocodec vcc2020 A14 % notrim eval unknown - - - -", "E_@ $", "asvspoof2021-df asvspoof2021-scores");
        add("S1 E_@ R3 M3 d4 r1 m1 s4 c4 % notrim eval", "E_@ $", "asvspoof2021-pa asvspoof2021-scores");
        add("S1 E_@ F - - - AC3 A05 % -", "filename\tcm-score\nE_@\t$", "asvspoof5 asvspoof5-scores");
        add("filename\tcm-label\nE_@\t%", "filename\tcm-score\nE_@\t$", "asvspoof5-key asvspoof5-scores");
        add("file,speaker,label\n@.wav,A Speaker,%", "@.wav $", "in-the-wild asvspoof2021-scores");
    }
    void takesEachLayoutAsItIs() {
        QFETCH(QString, key);
        QFETCH(QString, scores);
        QFETCH(QString, layouts);
        const Names labels{layouts.startsWith("in-the-wild") ? "bona-fide" : "bonafide", "spoof"};
        TinyTrials trials(key.toStdString(), scores.toStdString(), -1, labels);
        QCOMPARE(trials.outcome(), tinyFigures);
        const Json card = trials.measure();
        QCOMPARE(textOf(card, "key_layout") + " " + textOf(card, "scores_layout"), layouts.toStdString());
        QCOMPARE(card.at("cost").dump(), R"({"prior":0.05,"false_alarm":1.0,"miss":10.0})");
        VERIFY_NEAR(card.at("min_dcf").get<double>(), 0.25, 1e-12);
    }

    void joinsKaldiTrialsByTheirPair() {
        TinyTrials trials("spk@ utt %", "spk@ utt $", 1, {"nontarget", "target"});
        trials.write("key", trials.read("key") + "spk0 other target\n");
        trials.write("scores", "spk0 other 9\n" + trials.read("scores"));
        const Json card = trials.measure();
        QCOMPARE(card.at("auc").get<double>(), 0.95);
        QCOMPARE(card.at("cost").at("prior").get<double>(), 0.01);
        trials.edit("scores", "spk0 other", "other spk0");
        VERIFY_CONTAINS(trials.outcome(), R"(such as "spk0 other")");
    }

    void readsFilesAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("scores");
        const auto add = [](const char* what, const char* key, const char* scores) {
            QTest::newRow(what) << QString::fromUtf8(key) << QString::fromUtf8(scores);
        };
        add("an index", ",id,label\n@,c@,%", "Unnamed: 0,id,score\n@,c@,$");
        add("ids as the index", ",label\nc@,%", ",output\nc@,$");
        add("titles", "Our key,,\n,,\nID,Label,Note\nc@,%,", "Scores of March\n\nFile;LLR\n c@ ; $ ");
        add("returns and quotes", "id,note,label\r\nc@,\"a, b\",%\r", "\"id\"\t\"score\"\n\"c@\"\t\"$\"");
        add("no headers", "c@ %", "$,c@");
        add("whole-number ids", "@,%", "@,$");
        add("a class called target", "clip,target\nc@,%", "clip,score,logit\nc@,$,0.5");
        add("JSON Lines", R"({"id": "c@", "label": "%"})", R"({"id": "c@", "score": $, "loss": NaN})");
    }
    void readsFilesAsPeopleSaveThem() {
        QFETCH(QString, key);
        QFETCH(QString, scores);
        TinyTrials trials(key.toStdString(), scores.toStdString(), 1, {"Human", "AI"});
        QCOMPARE(trials.outcome(), tinyFigures);
        trials.write("scores", "\xEF\xBB\xBF" + trials.read("scores") + std::string(5000, '\n'));
        QCOMPARE(trials.outcome(), tinyFigures);
    }

    void readsDecimalCommas() {
        TinyTrials trials("id;label\nc@;%", "id;score\nc@;$", 1, {"0.0", "1.0"});
        trials.write("scores", replacedAll(trials.read("scores"), ".", ","));
        QCOMPARE(trials.outcome(), tinyFigures);
    }

    void readsDecimalCommasBetweenSpacesOnlyUnderAHeader() {
        const auto outcome = [](const char* key, const char* scores) {
            TinyTrials trials(key, scores, 1, {"nontarget", "target"});
            trials.write("scores", replacedAll(trials.read("scores"), ".", ","));
            return trials.outcome();
        };
        QCOMPARE(outcome("c@ %", "utt llr\nc@ $"), tinyFigures);
        VERIFY_CONTAINS(outcome("c@ %", "c@ $"), R"(after "c0 0". Write decimals with points)");
        VERIFY_CONTAINS(outcome("c@ %", "c@ A07 % $"), "Write decimals with points");
        VERIFY_CONTAINS(outcome("spk@ utt %", "spk@ utt $"), "Write decimals with points");
        VERIFY_CONTAINS(outcome("c@ %", "clip @;$"), R"(Its ids look like "clip 0")");
    }

    void doesNotTakeAnEmptyLabelForAClass() {
        VERIFY_CONTAINS(TinyTrials("id,label\nc@,%", "id,score\nc@,$", 1, {"", "spoof"}).outcome(),
                        R"(its labels are "spoof". Error rates need both classes)");
        VERIFY_CONTAINS(TinyTrials("id,label\nc@,", "id,score\nc@,$").outcome(), "its labels are all empty");
    }

    void refusesAnAucUnderAHalfUntilTheDirectionIsSaid() {
        TinyTrials trials("filename\tcm-label\nE_@\t%", "filename\tcm-score\nE_@\t$");
        VERIFY_CONTAINS(trials.outcome(), "--higher positive if it means spoof");
        trials.request.higher = "Spoof";
        QCOMPARE(trials.outcome(), tinyFigures);
        trials.request.higher = "negative";
        VERIFY_CONTAINS(trials.measure().at("warnings").dump(), "worse than chance");
        trials.request.higher = "up";
        VERIFY_CONTAINS(trials.outcome(), "--higher takes");
        trials.request.higher = "";
        trials.request.positive = {"bonafide"};
        VERIFY_CONTAINS(trials.outcome(), "--higher negative if it means spoof");
    }

    void scoresTheOfficialSubset() {
        TinyTrials trials("S1 E_@ alaw ita_tx A07 % notrim eval", "E_@ $", -1);
        trials.write("key", trials.read("key") + "S1 P_1 alaw ita_tx A07 spoof notrim progress\n");
        trials.write("scores", trials.read("scores") + "P_1 100\n");
        QCOMPARE(trials.outcome(), tinyFigures);
        QCOMPARE(trials.measure().at("ignored_scores").get<int>(), 1);
        trials.request.subset = "all";
        QCOMPARE(trials.measure().at("auc").get<double>(), 0.75);
        trials.request.subset = "progress";
        VERIFY_CONTAINS(trials.outcome(), "all of one class");
        trials.request.subset = "hidden";
        VERIFY_CONTAINS(trials.outcome(), "one of eval, progress");
    }

    void prefersTheScoreToADecisionMadeFromIt() {
        const Scratch files;
        files.write("key.csv", "id,label\na,bonafide\nb,bonafide\nc,spoof\nd,spoof\n");
        files.write("scores.csv", "id,prediction,confidence\na,0,0.1\nb,0,0.2\nc,0,0.3\nd,1,0.9\n");
        VERIFY_CONTAINS(runCli({"score", files / "scores.csv", files / "key.csv"}).out, "confidence");
    }

    void slicesTheClassThatAFieldTellsApart() {
        TinyTrials trials("id,label,attack,room\nc@,%,-,r1", "id,score\nc@,$");
        for (const std::string id : {"c4", "c5", "c6", "c7"}) {
            trials.edit("key", id + ",spoof,-,r1", id + (id < "c6" ? ",spoof,A1,r1" : ",spoof,A2,r2"));
        }
        const Json attacks = trials.measure().at("slices").at("attack");
        QCOMPARE(attacks.size(), 2U);
        QCOMPARE(attacks.at("A1").at("auc").get<double>(), 0.875);
        QCOMPARE(attacks.at("A2").at("negatives").get<int>(), 4);
        trials.request.slices = {"room=both"};
        QCOMPARE(trials.measure().at("slices").at("room").at("r2").dump(), R"({"positives":2,"negatives":0})");
        VERIFY_CONTAINS(scorecardText(scoreFile(trials.request, trials.job)), "one class");
        trials.request.slices = {"room=all"};
        VERIFY_CONTAINS(trials.outcome(), "--slice takes");
    }

    void addsActualCostAndCllrOnlyForLikelihoodRatios() {
        TinyTrials trials("id,label\nc@,%", "id,score\nc@,$");
        QVERIFY(!trials.measure().contains("cllr"));
        trials.request.likelihoodRatios = true;
        trials.request.cost = "0.5, 10, 1";
        double bits = 0;
        for (const double wrongness : {0.5, 1.5, 2.5, 4.5, -3.5, -5.5, -6.5, -7.5}) {
            bits += std::log2(1 + std::exp(wrongness)) / 8;
        }
        VERIFY_NEAR(trials.measure().at("cllr").get<double>(), bits, 1e-12);
        VERIFY_NEAR(trials.measure().at("act_dcf").get<double>(), 10 * 0.5, 1e-12);
        for (const char* cost : {"1,1,1", "0.5,0,1", "0.5,1", "cheap"}) {
            trials.request.cost = cost;
            VERIFY_CONTAINS(trials.outcome(), "--cost takes");
        }
    }

    void namesTheSettingThatJoinsIds() {
        TinyTrials trials("id,label\n%/c@.wav,%", "id,score\nc@,$");
        VERIFY_CONTAINS(trials.outcome(), R"("c0" and the key)");
        VERIFY_CONTAINS(trials.outcome(), "--strip-prefix 'spoof/' --strip-prefix 'bonafide/' --strip-suffix '.wav'");
        trials.request.ids = {{"spoof/", "bonafide/"}, {".wav"}};
        QCOMPARE(trials.outcome(), tinyFigures);

        trials.edit("key", "spoof/c7", "spoof/c1");
        VERIFY_CONTAINS(trials.outcome(), R"(the id "c1" appears twice)");
        trials.request.ids = {};
        VERIFY_CONTAINS(trials.outcome(), "base name repeats");
        QVERIFY(trials.outcome().find("--strip") == std::string::npos);
    }

    void namesEachFault_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* file, const char* from, const char* to, const char* message) {
            QTest::newRow(qPrintable(QString(file) + to)) << file << from << to << message;
        };
        add("scores", "c1,1.5", "c1,inf", R"(scores:3: the score "inf" is not a finite number)");
        add("scores", "c1,1.5", "c1,NA", "no score for 1 of the key");
        add("key", "c1,bonafide", "c1,NA", "key:3: this row has no label");
        add("scores", "c1,1.5", "c1,", "no score for 1 of the key");
        add("scores", "c1,1.5", "c0,1.5", R"(scores:3: the id "c0" appears twice)");
        add("scores", "c1,1.5", "c1,1,5", "scores:3: this row has 3 cells");
        add("key", "c1,bonafide", "c0,spoof", R"(key:3: the id "c0" appears twice)");
        add("key", "c1,bonafide", "c1,unsure", R"(Correct "unsure")");
        add("key", "c1,bonafide", "c1,", "key:3: this row has no label. Fill it in");
    }
    void namesEachFault() {
        QFETCH(QString, file);
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, message);
        TinyTrials trials("id,label\nc@,%", "id,score\nc@,$");
        trials.edit(file.toStdString(), from.toStdString(), to.toStdString());
        VERIFY_CONTAINS(trials.outcome(), message.toStdString());
    }

    void asksWhereItCannotTell() {
        TinyTrials trials("id,kind\nc@,%", "id,first,second\nc@,0.5,$", 1, {"cat", "dog"});
        VERIFY_CONTAINS(trials.outcome(), "--score-field");
        VERIFY_CONTAINS(trials.outcome(), "--label-field");
        trials.request.scoreField = "Second";
        trials.request.labelField = "kind";
        VERIFY_CONTAINS(trials.outcome(), "with --positive");
        trials.request.positive = {"dog"};
        QCOMPARE(trials.outcome(), tinyFigures);
        trials.request.scoreField = "first";
        QCOMPARE(trials.outcome(), "0.5 0.5");
        VERIFY_CONTAINS(TinyTrials("c@,%", "c@,0,5@").outcome(), "--score-field");
        VERIFY_CONTAINS(TinyTrials(",label\n@,%", ",score\n@,$").outcome(), "--id-field");
        VERIFY_CONTAINS(TinyTrials("id,label\nc@,spoof", "id,score\nc@,$").outcome(), "need both classes");
    }

    void guessesARoleOnlyWhereOneFieldIsPlausible_data() {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("outcome");
        const auto add = [](const char* table, const char* outcome) { QTest::newRow(table) << table << outcome; };
        add("id=I,target=T,Label=D,Score=S", R"(could be the true label: "Label", "target")");
        add("id=I,Survived=T,Label=D,Score=S", R"(could be the true label: "Label", "Survived")");
        add("id=I,Survived=T,Label=D,Score=C", R"(could be the true label: "Label", "Survived")");
        add("id=I,source=W,label=D,score=S", R"(could be the true label: "label", "source")");
        add("id=I,source=W,label=T,score=U", tinyFigures);
        add("id=I,is_fake=T,label=D,score=S", "could be the true label");
        add("id=I,pred_label=D,score=S", "no field is plainly the true label");
        add("id=I,target=T,label=T,score=S", tinyFigures);
        add("id=I,label=T,flag=D,score=S", tinyFigures);
        add("id=I,true_label=T,pred_label=D,confidence=S", tinyFigures);
        add("id=I,label=T,spoof_prob=S,duration=N", tinyFigures);
        add("id=I,label=T,score=U", tinyFigures);
        add("id=I,target=T,prediction_label=D,prediction_score=C", R"(whichever class "prediction_label" names)");
        add("id=I,label=T,pred=D,score=N", R"(whichever class "pred" names)");
        add("id=I,label=T,confidence=C", "looks like the confidence");
        add("id=I,label=T,duration=S", "no field is plainly the score");
        add("id=I,label=T,other=S", "no field is plainly the score");
        add("id=I,label=T,quality_score=N,ours=S", "no field is plainly the score");
        add("id=I,label=T,score=S,prob=N", R"(could be the score: "score", "prob")");
        add("id=R,filename=I,label=T,score=S", tinyFigures);
        add("frames=R,label=T,score=S", tinyFigures);
    }
    void guessesARoleOnlyWhereOneFieldIsPlausible() {
        QFETCH(QString, table);
        QFETCH(QString, outcome);
        // The id, the row's number, the truth, the score, the same above a half, its decision, the confidence in
        // that, noise, and the truth in other words.
        const std::map<QString, QString> cells{{"I", "a b c d e f g h"},
                                               {"R", "0 1 2 3 4 5 6 7"},
                                               {"T", "0 0 0 0 1 1 1 1"},
                                               {"S", ".1 .2 .3 .6 .55 .7 .8 .9"},
                                               {"U", ".51 .52 .53 .6 .55 .7 .8 .9"},
                                               {"W", "libri libri libri libri tts tts tts tts"},
                                               {"D", "0 0 0 1 1 1 1 1"},
                                               {"C", ".9 .8 .7 .6 .55 .7 .8 .9"},
                                               {"N", "3.5 1.5 2.5 0.5 4.5 1.25 2.25 0.75"}};
        QStringList lines(9);
        for (const QString& field : table.split(',')) {
            const QStringList own = QStringList{field.section('=', 0, 0)} + cells.at(field.right(1)).split(' ');
            for (int line = 0; line < lines.size(); ++line) {
                lines[line] += (lines[line].isEmpty() ? "" : ",") + own[line];
            }
        }
        TinyTrials trials("", "");
        trials.write("key", lines.join('\n').toStdString());
        trials.request.scores = trials.request.key;
        VERIFY_CONTAINS(trials.outcome(), outcome.toStdString());
    }

    void doesNotTakeAPipelinesLabelAndScoreForAScore() {
        TinyTrials trials("id,label\nc@,%", "id,label,score\nc@,%,0.9@");
        trials.edit("scores", "c7,spoof", "c7,bonafide");
        VERIFY_CONTAINS(trials.outcome(), R"(whichever class "label" names)");
        trials.request.scoreField = "score";
        QCOMPARE(trials.outcome(), "0.0 1.0");
    }

    void warnsOfALabelThatItsOwnScoreGives() {
        TinyTrials trials("", "");
        trials.request.scores = trials.request.key;
        trials.write("key", "id,label,score\na,0,0.1\nb,1,0.5\nc,0,0.5\nd,1,0.9\n");
        VERIFY_CONTAINS(trials.measure().at("warnings").dump(), "the detector's own decision");
        trials.request.labelField = "label";
        QCOMPARE(trials.measure().at("warnings"), Json::array());
        trials.request.labelField = "";
        trials.edit("key", "c,0,0.5", "c,0,0.6");
        QCOMPARE(trials.measure().at("warnings"), Json::array());
    }

    void asksOfAScoreThatDoesNotGiveThePredictionsBesideIt() {
        TinyTrials trials("id,label\nc@,%", "");
        const auto beside = [&](const Names& labels) {
            std::string text = "id,label,score\nstray,,9.5\n";
            const Names scores{"0.5", "1.5", "2.5", "4.5", "3.5", "5.5", "6.5", "7.5"};
            for (std::size_t i = labels.size(); i-- > 0;) {
                text += "c" + std::to_string(i) + "," + labels[i] + "," + scores[i] + "\n";
            }
            trials.write("scores", text);
            return trials.outcome();
        };
        QCOMPARE(beside({"0", "0", "0", "0", "1", "1", "1", "1"}), tinyFigures);
        QCOMPARE(beside({"real", "Real", "real", "unsure", "unsure", "fake", "", "fake"}), tinyFigures);
        VERIFY_CONTAINS(beside({"unsure", "real", "fake", "real", "fake", "real", "fake", "fake"}), "--score-field");
        VERIFY_CONTAINS(beside({"0", "0", "1", "0", "1", "1", "1", "1"}), R"(whichever class "label" names)");
        trials.request.scoreField = "score";
        QCOMPARE(trials.outcome(), tinyFigures);
    }

    void joinsOnlyByAnIdThatIsPlain() {
        VERIFY_CONTAINS(TinyTrials("id,file,label\n@,c@,%", "id,file,score\n@,c@,$").outcome(),
                        R"(could be the id: "id", "file")");
        VERIFY_CONTAINS(TinyTrials("index,label\n@,%", "index,score\n@,$").outcome(), "--id-field");
        VERIFY_CONTAINS(TinyTrials("id,label\nc@,%", "id,duration\nc@,$").outcome(), "--score-field");
        QCOMPARE(TinyTrials("id,file,label\n@,c@,%", "file,score\nc@,$").outcome(), tinyFigures);
        QCOMPARE(TinyTrials("image_id,label\n1@,%", "image_id,ours\n1@,$").outcome(), tinyFigures);
        QCOMPARE(TinyTrials("1@ utt@ %", "1@ utt@ $", 1, {"nontarget", "target"}).outcome(), tinyFigures);
    }

    void readsEverySpellingOfAMissingScoreAsAnEmptyCell() {
        for (const std::string gap : {"NA", "NaN", "N/A", "#N/A", "null", "None"}) {
            for (const char* pattern : {"id,ours\nc@,$", "c@ $"}) {
                TinyTrials trials("id,label\nc@,%", pattern);
                for (const char* score : {"0.5", "1.5", "4.5", "6.5", "7.5"}) {
                    trials.edit("scores", score, gap);
                }
                VERIFY_CONTAINS(trials.outcome(), "no score for 5 of the key");
                trials.request.allowMissing = true;
                QCOMPARE(trials.outcome(), "0.0 1.0");
                QCOMPARE(trials.measure().at("ignored_scores").get<int>(), 0);
            }
        }
    }

    void leavesOutUnscoredTrialsOnlyWhenAllowed() {
        TinyTrials trials("id,label\nc@,%", "id,score\nc@,$");
        trials.edit("scores", "c3,4.5\n", "");
        VERIFY_CONTAINS(trials.outcome(), "--allow-missing");
        trials.request.allowMissing = true;
        QCOMPARE(trials.outcome(), "0.0 1.0");
        VERIFY_CONTAINS(trials.measure().at("warnings").dump(), "left out 1 trial");
    }

    void drawsSpeakersWheneverTheyGiveAnInterval() {
        TinyTrials trials("id,label,speaker\nc@,%,s@", "id,score\nc@,$");
        trials.request.bootstrap.replicates = 50;
        const auto drawnBy = [&] { return scoreFile(trials.request, trials.job).conventions.resample; };
        trials.edit("key", "s1", "s0");
        QCOMPARE(drawnBy(), "speaker");
        QCOMPARE(trials.measure().at("warnings"), Json::array());
        trials.edit("key", "s2", "s0");
        QCOMPARE(drawnBy(), "");
        VERIFY_CONTAINS(trials.measure().at("warnings").dump(), "may be too narrow");
        trials.request.resample = "speaker";
        VERIFY_CONTAINS(trials.measure().at("warnings").dump(), "there is no interval");
    }

    void givesThePublishedFiguresWithoutOptions() {
        const Path folder = referenceFolder() / "data/asvspoof-2019-la";
        if (!std::filesystem::exists(folder)) {
            QSKIP("The reference data is not beside the project.");
        }
        const std::string out =
            runCli({"score", folder / "rawgat_mul.txt", folder / "ASVspoof2019.LA.cm.eval.trl.txt"}).out;
        for (const char* part : {"EER     1.060%", "minDCF  0.0299", "ASVspoof 2019 protocol", "means bonafide",
                                 "ASVspoof 5: prior 0.05", "67 speaker groups", "attack=A17"}) {
            VERIFY_CONTAINS(out, part);
        }
    }
};

GATEHOUSE_TEST(ScoreTest)

} // namespace gatehouse::test

#include "ScoreTest.moc"
