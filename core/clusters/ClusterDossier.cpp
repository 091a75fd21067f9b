#include "core/clusters/ClusterDossier.h"

#include "core/clusters/neighbours/SheetsOut.h"
#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/results/RoundResult.h"
#include "core/clusters/review/Hints.h"
#include "core/clusters/rounds/LoadedStudy.h"
#include "core/review/ReviewPass.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {
namespace {

/// What the packet reads of situations.json.
struct WrittenSituations {
    struct Member {
        std::string text;

        void jsonFields(auto& field) { field("text", text); }
    };

    struct One {
        std::string id;
        std::string name;
        std::size_t stories = 0;
        std::vector<Member> members;

        void jsonFields(auto& field) {
            field("id", id);
            field("name", name);
            field("stories", stories);
            field("members", members);
        }
    };

    std::vector<One> situations;

    void jsonFields(auto& field) { field("situations", situations); }
};

/// Without the inputs, a neighbour's sheet cannot be matched with the texts.
bool isASheetOfItsTextsOut(const Study& study, Job& job) {
    std::string why = whyTextsWait(study);
    Problems unread; // the packet opens with the broken lock
    collectRefusal(unread, [&] {
        try {
            LockedBasis locked(study);
            const LoadedStudy loaded(requirePlan(locked.basis().plan), locked.basis(), job);
            why = whyTextsWait(locked.basis(), loaded);
        } catch (const InputChanged& changed) {
            throw Refusal(changed.what());
        }
    });
    return !why.empty();
}

Passage situationsPassage(const Study& study, Job& job) {
    Passage passage{"Situations"};
    if (!isReviewApplied(study)) {
        passage.lead = "No review of this report has been applied yet.";
        return passage;
    }
    if (isASheetOfItsTextsOut(study, job)) {
        passage.lead = "They are withheld while a blind sheet is out.";
        return passage;
    }
    const auto written = fromJson<WrittenSituations>(
        parseJson(study.recordedText(situationsFile, study.recordedHash(situationsFile)), situationsFile),
        situationsFile);
    constexpr std::size_t longestSample = 240;
    constexpr std::size_t mostWithThree = 60;
    const std::size_t samples = written.situations.size() > mostWithThree ? 1 : 3;
    constexpr std::size_t mostListed = 200;
    for (const WrittenSituations::One& situation :
         std::span(written.situations).first(std::min(mostListed, written.situations.size()))) {
        const std::size_t size = situation.members.size();
        const std::size_t shown = std::min(samples, size);
        Names lines{situation.stories == size ? counted(size, "text")
                                              : fmt::format("{} from {} {}", counted(size, "text"), situation.stories,
                                                            situation.stories == 1 ? "story" : "stories")};
        for (std::size_t i = 0; i < shown; ++i) {
            lines.push_back("“" + startOf(situation.members[(2 * i + 1) * size / (2 * shown)].text, longestSample) +
                            "”");
        }
        passage.facts.push_back({situation.id + " " + situation.name, joined(lines, "\n")});
    }
    passage.lead = fmt::format("The review kept {}.", counted(written.situations.size(), "situation"));
    if (written.situations.size() > mostListed) {
        passage.lead += fmt::format(" These are the first {}, and {} has them all.", mostListed, situationsFile);
    }
    if (!passage.facts.empty()) {
        passage.notes = {"The samples are spread evenly over each situation's texts, and are not its best."};
    }
    return passage;
}

Passage roundPassage(const RoundResult& round) {
    Passage passage{"Round " + round.name};
    if (round.isSealed()) {
        passage.lead = "It is sealed, and has no results until it is unblinded.";
        return passage;
    }
    passage.lead = "Outcome: " + verdictsInWords(round) + ".";
    if (round.groups.empty()) {
        return passage;
    }
    for (const Figure& figure : agreementFigures(round)) {
        passage.facts.push_back({"Agreement", fmt::format("{} = {}. {}", figure.key.text(), figure.text(),
                                                          meaningOfValue(figure.key.text()))});
    }
    if (passage.facts.empty()) {
        passage.facts.push_back(
            {"Agreement",
             round.agreementGaps.empty() ? "Not measured: that takes two readers." : joined(round.agreementGaps, " "),
             Ink::Muted});
    }
    constexpr std::array<std::string_view, 5> shown{"accepted", "precision1", "recall1", "precision2", "recall2"};
    FigureGrid grid = resultsTable(round);
    for (auto column = std::ssize(grid.headings) - 1; column >= FigureGrid::firstNumber; --column) {
        if (!contains(shown, grid.headings[static_cast<std::size_t>(column)])) {
            grid.headings.erase(grid.headings.begin() + column);
            for (auto& line : grid.lines) {
                line.erase(line.begin() + column);
            }
        }
    }
    passage.table = grid.text();
    passage.notes = {"Precision is the share of the clusters that a gate accepts which were labelled at least 1, or 2. "
                     "Recall is the share of those so labelled that it accepts. The gate “all” accepts everything."};
    return passage;
}

} // namespace

Dossier clusterDossier(const Study& study, const Report& report, Job& job) {
    Dossier dossier;
    Problems lost; // the packet opens with the broken lock
    collectRefusal(lost, [&] {
        if (!frozenPlanOf(study).reviewSet.empty()) {
            dossier.opening.push_back(situationsPassage(study, job));
        }
    });
    std::ranges::transform(roundResultsOf(report), std::back_inserter(dossier.opening), roundPassage);
    return dossier;
}

} // namespace gatehouse::clusters
