#include "core/clusters/rounds/HiddenMap.h"

#include "core/io/Sha256.h"

namespace gatehouse::clusters {

std::optional<SealedMap> openSealed(const History& history, const SheetDetail& sheet) {
    const std::string file = sealedFileOf(sheet.mapSha256);
    const auto text = history.looseText(file);
    if (!text) {
        return std::nullopt;
    }
    SealedMap sealed;
    Problems damage;
    collectRefusal(damage, [&] {
        const auto bytes = QByteArray::fromBase64Encoding(QByteArray::fromStdString(*text).trimmed(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        sealed = fromJson<SealedMap>(parseJson(viewOf(*bytes), file), file);
    });
    if (sha256(sealed.mapText) != sheet.mapSha256 || sealed.map().setsSha256 != sha256(compactJson(sealed.sets))) {
        throw Refusal(file, fmt::format("the hidden map of round {} has changed since it was drawn. Restore it from a "
                                        "backup, or abandon the round.",
                                        inQuotes(sheet.round)));
    }
    return sealed;
}

} // namespace gatehouse::clusters
