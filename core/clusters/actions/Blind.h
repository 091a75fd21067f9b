// The steps of a round while it is blind: drawing its sheet, handing that out, and taking labels in.
#pragma once

#include "core/clusters/rounds/Tally.h"
#include "core/clusters/sheet/LabelsFile.h"

namespace gatehouse::clusters {

/// Refuses any name but that of a blind round of the plan.
const RoundSpec& blindRound(const Plan& plan, const std::string& name);

/// Draws the round's sheet and hidden map, unless that has been done. True if it was done now.
bool drawSheet(const Path& location, const std::string& round, Job& job);

/// What `person` reads in that pass. Only a sheet for labelling can be made for nobody in particular.
Sheet sheetFor(const Study& study, const std::string& round, Pass pass, const std::string& person);
void saveSheetZip(const Sheet& sheet, const Path& file);
/// Refuses a name that the window would not open as a sheet.
void requireZipName(const Path& file);

struct LabelsArrival {
    std::string round;
    Path file;
    /// Either may be left out if the file says it.
    std::string reader;
    std::optional<Pass> pass;
    /// The file stands over the saved labels, whatever their age.
    bool replace = false;
    /// Of a file that is not UTF-8.
    std::string encoding;
};

struct TakenLabels {
    std::string reader;
    Intake intake;

    Names inWords() const;
};

TakenLabels takeLabels(const Path& location, const LabelsArrival& arrival);

/// Each reader's progress, and what still stands before unblinding.
Names progressInWords(const Tally& tally);

} // namespace gatehouse::clusters
