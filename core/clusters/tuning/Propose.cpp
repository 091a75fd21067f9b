// Writing a tuned gate into the text of a plan, whose comments and layout are its author's.
#include "core/clusters/tuning/Tune.h"
#include "core/study/Lifecycle.h"

#include <QRegularExpression>

namespace gatehouse::clusters {
namespace {

struct Extent {
    qsizetype key = -1;
    /// Just after the last token inside its braces, or after the opening brace if there is none.
    qsizetype end = -1;
    bool empty = true;
};

/// Where the top-level object `name` stands in valid JSON with comments.
Extent extentOf(const QString& text, const QString& name) {
    static const QRegularExpression token(R"(//[^\n]*+|/\*.*?\*/|("(?:[^"\\]++|\\.)*+")(\s*:)?|[^\s,])",
                                          QRegularExpression::DotMatchesEverythingOption);
    Extent extent;
    int depth = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QChar first = match.capturedView().front();
        depth += static_cast<int>(first == '{' || first == '[') - static_cast<int>(first == '}' || first == ']');
        if (extent.key < 0) {
            extent.key = depth == 1 && match.capturedLength(2) > 0 && match.captured(1) == '"' + name + '"'
                             ? match.capturedStart()
                             : -1;
        } else if (first != '/') {
            if (depth <= 1) {
                break;
            }
            extent.empty = extent.end < 0;
            extent.end = match.capturedEnd();
        }
    }
    return extent;
}

} // namespace

std::string proposeGate(const Path& location, const std::string& search, std::size_t rank) {
    const Study study(location);
    const auto tuned = recordedTuning(study, search);
    if (!tuned || rank >= tuned->leaders.size()) {
        throw Refusal(fmt::format("The search {}{}", inQuotes(search),
                                  tuned ? " has no such gate to propose." : " has not been run."));
    }
    const Names& rules = tuned->leaders[rank].rules;
    const std::string before = study.planOnDisk();
    const std::vector<Gate> gates = parsePlan(before).gates;
    Json byName = Json::object();
    for (const std::string& rule : rules) {
        const Comparison comparison = parseComparison(rule);
        std::string ruleName = comparison.name;
        while (byName.contains(ruleName)) {
            ruleName += '\'';
        }
        byName[ruleName] = rule;
    }
    const Json gate = {{"rules", byName}};
    std::string name = search;
    for (int copy = 2; findNamed(gates, name) != nullptr; ++copy) {
        if (planDocument(before).root()["gates"][name].json() == gate) {
            return name;
        }
        name = search + "-" + std::to_string(copy);
    }

    QString text = QString::fromUtf8(utf8Text(QByteArray::fromStdString(before), planFile));
    const QString newline = text.contains("\r\n") ? "\r\n" : "\n";
    const QString entry =
        newline + "    // Tuned on " + QString::fromStdString(counted(tuned->labelled, "label")) +
        ", which cannot validate it." + newline + "    " +
        QString::fromStdString(compactJson(name) + ": " +
                               replacedAll(replacedAll(compactJson(gate), "\":", "\": "), "\",\"", "\", \""));
    if (const Extent existing = extentOf(text, "gates"); existing.end >= 0) {
        text.insert(existing.end, (existing.empty ? "" : ",") + entry);
    } else if (const Extent tuning = extentOf(text, "tuning"); tuning.key >= 0 && existing.key < 0) {
        text.insert(tuning.key, QString(R"("gates": {%1%2  },%2  )").arg(entry, newline));
    }
    if (!contains(namesOf(parsePlan(text.toStdString()).gates), name)) {
        throw Refusal(planFile, R"(has no place for the gate. Add "gates": {} to it, and propose again.)");
    }
    savePlan(location, before, text.toStdString());
    return name;
}

} // namespace gatehouse::clusters
