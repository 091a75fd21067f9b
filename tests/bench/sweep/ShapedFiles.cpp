#include "tests/bench/sweep/ShapedFiles.h"

#include "core/stats/Random.h"
#include "tests/support/EvalLogs.h"

namespace gatehouse::test {
namespace {

struct ShapedRow {
    std::string id;
    std::string truth;
    /// Shared by all systems, so that they err on the same rows.
    double difficulty = 0;
};

std::string sentence(std::uint32_t words, Random& random) {
    std::string text;
    for (std::uint32_t word = 0; word < words; ++word) {
        text += fmt::format("{}w{}", word == 0 ? "" : " ", random.below(3000));
    }
    return text;
}

std::string truthOf(const Shape& shape, Random& random) {
    switch (shape.output) {
    case Shape::Output::Scores: return random.below(2) == 0 ? "spoof" : "bonafide";
    case Shape::Output::Classes: return fmt::format("class{}", random.below(shape.classes));
    default: return sentence(shape.words, random);
    }
}

std::string lineOfOutput(const Shape& shape, const ShapedRow& row, int number, double noise, Random& random) {
    const double margin = 1.5 - row.difficulty + noise * random.bell();
    switch (shape.output) {
    case Shape::Output::Scores: return fmt::format("{},{:.5f}\n", row.id, row.truth == "spoof" ? margin : -margin);
    case Shape::Output::Classes: return fmt::format("{},{}\n", row.id, margin > 0 ? row.truth : truthOf(shape, random));
    case Shape::Output::Transcripts: {
        std::string heard = row.truth;
        for (std::size_t at = heard.find('w'); at != std::string::npos; at = heard.find('w', at + 1)) {
            heard[at] = random.uniform() < 0.1 * noise ? 'v' : 'w';
        }
        return fmt::format("{},{}\n", row.id, heard);
    }
    default:
        Json sample = lmEvalSample(number, margin > 0 ? 1 : 0);
        sample["doc"]["question"] = row.truth;
        return compactJson(sample) + "\n";
    }
}

std::string keyOf(const Shape& shape, const std::vector<ShapedRow>& rows, bool hasFolds, Random& random) {
    std::string key = fmt::format("id,{},speaker{}", shape.output == Shape::Output::Transcripts ? "reference" : "label",
                                  hasFolds ? ",fold" : "");
    for (std::uint32_t field = 0; field < shape.fields; ++field) {
        key += field == 0 ? ",source" : fmt::format(",condition{}", field);
    }
    for (const ShapedRow& row : rows) {
        const std::uint32_t speaker = random.below(shape.speakers);
        key += fmt::format("\n{},{},s{}", row.id, row.truth, speaker);
        key += hasFolds ? fmt::format(",{}", speaker % shape.folds) : "";
        for (std::uint32_t field = 0; field < shape.fields; ++field) {
            key += fmt::format(",v{}", random.below(field == 0 ? shape.values : 4));
        }
    }
    return key + "\n";
}

void writeDataset(const Scratch& scratch, const Shape& shape, const std::string& name, Random& random) {
    std::vector<ShapedRow> rows;
    while (rows.size() < shape.rows / shape.datasets) {
        rows.push_back({fmt::format("{}-{}", name, rows.size()), truthOf(shape, random), 0.7 * random.bell()});
    }
    const bool isLog = shape.output == Shape::Output::Logs;
    const bool isScore = shape.output == Shape::Output::Scores;
    if (!isLog) {
        scratch.write(fmt::format("files/keys/{}.csv", name), keyOf(shape, rows, isScore && name == "dev", random));
    }
    for (std::uint32_t system = 0; system < shape.systems; ++system) {
        std::string table = isLog ? "" : (isScore ? "id,score\n" : "id,prediction\n");
        for (int number = 0; const ShapedRow& row : rows) {
            const std::string line = lineOfOutput(shape, row, number++, system + 1 == shape.systems ? 0.5 : 1, random);
            table += shape.hasGaps && random.below(500) == 0 ? "" : line;
        }
        scratch.write(isLog ? fmt::format("files/m{}/samples_{}_2026-01-01T00-00-00.0.jsonl", system, name)
                            : fmt::format("files/outputs/m{}/{}.csv", system, name),
                      table);
    }
}

} // namespace

void writeShapedFiles(const Scratch& scratch, const Shape& shape) {
    Random random(shape.rows);
    for (std::uint32_t dataset = 0; dataset < shape.datasets; ++dataset) {
        writeDataset(scratch, shape, dataset == 0 ? "dev" : fmt::format("set{}", dataset), random);
    }
}

} // namespace gatehouse::test
