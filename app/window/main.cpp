#include "core/io/Version.h"
#include "ui/base/Theme.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Gatehouse");
    QApplication::setApplicationName("Gatehouse");
    QApplication::setApplicationVersion(gatehouse::programVersion());
    QGuiApplication::setDesktopFileName("gatehouse");

    QCommandLineParser parser;
    parser.setApplicationDescription("Decisions that a person takes on evidence.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("path", "A study's folder, a package or a sheet.",
                                 "[STUDY | PACKAGE.zip | SHEET.zip]");
    parser.process(application);

    gatehouse::ui::applyTheme(gatehouse::ui::savedAppearance());
    gatehouse::ui::MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        window.openPath(parser.positionalArguments().front());
    }
    window.show();
    return QApplication::exec();
}
