#include "core/clusters/tuning/PlanText.h"

#include "core/data/PlanBasics.h"
#include "core/io/Files.h"

#include <QRegularExpression>
#include <QString>

namespace gatehouse::clusters {
namespace {

struct TextExtent {
    qsizetype begin = -1;
    qsizetype end = -1;
    /// Of an object: just after its last member, or after the opening brace if it has none.
    qsizetype inner = -1;
};

/// Where the value at `path` stands in valid JSON with comments.
TextExtent extentOf(const QString& text, const Names& path) {
    static const QRegularExpression token(R"(//[^\n]*+|/\*.*?\*/|("(?:[^"\\]++|\\.)*+")|[{}\[\]:]|[^\s,{}\[\]:/"]++)",
                                          QRegularExpression::DotMatchesEverythingOption);
    TextExtent extent;
    Names keys; // one to each open bracket
    QString lastText;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QChar first = match.capturedView().front();
        const bool isWanted = extent.begin < 0 && keys == path;
        if (first == '/') {
            continue;
        }
        if (first == ':') {
            keys.back() = parseJson(lastText.toStdString(), planFile).get<std::string>();
            continue;
        }
        lastText = match.captured(1);
        extent.begin = isWanted ? match.capturedStart() : extent.begin;
        if (first == '{' || first == '[') {
            keys.emplace_back();
        } else if (first == '}' || first == ']') {
            keys.pop_back();
        }
        if (extent.begin >= 0 && keys.size() == path.size()) {
            extent.end = match.capturedEnd();
            break;
        }
        extent.inner = match.capturedEnd();
    }
    return extent;
}

std::string onOneLine(const Json& value) {
    if (!value.is_structured()) {
        return compactJson(value);
    }
    Names parts;
    for (const auto& [key, part] : value.items()) {
        parts.push_back((value.is_object() ? compactJson(key) + ": " : "") + onOneLine(part));
    }
    return value.is_object() ? "{" + joined(parts) + "}" : "[" + joined(parts) + "]";
}

} // namespace

std::string withMember(const std::string& plan, const Names& path, const Json& value, const std::string& comment) {
    QString text = QString::fromUtf8(utf8Text(QByteArray::fromStdString(plan), planFile));
    if (const TextExtent own = extentOf(text, path); own.end >= 0) {
        return text.replace(own.begin, own.end - own.begin, QString::fromStdString(onOneLine(value))).toStdString();
    }
    const Names above(path.begin(), path.end() - 1);
    const TextExtent object = extentOf(text, above);
    if (object.end < 0 || text[object.begin] != '{') {
        return withMember(withMember(plan, above, Json::object()), path, value, comment);
    }
    const std::string outer = (text.contains("\r\n") ? "\r\n" : "\n") + std::string(2 * above.size(), ' ');
    const bool isEmpty = object.inner == object.begin + 1;
    const std::string entry = (comment.empty() ? "" : outer + "  // " + comment) + outer + "  " +
                              compactJson(path.back()) + ": " + onOneLine(value) + (isEmpty ? outer : "");
    // A comment at the end of the last member's line stays with that member.
    static const QRegularExpression remark(R"(\G[ \t]*//[^\r\n]*)");
    text.insert(object.inner + remark.match(text, object.inner).capturedLength(), QString::fromStdString(entry));
    return text.insert(object.inner, isEmpty ? "" : ",").toStdString();
}

} // namespace gatehouse::clusters
