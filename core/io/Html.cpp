#include "core/io/Html.h"

#include <QString>

namespace gatehouse {

std::string Html::escaped(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped().replace('\'', "&#39;").toStdString();
}

} // namespace gatehouse
