#include "core/io/Unpack.h"

#include "core/io/Problem.h"

#include <QStringConverter>
#include <QtEndian>

#include <archive.h>
#include <libdeflate.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <functional>
#include <limits>
#include <memory>

namespace gatehouse {
namespace {

using namespace std::string_view_literals;

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

bool isCompressed(std::string_view bytes) {
    const bool bzip2 = bytes.starts_with("BZh") && bytes.size() > 4 &&
                       (bytes.substr(4).starts_with("1AY&SY") || bytes.substr(4).starts_with("\x17rE8P\x90"));
    const bool zstd = bytes.starts_with("\x28\xb5\x2f\xfd") || bytes.starts_with("P*M\x18");
    return isGzip(bytes) || bzip2 || zstd || bytes.starts_with("\xfd\x37zXZ\0"sv);
}

[[noreturn]] void refuseDamaged(const std::string& name) {
    throw Refusal(name, "is compressed, and damaged or cut short. Copy or compress it again.");
}

void forEachPiece(std::string_view bytes, const std::string& name, const std::function<void(std::string_view)>& take) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    for (const auto support :
         {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd, archive_read_support_format_raw, archive_read_support_format_empty}) {
        support(reader.get());
    }
    archive_entry* entry = nullptr;
    if (archive_read_open_memory(reader.get(), std::data(bytes), bytes.size()) != ARCHIVE_OK ||
        archive_filter_count(reader.get()) < 2) {
        refuseDamaged(name);
    }
    int status = archive_read_next_header(reader.get(), &entry);
    while (status == ARCHIVE_OK) {
        const void* piece = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        status = archive_read_data_block(reader.get(), &piece, &size, &offset);
        if (status == ARCHIVE_OK) {
            take({static_cast<const char*>(piece), size});
        }
    }
    if (status != ARCHIVE_EOF) {
        refuseDamaged(name);
    }
}

/// libarchive skips gzip's checksum, which covers what the file's last member holds.
bool matchesGzipTrailer(std::string_view packed, std::string_view plain) {
    const char* const trailer = std::data(packed) + packed.size() - 8;
    const std::size_t size = qFromLittleEndian<quint32>(trailer + 4);
    return size <= plain.size() &&
           libdeflate_crc32(0, std::data(plain) + plain.size() - size, size) == qFromLittleEndian<quint32>(trailer);
}

/// Applies the limits while a file is unpacked, so that a small one cannot take minutes to refuse.
class UnpackedSize {
public:
    UnpackedSize(const std::string& name, std::size_t limit) : name_(name), limit_(limit) {}

    void add(std::string_view piece) {
        mayBeOneLine_ = mayBeOneLine_ || (bytes_ == 0 && piece.substr(0, 8).find_first_of("[{") != piece.npos);
        bytes_ += piece.size();
        const auto ends = static_cast<std::size_t>(QByteArrayView(piece).count('\n'));
        lines_ += ends;
        unbroken_ = ends > 0 || piece.find('\r') != piece.npos ? 0 : unbroken_ + piece.size();
        if (bytes_ > limit_) {
            refuse(fmt::format("more than the limit of {} MiB", limit_ / limits::mebibyte));
        }
        if (lines_ > limits::rows) {
            refuse("more than the limit of " + counted(limits::rows, "line"));
        }
        if (unbroken_ > limits::lineBytes && !mayBeOneLine_) {
            refuse(fmt::format("a line that is longer than the limit of {} MiB", limits::lineBytes / limits::mebibyte));
        }
    }
    std::size_t bytes() const { return bytes_; }

private:
    [[noreturn]] void refuse(const std::string& what) const { throw Refusal(name_, "unpacks to " + what + "."); }

    const std::string& name_;
    std::size_t limit_;
    std::size_t bytes_ = 0;
    std::size_t lines_ = 0;
    std::size_t unbroken_ = 0;
    /// As a JSON list may be.
    bool mayBeOneLine_ = false;
};

struct OtherFormat {
    std::string_view mark;
    std::string_view what;
    /// A command that takes the file and the CSV to write, or else a sentence.
    std::string advice;
    std::size_t at = 0;
};

std::string withPandas(std::string_view reading) {
    return fmt::format("python3 -c 'import sys, numpy, pandas; pandas.{}.to_csv(sys.argv[2])'", reading);
}

const std::vector<OtherFormat>& otherFormats() {
    static const std::vector<OtherFormat> formats{
        {"PAR1\x15", "a Parquet file", withPandas("read_parquet(sys.argv[1])")},
        {"ARROW1\0"sv, "an Arrow or Feather file", withPandas("read_feather(sys.argv[1])")},
        {"\x89HDF", "an HDF5 file", withPandas("read_hdf(sys.argv[1])")},
        {"<stata_dta>", "a Stata file", withPandas("read_stata(sys.argv[1])")},
        {"$FL2@(#)", "an SPSS file", withPandas("read_spss(sys.argv[1])")},
        {"\x93NUMPY", "a NumPy array", withPandas("DataFrame(numpy.load(sys.argv[1]))")},
        {"X\n\0\0"sv, "an R object", "Rscript -e 'a <- commandArgs(TRUE); write.csv(readRDS(a[1]), a[2])'"},
        {"RDX3\n", "an R workspace", "Load it in R, and save the table with write.csv."},
        {"\x80\x02", "a Python pickle", "Load it where it was made, and save the table with to_csv."},
        {"\x80\x03", "a Python pickle", "Load it where it was made, and save the table with to_csv."},
        {"\x80\x04", "a Python pickle", "Load it where it was made, and save the table with to_csv."},
        {"\x80\x05", "a Python pickle", "Load it where it was made, and save the table with to_csv."},
        {"MATLAB 5.0 MAT", "a MATLAB file", "Load it in MATLAB, and save the table with writetable."},
        {"SQLite format 3\0"sv, "an SQLite database", "Export the table with sqlite3 -header -csv."},
        {"\xd0\xcf\x11\xe0", "an .xls or encrypted workbook", "Save it as .xlsx without a password, or as CSV."},
        {"mimetypeapplication/vnd.oasis", "an OpenDocument file", "Save it as .xlsx or CSV.", 30},
        {"7z\xbc\xaf", "a 7-Zip archive", "Unpack it, and give the table inside."},
        {"ustar\0"sv, "a tar archive", "Unpack it, and give the table inside.", 257},
        {"ustar  \0"sv, "a tar archive", "Unpack it, and give the table inside.", 257},
        {"%PDF-", "a PDF", "Export the table as CSV."},
        {"<?xml ", "XML", "Export the table as CSV."},
        {"<!DOCTYPE html", "a web page", "Download the table itself, not the page that shows it."},
        {"version https://git-lfs", "a Git LFS pointer", "Fetch the file itself with git lfs pull."}};
    return formats;
}

bool isArff(std::string_view text) {
    for (text = trimmed(text); text.starts_with('%');) {
        text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    }
    return text.starts_with('@') && folded(text.substr(0, 11)).starts_with("@relation ");
}

icu::LocalUConverterPointer converterFor(const std::string& encoding, UErrorCode& status) {
    icu::LocalUConverterPointer converter(ucnv_open(encoding.c_str(), &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return converter;
}

/// Refuses bytes that mean nothing in that encoding, and more of them than ICU can count.
QByteArray decodedFrom(const std::string& encoding, const QByteArray& bytes) {
    UErrorCode status =
        bytes.size() < std::numeric_limits<std::int32_t>::max() / 2 ? U_ZERO_ERROR : U_INPUT_TOO_LONG_ERROR;
    const auto converter = converterFor(encoding, status);
    std::string text;
    icu::UnicodeString(bytes.constData(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(), status)
        .toUTF8String(text);
    if (status > U_ZERO_ERROR) {
        throw Refusal(u_errorName(status));
    }
    return QByteArray::fromStdString(text);
}

} // namespace

QByteArray unpacked(const QByteArray& bytes, const std::string& name, std::size_t limit) {
    if (!isCompressed(viewOf(bytes))) {
        return bytes;
    }
    // Past this much the file is only measured at first, so that one over the limit costs little memory.
    constexpr std::size_t mostAtFirst = 256 * limits::mebibyte;
    QByteArray plain;
    UnpackedSize size(name, limit);
    forEachPiece(viewOf(bytes), name, [&](std::string_view piece) {
        size.add(piece);
        if (size.bytes() <= mostAtFirst) {
            plain.append(QByteArrayView(piece));
        }
    });
    if (size.bytes() > mostAtFirst) {
        plain.clear();
        plain.reserve(static_cast<qsizetype>(size.bytes()));
        forEachPiece(viewOf(bytes), name, [&](std::string_view piece) { plain.append(QByteArrayView(piece)); });
    }
    if (isGzip(viewOf(bytes)) && !matchesGzipTrailer(viewOf(bytes), viewOf(plain))) {
        refuseDamaged(name);
    }
    return plain;
}

void refuseOtherFormats(std::string_view bytes, const std::string& name) {
    const std::string files = shellWord(name) + " " + shellWord(name + ".csv");
    if (isArff(bytes)) {
        throw Refusal(name,
                      R"(is an ARFF file, which Gatehouse does not read. Convert it: awk 'rows && !/^%/ )"
                      R"({gsub(/\047/, "\""); print > out} tolower($1) == "@attribute" {top = top c $2; c = ","} )"
                      R"(tolower($1) ~ /^@data/ {rows = 1; print top > (out = FILENAME ".csv")}' )" +
                          shellWord(name));
    }
    for (const OtherFormat& format : otherFormats()) {
        if (bytes.size() > format.at && bytes.substr(format.at).starts_with(format.mark)) {
            throw Refusal(name,
                          fmt::format("is {}, which Gatehouse does not read as a table. {}", format.what,
                                      format.advice.ends_with('.') ? format.advice
                                                                   : "Convert it: " + format.advice + " " + files));
        }
    }
}

bool isEncoding(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    return !name.empty() && ucnv_countAliases(name.c_str(), &status) > 0 && converterFor(name, status).isValid() != 0;
}

QByteArray tableText(const QByteArray& bytes, const std::string& name, const TableOptions& options) {
    if (QStringConverter::encodingForData(bytes)) {
        return utf8Text(bytes, name);
    }
    if (!options.encoding.empty() && !isEncoding(options.encoding)) {
        throw Refusal(
            fmt::format("There is no encoding {}. Give a name such as windows-1252.", inQuotes(options.encoding)));
    }
    QByteArray text;
    Problems notText;
    if (collectRefusal(notText, [&] {
            text = utf8Text(options.encoding.empty() ? bytes : decodedFrom(options.encoding, bytes), name);
        })) {
        return text;
    }
    const std::string naming =
        ", or name its own, as in " +
        settingInWords(options.hints, "encoding", bytes.contains('\0') ? "utf-16le" : "windows-1252");
    throw Refusal(Problems{{.file = name,
                            .message = fmt::format("is not {} text. Save it again with the UTF-8 encoding{}.",
                                                   options.encoding.empty() ? "UTF-8" : options.encoding,
                                                   options.hints == HintFor::File ? "" : naming),
                            .remedy = Remedy::NameEncoding,
                            .choices = {"windows-1252", "windows-1250", "windows-1251", "macintosh", "shift_jis",
                                        "gb18030", "big5", "euc-kr", "utf-16le"}}});
}

} // namespace gatehouse
