#include "core/clusters/actions/Blind.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/results/RoundResult.h"
#include "core/clusters/rounds/Draw.h"
#include "core/clusters/seals/Audit.h"
#include "core/clusters/sheet/ReaderProgress.h"
#include "core/io/Sha256.h"

namespace gatehouse::clusters {
namespace {

constexpr std::size_t clustersToCheck = 10;

void requireStageFor(Pass pass, const History& history, const std::string& round) {
    if (const bool sealed = isSealed(history.statusOf(round)); sealed == (pass == Pass::Check)) {
        throw Refusal(
            fmt::format("Round {}{}", inQuotes(round),
                        sealed ? " is still blind, so there are no fixed labels to check. Label it as another reader."
                               : " is no longer blind, so its labels are fixed. Overrule one, or check a sample."));
    }
}

Sheet disagreementsFor(const Tally& tally, const std::string& person) {
    if (const LabelJournal* own = tally.reader(person); own != nullptr && nextUnlabelled(tally.sheet, own->labels, 0)) {
        throw Refusal("Disagreements show other readers' labels, so finish your own sheet first.");
    }
    Sheet sheet = tally.sheet;
    std::erase_if(sheet.clusters, [&](const SheetCluster& cluster) { return !contains(tally.disputed, cluster.id); });
    if (sheet.clusters.empty()) {
        throw Refusal("The readers do not disagree on any cluster.");
    }
    for (SheetCluster& cluster : sheet.clusters) {
        for (const LabelJournal& reader : tally.readers) {
            if (const auto given = reader.labels.find(cluster.id);
                given != reader.labels.end() && given->second.value) {
                cluster.given.push_back({*given->second.value, given->second.name});
            }
        }
        std::ranges::sort(cluster.given); // or their order would say whose they are
    }
    return sheet;
}

} // namespace

const RoundSpec& blindRound(const Plan& plan, const std::string& name) {
    const RoundSpec& round = requireNamed(plan.rounds, name, "round");
    if (!round.isBlind()) {
        throw Refusal(
            fmt::format("Round {} uses labels that exist already, so it has no sheet and no blind.", inQuotes(name)));
    }
    return round;
}

bool drawSheet(const Path& location, const std::string& round, Job& job) {
    const Study before(location);
    blindRound(frozenPlanOf(before), round);
    if (History(before).statusOf(round) != RoundStatus::Declared) {
        return false; // without the lock, so that a copy that cannot be written still hands out sheets
    }
    StudyWriter writer(location);
    if (History(writer.study()).statusOf(round) != RoundStatus::Declared) {
        return false;
    }
    refuseOnErrors(unrecordedRoundFiles(History(writer.study())));
    Event event{.type = sheetEvent};
    std::vector<Output> outputs;
    {
        FrozenStudy loaded(writer.study(), job);
        job.stage("Drawing the sheet");
        const RoundSpec& spec = blindRound(loaded->plan, round);
        const auto [sheet, sealed] = drawRound(*loaded, spec, newSecret());
        const std::string& id = sheet.clusters.front().id;
        event.summary = fmt::format("Drew the sheet of round {}: {}, hidden map {}.", round,
                                    counted(sheet.clusters.size(), "cluster"), shortHash(sheet.mapSha256));
        event.detail = SheetDetail{round,
                                   sheet.mapSha256,
                                   id.substr(0, id.find('-')),
                                   spec.sets,
                                   loaded->prints.ofRound(spec),
                                   loaded->corpus.reading == InputRules::Usual};
        outputs = {{std::string(sealedFolder) + "/.gitignore", "*\n", Output::Mode::Loose},
                   {sealedFileOf(sheet.mapSha256), sealed.encoded(), Output::Mode::Loose},
                   {roundFolder(round) + "/.gitattributes", "*.jsonl merge=union\n", Output::Mode::Loose},
                   {sheetFileOf(round), sheetText(sheet)}};
    }
    lockReportOn(writer, std::move(event), outputs, job);
    return true;
}

Sheet sheetFor(const Study& study, const std::string& round, Pass pass, const std::string& person) {
    const Plan plan = frozenPlanOf(study);
    const RoundSpec& spec = blindRound(plan, round);
    const History history(study);
    requireStageFor(pass, history, round);
    Sheet sheet = pass == Pass::Settle ? disagreementsFor(tallyOf(history, spec), requireReader(person))
                                       : recordedSheet(history, round);
    sheet.pass = pass;
    if (pass == Pass::Check) {
        sheet = orderedFor(std::move(sheet), "check by " + requireReader(person));
        sheet.clusters.resize(std::min(sheet.clusters.size(), clustersToCheck));
    }
    return trimmed(person).empty() ? sheet : orderedFor(std::move(sheet), person);
}

void requireZipName(const Path& file) {
    if (folded(file.extension().string()) != ".zip") {
        throw Refusal(file.string(), "a sheet is a zip archive. Give it a name that ends in .zip.");
    }
}

void saveSheetZip(const Sheet& sheet, const Path& file) {
    requireZipName(file);
    writeFile(file, viewOf(sheetZip(sheet)));
}

Names TakenLabels::inWords() const {
    Names lines{fmt::format("Took {} from {}.", counted(intake.added, "new label"), reader)};
    if (!intake.relabelled.empty()) {
        lines.push_back(fmt::format("Changed {}.", listed(intake.relabelled)));
    }
    if (!intake.outdated.empty()) {
        lines.push_back(fmt::format(
            "Kept the saved labels of {}, because this file is older than they are. --replace would take it anyway.",
            listed(intake.outdated)));
    }
    return lines;
}

TakenLabels takeLabels(const Path& location, const LabelsArrival& arrival) {
    const StudyWriter writer(location); // so that an unblinding cannot come between the check and the write
    const History history(writer.study());
    blindRound(frozenPlanOf(writer.study()), arrival.round);
    const std::string name = arrival.file.filename().string();
    const QByteArray bytes = readFile(arrival.file, limits::planBytes);
    const LabelsFile file = parseLabelsFile(bytes, name, recordedSheet(history, arrival.round), arrival.encoding);
    if (!file.reader.empty() && !trimmed(arrival.reader).empty() && !sameIgnoringCase(file.reader, arrival.reader)) {
        throw Refusal(name, fmt::format("holds the labels of {}, not of {}. Give that name, or none.",
                                        inQuotes(file.reader), inQuotes(arrival.reader)));
    }
    if (file.pass && arrival.pass && file.pass != arrival.pass) {
        throw Refusal(name, "was made from another kind of sheet than the option says. Leave the option out.");
    }
    const Pass pass = file.pass.value_or(arrival.pass.value_or(Pass::Label));
    requireStageFor(pass, history, arrival.round);
    const LabelBook book =
        bookOf(history.folder(), arrival.round, pass, file.reader.empty() ? arrival.reader : file.reader);
    const TakenLabels taken{book.person, intakeOf(book.read(), file, arrival.replace)};
    book.save(taken.intake.changes);
    return taken;
}

Names progressInWords(const Tally& tally) {
    const std::string total = " of " + std::to_string(tally.sheet.clusters.size());
    Names lines;
    for (const LabelJournal& reader : tally.readers) {
        lines.push_back(
            fmt::format("{} has labelled {}{}.", reader.person, countLabelled(tally.sheet, reader.labels), total));
    }
    std::string summary = fmt::format("Settled: {}{}.", tally.settled.size(), total);
    summary += tally.unsettled.empty()
                   ? ""
                   : fmt::format(" The readers disagree on {}.", counted(tally.unsettled.size(), "cluster"));
    const auto unnamed =
        std::ranges::count_if(tally.settled, [](const auto& entry) { return entry.second.lacksName(); });
    summary += unnamed == 0 ? "" : fmt::format(" Labelled 1 or 2 without a name: {}.", unnamed);
    lines.push_back(summary);
    const Agreement agreement = tally.agreement();
    if (agreement.values.find(agreementKey("alpha"))) {
        lines.push_back(
            fmt::format("Agreement: α = {}.", Figure::ofShare(agreement.values, agreementKey("alpha")).text()));
    }
    std::ranges::copy(agreement.gaps, std::back_inserter(lines));
    return lines;
}

} // namespace gatehouse::clusters
