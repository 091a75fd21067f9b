#include "core/clusters/history/StudyFiles.h"

#include "core/io/Files.h"

namespace gatehouse::clusters {

std::string roundFolder(const std::string& round) {
    return std::string(roundsFolder) + "/" + fileNameFor(round);
}

std::string sheetFileOf(const std::string& round) {
    return roundFolder(round) + "/" + sheetFileName;
}

std::string mapFileOf(const std::string& round) {
    return roundFolder(round) + "/" + mapFileName;
}

std::string fixedLabelsFileOf(const std::string& round) {
    return roundFolder(round) + "/" + fixedLabelsFileName;
}

std::string sealedFileOf(const std::string& mapSha256) {
    return fmt::format("{}/{}.map", sealedFolder, fileNameFor(mapSha256.substr(0, 16)));
}

} // namespace gatehouse::clusters
