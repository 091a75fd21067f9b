#include "tests/faults/TwoClones.h"

#include <QProcess>
#include <QStringList>

namespace gatehouse::test {
namespace {

QString folderOf(const Scratch& clone) {
    return QString::fromStdString(clone.path().string());
}

int git(const Scratch& clone, const QStringList& arguments) {
    QProcess process;
    process.start("git",
                  QStringList{"-C", folderOf(clone), "-c", "user.name=Test", "-c", "user.email=test@example.org"} +
                      arguments);
    return process.waitForFinished(-1) ? process.exitCode() : -1;
}

void commitAll(const Scratch& clone) {
    git(clone, {"add", "-A"});
    git(clone, {"commit", "-m", "work"});
}

} // namespace

void cloneWithGit(const Scratch& origin, const Scratch& clone, bool windowsLineEndings) {
    git(origin, {"init", "-b", "main"});
    commitAll(origin);
    std::filesystem::remove_all(clone.path());
    git(origin,
        {"clone", "-c", windowsLineEndings ? "core.autocrlf=true" : "core.autocrlf=false", ".", folderOf(clone)});
}

int pullWithGit(const Scratch& into, const Scratch& from) {
    commitAll(into);
    commitAll(from);
    return git(into, {"pull", "--no-rebase", "--no-edit", folderOf(from), "main"});
}

} // namespace gatehouse::test
