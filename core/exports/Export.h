// A locked study as a file for other people and programs.
#pragma once

#include "core/report/ReportText.h"
#include "core/study/Kind.h"

namespace gatehouse {

enum class ExportFormat { WebPage, Pdf, Markdown, Csv, Zip };

constexpr auto spellingsOf(ExportFormat /*format*/) {
    return std::array{".html", ".pdf", ".md", ".csv", ".zip"};
}

/// By the name's ending.
std::optional<ExportFormat> exportFormatOf(const Path& file);
/// Whether it is a web page or a PDF, whose charts need a painter.
bool namesAPacket(const Path& file);

/// Any format but the packet's: the table, rules and history as .md; every value as .csv; the whole study as .zip.
void exportStudy(const Kind& kind, const Study& study, const Path& file, Job& job);
/// Refuses to overwrite one of the study's own files or inputs.
void writeExport(const Kind& kind, const Study& study, const Path& file, std::string_view bytes);
/// The same, for a caller who has read the report already.
void writeExport(const Kind& kind, const Study& study, const Report& report, const Path& file, std::string_view bytes);
TextTable historyOf(const Study& study);
/// The ruling, or that there is none, and the state of the locks: what a reader of an export must know first.
Names statusLines(const Study& study, const Problems& locks);

} // namespace gatehouse
