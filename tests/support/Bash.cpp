#include "tests/support/Bash.h"

#include <QEventLoop>
#include <QProcess>

namespace gatehouse::test {

CliResult runScript(const QString& script, const Path& folder) {
    QProcess bash;
    QEventLoop waiting;
    QObject::connect(&bash, &QProcess::finished, &waiting, &QEventLoop::quit);
    bash.setWorkingDirectory(QString::fromStdString(folder.string()));
    bash.start("bash", {"-euo", "pipefail", "-c", "PATH=$0:$PATH\n" + script,
                        QString::fromStdString(programPath("").string())});
    if (!bash.waitForStarted()) {
        return {-1, "", bash.errorString().toStdString()};
    }
    waiting.exec();
    return {bash.exitStatus() == QProcess::NormalExit ? bash.exitCode() : -1,
            bash.readAllStandardOutput().toStdString(), bash.readAllStandardError().toStdString()};
}

} // namespace gatehouse::test
