// A plan in words, as a page.
#pragma once

#include "core/io/Html.h"
#include "core/study/Kind.h"

namespace gatehouse::ui {

inline Html planMarkup(const std::vector<PlanSection>& sections) {
    if (sections.empty()) {
        return Html("<p class=muted>The plan cannot be put in words until the problems below are mended.</p>");
    }
    Html rows;
    for (const PlanSection& section : sections) {
        rows += Html("<tr><td colspan=2 style='padding-top: {}px'><h3>{}</h3></td></tr>", rows.empty() ? 0 : 16,
                     section.heading);
        for (const auto& [name, words] : section.entries) {
            rows += Html("<tr><td width=150 class=muted>{}</td><td>{}</td></tr>", name, words);
        }
    }
    return Html("<table width=100% cellspacing=0 cellpadding=3>{}</table>", rows);
}

} // namespace gatehouse::ui
