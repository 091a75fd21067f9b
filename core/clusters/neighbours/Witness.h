// What another study's own events say of clusters, as traces, whichever version wrote them.
#pragma once

#include "core/clusters/history/History.h"

namespace gatehouse::clusters {

/// Its functions refuse where a file is lost or damaged.
class Witness {
public:
    /// One event that showed clusters, disclosed labels or drew a sheet.
    struct Deed {
        const Event* event = nullptr;
        Shown seen;
        /// The same for equal content, in any study.
        std::string shownId;
        std::string labelsId;
    };

    /// Events without traces hold ids alone. These count if `isSelf`, or if some cluster's texts are still the same.
    Witness(const Study& study, const Tracer& tracer, bool isSelf = false);

    std::string name() const { return study_.folder().filename().string(); }
    const std::vector<Deed>& deeds() const { return deeds_; }
    std::vector<const Deed*> sheetsOut() const;

    std::vector<Sightings> shownBy(const Deed& deed) const;
    /// A file's labels that an earlier version took come without rules.
    std::vector<Disclosure> disclosedBy(const Deed& deed) const;
    Traces drawnBy(const Deed& deed) const;

private:
    struct Stored {
        std::string key;
        Names ids;
        Verdict verdict = Verdict::NotRun;
    };

    std::string textOf(const std::string& file, const Event* writer) const;
    Remembered read(const std::string& file, const Deed& deed) const;
    Traces tracesOf(const std::vector<Stored>& clusters, const ClusterKeys& keys) const;
    std::map<std::string, Names> membersOfRows(const Report& report) const;

    const Study& study_;
    const Tracer& tracer_;
    bool isSelf_;
    std::vector<Deed> deeds_;
};

} // namespace gatehouse::clusters
