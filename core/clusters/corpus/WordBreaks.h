// Where the words of a text lie, in any script.
#pragma once

#include <QStringView>

#include <functional>

namespace gatehouse::clusters {

using WordVisitor = std::function<void(QStringView word)>;

/// Visits each word that is long enough to mean something, as a part of `text`. In a script with capitals, such as
/// Latin, that is a run of three or more letters. Other scripts are split by ICU, which has dictionaries for those that
/// are written without spaces.
void forEachWord(QStringView text, const WordVisitor& visit);
bool hasScriptWithoutCapitals(std::string_view utf8);

} // namespace gatehouse::clusters
