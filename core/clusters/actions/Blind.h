// The steps of a round while it is blind: drawing its sheet, handing that out, and taking labels in.
#pragma once

#include "core/clusters/rounds/Tally.h"
#include "core/clusters/sheet/LabelsFile.h"

namespace gatehouse::clusters {

/// Refuses any name but that of a blind round of the plan.
const RoundSpec& blindRound(const Plan& plan, const std::string& name);

/// Draws the round's sheet and hidden map, unless that has been done. True if it was done now.
bool drawSheet(const Path& location, const std::string& round, Job& job);

/// What `person` reads in that pass. Only a sheet for labelling can be made for nobody in particular. One for settling
/// shows what others said, which is recorded.
Sheet sheetFor(const Study& study, const std::string& round, Pass pass, const std::string& person);
/// As a page or a zip archive, by the file's name.
void saveSheet(const Sheet& sheet, const Path& file);

struct SheetRequest {
    std::string round;
    Path file;
    Pass pass = Pass::Label;
    /// Who is then expected to reply, if anyone.
    std::string reader;
};

struct SentSheet {
    Sheet sheet;
    /// The sheet and its hidden map were drawn just now.
    bool drawn = false;
};

/// Draws the sheet if need be, and saves it for someone who works elsewhere.
SentSheet sendSheet(const Path& location, const SheetRequest& request, Job& job);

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
    /// Marks the reader as a model.
    bool byModel = false;
};

struct TakenLabels {
    std::string reader;
    Intake intake;
    bool encodingIsGuessed = false;

    Names inWords() const;
};

TakenLabels takeLabels(const Path& location, const LabelsArrival& arrival);

/// Records an owner's act in the ledger, and returns it in words. Any that changes what counts needs a reason.
std::string actOnReader(const Path& location, ReaderAct act, const std::string& by, const std::string& reason);

/// What is settled, what still stands before unblinding, and the agreement so far.
Names standingInWords(const Tally& tally);
/// Each reader's progress, and then that.
Names progressInWords(const Tally& tally);

} // namespace gatehouse::clusters
