// A small sweep in a scratch folder, for tests to edit. Its scores are coarse, so that many tie.
#pragma once

#include "core/study/Lifecycle.h"
#include "core/sweep/Ruling.h"
#include "tests/support/Scratch.h"

namespace gatehouse::test {

/// Populations fit, hold and test (unlabelled); columns a and b (weak), c (strong) and the flag ok. CURRENT is column
/// a. The candidate "good" passes the gate "gain", and "bad" fails it. The plan is in study/ and the data in data/.
class SmallSweep : public Scratch {
public:
    struct Clip {
        std::string id;
        std::string set;
        bool positive = false;
        std::string generator;
        std::string source;
        std::string speaker;
        std::map<std::string, double> scores;
    };

    explicit SmallSweep(std::uint64_t seed = 1, int rowsPerSet = 120);

    Path study() const { return path() / "study"; }
    /// Writes the key and the score files again from `clips`. A clip without a column's score is left out of its file.
    void writeData() const;
    /// Gives every clip a new score in that column, and writes the data again.
    void exportColumn(const std::string& column, double strength, std::uint64_t seed);
    /// Sets the part of the plan at a JSON Pointer, and saves it.
    void set(const std::string& pointer, const std::string& json);
    void remove(const std::string& pointer);

    /// What `check` says, as text.
    std::string problems() const;
    void freezePlan(Time now = timeNow()) const;
    /// Freezes, amending if need be, and runs.
    Report lock() const;
    /// The owner's request to rule on the latest report.
    sweep::RulingRequest request(const std::string& candidate = "good") const;
    Event ratify(const sweep::RulingRequest& request) const;
    Problems verified() const;

    std::vector<Clip> clips;

private:
    Json plan_;
};

/// Throws if there is no such row.
const Row& rowOf(const Report& report, const std::string& name);
/// Throws if there is no such value.
double valueOf(const Report& report, const std::string& row, const std::string& name);

} // namespace gatehouse::test
