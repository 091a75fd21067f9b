#include "core/study/Package.h"

#include "core/io/Version.h"
#include "core/io/Zip.h"
#include "core/ledger/ReviewFileNames.h"
#include "core/study/Verify.h"

#include <set>

namespace gatehouse {
namespace {

// Named one by one, since the folder may also hold data and secrets that are nobody else's business.
std::set<std::string> ownFilesOf(const Kind& kind, const Study& study) {
    std::set<std::string> names{reviewFormFile};
    std::vector<Path> paths = lockedPaths(study, nullptr);
    for (const std::string& journals : kind.journalFolders()) {
        std::error_code error;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(study.folder() / journals, error)) {
            if (entry.path().extension() == ".jsonl") {
                paths.push_back(entry.path());
            }
        }
    }
    for (const Path& path : paths) {
        names.insert(path.lexically_relative(study.folder()).generic_string());
    }
    return names;
}

} // namespace

QByteArray packageOf(const Kind& kind, const Study& study, const Report& report, Job& job) {
    kind.allowPackage(study);
    refuseOnErrors(checkOwnFiles(kind, study));
    job.stage("Packing");
    return zipOf([&](const AddZipEntry& add) {
        for (const std::string& name : ownFilesOf(kind, study)) {
            if (const auto bytes = readIfPresent(study.folder() / name, name)) {
                add(name, viewOf(*bytes));
            }
        }
        Json entries = Json::object();
        readLockedInputs(study, report, [&](const std::string& name, std::string_view bytes) {
            job.advance(entries.size(), report.inputs.size());
            const std::string entry = fmt::format("inputs/{}-{}", entries.size() + 1, baseName(name));
            add(entry, bytes);
            appendMember(entries, name, entry);
        });
        add(manifestFile, prettyJson({{"format", storedFormat}, {"inputs", entries}}));
    });
}

bool isPackage(const Path& file) {
    return contains(ZipReader(file).names(), manifestFile);
}

void unpackPackage(const Path& package, const Path& folder, Job& job) {
    ZipReader zip(package);
    if (!contains(zip.names(), manifestFile) || !contains(zip.names(), planFile)) {
        throw Refusal(package.string(),
                      "is not a study's package: it lacks plan.json or its manifest. Export the study again.");
    }
    job.stage("Unpacking");
    createStudy(folder, [&](const Path& staging) {
        for (std::size_t i = 0; i < zip.names().size(); ++i) {
            job.advance(i, zip.names().size());
            // Hidden files are how tools are told to act: a pending commit, a lock, a git hook.
            if (const std::string& name = zip.names()[i]; ("/" + name).find("/.") == std::string::npos) {
                writeFile(staging / name, viewOf(zip.read(name)));
            }
        }
    });
}

void copyPackagedInputs(const Study& from, const Path& folder, const std::map<std::string, Path>& more) {
    auto manifest = from.manifest();
    if (!manifest) {
        return;
    }
    for (const auto& [name, entry] : manifest->inputs) {
        if (const Path file = from.locator({})(name); !file.empty()) {
            if (const auto bytes = readIfPresent(file, name)) {
                writeFile(folder / file.lexically_relative(from.folder()), viewOf(*bytes));
            }
        }
    }
    for (const auto& [name, file] : more) {
        writeFile(folder / name, viewOf(readFile(file)));
        manifest->inputs[name] = name;
    }
    writeFile(folder / manifestFile, prettyJson({{"format", storedFormat}, {"inputs", manifest->inputs}}));
}

} // namespace gatehouse
