// Random weeks of work in one folder, against a list of what has been shown.
#include "core/stats/Random.h"
#include "core/study/Lifecycle.h"
#include "core/study/Verify.h"
#include "core/sweep/SweepKind.h"
#include "tests/support/Check.h"
#include "tests/support/NextStudy.h"
#include "tests/support/Scratch.h"

#include <set>

namespace gatehouse::test {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t detectors = 9;
constexpr std::uint32_t testSets = 3;
constexpr int rowsInASet = 40;

/// A candidate's name says whether it must be marked, and its note which detectors it blends.
class Weeks : public Scratch {
public:
    explicit Weeks(std::uint64_t seed) : random_(seed) { start(false); }

    void step() {
        const std::size_t chosen = random_.below(static_cast<std::uint32_t>(studies_.size()));
        switch (random_.below(8)) {
        case 0: start(false); break;
        case 1: start(true); break;
        case 2: amend(studies_[chosen]); break;
        case 3: copy(chosen); break;
        case 4: rename(studies_[chosen]); break;
        case 5: join(studies_[chosen]); break;
        default: exportAgain(studies_[chosen]); lock(studies_[chosen]);
        }
    }

    void verifyAll() {
        for (const Folder& study : studies_) {
            const Problems found = verify(sweep::kind(), Study(path() / study.name), job_);
            std::ranges::transform(found, std::back_inserter(faults), &Problem::text);
        }
    }

    Names faults;
    std::map<bool, int> checked;

private:
    struct Folder {
        std::string name;
        /// Shared with its copies.
        std::string origin;
        std::uint32_t testSet = 0;
        /// A row of the test set that it leaves out, and how it scales the scores.
        int lacks = -1;
        double scale = 1;
    };

    std::string fresh(const char* word) { return word + std::to_string(++names_); }

    void exportAgain(const Folder& study) {
        std::vector<std::pair<std::uint32_t, int>> rows;
        for (int row = 0; row < rowsInASet; ++row) {
            rows.emplace_back(testSets, row);
            if (row != study.lacks) {
                rows.emplace_back(study.testSet, row);
            }
        }
        random_.shuffle(rows);
        const std::string extra = random_.below(2) == 0 ? "" : "," + fresh("x");
        std::string text = "id,set,label";
        for (std::uint32_t d = 0; d < detectors; ++d) {
            text += fmt::format(",d{}", d);
        }
        text += extra + "\n";
        for (const auto& [set, row] : rows) {
            text += fmt::format("{}-{},{},{}", set, row, set == testSets ? "fit" : "test", row % 2);
            for (std::uint32_t d = 0; d < detectors; ++d) {
                Random noise(1000 * d + 100 * set + static_cast<std::uint64_t>(row));
                text += "," + exact(study.scale * (noise.bell() + 1.5 * (row % 2)));
            }
            text += extra + "\n";
        }
        write(study.name + "/rows.csv", text + std::string(random_.below(3), '\n'));
    }

    void addCandidate(const Folder& study, Json& plan, bool isLate) {
        const std::set<std::uint32_t> blended{random_.below(detectors), random_.below(detectors)};
        const bool isSeen = std::ranges::all_of(blended, [&](auto d) { return shown_.contains({study.testSet, d}); });
        Json candidate = {{"gates", Json::array({"high"})}, {"note", compactJson(blended)}};
        for (const std::uint32_t d : blended) {
            candidate["blend"][study.origin + "-" + std::to_string(d)] = 0.1 + random_.uniform();
        }
        plan["candidates"][fresh(isLate || isSeen ? "marked" : "clean")] = candidate;
    }

    void start(bool follows) {
        const std::string name = fresh("s");
        if (follows) {
            newStudyFrom(sweep::kind(), Study(path() / studies_.back().name), path() / name, job_);
        }
        const Folder& study = studies_.emplace_back(Folder{
            name, name, random_.below(testSets), static_cast<int>(random_.below(3)) - 1, 1.0 + random_.below(2)});
        Json plan = Json::parse(R"({"format": 1, "kind": "sweep", "classes": {"positive": "1", "negative": "0"},
            "costs": {"even": {"prior": 0.5, "false_alarm": 1, "miss": 1}}, "bootstrap": {"replicates": 2},
            "populations": {"fit": {"role": "fit", "rows": "rows.csv", "where": {"set": "fit"}}}})");
        plan["title"] = name;
        plan["populations"][name] = {{"rows", "rows.csv"}, {"where", {{"set", "test"}}}};
        plan["gates"]["high"]["rules"]["gain"] = fmt::format("delta.{}.even >= 2", name);
        for (std::uint32_t d = 0; d < detectors; ++d) {
            plan["columns"][name + "-" + std::to_string(d)] = {{"file", "rows.csv"}, {"score", fmt::format("d{}", d)}};
        }
        plan["current"]["column"] = name + "-0";
        for (int i = 0; i < 3; ++i) {
            addCandidate(study, plan, false);
        }
        write(name + "/plan.json", prettyJson(plan));
        exportAgain(study);
        lock(study);
    }

    void amend(const Folder& study) {
        Json plan = json(study.name + "/plan.json");
        addCandidate(study, plan, true);
        write(study.name + "/plan.json", prettyJson(plan));
        lock(study);
    }

    void copy(std::size_t original) {
        Folder twin = studies_[original];
        twin.name = fresh("copy");
        fs::copy(path() / studies_[original].name, path() / twin.name, fs::copy_options::recursive);
        amend(studies_.emplace_back(twin));
    }

    void rename(Folder& study) {
        const std::string name = fresh("moved");
        fs::rename(path() / study.name, path() / name);
        study.name = name;
        lock(study);
    }

    void join(const Folder& study) {
        const auto other = std::ranges::find_if(
            studies_, [&](const Folder& twin) { return twin.origin == study.origin && &twin != &study; });
        if (other == studies_.end()) {
            return;
        }
        amend(study);
        amend(*other);
        fs::copy(path() / other->name / keptFolder, path() / study.name / keptFolder,
                 fs::copy_options::recursive | fs::copy_options::skip_existing);
        joinLedgers(sweep::kind(), path() / study.name, path() / other->name / ledgerFile, "Owner");
        lock(study);
    }

    void lock(const Folder& study) {
        freeze(sweep::kind(), path() / study.name, "Owner", "more", job_);
        const Report report = run(sweep::kind(), path() / study.name, job_).report;
        shown_.emplace(study.testSet, 0);
        for (const Row& row : std::span(report.rows).subspan(1)) {
            const bool mustBeMarked = row.name.starts_with("marked");
            ++checked[mustBeMarked];
            if (row.values.empty() || row.postHoc.empty() == mustBeMarked) {
                faults.push_back(fmt::format("{} in {}: {} {}", row.name, study.name, joined(row.postHoc), row.reason));
            }
            for (const Json& detector : Json::parse(row.note)) {
                shown_.emplace(study.testSet, detector.get<std::uint32_t>());
            }
        }
    }

    Random random_;
    Job job_;
    int names_ = 0;
    std::vector<Folder> studies_;
    /// Test sets and detectors.
    std::set<std::pair<std::uint32_t, std::uint32_t>> shown_;
};

} // namespace

class SeriesPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void whatWasShownStaysMarkedAndNothingElseIs() {
        std::map<bool, int> checked;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            Weeks weeks(seed);
            for (int step = 0; step < 20; ++step) {
                weeks.step();
            }
            weeks.verifyAll();
            QVERIFY2(weeks.faults.empty(), fmt::format("seed {}: {}", seed, listed(weeks.faults)).c_str());
            checked[true] += weeks.checked[true];
            checked[false] += weeks.checked[false];
        }
        QVERIFY(checked[true] > 100 && checked[false] > 100);
    }
};

GATEHOUSE_TEST(SeriesPropertyTest)

} // namespace gatehouse::test

#include "SeriesPropertyTest.moc"
