#include "core/io/Files.h"

#include "core/io/Problem.h"
#include "core/io/Sha256.h"
#include "core/io/Text.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

namespace gatehouse {
namespace {

[[noreturn]] void refuseWrite(const Path& path, const std::string& cause) {
    throw Refusal(
        path.string(),
        fmt::format("cannot be written ({}). Check that the folder is writable and the disk has room.", cause));
}

// On macOS, fsync stops at the drive's cache. Network volumes there know nothing better.
bool syncToDisk(int handle) {
#ifdef F_FULLFSYNC
    if (::fcntl(handle, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return ::fsync(handle) == 0;
}

// A new or renamed file survives a power cut only once its folder is synced, which Qt does not do.
void syncFolderOf(const Path& path) {
    const int folder = ::open(path.has_parent_path() ? path.parent_path().c_str() : ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        syncToDisk(folder);
        ::close(folder);
    }
}

void makeFolderOf(const Path& path) {
    std::error_code error;
    const Path folder = path.parent_path();
    if (folder.empty() || std::filesystem::is_directory(folder, error)) {
        return;
    }
    makeFolderOf(folder);
    std::filesystem::create_directory(folder, error);
    if (error) {
        refuseWrite(path, error.message());
    }
    syncFolderOf(folder);
}

// Each step is checked, since QSaveFile::commit can report success after a short write (QTBUG-132332).
bool writeThrough(QFileDevice& file, std::string_view bytes) {
    const auto size = static_cast<qint64>(bytes.size());
    return file.write(std::data(bytes), size) == size && file.flush() && syncToDisk(file.handle());
}

// Qt records no error for a short write, nor knows of a failed fsync.
std::string causeOfFailure(const QFileDevice& file) {
    const int cause = errno;
    return file.error() == QFileDevice::NoError ? std::generic_category().message(cause)
                                                : file.errorString().toStdString();
}

} // namespace

std::optional<QByteArray> readIfPresent(const Path& path, const std::string& name, std::size_t limit) {
    const QFileInfo info(QString::fromStdString(path.string()));
    if (!info.exists()) {
        return std::nullopt;
    }
    if (!info.isFile()) {
        throw Refusal(name, "is not a file. Name a file, not a folder or a device.");
    }
    if (static_cast<std::size_t>(info.size()) > limit) {
        throw Refusal(name, fmt::format("is larger than the limit of {} MiB.", limit / limits::mebibyte));
    }
    QFile file(info.filePath());
    QByteArray bytes = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? file.readAll() : QByteArray();
    if (file.error() != QFileDevice::NoError) {
        throw Refusal(name, fmt::format("cannot be read ({}).", file.errorString().toStdString()));
    }
    return bytes;
}

QByteArray readFile(const Path& path, std::size_t limit) {
    auto bytes = readIfPresent(path, path.string(), limit);
    if (!bytes) {
        throw Refusal(path.string(), "does not exist.");
    }
    return *bytes;
}

QByteArray utf8Text(const QByteArray& bytes, const std::string& name) {
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        QStringDecoder decoder(*marked, QStringConverter::Flag::Stateless);
        if (const QString text = decoder.decode(bytes); !decoder.hasError()) {
            return text.toUtf8();
        }
    } else if (bytes.isValidUtf8() && !bytes.contains('\0')) {
        return bytes;
    }
    throw Refusal(name, "is not UTF-8 text. Save it again with the UTF-8 encoding.");
}

void writeFile(const Path& path, std::string_view bytes) {
    makeFolderOf(path);
    QSaveFile file(QString::fromStdString(path.string()));
    if (!file.open(QIODevice::WriteOnly) || !writeThrough(file, bytes) || !file.commit()) {
        refuseWrite(path, causeOfFailure(file));
    }
    syncFolderOf(path);
}

void appendToFile(const Path& path, std::string_view bytes) {
    makeFolderOf(path);
    QFile file(QString::fromStdString(path.string()));
    const bool isNew = !file.exists();
    if (!file.open(QIODevice::Append | QIODevice::Unbuffered) || !writeThrough(file, bytes)) {
        refuseWrite(path, causeOfFailure(file));
    }
    if (isNew) {
        syncFolderOf(path);
    }
}

void moveFile(const Path& from, const Path& to) {
    makeFolderOf(to);
    std::error_code error;
    std::filesystem::rename(from, to, error);
    if (error) {
        refuseWrite(to, error.message());
    }
    syncFolderOf(to);
}

bool staysInside(const Path& name) {
    return !name.empty() && !name.has_root_path() && !contains(name, Path(".."));
}

std::string fileNameFor(std::string_view name) {
    constexpr std::size_t longest = 40;
    std::string plain;
    for (const char c : name.substr(0, longest)) {
        const bool safe = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        plain += safe ? c : (c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : '_');
    }
    return plain == name && !name.empty() ? plain : plain + "-" + shortHash(sha256(name));
}

} // namespace gatehouse
