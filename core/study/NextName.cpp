#include "core/study/NextName.h"

#include <QRegularExpression>

namespace gatehouse {
namespace {

/// Raises the number that `counter` finds, or else adds one after `joint`.
std::string countedOn(const std::string& name, const QRegularExpression& counter, const char* joint, int steps) {
    QString text = QString::fromStdString(name);
    const QRegularExpressionMatch found = counter.match(text);
    if (!found.hasMatch()) {
        return fmt::format("{}{}{}", name, joint, 1 + steps);
    }
    const QString number =
        QString::number(found.captured(1).toInt() + steps).rightJustified(found.capturedLength(1), '0');
    return text.replace(found.capturedStart(1), found.capturedLength(1), number).toStdString();
}

} // namespace

NextName nameAfter(const Study& earlier, std::string title) {
    // Not any number: "ASVspoof 5" and "2027-01-04" count nothing.
    static const QRegularExpression inTitle(
        R"(^.*(?:\b(?:week|round|study|sweep|screen|part|run) |#)(\d{1,4})(?![-./]?\d))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression inFolder(R"((?:(?:^|\D)[-_ ]|week|round|study|sweep|run|^w?)(\d{1,3})$)",
                                             QRegularExpression::CaseInsensitiveOption);
    const std::string folder = earlier.folder().filename().string();
    // Earlier versions put this before the title at each step.
    constexpr std::string_view after = "After ";
    int stepsBefore = 0;
    if (const Event* origin = latest(earlier.events(), inheritEvent);
        origin != nullptr && title == std::string(after) + textOf(origin->detail, "title")) {
        for (; title.starts_with(after); ++stepsBefore) {
            title.erase(0, after.size());
        }
    }
    for (int steps = 1;; ++steps) {
        const Path free = earlier.folder().parent_path() / countedOn(folder, inFolder, "-", steps);
        if (std::error_code error; !std::filesystem::exists(free, error)) {
            return {countedOn(title.empty() ? folder : title, inTitle, ", study ", stepsBefore + steps), free};
        }
    }
}

} // namespace gatehouse
