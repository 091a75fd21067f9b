#include "core/clusters/models/Embed.h"

#include "core/clusters/history/History.h"
#include "core/clusters/models/Ollama.h"
#include "core/io/Sha256.h"
#include "core/ledger/Journal.h"

#include <cmath>
#include <cstring>

namespace gatehouse::clusters {
namespace {

constexpr const char* cacheFolder = "embedding-cache";

/// Each text's vector as float32 bytes, by the text's hash.
using VectorCache = std::unordered_map<std::string, QByteArray>;

/// One line of the cache's journal.
struct CachedVector {
    std::string key;
    std::string base64;

    void jsonFields(auto& field) {
        field("text_sha256", key);
        field("float32", base64);
    }
};

std::string textKey(const std::string& text) {
    return sha256(text).substr(0, 32);
}

QByteArray vectorBytes(const Json& numbers) {
    std::vector<float> vector;
    for (const Json& number : numbers) {
        vector.push_back(number.is_number() ? number.get<float>() : std::nanf(""));
    }
    if (!numbers.is_array() || vector.size() > limits::vectorLength ||
        !std::ranges::all_of(vector, [](float number) { return std::isfinite(number); }) ||
        std::ranges::all_of(vector, [](float number) { return number == 0; })) {
        throw NoReply(NoReply::Cause::Passing,
                      "The model gave a vector that is empty, all zeros or not made of numbers.");
    }
    return {reinterpret_cast<const char*>(vector.data()), static_cast<qsizetype>(std::span(vector).size_bytes())};
}

void embedBatch(Ollama& ollama, const Names& texts, const Path& journal, VectorCache& cache) {
    std::vector<QByteArray> vectors;
    // Without "truncate": false, Ollama embeds only the start of a long text, and does not say so.
    ollama.ask("/api/embed", {{"input", texts}, {"truncate", false}}, [&](const Json& answer) {
        vectors.clear();
        for (const Json& numbers : memberOf(answer, "embeddings")) {
            vectors.push_back(vectorBytes(numbers));
            if (vectors.back().size() != (cache.empty() ? vectors.front() : cache.begin()->second).size()) {
                throw NoReply(NoReply::Cause::Passing,
                              fmt::format("The model's vectors differ in length. If the model has changed, delete {}.",
                                          cacheFolder));
            }
        }
        if (vectors.size() != texts.size()) {
            throw NoReply(NoReply::Cause::Passing,
                          fmt::format("The model gave {} for {}.", counted(vectors.size(), "vector"),
                                      counted(texts.size(), "text")));
        }
    });
    std::vector<Json> entries;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        entries.emplace_back(CachedVector{textKey(texts[i]), vectors[i].toBase64().toStdString()});
        cache[textKey(texts[i])] = vectors[i];
    }
    appendToJournal(journal, entries);
}

Matrix matrixOf(const Items& items, const VectorCache& cache) {
    Matrix matrix(items.size(), cache.begin()->second.size() / sizeof(float));
    for (std::size_t item = 0; item < items.size(); ++item) {
        const QByteArray& bytes = cache.at(textKey(items.texts[item]));
        if (bytes.isEmpty() || static_cast<std::size_t>(bytes.size()) != matrix.row(item).size_bytes()) {
            throw Refusal(cacheFolder, "holds vectors of different lengths. Delete it, and embed again.");
        }
        std::memcpy(matrix.edit(item).data(), bytes.constData(), bytes.size());
    }
    return matrix;
}

std::string embedInto(const Path& file, const VectorsSpec& spec, const Items& items, const Path& study, Job& job) {
    const Path journal = study / cacheFolder / (fileNameFor(spec.server->model) + ".jsonl");
    VectorCache cache;
    for (const CachedVector& entry : readJournalAs<CachedVector>(journal)) {
        cache[entry.key] = QByteArray::fromBase64(QByteArray::fromStdString(entry.base64));
    }
    std::vector<std::size_t> missing;
    std::set<std::string_view> distinct;
    for (std::size_t item = 0; item < items.size(); ++item) {
        if (!cache.contains(textKey(items.texts[item])) && distinct.insert(items.texts[item]).second) {
            missing.push_back(item);
        }
    }
    writeFile(study / cacheFolder / ".gitignore", "*\n");
    Ollama ollama(*spec.server, job);
    job.stage(fmt::format("Embedding with {} at {}", spec.server->model, spec.server->endpoint));
    for (std::size_t first = 0; first < missing.size(); first += spec.batch) {
        job.advance(first, missing.size());
        Names texts;
        for (std::size_t i = first; i < std::min(missing.size(), first + spec.batch); ++i) {
            texts.push_back(items.texts[missing[i]]);
        }
        try {
            embedBatch(ollama, texts, journal, cache);
        } catch (const NoReply& failure) {
            throw Refusal(spec.file, fmt::format("{} That was the batch of {} from item {} on. Earlier batches are "
                                                 "saved: embed again to go on from here.",
                                                 failure.what(), counted(texts.size(), "text"),
                                                 inQuotes(items.ids[missing[first]])));
        }
    }
    writeFile(file, npyOf(matrixOf(items, cache)));
    return fmt::format("Wrote {}: {}, of which {} were asked for now.", spec.file, counted(items.size(), "vector"),
                       missing.size());
}

} // namespace

std::vector<VectorsSpec> embeddingsOf(const Plan& plan) {
    std::vector<VectorsSpec> specs{plan.vectors, plan.prose.value_or(VectorsSpec{})};
    std::erase_if(specs, [](const VectorsSpec& spec) { return !spec.server; });
    return specs;
}

Names embedItems(const Path& location, Job& job) {
    const Study study(location);
    const Plan plan = parsePlan(study.planOnDisk());
    if (embeddingsOf(plan).empty()) {
        throw Refusal(planFile,
                      R"(names no embedding model. Write "vectors": {"file": …, "endpoint": …, "model": …}.)");
    }
    const Inputs::Locator locate = study.locator(plan.basics.data);
    Inputs inputs(locate);
    Names done;
    for (const VectorsSpec& spec : embeddingsOf(plan)) {
        const Path file = std::filesystem::weakly_canonical(locate(spec.file));
        if (std::filesystem::exists(file)) {
            done.push_back(spec.file +
                           " exists, and was left as it is. If the items have changed, delete it and embed again.");
        } else if (!staysInside(file.lexically_relative(study.folder())) || file.extension() != ".npy") {
            const Path inside = study.folder() / Path(spec.file).filename().replace_extension(".npy");
            throw Refusal(spec.file,
                          fmt::format("Gatehouse writes only .npy files inside the study's folder. Name the file {}.",
                                      inQuotes(inside
                                                   .lexically_relative(std::filesystem::weakly_canonical(
                                                       study.folder() / plan.basics.data))
                                                   .string())));
        } else {
            done.push_back(embedInto(file, spec, readItems(plan, spec.field, inputs), study.folder(), job));
        }
    }
    return done;
}

} // namespace gatehouse::clusters
