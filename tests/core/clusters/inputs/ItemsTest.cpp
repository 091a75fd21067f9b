#include "core/clusters/ClusterKind.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

namespace gatehouse::test {
namespace {

void renameStories(const SmallClusters& small, const std::string& field) {
    small.write("study/scenes.jsonl", replacedAll(small.read("study/scenes.jsonl"), R"("story":)", field + ":"));
}

/// Writes the scenes in reverse, and puts `file` back as it was.
void reverseAllBut(SmallClusters& small, const std::string& file) {
    const std::string before = small.read("study/" + file);
    std::ranges::reverse(small.scenes);
    small.writeCorpus();
    small.write("study/" + file, before);
}

} // namespace

class ItemsTest : public QObject {
    Q_OBJECT

private slots:
    void readsAClusterLabelInAnySpelling() {
        const SmallClusters small;
        small.lock();
        const auto clean = small.stored("other");
        const Names noise{"-1.00", "-1e0", " -1", "−1", "-1.000000000000000000e+00", "\"-1,0\"", "-01",
                          "",      "NA",   "nan", "N/A"};
        const Names endings{"", ".0", ".000", "e0", ".000000000000000000e+00"};
        std::string text;
        std::size_t row = 0;
        const std::string original = small.read("study/partitions.csv");
        for (const std::string_view line : linesOf(trimmed(original))) {
            text += line.ends_with(",-1") ? std::string(line.substr(0, line.size() - 2)) + noise[row % noise.size()]
                                          : std::string(line) + (row == 0 ? "" : endings[row % endings.size()]);
            text += "\n";
            ++row;
        }
        small.write("study/partitions.csv", text);
        small.lock();
        QCOMPARE(small.stored("other"), clean);
    }

    void keepsApartLabelsThatOnlyLookAlike() {
        const SmallClusters small;
        const Names labels{"007", "1", "1.000", "1.1", "1.10", "7", "999"};
        std::string text = "id,made,other\n";
        for (std::size_t i = 0; i < small.scenes.size(); ++i) {
            text += small.scenes[i].id + "," + labels[i % labels.size()] + ",0\n";
        }
        small.write("study/partitions.csv", text);
        small.lock();
        QCOMPARE(small.stored("made").size(), labels.size());
    }

    void findsStoriesUnderANameThatSaysSo() {
        const double stories = valueOf(SmallClusters().lock(), "made/1", "stories");
        QVERIFY(stories < 8);
        for (const char* field : {R"("Story")", R"("story_id")", R"("StoryID")", R"("story.name")"}) {
            const SmallClusters small;
            renameStories(small, field);
            QCOMPARE(valueOf(small.lock(), "made/1", "stories"), stories);
        }
    }

    void asksAboutAFieldThatMayHoldTheStories() {
        for (const std::string field : {R"("doc_id")", R"("Book")", R"("conversation id")", R"("author")"}) {
            const SmallClusters small;
            renameStories(small, field);
            VERIFY_REFUSES(small.lock(), R"(write "story": )" + field);
            small.amend(R"({"items": {"file": "scenes.jsonl", "story": "id"}})");
            QCOMPARE(small.problems(), "");
            QCOMPARE(valueOf(small.lock(), "made/1", "stories"), 8);
        }
    }

    void saysWhenRulesOnStoriesTestNothing() {
        SmallClusters small;
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.story = "of " + scene.id;
        }
        small.writeCorpus();
        renameStories(small, R"("doc_id")");
        VERIFY_CONTAINS(joined(small.lock().warnings), "the rules on stories test nothing");
        small.amend(R"({"candidate": ["size >= 5"]})");
        QCOMPARE(small.problems(), "");
    }

    void refusesItemsAndVectorsThatWereSortedApart() {
        for (const char* unsorted : {"vectors.npy", "scenes.jsonl"}) {
            SmallClusters small;
            small.lock();
            reverseAllBut(small, unsorted);
            VERIFY_CONTAINS(small.problems(), "vectors.npy and scenes.jsonl no longer line up");
            VERIFY_REFUSES(small.lock(), "no longer line up");
            small.edit("study/scenes.jsonl", "Someone asks", "Somebody asks");
            VERIFY_REFUSES(small.lock(), "no longer line up");

            small.write("study/right.npy", small.read("study/vectors.npy"));
            small.amend(R"({"vectors": "right.npy"})");
            QCOMPARE(small.problems(), "");
        }
    }

    void refusesItemsThatShiftedAgainstTheirVectors() {
        SmallClusters small;
        for (SmallClusters::Scene& scene : small.scenes) {
            scene.text += " " + scene.id;
        }
        small.writeCorpus();
        small.lock();
        const std::string vectors = small.read("study/vectors.npy");
        const auto isRefused = [&] {
            small.writeCorpus();
            small.write("study/vectors.npy", vectors);
            return small.problems().find("vectors.npy and scenes.jsonl no longer line up") != std::string::npos;
        };
        small.scenes.front().text = "Edited in place.";
        QVERIFY(!isRefused());
        small.edit("study/partitions.csv", small.scenes.front().id, "added");
        small.scenes.front().id = "added";
        QVERIFY(!isRefused());
        std::ranges::rotate(small.scenes, small.scenes.begin() + 1);
        QVERIFY(isRefused());
        small.writeCorpus();
        QCOMPARE(small.problems(), "");
    }

    void takesItemsThatWereSortedWithTheirVectors() {
        SmallClusters small;
        const double before = valueOf(small.lock(), "made/1", "S1");
        std::ranges::reverse(small.scenes);
        small.scenes[0].text += " Again.";
        small.writeCorpus();
        QCOMPARE(valueOf(small.lock(), "made/1", "S1"), before);
        QCOMPARE(small.verified(), "");
    }

    void refusesProseVectorsThatStayed() {
        SmallClusters small;
        small.write("study/prose.npy", small.read("study/vectors.npy"));
        small.amend(R"({"prose_vectors": "prose.npy"})");
        small.lock();
        reverseAllBut(small, "prose.npy");
        VERIFY_REFUSES(small.lock(), "prose.npy and scenes.jsonl no longer line up");
    }

    void refusesAPartitionOfRowsThatWereNumberedAnew() {
        SmallClusters small;
        small.lock();
        std::ranges::reverse(small.scenes);
        for (std::size_t i = 0; i < small.scenes.size(); ++i) {
            small.scenes[i].id = "item" + std::to_string(1000 + i);
        }
        small.writeCorpus();
        VERIFY_REFUSES(small.lock(), "partitions.csv and scenes.jsonl no longer line up");
        QVERIFY(small.problems().find("vectors.npy") == std::string::npos);
    }
};

GATEHOUSE_TEST(ItemsTest)

} // namespace gatehouse::test

#include "ItemsTest.moc"
