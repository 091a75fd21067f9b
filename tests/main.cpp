// The tests and benchmarks that may open a window.
#include "tests/support/Check.h"
#include "ui/base/Theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Tests must neither read nor change the user's settings and examples.
    const QTemporaryDir home;
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("GatehouseTests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    gatehouse::ui::applyTheme(gatehouse::ui::Appearance::Light);

    return gatehouse::test::runTests();
}
