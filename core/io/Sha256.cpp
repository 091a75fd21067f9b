#include "core/io/Sha256.h"

#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <QByteArray>
#include <QFile>

#include <openssl/sha.h>

#include <array>

namespace gatehouse {

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    return QByteArray(reinterpret_cast<const char*>(digest.data()), digest.size()).toHex().toStdString();
}

std::string sha256OfFile(const std::filesystem::path& path, const std::string& name) {
    QFile file(path);
    const bool opened = std::filesystem::is_regular_file(path) && file.open(QIODevice::ReadOnly);
    const uchar* const bytes = opened && file.size() > 0 ? file.map(0, file.size()) : nullptr;
    if (!opened || (file.size() > 0 && bytes == nullptr)) {
        throw Refusal(name, "cannot be read.");
    }
    return sha256({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(file.size())});
}

std::string shortHash(std::string_view hash) {
    return std::string(hash.substr(0, 8));
}

HashMatch compareWithHash(std::string_view bytes, std::string_view hash) {
    if (sha256(bytes).starts_with(hash)) {
        return HashMatch::Same;
    }
    if (bytes.find('\0') != std::string_view::npos) {
        return HashMatch::Different; // in a binary file those bytes are data
    }
    const std::string bare = replacedAll(bytes, "\r\n", "\n");
    const bool same = sha256(bare).starts_with(hash) || sha256(replacedAll(bare, "\n", "\r\n")).starts_with(hash);
    return same ? HashMatch::LineEndingsDiffer : HashMatch::Different;
}

} // namespace gatehouse
