#include "core/catalog/Kinds.h"
#include "core/io/Version.h"
#include "ui/base/Theme.h"
#include "ui/packet/Printing.h"
#include "ui/shell/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>

namespace {

/// For `gatehouse-cli export`, which has no painter, and reads a refusal from standard output.
int exportPacket(const gatehouse::Path& folder, const gatehouse::Path& file) {
    using namespace gatehouse;
    try {
        Job job;
        const Study study(folder);
        const Packet packet = packetOf(kindOf(study), study, "", job);
        ui::writePacket(kindOf(study), study, packet, ui::picturesOf(packet), file);
        return EXIT_SUCCESS;
    } catch (...) {
        for (const Problem& problem : problemsOfCurrentException()) {
            fmt::print("{}\n", problem.text());
        }
        return EXIT_FAILURE;
    }
}

} // namespace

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
    QCommandLineOption packet("packet", {}, "FILE");
    packet.setFlags(QCommandLineOption::HiddenFromHelp);
    parser.addOption(packet);
    parser.process(application);

    gatehouse::ui::applyTheme(gatehouse::ui::savedAppearance());
    if (parser.isSet(packet)) {
        return exportPacket(parser.positionalArguments().value(0).toStdString(), parser.value(packet).toStdString());
    }
    gatehouse::ui::MainWindow window;
    if (!parser.positionalArguments().isEmpty()) {
        window.openPath(parser.positionalArguments().front());
    }
    window.show();
    return QApplication::exec();
}
