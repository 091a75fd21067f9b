#include "core/io/Matrix.h"

#include "core/io/Files.h"
#include "core/io/Json.h"
#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <QRegularExpression>
#include <QtEndian>

#include <QFloat16>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace gatehouse {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view npyMagic = "\x93NUMPY";
constexpr std::size_t longestNpyHeader = 65'536;

struct NpyLayout {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t width = 0; // bytes to a number
    bool bigEndian = false;
    bool byColumn = false;
    std::size_t start = 0;
};

void requireShape(std::size_t rows, std::size_t columns, const std::string& name) {
    if (rows == 0 || columns == 0) {
        throw Refusal(name, "holds no vectors. Export it again.");
    }
    if (rows > limits::vectorRows || columns > limits::vectorLength) {
        throw Refusal(name, fmt::format("is past the limit of {} of {}.", counted(limits::vectorRows, "vector"),
                                        counted(limits::vectorLength, "number")));
    }
}

NpyLayout npyLayoutOf(std::string_view bytes, const std::string& name) {
    constexpr std::size_t lengthAt = 8;
    const int version = bytes.size() >= lengthAt + 4 ? bytes[npyMagic.size()] : 0;
    if (version < 1 || version > 3) {
        throw Refusal(name, "is cut short, or is not a .npy file of version 1 to 3. Save it again with numpy.save.");
    }
    const std::size_t length = version == 1 ? qFromLittleEndian<quint16>(bytes.data() + lengthAt)
                                            : qFromLittleEndian<quint32>(bytes.data() + lengthAt);
    const std::size_t headerAt = lengthAt + (version == 1 ? 2 : 4);
    const QString header =
        QString::fromStdString(std::string(bytes.substr(headerAt, std::min(length, longestNpyHeader))));
    const auto valueOf = [&](const QString& key, const QString& pattern) {
        return QRegularExpression(R"(['"])" + key + R"(['"]\s*:\s*)" + pattern).match(header);
    };
    const auto type = valueOf("descr", R"(['"]([<>=])f([248])['"])");
    const auto order = valueOf("fortran_order", "(True|False)");
    const auto shape = valueOf("shape", R"(\(\s*(\d{1,18})L?\s*,\s*(\d{1,18})L?\s*,?\s*\))");
    if (!order.hasMatch() || length > longestNpyHeader || headerAt + length > bytes.size()) {
        throw Refusal(name, "has a damaged .npy header. Save it again with numpy.save.");
    }
    if (!type.hasMatch()) {
        throw Refusal(name, fmt::format("holds {}, not float16, float32 or float64. Save it with astype('float32').",
                                        inQuotes(valueOf("descr", R"(['"]?([^'",]*))").captured(1).toStdString())));
    }
    if (!shape.hasMatch()) {
        throw Refusal(name, fmt::format("has the shape {}. Save two dimensions, a row to an item.",
                                        inQuotes(valueOf("shape", R"((\([^)]*\)))").captured(1).toStdString())));
    }
    const NpyLayout layout{shape.captured(1).toULongLong(), shape.captured(2).toULongLong(),
                           type.captured(2).toULongLong(),  type.captured(1) == ">",
                           order.captured(1) == "True",     headerAt + length};
    requireShape(layout.rows, layout.columns, name);
    if (const std::size_t needed = layout.rows * layout.columns * layout.width; bytes.size() - layout.start != needed) {
        throw Refusal(name, fmt::format("has {} of numbers where its shape needs {}. Copy or save it again.",
                                        counted(bytes.size() - layout.start, "byte"), counted(needed, "byte")));
    }
    return layout;
}

template <typename Number, typename Bits>
void decodeRow(const char* numbers, const NpyLayout& layout, std::size_t row, std::vector<double>& decoded) {
    const char* first = numbers + sizeof(Bits) * (layout.byColumn ? row : row * layout.columns);
    const std::size_t step = sizeof(Bits) * (layout.byColumn ? layout.rows : 1);
    double* out = decoded.data();
    for (std::size_t i = 0, count = decoded.size(); i < count; ++i) {
        const Bits bits = qFromUnaligned<Bits>(first + i * step);
        out[i] = std::bit_cast<Number>(layout.bigEndian ? qbswap(bits) : bits);
    }
}

void storeAsUnit(const std::vector<double>& numbers, Matrix& matrix, std::size_t row, const std::string& name) {
    const double length = std::sqrt(std::transform_reduce(numbers.begin(), numbers.end(), numbers.begin(), 0.0));
    if (!std::isfinite(length) || length == 0) {
        throw Refusal(
            name,
            fmt::format(
                "vector {} (counting from 1) {}, so it has no direction. Embed that text again, or remove its item.",
                row + 1, length == 0 ? "is all zeros" : "holds a NaN or an infinity"));
    }
    std::ranges::transform(numbers, matrix.edit(row).begin(),
                           [scale = 1 / length](double number) { return static_cast<float>(number * scale); });
}

Matrix parseNpy(QByteArray bytes, const std::string& name) {
    const NpyLayout layout = npyLayoutOf(viewOf(bytes), name);
    const bool inPlace = layout.width == sizeof(float) && !layout.byColumn && layout.start % sizeof(float) == 0;
    const char* numbers = (inPlace ? bytes.data() : bytes.constData()) + layout.start;
    Matrix matrix = inPlace ? Matrix(layout.rows, layout.columns, std::move(bytes), layout.start)
                            : Matrix(layout.rows, layout.columns);
    const auto decode = layout.width == sizeof(double)  ? decodeRow<double, quint64>
                        : layout.width == sizeof(float) ? decodeRow<float, quint32>
                                                        : decodeRow<qfloat16, quint16>;
    std::vector<double> decoded(layout.columns);
    for (std::size_t row = 0; row < layout.rows; ++row) {
        decode(numbers, layout, row, decoded);
        storeAsUnit(decoded, matrix, row, name);
    }
    return matrix;
}

Matrix parseJsonVectors(std::string_view text, const std::string& name) {
    const Json rows = parseJson(text, name);
    const std::size_t columns = rows.empty() ? 0 : rows.front().size();
    requireShape(rows.size(), columns, name);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!rows[row].is_array() || rows[row].size() != columns) {
            throw Refusal(name, fmt::format("vector {} is not a list of {}. Give a list to an item, all of one length.",
                                            row + 1, counted(columns, "number")));
        }
    }
    Matrix matrix(rows.size(), columns);
    std::vector<double> numbers(columns);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::transform(rows[row], numbers.begin(),
                               [](const Json& cell) { return cell.is_number() ? cell.get<double>() : std::nan(""); });
        storeAsUnit(numbers, matrix, row, name);
    }
    return matrix;
}

} // namespace

Matrix::Matrix(std::size_t rows, std::size_t columns)
    : Matrix(rows, columns, QByteArray(static_cast<qsizetype>(rows * columns * sizeof(float)), '\0'), 0) {}

Matrix::Matrix(std::size_t rows, std::size_t columns, QByteArray storage, std::size_t offset)
    : rows_(rows), columns_(columns), storage_(std::move(storage)), offset_(offset) {}

Matrix parseUnitVectors(QByteArray bytes, const std::string& name) {
    if (viewOf(bytes).starts_with(npyMagic)) {
        return parseNpy(std::move(bytes), name);
    }
    Problems notText;
    if (!collectRefusal(notText, [&] { bytes = utf8Text(bytes, name); }) || !trimmed(viewOf(bytes)).starts_with('[')) {
        throw Refusal(name, "is neither a .npy file nor a JSON array of arrays. Save one array with numpy.save; "
                            ".npz, pickle and CSV files are not read.");
    }
    return parseJsonVectors(viewOf(bytes), name);
}

std::string npyOf(const Matrix& matrix) {
    constexpr std::size_t numbersAt = 128;
    std::string bytes =
        fmt::format("{}{}{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", npyMagic,
                    std::string{1, 0, numbersAt - npyMagic.size() - 4, 0}, matrix.rows(), matrix.columns());
    bytes.resize(numbersAt - 1, ' ');
    bytes += '\n';
    bytes.append(reinterpret_cast<const char*>(matrix.row(0).data()), matrix.rows() * matrix.row(0).size_bytes());
    return bytes;
}

} // namespace gatehouse
