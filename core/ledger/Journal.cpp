#include "core/ledger/Journal.h"

#include "core/io/Problem.h"
#include "core/io/Text.h"

#include <QFile>

namespace gatehouse {
namespace {

// Closes a torn line. It is appended rather than cut away, so that no write can ever touch an earlier entry.
constexpr std::string_view tornMark = " <torn>";

bool endsInsideALine(const Path& path) {
    QFile file(QString::fromStdString(path.string()));
    return file.open(QIODevice::ReadOnly) && file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n";
}

} // namespace

Path journalOf(const Path& folder, const std::string& person) {
    return folder / (fileNameFor(folded(person)) + ".jsonl");
}

std::vector<Path> journalsIn(const Path& folder) {
    std::vector<Path> journals;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().extension() == ".jsonl" && !entry.path().filename().string().starts_with('.')) {
            journals.push_back(entry.path());
        }
    }
    std::ranges::sort(journals);
    return journals;
}

void appendToJournal(const Path& file, const std::vector<Json>& entries) {
    std::string text = endsInsideALine(file) ? std::string(tornMark) + "\n" : "";
    // Several entries share one line, as a list, so that a crash saves all of them or none.
    text += compactJson(entries.size() == 1 ? entries.front() : Json(entries)) + "\n";
    appendToFile(file, text);
}

std::vector<Json> readJournal(const Path& file) {
    const std::string name = file.filename().string();
    const QByteArray bytes = readIfPresent(file, name).value_or(QByteArray());
    const auto lines = linesOf(viewOf(bytes));
    std::vector<Json> entries;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const bool marked = lines[i].ends_with(tornMark);
        const bool mayBeTorn = marked || (i + 1 == lines.size() && !bytes.endsWith('\n'));
        const std::string_view line = trimmed(lines[i].substr(0, lines[i].size() - (marked ? tornMark.size() : 0)));
        Problems damage;
        if (!line.empty() &&
            !collectRefusal(damage,
                            [&] {
                                Json read = parseJson(line, name, nullptr, i + 1);
                                std::ranges::move(read.is_array() ? std::move(read) : Json::array({std::move(read)}),
                                                  std::back_inserter(entries));
                            }) &&
            !mayBeTorn) {
            throw Refusal(damage);
        }
    }
    return entries;
}

} // namespace gatehouse
