#include "core/sweep/Example.h"

#include "core/data/PlanBasics.h"
#include "core/io/Text.h"
#include "core/stats/Random.h"

#include <array>

namespace gatehouse::sweep {
namespace {

constexpr std::size_t detectorCount = 5;
using ByDetector = std::array<double, detectorCount>;
constexpr std::array<const char*, detectorCount> detectors{"spectral", "waveform", "prosody", "selfsup", "highband"};

/// Where a generator's or a source's clips lie on each detector's scale; clean real speech lies at 0.
struct Origin {
    const char* name;
    ByDetector centre;
};

struct Split {
    const char* name;
    std::size_t rows;
    std::vector<Origin> sources;
    std::vector<Origin> generators;
};

std::vector<Split> splits() {
    const Origin studio{"studio", {0, 0, 0, 0, 0}};
    const Origin audiobook{"audiobook", {0.2, 0.1, 0.4, 0.1, 0.1}};
    const Origin podcast{"podcast", {0.5, 0.3, 0.1, 0.2, 0.2}};
    const Origin phone{"phone", {0.9, 0.6, 0.2, 0.3, 0.3}};
    const Origin street{"street", {0.7, 0.8, 0.3, 0.3, 0.4}};
    const Origin vocoder{"vocoder", {5.0, 4.0, 1.8, 3.8, 4.4}};
    const Origin splice{"splice", {4.0, 3.2, 3.2, 3.4, 3.0}};
    const Origin conversion{"conversion", {3.4, 2.9, 1.2, 3.4, 3.4}};
    const Origin flow{"flow", {3.6, 2.6, 2.0, 3.3, 3.6}};
    const Origin codec{"codec-lm", {3.0, 2.4, 2.0, 3.4, 3.5}};
    const Origin diffusion{"diffusion", {1.7, 1.6, 1.9, 3.2, 3.4}};
    return {{"dev", 14'000, {studio, audiobook, podcast}, {vocoder, splice, conversion, flow}},
            {"holdout", 4'000, {studio, audiobook, phone}, {conversion, flow, codec}},
            {"wild", 4'000, {podcast, phone, street}, {vocoder, codec, diffusion}},
            {"test", 1'500, {studio, podcast, phone}, {flow, codec, diffusion}}};
}

struct Clip {
    std::string id;
    bool synthetic = false;
    const Origin* origin = nullptr;
    std::size_t speaker = 0;
    ByDetector scores{};

    std::string label() const { return synthetic ? "synthetic" : "real"; }
};

class ClipMaker {
public:
    ClipMaker() : voices_(speakersPerSplit) {}

    void newSpeakers() {
        for (ByDetector& voice : voices_) {
            std::ranges::generate(voice, [&] { return 0.25 * random_.bell(); });
        }
    }

    Clip make(const Split& split, bool synthetic) {
        const auto& origins = synthetic ? split.generators : split.sources;
        Clip clip{.id = "clip-" + std::to_string(100'000 + made_++), .synthetic = synthetic};
        clip.origin = &origins[random_.below(static_cast<std::uint32_t>(origins.size()))];
        clip.speaker = random_.below(speakersPerSplit);
        const double difficulty = 0.55 * random_.bell(); // shared, so that detectors err together as real ones do
        for (std::size_t d = 0; d < detectorCount; ++d) {
            clip.scores[d] = clip.origin->centre[d] + voices_[clip.speaker][d] + difficulty + 0.8 * random_.bell();
        }
        return clip;
    }

    Random& random() { return random_; }

private:
    static constexpr std::uint32_t speakersPerSplit = 60;

    Random random_{2027};
    std::vector<ByDetector> voices_;
    std::size_t made_ = 0;
};

std::string asLogit(double score) {
    return fixed(2 * score - 4, 4);
}

/// The same clips clean, compressed and noisy. Compression removes the band that the last detector listens to.
std::string perturbedCohort(ClipMaker& maker, const Split& split) {
    std::string table = fmt::format("id,kind,label,{}\n", joined(Names(detectors.begin(), detectors.end()), ","));
    constexpr int clips = 500;
    for (int i = 0; i < clips; ++i) {
        const Clip clip = maker.make(split, i % 2 == 0);
        for (const std::string kind : {"clean", "mp3", "noise"}) {
            table += fmt::format("{},{},{}", clip.id, kind, clip.label());
            for (std::size_t d = 0; d < detectorCount; ++d) {
                const bool deafened = kind == "mp3" && d + 1 == detectorCount;
                const double blur = kind == "clean" ? 0 : 0.3 * maker.random().bell();
                table += "," + asLogit(deafened ? 1.5 + 5 * blur : clip.scores[d] + blur);
            }
            table += "\n";
        }
    }
    return table;
}

} // namespace

void writeSweepExample(const Path& folder) {
    ClipMaker maker;
    std::string key = "id,set,label,generator,source,speaker\n";
    std::string test = "id\n";
    std::array<std::string, detectorCount> exports;
    exports.fill("id,split,score\n");
    const std::vector<Split> all = splits();
    for (const Split& split : all) {
        maker.newSpeakers();
        for (std::size_t i = 0; i < split.rows; ++i) {
            const Clip clip = maker.make(split, maker.random().uniform() < 0.55);
            const std::string origin =
                clip.synthetic ? clip.origin->name + std::string(",") : std::string(",") + clip.origin->name;
            if (&split == &all.back()) {
                test += clip.id + "\n";
            } else {
                key += joined(Names{clip.id, split.name, clip.label(), origin,
                                    split.name + ("-" + std::to_string(clip.speaker))},
                              ",") +
                       "\n";
            }
            for (std::size_t d = 0; d < detectorCount; ++d) {
                exports[d] += fmt::format("{},{},{}\n", clip.id, split.name, asLogit(clip.scores[d]));
            }
        }
    }
    writeFile(folder / "data/key.csv", key);
    writeFile(folder / "data/test.csv", test);
    writeFile(folder / "data/perturbed.csv", perturbedCohort(maker, all[1]));
    for (std::size_t d = 0; d < detectorCount; ++d) {
        writeFile(folder / "data/scores" / (detectors[d] + std::string(".csv")), exports[d]);
    }
    writeFile(folder / planFile, viewOf(readFile(":/examples/sweep/plan.json")));
}

} // namespace gatehouse::sweep
