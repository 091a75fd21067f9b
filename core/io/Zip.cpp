#include "core/io/Zip.h"

#include "core/io/Problem.h"

#include <QBuffer>

#include <libdeflate.h>
#include <quazip/quazip.h>
#include <quazip/quazipfile.h>

#include <set>

namespace gatehouse {
namespace {

/// Several times as fast as the zlib inside QuaZip. Empty if there is no memory for it.
QByteArray deflated(std::string_view bytes) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(Z_BEST_SPEED), libdeflate_free_compressor);
    if (!compressor) {
        return {};
    }
    const std::size_t room = libdeflate_deflate_compress_bound(compressor.get(), bytes.size());
    QByteArray packed(static_cast<qsizetype>(room), Qt::Uninitialized);
    packed.truncate(static_cast<qsizetype>(
        libdeflate_deflate_compress(compressor.get(), std::data(bytes), bytes.size(), packed.data(), room)));
    return packed;
}

} // namespace

ZipReader::ZipReader(const Path& path)
    : file_(path.string()), zip_(std::make_unique<QuaZip>(QString::fromStdString(file_))) {
    if (!std::filesystem::exists(path)) {
        throw Refusal(file_, "does not exist.");
    }
    list(std::filesystem::is_regular_file(path) && zip_->open(QuaZip::mdUnzip), limits::zipBytes);
    enterOnlyFolder();
}

ZipReader::ZipReader(const QByteArray& bytes, std::string name, std::size_t limit)
    : file_(std::move(name)), buffer_(std::make_unique<QBuffer>()), zip_(std::make_unique<QuaZip>(buffer_.get())) {
    buffer_->setData(bytes);
    list(zip_->open(QuaZip::mdUnzip), limit);
}

void ZipReader::enterOnlyFolder() {
    Names own = names_;
    std::erase_if(
        own, [](const std::string& name) { return name.starts_with("__MACOSX/") || baseName(name) == ".DS_Store"; });
    std::string_view shared = own.empty() ? std::string_view() : own.front();
    for (const std::string& name : own) {
        shared = {shared.begin(), std::ranges::mismatch(shared, name).in1};
    }
    folder_ = shared.substr(0, shared.rfind('/') + 1);
    if (!folder_.empty()) {
        names_.clear();
        std::ranges::transform(own, std::back_inserter(names_),
                               [&](const std::string& name) { return name.substr(folder_.size()); });
    }
}

void ZipReader::list(bool isOpen, std::size_t limit) {
    if (!isOpen) {
        throw Refusal(file_, "is not a zip archive, or is cut short. Ask for it again.");
    }
    if (static_cast<std::size_t>(zip_->getEntriesCount()) > limits::zipEntries) {
        throw Refusal(file_, fmt::format("holds more than the limit of {}.", counted(limits::zipEntries, "file")));
    }
    std::set<std::string> seen;
    std::size_t room = limit;
    for (const QuaZipFileInfo64& entry : zip_->getFileInfoList64()) {
        const std::string name = entry.name.toStdString();
        if (entry.isSymbolicLink() || !staysInside(name) || entry.name.contains('\\') || !seen.insert(name).second) {
            throw Refusal(file_, fmt::format("its entry {} is a link, a repeat, or leads outside the archive. "
                                             "Ask for the file again.",
                                             inQuotes(name)));
        }
        if (entry.uncompressedSize > room) {
            throw Refusal(file_, fmt::format("unpacks to more than the limit of {} MiB.", limit / limits::mebibyte));
        }
        room -= entry.uncompressedSize;
        if (!name.ends_with('/')) {
            names_.push_back(name);
        }
    }
}

ZipReader::~ZipReader() = default;

QByteArray ZipReader::read(const std::string& name, std::size_t limit) {
    QuaZipFileInfo64 entry;
    const QString wanted = QString::fromStdString(folder_ + name);
    // Looking a name up can scan the whole directory, so reading in order tries the next entry first.
    const bool isNext = zip_->hasCurrentFile() && zip_->goToNextFile() && zip_->getCurrentFileName() == wanted;
    if (!(isNext || zip_->setCurrentFile(wanted, QuaZip::csSensitive)) || !zip_->getCurrentFileInfo(&entry)) {
        throw Refusal(file_, fmt::format("has no {}.", name));
    }
    if (entry.uncompressedSize > limit) {
        throw Refusal(file_, fmt::format("{} is larger than the limit of {} MiB.", name, limit / limits::mebibyte));
    }
    QuaZipFile file(zip_.get());
    QByteArray bytes;
    if (file.open(QIODevice::ReadOnly)) {
        // In pieces, so that an entry that lies about its size costs no more memory than it really holds.
        for (QByteArray piece; !(piece = file.read(limits::mebibyte)).isEmpty();) {
            bytes += piece;
        }
        file.close(); // only now does a wrong checksum show
    }
    if (file.getZipError() != UNZ_OK || static_cast<quint64>(bytes.size()) != entry.uncompressedSize) {
        throw Refusal(file_, name + " is damaged. Ask for the file again.");
    }
    return bytes;
}

QByteArray zipOf(const std::function<void(const AddZipEntry& add)>& fill) {
    QBuffer buffer;
    QuaZip zip(&buffer);
    zip.setUtf8Enabled(true);
    bool intact = zip.open(QuaZip::mdCreate);
    fill([&](const std::string& name, std::string_view bytes) {
        QuaZipNewInfo entry(QString::fromStdString(name));
        entry.dateTime = QDate(2000, 1, 1).startOfDay();
        entry.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
        entry.uncompressedSize = bytes.size();
        const QByteArray packed = deflated(bytes);
        const quint32 checksum = libdeflate_crc32(0, std::data(bytes), bytes.size());
        // Some programs refuse zip64, so only an entry that ends past the older format's reach has it.
        zip.setZip64Enabled(std::max<qint64>(std::ssize(bytes), buffer.size() + packed.size()) >= 0xffff'0000);
        // The mark of a UTF-8 name raises the version that an entry asks of its reader, too.
        const bool isAscii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 128; });
        (isAscii ? zipClearFlags : zipSetFlags)(zip.getZipFile(), ZIP_ENCODING_UTF8);
        QuaZipFile file(&zip);
        intact = intact && !packed.isEmpty() &&
                 file.open(QIODevice::WriteOnly, entry, nullptr, checksum, Z_DEFLATED, Z_BEST_SPEED, /*raw=*/true);
        for (auto rest = viewOf(packed); intact && !rest.empty();
             rest.remove_prefix(std::min(rest.size(), limits::mebibyte))) {
            intact = file.write(std::data(rest), static_cast<qint64>(std::min(rest.size(), limits::mebibyte))) > 0;
        }
        file.close();
        intact = intact && file.getZipError() == ZIP_OK;
    });
    zip.close();
    if (!intact || zip.getZipError() != ZIP_OK) {
        throw Refusal("The zip archive could not be made. Check that there is enough memory.");
    }
    return buffer.data();
}

} // namespace gatehouse
