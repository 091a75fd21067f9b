// What a kind of study adds to the packet, as plain data.
#pragma once

#include "core/plots/Plot.h"
#include "core/report/ReportText.h"

namespace gatehouse {

/// A heading over a sentence, labelled facts, a table and notes, any of which may be empty.
struct Passage {
    struct Fact {
        std::string label;
        std::string words;
        Ink ink = Ink::Text;
    };

    std::string heading;
    std::string lead;
    std::vector<Fact> facts;
    TextTable table;
    Names notes;
};

struct Dossier {
    /// Before the locked table.
    std::vector<Passage> opening;
    /// The row that the charts single out; empty leaves that to the packet.
    std::string subject;
    /// The rows that are shown rule by rule; empty means all.
    Names detailed;
    std::vector<Figure> figures;
};

} // namespace gatehouse
