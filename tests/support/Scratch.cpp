#include "tests/support/Scratch.h"

#include <QProcess>

#include <fstream>

namespace gatehouse::test {
namespace {

namespace fs = std::filesystem;

// Not fs::copy, which would carry over read-only permissions.
void copyTree(const Path& from, const Scratch& scratch, const Path& to) {
    for (const auto& entry : fs::recursive_directory_iterator(from)) {
        if (entry.is_regular_file()) {
            scratch.write((to / entry.path().lexically_relative(from)).string(), viewOf(readFile(entry.path())));
        }
    }
}

// Sampled values get a wide margin, and an EER can lie exactly between two printed values.
double marginFor(const std::string& name, double expected) {
    if (name == "Z1" || name == "PCT") {
        return name == "Z1" ? 0.3 + 0.2 * std::abs(expected) : 0.07;
    }
    if (name.ends_with(".luck")) {
        return 0.004 + 0.12 * std::sqrt(expected * (1 - expected));
    }
    return name.ends_with(".eer") || name.ends_with(".macro") ? 1.1e-4 : 5e-6;
}

Names sortedFailures(const Json& row) {
    Names failed = row.value("failed", Names{});
    std::ranges::sort(failed);
    return failed;
}

} // namespace

void Scratch::write(const std::string& name, std::string_view text) const {
    fs::create_directories((path() / name).parent_path());
    std::ofstream(path() / name, std::ios::binary) << text;
}

void Scratch::edit(const std::string& name, std::string_view from, std::string_view to) const {
    std::string text = read(name);
    write(name, text.replace(text.find(from), from.size(), to));
}

FolderContents Scratch::contents() const {
    FolderContents files;
    for (const auto& entry : fs::recursive_directory_iterator(path())) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(path()).string()] = readFile(entry.path()).toStdString();
        }
    }
    return files;
}

bool Scratch::copyReferenceStudy(const std::string& name) const {
    const Path study = Path(fs::exists(referenceFolder() / "comparisons" / name) ? "comparisons" : "studies") / name;
    if (!fs::exists(referenceFolder() / study)) {
        return false;
    }
    copyTree(referenceFolder() / study, *this, study);
    const Path data = (study / textOf(json((study / "plan.json").string()), "data")).lexically_normal();
    copyTree(referenceFolder() / data, *this, data);
    return true;
}

Names differencesFromExpected(const Json& expected, const Json& report) {
    Names found;
    for (const auto& [name, want] : expected.at("rows").items()) {
        const Json& got = memberOf(report.at("rows"), name);
        if (textOf(got, "verdict") != textOf(want, "verdict") ||
            (want.contains("failed") && sortedFailures(got) != sortedFailures(want))) {
            found.push_back(name + " is " + textOf(got, "verdict") + " " + memberOf(got, "failed").dump());
        }
        for (const auto& [key, value] : memberOf(want, "values").items()) {
            const Json& ours = memberOf(memberOf(got, "values"), key);
            if (!ours.is_number() ||
                std::abs(ours.get<double>() - value.get<double>()) > marginFor(key, value.get<double>())) {
                found.push_back(name + ": " + key + " is " + ours.dump() + ", not " + value.dump());
            }
        }
    }
    if (expected.contains("decision") && expected.at("decision").at("pick") != report.at("decision").at("pick")) {
        found.push_back("the pick is " + report.at("decision").at("pick").dump());
    }
    return found;
}

Path sourceFolder() {
    return GATEHOUSE_SOURCE_DIR;
}

Path programPath(const std::string& name) {
    return Path(GATEHOUSE_PROGRAM_DIR) / name;
}

Path referenceFolder() {
    return qEnvironmentVariable("GATEHOUSE_REFERENCE",
                                QString::fromStdString((sourceFolder().parent_path() / "shared").string()))
        .toStdString();
}

CliResult runCli(const Names& arguments, const std::function<void(QProcess&)>& prepare) {
    QStringList list;
    for (const std::string& argument : arguments) {
        list << QString::fromStdString(argument);
    }
    QProcess process;
    if (prepare) {
        prepare(process);
    }
    process.start(QString::fromStdString(programPath("gatehouse-cli").string()), list);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

} // namespace gatehouse::test
