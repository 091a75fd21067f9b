#include "core/io/Text.h"

#include <QLocale>
#include <QString>

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <numeric>

namespace gatehouse {
namespace {

QString decoded(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

template <typename... Format>
std::string printed(double value, Format... format) {
    std::array<char, 400> buffer; // the largest double has 309 digits
    const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...);
    return {buffer.data(), result.ptr};
}

} // namespace

std::string folded(std::string_view text) {
    // Printable ASCII with single spaces, as most names are, needs no decoding.
    if (text = trimmed(text); std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) &&
                              text.find("  ") == std::string_view::npos) {
        std::string lower(text);
        std::ranges::transform(lower, lower.begin(),
                               [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
        return lower;
    }
    return decoded(text).simplified().normalized(QString::NormalizationForm_C).toCaseFolded().toStdString();
}

bool sameIgnoringCase(std::string_view a, std::string_view b) {
    // Labels are compared once to a row, so plain words skip the Unicode tables.
    const auto plain = [](std::string_view text) {
        return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
    };
    if (plain(a) && plain(b)) {
        return QLatin1String(std::data(a), std::ssize(a))
                   .compare(QLatin1String(std::data(b), std::ssize(b)), Qt::CaseInsensitive) == 0;
    }
    return folded(a) == folded(b);
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        text.append(i == 0 ? "" : separator).append(parts[i]);
    }
    return text;
}

std::string listed(std::span<const std::string> parts, std::size_t most) {
    if (parts.size() <= most) {
        return joined(parts);
    }
    return fmt::format("{} and {} more", joined(parts.first(most)), parts.size() - most);
}

std::vector<std::string_view> linesOf(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::string_view line = text.substr(0, end);
        if (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        lines.push_back(line);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string replacedAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    result.reserve(text.size());
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string_view baseName(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string inQuotes(std::string_view text) {
    constexpr qsizetype longest = 100;
    const QString whole = decoded(text.substr(0, 4 * longest + 4));
    return '"' + (whole.size() > longest ? whole.left(longest) + u'…' : whole).toStdString() + '"';
}

std::string counted(std::size_t count, std::string_view noun) {
    const std::string number = QLocale(QLocale::English).toString(static_cast<qulonglong>(count)).toStdString();
    return fmt::format("{} {}{}", number, noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view word, std::span<const std::string> known) {
    constexpr std::size_t longest = 200; // the distance is quadratic in the length
    const std::string wanted = folded(word.substr(0, longest));
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(2, wanted.size() / 3) + 1;
    for (const std::string& option : known) {
        const std::size_t distance = editDistance(wanted, folded(std::string_view(option).substr(0, longest)));
        if (distance < least) {
            least = distance;
            nearest = &option;
        }
    }
    return nearest == nullptr ? "" : fmt::format(" Did you mean {}?", inQuotes(*nearest));
}

bool parseNumber(std::string_view text, double& number) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size();
}

std::string fixed(double value, int decimals) {
    const std::string text = printed(value, std::chars_format::fixed, decimals);
    const bool negativeZero = text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos;
    return negativeZero ? text.substr(1) : text;
}

std::string compact(double value, int decimals) {
    std::string text = fixed(value, decimals);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) {
            text.pop_back();
        }
    }
    return text;
}

std::string exact(double value) {
    return printed(value);
}

double rounded(double value, int decimals) {
    return parseNumber(fixed(value, decimals)).value_or(value);
}

} // namespace gatehouse
