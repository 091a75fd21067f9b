// The files that a cluster study adds, named relative to its folder.
#pragma once

#include <string>

namespace gatehouse::clusters {

constexpr const char* roundsFolder = "rounds";
constexpr const char* judgesFolder = "judges";
constexpr const char* sealedFolder = "sealed";
constexpr const char* resultsPageFile = "RESULTS.md";
/// In each round's folder.
constexpr const char* sheetFileName = "sheet.json";
constexpr const char* mapFileName = "map.json";
constexpr const char* fixedLabelsFileName = "labels.json";

std::string roundFolder(const std::string& round);
std::string sheetFileOf(const std::string& round);
/// The map in the clear and the fixed labels, which unblinding writes.
std::string mapFileOf(const std::string& round);
std::string fixedLabelsFileOf(const std::string& round);
std::string sealedFileOf(const std::string& mapSha256);

} // namespace gatehouse::clusters
