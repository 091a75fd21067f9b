#include "core/seen/Look.h"

#include <memory>

namespace gatehouse {
namespace {

struct LooksDetail {
    std::optional<Showing> shown;
    /// The kept file with the looks that it inherited. Neighbours read ledgers, so those stay short.
    std::string inherited;

    void jsonFields(auto& field) {
        field("shown", shown);
        field("inherited_looks", inherited);
    }
};

/// Reads the file once, however many looks share it.
std::function<const Samples&()> samplesIn(const Study& study, const std::string& file) {
    return [path = study.folder() / file, file, read = std::make_shared<std::optional<Samples>>()]() -> const Samples& {
        if (!*read) {
            Problems lost; // verify names the file; exact prints are still known without it
            *read = Samples();
            collectRefusal(lost, [&] { *read = staysInside(file) ? Samples(readFile(path)) : Samples(); });
        }
        return **read;
    };
}

std::string keepSamples(const Samples& samples, std::vector<Output>& outputs) {
    return outputs.emplace_back(keptOutput("samples.cbor", samples.bytes())).name;
}

} // namespace

std::vector<Shown> shownBy(const Study& study, Events events) {
    std::vector<Shown> all;
    for (const Event& event : events) {
        if (const auto showing = event.detailAs<LooksDetail>().shown) {
            all.push_back({*showing, samplesIn(study, showing->samples), event.type != lookEvent});
        }
    }
    return all;
}

std::vector<Shown> inheritedBy(const Study& study) {
    const Event* first = latest(study.events(), inheritEvent);
    const std::string file = first == nullptr ? "" : first->detailAs<LooksDetail>().inherited;
    if (first == nullptr || !first->files.contains(file)) {
        return {};
    }
    std::vector<Shown> all;
    const Json stored = parseJson(study.recordedText(file, first->files.at(file)), file);
    for (const Showing& showing : fromJson<std::vector<Showing>>(stored, file)) {
        all.push_back({showing, all.empty() ? samplesIn(study, showing.samples) : all.front().samples});
    }
    return all;
}

void recordShown(const Shown& shown, Event& event, std::vector<Output>& outputs) {
    if (!shown.showing.looks.empty()) {
        event.detail["content"] = shown.content;
        event.detail["shown"] =
            Showing{shown.showing.where, shown.showing.looks, keepSamples(shown.samples(), outputs)};
    }
}

void recordInherited(const std::vector<Shown>& all, Event& event, std::vector<Output>& outputs) {
    if (all.empty()) {
        return;
    }
    Samples samples;
    for (const Shown& shown : all) {
        samples.merge(shown.samples());
    }
    const std::string file = keepSamples(samples, outputs);
    std::vector<Showing> showings;
    for (const Shown& shown : all) {
        for (Look& look : showings.emplace_back(Showing{shown.showing.where, shown.showing.looks, file}).looks) {
            look.earlier = {};
        }
    }
    event.detail["inherited_looks"] = outputs.emplace_back(keptOutput("looks.json", compactJson(showings))).name;
}

} // namespace gatehouse
