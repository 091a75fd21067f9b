// A temporary folder for a test's files, and the programs and data that tests reach for.
#pragma once

#include "core/io/Files.h"
#include "core/io/Json.h"
#include "core/io/Text.h"

#include <QProcess>
#include <QTemporaryDir>

#include <map>

namespace gatehouse::test {

using FolderContents = std::map<std::string, std::string>;

class Scratch {
public:
    /// One level down, so that a study at its top has no neighbours among other tests' folders.
    Scratch() { std::filesystem::create_directory(path()); }

    Path path() const { return Path(folder_.path().toStdString()) / "scratch"; }
    Path operator/(const std::string& name) const { return path() / name; }

    void write(const std::string& name, std::string_view text) const;
    std::string read(const std::string& name) const { return readFile(path() / name).toStdString(); }
    Json json(const std::string& name) const { return parseJson(read(name), name); }
    bool has(const std::string& name) const { return std::filesystem::exists(path() / name); }
    /// Replaces the first `from`, which must be there.
    void edit(const std::string& name, std::string_view from, std::string_view to) const;
    /// Every file under it, to show that a refusal changed nothing.
    FolderContents contents() const;

    /// Copies a reference study to studies/NAME or comparisons/NAME, with its data. False if the reference material is
    /// not beside the project.
    bool copyReferenceStudy(const std::string& name) const;

private:
    QTemporaryDir folder_;
};

/// Where a report departs from a reference study's expected.json.
Names differencesFromExpected(const Json& expected, const Json& report);

Path sourceFolder();
Path programPath(const std::string& name);
/// The reference studies and data, which are not part of the project and may be absent.
Path referenceFolder();

struct CliResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// `prepare` may change the process before it starts.
CliResult runCli(const Names& arguments, const std::function<void(QProcess&)>& prepare = {});

} // namespace gatehouse::test
