#include "core/features/FeaturesKind.h"
#include "core/stats/Random.h"

#include <array>

namespace gatehouse::features {
namespace {

constexpr std::array origins{"studio", "podcast", "phone", "vocoder", "splice", "flow", "codec-lm", "diffusion"};
constexpr std::size_t realOrigins = 3;

/// A feature as unit noise around a centre for each origin.
struct Simulated {
    const char* name;
    std::array<double, origins.size()> centres;
    double throughCodec = 0;
    double inTestDomain = 0;
    double missingShare = 0;
};

const std::vector<Simulated>& simulatedFeatures() {
    static const std::vector<Simulated> all{{"phase_entropy", {0, 0, 0.1, 1.9, 0.4, 1.2, 1.3, 1.0}},
                                            {"phase_jump_rate", {0, 0.1, 0, 0.9, 2.4, 0.5, 0.9, 0.2}},
                                            {"phase_delay_spread", {0, 0, 0, 1.4, 0.2, 0.6, 0.2, 0.1}},
                                            {"pitch_jitter", {0, 0, 0.1, -0.6, 0.1, -1.1, -0.4, -1.3}, 0, 0, 0.06},
                                            {"pitch_shimmer", {0, 0.1, 0.1, -0.8, 0, -0.7, -1.0, -0.9}},
                                            {"pitch_range", {0, 0.1, 0, -0.3, 0.1, -0.1, 0, 0.1}},
                                            {"breath_rate", {0, 0.1, 0, -1.5, -0.3, -1.2, -0.9, -1.1}, 0, 2.6},
                                            {"breath_length", {0, 0, 0.1, -1.0, -0.2, -0.9, -0.3, -0.8}},
                                            {"silence_lead", {0, 1.4, 2.2, -1.0, -0.8, -1.0, -0.9, -1.1}},
                                            {"silence_floor", {0, 1.0, 2.6, -0.4, 0.2, -0.5, -0.3, -0.4}},
                                            {"highband_energy", {0, 0, -0.1, -1.8, -0.2, -1.3, -1.6, -1.2}, -2.2},
                                            {"highband_rolloff", {0, 0.1, 0, -1.2, 0, -1.0, -1.4, -0.9}, -1.4},
                                            {"mfcc1", {0, 0.2, 0.1, 1.6, 0.3, 0.4, 0.1, 0.2}},
                                            {"mfcc2", {0, 0, 0.1, 0.8, 1.1, 0.2, 0.2, 0}},
                                            {"mfcc3", {0, 0.1, 0, 0.2, 0.1, 0, 0.1, 0.1}},
                                            {"formant_speed", {0, 0, 0, 0.5, 1.5, 0.9, 0.3, 1.2}},
                                            {"formant_bandwidth", {0, 0.2, 1.2, 1.1, 0.4, 1.5, 1.6, 1.4}},
                                            {"formant_dispersion", {0, 0.1, 0, 0.1, 0.3, 0.1, 0, 0.2}}};
    return all;
}

std::string cellsAsText(const std::vector<double>& cells, Random& random) {
    std::string text;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        text += "," + (random.uniform() < simulatedFeatures()[i].missingShare ? "" : fixed(cells[i], 4));
    }
    return text + "\n";
}

std::vector<double> drawClip(std::size_t origin, bool inTestDomain, Random& random) {
    std::vector<double> cells;
    for (const Simulated& feature : simulatedFeatures()) {
        cells.push_back(feature.centres.at(origin) + (inTestDomain ? feature.inTestDomain : 0) + random.bell());
    }
    return cells;
}

} // namespace

void writeFeaturesExample(const Path& folder) {
    constexpr std::size_t labelledClips = 3200;
    constexpr std::size_t twinClips = 240;
    constexpr std::size_t testClips = 1000;
    constexpr std::uint32_t speakers = 80;
    Random random(2027);
    const std::string header = "," + joined(namesOf(simulatedFeatures()), ",") + "\n";
    std::string rows = "id,label,generator,source,speaker" + header;
    std::string twins = "id" + header;
    std::string test = "id" + header;
    for (std::size_t clip = 0; clip < labelledClips; ++clip) {
        const std::size_t origin = clip % origins.size();
        const std::string id = "clip-" + std::to_string(10'000 + clip);
        const std::string name = origins.at(origin);
        std::vector<double> cells = drawClip(origin, false, random);
        rows += id + (origin < realOrigins ? ",real,," + name : fmt::format(",synthetic,{},", name));
        rows += ",speaker-" + std::to_string(random.below(speakers));
        rows += cellsAsText(cells, random);
        if (clip < twinClips) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                cells[i] += simulatedFeatures()[i].throughCodec + 0.2 * random.bell();
            }
            twins += id + cellsAsText(cells, random);
        }
    }
    for (std::size_t clip = 0; clip < testClips; ++clip) {
        test += fmt::format("test-{}{}", clip, cellsAsText(drawClip(clip % origins.size(), true, random), random));
    }
    writeFile(folder / "data/features.csv", rows);
    writeFile(folder / "data/twins.csv", twins);
    writeFile(folder / "data/test.csv", test);
    writeFile(folder / planFile, viewOf(readFile(":/examples/features/plan.json")));
}

} // namespace gatehouse::features
