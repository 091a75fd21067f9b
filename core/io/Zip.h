// Zip archives, read entry by entry under limits, and written with the same bytes for the same content.
#pragma once

#include "core/io/Files.h"
#include "core/io/Text.h"

#include <functional>
#include <memory>

class QBuffer;
class QuaZip;

namespace gatehouse {

class ZipReader {
public:
    /// Refuses a file that is no zip, is past the limits, repeats a name, or has a link or a name that leads outside.
    /// One that was zipped again inside a folder is read from within that folder.
    explicit ZipReader(const Path& path);
    /// The same for an archive in memory, which may unpack to `limit` bytes in all.
    ZipReader(const QByteArray& bytes, std::string name, std::size_t limit);
    ~ZipReader();
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;

    /// Of the files, without the folders.
    const Names& names() const { return names_; }
    /// Refuses an entry that is absent, damaged, or larger than `limit`.
    QByteArray read(const std::string& name, std::size_t limit = limits::fileBytes);

private:
    void list(bool isOpen, std::size_t limit);
    void enterOnlyFolder();

    std::string file_;
    std::string folder_;
    std::unique_ptr<QBuffer> buffer_;
    std::unique_ptr<QuaZip> zip_;
    Names names_;
};

using AddZipEntry = std::function<void(const std::string& name, std::string_view bytes)>;

/// The bytes of an archive with the entries that `fill` adds.
QByteArray zipOf(const std::function<void(const AddZipEntry& add)>& fill);

} // namespace gatehouse
