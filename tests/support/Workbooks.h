// The least that makes an .xlsx file, around sheets that a test writes out.
#pragma once

#include "core/io/Zip.h"

namespace gatehouse::test {

/// The sheets are called S1, S2 and so on. `strings` are the <si> elements that they share.
inline QByteArray workbookOf(const Names& sheets, const std::string& strings = "") {
    return zipOf([&](const AddZipEntry& add) {
        std::string book;
        std::string links = R"(<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/>)";
        for (std::size_t number = 1; number <= sheets.size(); ++number) {
            book += fmt::format(R"(<sheet name="S{0}" r:id="r{0}"/>)", number);
            links += fmt::format(R"(<Relationship Id="r{0}" Type="x/worksheet" Target="/xl/{0}.xml"/>)", number);
            add(fmt::format("xl/{}.xml", number), sheets[number - 1]);
        }
        add("xl/workbook.xml", R"(<workbook xmlns:r="r"><sheets>)" + book + "</sheets></workbook>");
        add("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        add("xl/strings.xml", "<sst>" + strings + "</sst>");
    });
}

/// Of rows of inline text.
inline std::string sheetOf(const std::vector<Names>& rows) {
    std::string xml;
    for (const Names& row : rows) {
        xml += "<row>";
        for (const std::string& cell : row) {
            xml += R"(<c t="inlineStr"><is><t>)" + cell + "</t></is></c>";
        }
        xml += "</row>";
    }
    return "<worksheet><sheetData>" + xml + "</sheetData></worksheet>";
}

} // namespace gatehouse::test
