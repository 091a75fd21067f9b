// All that a blind reader is handed. The type has no room for a story, an item's id, a signal or a set.
#pragma once

#include "core/io/Files.h"
#include "core/io/Json.h"
#include "core/io/JsonFields.h"
#include "core/io/Text.h"

#include <array>
#include <optional>

namespace gatehouse::clusters {

constexpr int highestLabel = 2;
/// The most that is read of a sheet, or of its form, which holds the texts too.
constexpr std::size_t sheetBytes = 256 * limits::mebibyte;
/// In the zip file.
constexpr const char* sheetEntry = "sheet.json";

/// Why a person is reading: to label, to settle readers' disagreements, or to check labels after unblinding.
enum class Pass { Label, Settle, Check };

constexpr auto spellingsOf(Pass /*of*/) {
    return std::to_array<std::string_view>({"labels", "settled", "checks"});
}

struct SheetCluster {
    struct Given {
        int label = 0;
        std::string name;
        std::string note;
        bool flagged = false;
        bool byModel = false;

        /// Without the note: Label 2 “a debt”, flagged.
        std::string inWords() const;
        auto operator<=>(const Given&) const = default;
        void jsonFields(auto& field) {
            field("label", label);
            field("name", name);
            field.ifAny("note", note);
            field.ifAny("flag", flagged);
            field.ifAny("model", byModel);
        }
    };

    std::string id;
    Names members;
    /// Only when settling: the labels that differ, without who gave them.
    std::vector<Given> given;

    void jsonFields(auto& field) {
        field("id", id);
        field("members", members);
        field.ifAny("given", given);
    }
};

struct Sheet {
    std::string round;
    std::string mapSha256;
    Pass pass = Pass::Label;
    /// Whom it was made for, if anyone.
    std::string reader;
    std::array<std::string, highestLabel + 1> scale;
    /// From earlier rounds, attached to nothing.
    Names names;
    std::vector<SheetCluster> clusters;

    Names ids() const;
    /// Without the later id of a cluster that is shown twice.
    Names firstShowings() const;
};

/// The same clusters in that reader's own order, with any that are shown twice kept apart.
Sheet orderedFor(Sheet sheet, const std::string& reader);
/// A seed that belongs to one person and one purpose.
std::uint64_t seedFrom(const std::string& purpose, const std::string& person);

std::string sheetText(const Sheet& sheet);
/// Refuses anything that is not a whole sheet.
Sheet parseSheet(std::string_view text, const std::string& name);

/// One file that labels the sheet in a browser, and holds `sheetText` and nothing else of the study.
std::string sheetPage(const Sheet& sheet);
/// sheet.json, that page, and a labels.csv to fill in.
QByteArray sheetZip(const Sheet& sheet);
/// Nothing if the file is not a zip archive with a sheet.json.
std::optional<Sheet> openSheetZip(const Path& file);

} // namespace gatehouse::clusters
