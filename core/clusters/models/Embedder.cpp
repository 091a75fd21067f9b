#include "core/clusters/models/Embedder.h"

#include "core/io/Sha256.h"
#include "core/ledger/Journal.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <set>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t mostRefusedTexts = 10;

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

} // namespace

void Embedder::keepIn(const Path& folder) {
    // A cloud model may have no digest, and then its name must do.
    journal_ = folder / (fileNameFor(digest() == unknownDigest ? "cloud " + spec_.server->model : digest()) + ".jsonl");
    writeFile(folder / ".gitignore", "*\n");
    for (const CachedVector& entry : readJournalAs<CachedVector>(journal_)) {
        cache_[entry.key] = QByteArray::fromBase64(QByteArray::fromStdString(entry.base64));
    }
}

std::vector<QByteArray> Embedder::request(const Names& texts) {
    std::vector<QByteArray> vectors;
    // Without "truncate": false, Ollama embeds only the start of a long text, and does not say so.
    const Json question = {{"input", texts}, {"truncate", false}, {"options", {{"num_ctx", contextTokens_}}}};
    ollama_.ask("/api/embed", question, [&](const Json& answer) {
        vectors.clear();
        for (const Json& numbers : memberOf(answer, "embeddings")) {
            vectors.push_back(vectorBytes(numbers));
            if (vectors.back().size() != (cache_.empty() ? vectors.front() : cache_.begin()->second).size()) {
                throw NoReply(NoReply::Cause::Passing, "The model's vectors differ in length.");
            }
        }
        if (vectors.size() != texts.size()) {
            throw NoReply(NoReply::Cause::Passing,
                          fmt::format("The model gave {} for {}.", counted(vectors.size(), "vector"),
                                      counted(texts.size(), "text")));
        }
    });
    return vectors;
}

bool Embedder::takesAShortText() {
    Problems failures;
    collectRefusal(failures, [&] { request({"a"}); });
    return failures.empty();
}

void Embedder::embed(const Names& texts, std::span<const std::size_t> batch,
                     std::map<std::size_t, std::string>& refused) {
    if (refused.size() >= mostRefusedTexts) {
        return;
    }
    Names sent;
    std::ranges::transform(batch, std::back_inserter(sent), [&](std::size_t i) { return texts[i]; });
    std::vector<QByteArray> vectors;
    try {
        vectors = request(sent);
    } catch (const NoReply& failure) {
        if (failure.cause == NoReply::Cause::Unreachable || !takesAShortText()) {
            throw; // no text is to blame
        }
        if (batch.size() == 1) {
            refused[batch.front()] = failure.what();
        } else {
            embed(texts, batch.first(batch.size() / 2), refused);
            embed(texts, batch.subspan(batch.size() / 2), refused);
        }
        return;
    }
    std::vector<Json> entries;
    for (std::size_t i = 0; i < sent.size(); ++i) {
        entries.emplace_back(CachedVector{textKey(sent[i]), vectors[i].toBase64().toStdString()});
        cache_[textKey(sent[i])] = vectors[i];
    }
    if (!journal_.empty()) {
        appendToJournal(journal_, entries);
    }
    asked_ += sent.size();
}

Matrix Embedder::vectorsOf(const Names& texts, const std::function<std::string(std::size_t)>& nameOf) {
    std::vector<std::size_t> missing;
    std::set<std::string_view> distinct;
    std::size_t longest = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (!cache_.contains(textKey(texts[i])) && distinct.insert(texts[i]).second) {
            missing.push_back(i);
            longest = std::max(longest, texts[i].size());
        }
    }
    // A token is a byte or more, and Ollama lowers this to what the model was trained for. It is the same for the whole
    // run, since each change loads the model again.
    constexpr std::size_t leastContext = 2048;
    constexpr std::size_t specialTokens = 16;
    contextTokens_ = std::bit_ceil(std::max(leastContext, longest + specialTokens));

    job_.stage(fmt::format("Embedding with {} at {}", spec_.server->model, spec_.server->endpoint));
    const std::string saved = journal_.empty() ? "" : " What was done is saved: embed again to go on from there.";
    std::map<std::size_t, std::string> refused;
    for (std::size_t first = 0; first < missing.size(); first += spec_.batch) {
        job_.advance(first, missing.size());
        try {
            embed(texts, std::span(missing).subspan(first, std::min(spec_.batch, missing.size() - first)), refused);
        } catch (const NoReply& failure) {
            throw Refusal(failure.what() + saved);
        }
    }
    if (!refused.empty()) {
        Names lines;
        for (const auto& [i, why] : refused) {
            lines.push_back(
                fmt::format("The model will not take {}, of {}: {}", nameOf(i), counted(texts[i].size(), "byte"), why));
        }
        throw Refusal(fmt::format("{}\n{}Shorten or mend such a text, or use another model.{}", joined(lines, "\n"),
                                  refused.size() < mostRefusedTexts ? "" : "There may be more. ", saved));
    }

    Matrix matrix(texts.size(), cache_.empty() ? 0 : cache_.begin()->second.size() / sizeof(float));
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const QByteArray& bytes = cache_.at(textKey(texts[i]));
        if (bytes.isEmpty() || static_cast<std::size_t>(bytes.size()) != matrix.row(i).size_bytes()) {
            throw Refusal(journal_.string(), "holds vectors of different lengths. Delete it, and embed again.");
        }
        std::memcpy(matrix.edit(i).data(), bytes.constData(), bytes.size());
    }
    return matrix;
}

} // namespace gatehouse::clusters
