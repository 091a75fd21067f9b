#include "core/data/Layouts.h"

#include "core/io/TableOptions.h"

namespace gatehouse {
namespace {

NamedLayout challengeKey(const char* name, const char* title, Names fields, Names slices) {
    return {.name = name,
            .title = title,
            .task = &antiSpoofing(),
            .fields = std::move(fields),
            .label = "label",
            .slices = std::move(slices)};
}

} // namespace

const Task& antiSpoofing() {
    static const Task task{{"spoof"}, {"bonafide", "bona-fide"}, false};
    return task;
}

const Task& speakerVerification() {
    static const Task task{{"target"}, {"nontarget"}, true};
    return task;
}

const std::vector<NamedLayout>& namedLayouts() {
    const Task* const spoofing = &antiSpoofing();
    static const std::vector<NamedLayout> layouts{
        challengeKey("asvspoof2019", "ASVspoof 2019 protocol", {"speaker", "id", "environment", "attack", "label"},
                     {"attack"}),
        challengeKey("asvspoof2021-la", "ASVspoof 2021 LA key",
                     {"speaker", "id", "codec", "transmission", "attack", "label", "trim", "subset"},
                     {"attack", "codec"}),
        challengeKey("asvspoof2021-df", "ASVspoof 2021 DF key",
                     {"speaker", "id", "codec", "source", "attack", "label", "trim", "subset", "vocoder", "task",
                      "team", "gender_pair", "language"},
                     {"vocoder", "codec"}),
        challengeKey("asvspoof2021-pa", "ASVspoof 2021 PA key",
                     {"speaker", "id", "room", "microphone", "distance", "attack_room", "attack_microphone",
                      "attack_device", "attack_distance", "label", "trim", "subset"},
                     {"room", "microphone"}),
        challengeKey("asvspoof5", "ASVspoof 5 protocol",
                     {"speaker", "id", "gender", "codec", "codec_quality", "codec_seed", "attack_tag", "attack",
                      "label", "unused"},
                     {"attack", "codec"}),
        {"asvspoof5-key", "ASVspoof 5 key", spoofing, {"filename", "cm-label"}, true, "filename", "", "cm-label"},
        {.name = "in-the-wild",
         .title = "In-the-Wild meta.csv",
         .task = spoofing,
         .fields = {"file", "speaker", "label"},
         .hasHeader = true,
         .id = "file",
         .label = "label"},
        {.name = "kaldi-trials",
         .title = "Kaldi trials",
         .task = &speakerVerification(),
         .fields = {"enrolment", "test", "label"},
         .label = "label",
         .pair = {"enrolment", "test"}},
        {"asvspoof2019-scores",
         "ASVspoof 2019 scores",
         spoofing,
         {"id", "attack", "key", "score"},
         false,
         "id",
         "score",
         "key"},
        {"asvspoof2021-scores", "ASVspoof 2021 scores", spoofing, {"id", "score"}, false, "id", "score"},
        {"asvspoof5-scores", "ASVspoof 5 scores", spoofing, {"filename", "cm-score"}, true, "filename", "cm-score"},
        {.name = "kaldi-scores",
         .title = "Kaldi scores",
         .task = &speakerVerification(),
         .fields = {"enrolment", "test", "score"},
         .score = "score",
         .pair = {"enrolment", "test"}}};
    return layouts;
}

Names layoutNames() {
    Names names = namesOf(namedLayouts());
    constexpr auto logs = spellingsOf(LogLayout{});
    names.insert(names.end(), logs.begin(), logs.end());
    return names;
}

} // namespace gatehouse
