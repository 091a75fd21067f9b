#include "core/clusters/models/Embed.h"

#include "core/clusters/history/History.h"
#include "core/clusters/models/BuiltIn.h"
#include "core/clusters/models/Embedder.h"
#include "core/clusters/results/Pairing.h"
#include "core/io/Sha256.h"

#include <numeric>

namespace gatehouse::clusters {
namespace {

constexpr const char* cacheFolder = "embedding-cache";

/// Which model made a file of vectors. It lies beside that file.
struct VectorsOrigin {
    std::string model;
    std::string digest;
    std::string sha256;

    static Path beside(Path vectors) { return vectors.replace_extension(".model.json"); }
    void jsonFields(auto& field) {
        field("model", model);
        field("digest", digest);
        field("vectors_sha256", sha256);
    }
};

std::optional<VectorsOrigin> originOf(const Path& vectors) {
    const std::string name = VectorsOrigin::beside(vectors).filename().string();
    const auto bytes = readIfPresent(VectorsOrigin::beside(vectors), name);
    return bytes ? std::optional(fromJson<VectorsOrigin>(parseJson(viewOf(*bytes), name), name)) : std::nullopt;
}

/// Where vectors wait until all that is noted about them is on disk, since a file that exists is never made again.
Path unfinishedVectors(const Path& file) {
    return file.parent_path() / ("." + file.filename().string() + ".new");
}

std::string embedInto(const Path& file, const VectorsSpec& spec, const Items& items, const Path& study, Job& job) {
    if (spec.builtIn) {
        writeFile(unfinishedVectors(file), npyOf(builtInVectors(items.texts, job)));
        return fmt::format("Wrote {}: {} from the built-in model, which goes by wording, not meaning.", spec.file,
                           counted(items.size(), "vector"));
    }
    Embedder embedder(spec, job);
    const auto before = originOf(file);
    embedder.keepIn(study / cacheFolder);
    const std::string bytes =
        npyOf(embedder.vectorsOf(items.texts, [&](std::size_t item) { return "item " + inQuotes(items.ids[item]); }));
    writeFile(VectorsOrigin::beside(file),
              prettyJson(VectorsOrigin{spec.server->model, embedder.digest(), sha256(bytes)}));
    writeFile(unfinishedVectors(file), bytes);
    return fmt::format("Wrote {}: {} from {} ({}), of which {} were asked for now.{}", spec.file,
                       counted(items.size(), "vector"), spec.server->model, shortHash(embedder.digest()),
                       embedder.asked(),
                       before && before->digest != embedder.digest()
                           ? fmt::format(" The earlier vectors were from other weights ({}), so none was kept, and "
                                         "thresholds that suited them may not suit these.",
                                         shortHash(before->digest))
                           : "");
}

Matrix unitRowsOf(Embedder& embedder, const Names& texts) {
    const Matrix raw = embedder.vectorsOf(texts, [](std::size_t i) { return fmt::format("text {}", i + 1); });
    return parseUnitVectors(QByteArray::fromStdString(npyOf(raw)), "The model's answer");
}

/// For vectors of unknown origin: whether the model gives a few of the items the vectors that they have.
bool reproducesVectors(Embedder& embedder, const Plan& plan, Inputs& inputs, Job& job) {
    constexpr double sameDirection = 0.995; // processors and half precision differ a little
    const Corpus corpus(plan, inputs, job);
    const Names texts = readItems(plan, plan.vectors.field, inputs).texts;
    const std::array<std::size_t, 3> items{0, texts.size() / 2, texts.size() - 1};
    const Matrix fresh = unitRowsOf(embedder, {texts[items[0]], texts[items[1]], texts[items[2]]});
    bool same = fresh.columns() == corpus.vectors.columns();
    for (std::size_t i = 0; same && i < items.size(); ++i) {
        const auto stored = corpus.vectors.row(items.at(i));
        same = std::inner_product(stored.begin(), stored.end(), fresh.row(i).begin(), 0.0) >= sameDirection;
    }
    return same;
}

} // namespace

std::vector<VectorsSpec> embeddingsOf(const Plan& plan) {
    std::vector<VectorsSpec> specs{plan.vectors, plan.prose.value_or(VectorsSpec{})};
    std::erase_if(specs, [](const VectorsSpec& spec) { return !spec.server && !spec.builtIn; });
    return specs;
}

Matrix embedTexts(const Study& study, const Plan& plan, const Names& texts, Job& job) {
    const VectorsSpec& spec = plan.vectors;
    if (!spec.server) {
        throw Refusal(planFile,
                      R"(names no model for further texts. Give "vectors" the "endpoint" and "model" that made them.)");
    }
    const Inputs::Locator locate = study.locator(plan.basics.data);
    Inputs inputs(locate);
    Embedder embedder(spec, job);
    const std::string& digest = embedder.digest();
    const auto origin = originOf(locate(spec.file));
    const bool isKnown =
        origin && origin->digest != unknownDigest && origin->sha256 == sha256(viewOf(inputs.read(spec.file)));
    if (isKnown ? origin->digest != digest : !reproducesVectors(embedder, plan, inputs, job)) {
        throw Refusal(spec.file,
                      fmt::format("was made by other weights{} than {} has now ({}), so new vectors could not be "
                                  "compared with these. Restore that model.",
                                  isKnown ? " (" + shortHash(origin->digest) + ")" : "", inQuotes(spec.server->model),
                                  shortHash(digest)));
    }
    return texts.empty() ? Matrix() : unitRowsOf(embedder, texts);
}

Names embedItems(const Path& location, Job& job) {
    const Study study(location);
    const Plan plan = parsePlan(study.planOnDisk());
    if (embeddingsOf(plan).empty()) {
        throw Refusal(
            planFile,
            R"(names no embedding model. Write "vectors": {"file": …, "model": "built-in"}, or give an "endpoint" and its "model".)");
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
            const Items items = readItems(plan, spec.field, inputs);
            done.push_back(embedInto(file, spec, items, study.folder(), job));
            if (spec.file == plan.vectors.file && spec.field == plan.textField) {
                noteTextsEmbedded(study.folder(), unfinishedVectors(file), items.texts);
            }
            moveFile(unfinishedVectors(file), file);
        }
    }
    return done;
}

} // namespace gatehouse::clusters
