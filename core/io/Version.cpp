#include "core/io/Version.h"

#include <QVersionNumber>

namespace gatehouse {

const char* programVersion() {
    return GATEHOUSE_VERSION;
}

bool predatesCorrections(const std::string& version) {
    const QVersionNumber lastCorrected(0, 3, 0);
    const QVersionNumber number = QVersionNumber::fromString(QString::fromStdString(version));
    return !number.isNull() && number < lastCorrected;
}

} // namespace gatehouse
