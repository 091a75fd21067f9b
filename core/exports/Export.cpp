#include "core/exports/Export.h"

#include "core/review/ReviewPass.h"
#include "core/study/Package.h"
#include "core/study/Verify.h"

namespace gatehouse {
namespace {

std::string studyAsMarkdown(const Study& study, const Report& report, const Problems& locks) {
    std::string text = reportAsMarkdown(report, study.recordedHash(reportFile)) + "\n## Standing\n";
    for (const std::string& line : statusLines(study, locks)) {
        text += "\n" + markdownText(line) + "\n";
    }
    return fmt::format("{}\n## History\n\n{}", text, historyOf(study).markdown());
}

// A table for people rounds; this one is for programs, so it holds each value as the report does.
std::string reportAsCsv(const Report& report) {
    const Names names = allValueNames(report);
    TextTable table{{{"row", "verdict", "why"}}, std::vector(3, false)};
    table.lines.front().insert(table.lines.front().end(), names.begin(), names.end());
    table.numeric.resize(3 + names.size(), true);
    for (const Row& row : report.rows) {
        Names& line =
            table.lines.emplace_back(Names{row.name, std::string(spellingOf(row.verdict)), verdictReason(row)});
        for (const std::string& name : names) {
            const auto value = row.values.find(name);
            line.push_back(value ? exactFigure(*value) : "");
        }
    }
    return table.delimited(',');
}

bool isSameFile(const Path& a, const Path& b) {
    std::error_code error;
    // The second test is for disks that ignore letter case.
    return std::filesystem::weakly_canonical(a, error) == std::filesystem::weakly_canonical(b, error) ||
           std::filesystem::equivalent(a, b, error);
}

void refuseOwnFile(const Kind& kind, const Study& study, const Report& report, const Path& file) {
    const Path target = std::filesystem::absolute(file);
    std::vector<Path> own = lockedPaths(study, &report);
    // People write notes in these pages, which no ledger could restore, so those of any study are safe.
    if (std::error_code error; std::filesystem::exists(target.parent_path() / ledgerFile, error)) {
        Names pages = kind.pageFiles();
        pages.insert(pages.end(), {reportPageFile, reviewPageFile});
        std::ranges::transform(pages, std::back_inserter(own),
                               [&](const std::string& page) { return target.parent_path() / page; });
    }
    if (std::ranges::any_of(own, [&](const Path& path) { return isSameFile(path, target); })) {
        throw Refusal(file.string(), "is one of the study's own files or inputs. Export under another name.");
    }
}

} // namespace

TextTable historyOf(const Study& study) {
    TextTable history{{{"time", "who", "what", "reason"}}, std::vector(4, false)};
    for (const Event& event : study.events()) {
        history.lines.push_back({event.time, event.by, event.summary, event.reason});
    }
    return history;
}

Names statusLines(const Study& study, const Problems& locks) {
    const Event* ruling = study.finalEvent();
    ruling = ruling == nullptr && isReviewApplied(study) ? latest(study.events(), applyEvent) : ruling;
    Names lines{ruling == nullptr ? "Nobody has ruled on this report yet."
                                  : ruling->summary + (ruling->reason.empty() ? "" : " Reason: " + ruling->reason)};
    for (const Problem& note : auditReview(study)) {
        lines.push_back(note.text());
    }
    for (const Problem& lock : locks) {
        if (lock.severity != Severity::Note) {
            lines.push_back((lock.severity == Severity::Error ? "Broken lock: " : "Warning: ") + lock.text());
        }
    }
    return lines;
}

std::optional<ExportFormat> exportFormatOf(const Path& file) {
    return spelledAs<ExportFormat>(folded(file.extension().string()));
}

bool namesAPacket(const Path& file) {
    return exportFormatOf(file) == ExportFormat::WebPage || exportFormatOf(file) == ExportFormat::Pdf;
}

void writeExport(const Kind& kind, const Study& study, const Path& file, std::string_view bytes) {
    writeExport(kind, study, shownReport(kind, study), file, bytes);
}

void writeExport(const Kind& kind, const Study& study, const Report& report, const Path& file, std::string_view bytes) {
    if (const std::string why = kind.whyWithheld(study); !why.empty()) {
        throw Refusal(why);
    }
    refuseOwnFile(kind, study, report, file);
    writeFile(file, bytes);
}

void exportStudy(const Kind& kind, const Study& study, const Path& file, Job& job) {
    const Report report = shownReport(kind, study);
    refuseOwnFile(kind, study, report, file);
    const auto format = exportFormatOf(file);
    if (format == ExportFormat::Markdown) {
        writeFile(file, studyAsMarkdown(study, report, checkLocks(kind, study, job, &report)));
    } else if (format == ExportFormat::Csv) {
        writeFile(file, reportAsCsv(report));
    } else if (format == ExportFormat::Zip) {
        writeFile(file, viewOf(packageOf(kind, study, report, job)));
    } else {
        throw Refusal(file.string(), "must end in .html, .pdf, .md, .csv or .zip.");
    }
}

} // namespace gatehouse
