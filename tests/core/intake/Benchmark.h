// A benchmark's folder: a key to each dataset, and a file of scores to each system and dataset.
#pragma once

#include "core/stats/Random.h"
#include "tests/support/Scratch.h"

#include <functional>

namespace gatehouse::test {

/// Higher scores are bona fide, and each system is better than the one before it.
struct Benchmark {
    struct Clip {
        std::string dataset;
        /// Its generator, or "bonafide".
        std::string folder;
        std::string name;
    };
    using Spelling = std::function<std::string(const Clip&)>;

    Names systems{"aasist", "lcnn", "rawnet2"};
    Names datasets{"dev", "studio", "wild"};
    int rows = 120;
    /// With {s} and {d}. Datasets that share a file are written one after the other.
    std::string scoreFile = "scores/{s}/{d}.txt";
    std::string keyFile = "keys/{d}.csv";
    Spelling inKey = [](const Clip& clip) {
        return fmt::format("/data/corpora/{}/{}/{}.wav", clip.dataset, clip.folder, clip.name);
    };
    Spelling inScores = inKey;
    bool namesRepeat = false;

    void writeTo(const Scratch& scratch) const {
        Random random(5);
        FolderContents files;
        const auto file = [&](const std::string& pattern, const std::string& system,
                              const std::string& dataset) -> std::string& {
            return files[replacedAll(replacedAll(pattern, "{s}", system), "{d}", dataset)];
        };
        for (int first = 0; const std::string& dataset : datasets) {
            for (int row = 0; row < rows; ++row) {
                const std::uint32_t source = random.below(6);
                const bool spoof = source < 3;
                const Clip clip{dataset, spoof ? Names{"hifigan", "vits", "wavenet"}[source] : "bonafide",
                                fmt::format("clip{:05}", first + row)};
                std::string& key = file(keyFile, "", dataset);
                key += fmt::format("{}{},s{},{}\n", key.empty() ? "path,speaker,label\n" : "", inKey(clip),
                                   (first + row) % 30 + first, spoof ? "spoof" : "bonafide");
                for (double apart = 1; const std::string& system : systems) {
                    file(scoreFile, system, dataset) +=
                        fmt::format("{} {:.4f}\n", inScores(clip), random.bell() - (spoof ? apart : 0));
                    apart += 3.0 / static_cast<double>(systems.size());
                }
            }
            first += namesRepeat ? 0 : rows;
        }
        for (const auto& [name, text] : files) {
            scratch.write("bench/" + name, text);
        }
    }
};

/// Nine systems on four datasets, of which one has another folder in the scores than in its key.
inline Benchmark nineByFour() {
    Benchmark bench{
        .systems = {"aasist", "aasist_l", "lcnn", "rawgat", "rawnet2", "res2net", "tcm", "whisper", "xlsr_sls"},
        .datasets = {"asv19", "asv21_df", "mlaad", "wild"}};
    bench.inScores = [inKey = bench.inKey](const Benchmark::Clip& clip) {
        return replacedAll(inKey(clip), "/wild/", "/in_the_wild/");
    };
    return bench;
}

} // namespace gatehouse::test
