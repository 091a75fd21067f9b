#include "core/io/Html.h"

#include <QString>

namespace gatehouse {

std::string Html::escaped(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toHtmlEscaped().replace('\'', "&#39;").toStdString();
}

Html Html::lines(std::string_view text) {
    Html html;
    html.markup_ = replacedAll(escaped(text), "\n", "<br>");
    return html;
}

} // namespace gatehouse
