// A CSV of texts alone, without ids or vectors, whose true topics are known.
#pragma once

#include "core/io/Records.h"
#include "core/stats/Random.h"
#include "tests/support/SmallClusters.h"

namespace gatehouse::test {

/// texts/texts.csv has 14 texts on each topic, and 6 loose ones to a topic. New Study proposes "texts-study" for it.
class PlainTexts : public ClusterStudy {
public:
    explicit PlainTexts(std::uint32_t topics) : ClusterStudy("texts-study") {
        Random random(3);
        const auto word = [](std::uint32_t number) {
            Random letters(number);
            std::string made(6, ' ');
            std::ranges::generate(made, [&] { return static_cast<char>('a' + letters.below(26)); });
            return made;
        };
        std::string table = "What they wrote\n";
        for (std::uint32_t item = 0; item < 20 * topics; ++item) {
            const bool isLoose = item >= 14 * topics;
            std::string text = item % 3 == 0 ? "Well, the" : "The";
            for (std::uint32_t left = 5 + random.below(5); left > 0; --left) {
                const bool isStray = isLoose || random.below(4) == 0;
                text += " " + word(isStray ? 10'000 + random.below(300) : item % topics * 10 + random.below(6));
            }
            situationOfText[text] = isLoose ? "" : "topic " + std::to_string(item % topics);
            table += delimitedLine({text}, ',');
        }
        write("texts/texts.csv", table);
    }
};

} // namespace gatehouse::test
