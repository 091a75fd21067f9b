#include "core/catalog/Kinds.h"
#include "core/stats/Random.h"
#include "tests/core/features/SmallScreen.h"
#include "tests/support/SmallSweep.h"

#include <QRegularExpression>

namespace gatehouse::test {
namespace {

/// Writes a plan again with the same meaning, in a random layout.
class PlanRespeller {
public:
    explicit PlanRespeller(std::uint64_t seed) : random_(seed) {}

    std::string textOf(const Json& json, const std::string& key = "") {
        if (json.is_number_float() || key == "miss" || key == "false_alarm") {
            return number(json.get<double>());
        }
        if (!json.is_structured()) {
            return json.is_string() ? compactJson(rule(json.get<std::string>())) : compactJson(json);
        }
        Names members;
        for (const auto& [name, value] : json.items()) {
            members.push_back(gap() + (json.is_array() ? "" : compactJson(name) + ":") + gap() + textOf(value, name));
        }
        // The first cost sets the threshold, and a blend is summed in its order.
        if (json.is_object() && key != "costs" && key != "blend") {
            random_.shuffle(members);
        }
        return (json.is_array() ? "[" : "{") + joined(members, ",") + gap() + (json.is_array() ? "]" : "}");
    }

private:
    std::string gap() { return std::array{"", " ", "\n\t", "\r\n", " // a remark\n"}.at(random_.below(5)); }

    std::string number(double value) {
        return std::array{exact(value), fixed(value, 7), fmt::format("{:e}", value)}.at(random_.below(3));
    }

    std::string rule(const std::string& text) {
        const auto parts = QRegularExpression(R"(^(\S+) ([<>=]+) (\S+)$)").match(QString::fromStdString(text));
        if (!parts.hasMatch()) {
            return text;
        }
        const std::string spaces(1 + random_.below(3), ' ');
        return joined(Names{parts.captured(1).toStdString(), parts.captured(2).toStdString(),
                            number(parts.captured(3).toDouble())},
                      spaces);
    }

    Random random_;
};

/// Amends the study to `planText`, runs it, and returns all its marks.
std::string marksAfter(const Path& study, const std::string& planText) {
    Job job;
    writeFile(study / planFile, planText);
    const Kind& kind = kindOf(Study(study));
    freeze(kind, study, "Owner", "Another look", job);
    Names marks;
    for (const Row& row : run(kind, study, job).report.rows) {
        for (const std::string& mark : row.postHoc) {
            addOnce(marks, mark);
        }
    }
    return joined(marks, "; ");
}

/// `bar` ends a rule of the gate. It is loosened, so that what passed still does. `standing` are the marks so far.
void checkOnlyMeaningMarks(const Path& study, const char* bar, const char* looserBar, const std::string& mark,
                           const std::string& standing = "") {
    const std::string original = readFile(study / planFile).toStdString();
    const auto respelled = [&](std::uint64_t seed, const std::string& text) {
        return PlanRespeller(seed).textOf(parseJson(text, planFile));
    };
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        QCOMPARE(marksAfter(study, respelled(seed, original)), standing);
    }
    VERIFY_CONTAINS(marksAfter(study, respelled(10, replacedAll(original, bar, looserBar))), mark);
    VERIFY_CONTAINS(marksAfter(study, original), mark);
}

struct ReleasedStudy : Scratch {
    explicit ReleasedStudy(const char* name) {
        std::filesystem::copy(sourceFolder() / "tests/fixtures/format-1" / name, path(),
                              std::filesystem::copy_options::recursive);
    }

    /// thin-class has a pick, and so marks on its gates, only if its candidate may lack a third of the positives.
    void allowThinClass() const { edit(planFile, R"("format": 1,)", R"("format": 1, "min_coverage": 0.5,)"); }
};

constexpr const char* featureGateMark = "the gate changed after numbers were seen";
constexpr const char* sweepGateMark = "the gates changed after numbers were seen";

} // namespace

class TidiedPlanTest : public QObject {
    Q_OBJECT

private slots:
    void marksAFeatureScreenOnlyForAChangeOfMeaning() {
        SmallScreen screen;
        screen.screen();
        checkOnlyMeaningMarks(screen.path(), "<= 0.3", "<= 0.31", featureGateMark);
    }

    void marksASweepOnlyForAChangeOfMeaning() {
        SmallSweep sweep;
        sweep.set("/candidates/good/steps", R"(["veto"])");
        sweep.lock();
        checkOnlyMeaningMarks(sweep.study(), ">= 0.1", ">= 0.09", sweepGateMark);
    }

    void marksAReleasedFeatureScreenOnlyForAChangeOfMeaning() {
        checkOnlyMeaningMarks(ReleasedStudy("features").path(), "<= 0.3", "<= 0.31", featureGateMark);
    }

    void marksAReleasedSweepOnlyForAChangeOfMeaning() {
        const ReleasedStudy study("thin-class");
        study.allowThinClass();
        checkOnlyMeaningMarks(study.path(), ">= 0.01", ">= -1", sweepGateMark,
                              "the populations changed after numbers were seen");
    }

    // Nothing but the released version's own event has seen the gate here.
    void marksTheFirstAmendmentOfAReleasedStudy() {
        const ReleasedStudy screen("features");
        QCOMPARE(marksAfter(screen.path(), replacedAll(screen.read(planFile), "<= 0.3", "<= 0.31")), featureGateMark);
        const ReleasedStudy sweep("thin-class");
        sweep.allowThinClass();
        VERIFY_CONTAINS(marksAfter(sweep.path(), replacedAll(sweep.read(planFile), ">= 0.01", ">= -1")), sweepGateMark);
    }
};

GATEHOUSE_TEST(TidiedPlanTest)

} // namespace gatehouse::test

#include "TidiedPlanTest.moc"
