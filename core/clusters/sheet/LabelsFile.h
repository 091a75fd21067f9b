// The file that a reader sends back, or the filled-in labels.csv, and taking it in without losing a label.
#pragma once

#include "core/clusters/sheet/Labels.h"
#include "core/io/TableReader.h"

namespace gatehouse::clusters {

struct LabelsFile {
    /// A CSV names no reader, and its labels have no time and no flag.
    bool isCsv = false;
    std::string reader;
    std::optional<Pass> pass;
    Labels labels;
    /// It was not UTF-8 and no encoding was named, so it was read as Excel writes it in the West.
    bool encodingIsGuessed = false;
};

std::string labelsFileText(const Sheet& sheet, const std::string& reader, const Labels& labels);
/// Refuses, with every fault at once, unknown ids, labels off the scale, and another sheet's file.
LabelsFile parseLabelsFile(const QByteArray& bytes, const std::string& name, const Sheet& sheet,
                           const std::string& encoding = "");
/// The current row's label; nothing if the cell is blank. Refuses one that is off the scale.
std::optional<int> labelIn(TableReader& table, std::size_t field);

struct Intake {
    /// What to save.
    Labels changes;
    std::size_t added = 0;
    /// "K7F-003 from 2 to 1".
    Names relabelled;
    /// Ids whose saved label stays, because the file's is older.
    Names outdated;
};

/// A CSV cannot say when it was filled in, so only a person can say that it may change saved labels.
class WouldReplace : public Refusal {
public:
    explicit WouldReplace(std::string what)
        : Refusal(what + " Nothing was taken. If it is this reader's newer file, take it in with --replace."),
          changes(std::move(what)) {}

    std::string changes;
};

/// A blank never erases anything. Unless `replace`, an older entry is left out and a CSV that would change a saved
/// answer throws WouldReplace.
Intake intakeOf(const Labels& saved, const LabelsFile& file, bool replace);

} // namespace gatehouse::clusters
