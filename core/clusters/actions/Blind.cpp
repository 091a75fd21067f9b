#include "core/clusters/actions/Blind.h"

#include "core/clusters/ClusterKind.h"
#include "core/clusters/results/RoundResult.h"
#include "core/clusters/rounds/Draw.h"
#include "core/clusters/seals/Audit.h"
#include "core/io/Sha256.h"

#include <QFileInfo>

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
    if (tally.isOutstanding(person)) {
        throw Refusal("Disagreements show other readers' labels, so finish your own sheet first.");
    }
    if (const Reader* own = tally.roster.find(person); own != nullptr && own->withdrawn) {
        throw Refusal(own->name + " is withdrawn from this round, and so cannot settle it.");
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
                const Label& label = given->second;
                cluster.given.push_back(
                    {*label.value, label.name, label.note, label.flagged, tally.roster.find(reader.person)->model});
            }
        }
        std::ranges::sort(cluster.given); // or their order would say whose they are
    }
    return sheet;
}

// Nobody should spend an hour on labels that would not count.
void requireFitToLabel(const Reader& reader, const Sheet& sheet) {
    if (reader.withdrawn) {
        throw Refusal(reader.name + " is withdrawn from this round. The owner can restore a reader.");
    }
    if (reader.sawOthers && reader.labelled() < sheet.clusters.size()) {
        throw Refusal(reader.name + " has seen what the other readers said, and is no longer independent of them.");
    }
}

bool isPageName(const Path& file) {
    const std::string extension = folded(file.extension().string());
    if (!contains(Names{".html", ".htm", ".zip"}, extension)) {
        throw Refusal(file.string(),
                      "a sheet is a web page or a zip archive. Give it a name that ends in .html or .zip.");
    }
    return extension != ".zip";
}

std::string actInWords(const ReaderAct& act) {
    using Verb = ReaderAct::Verb;
    switch (act.verb) {
    case Verb::Expect: return fmt::format("Expects {} in round {}.", act.reader, act.round);
    case Verb::Withdraw: return fmt::format("Withdrew {} from round {}.", act.reader, act.round);
    case Verb::Restore: return fmt::format("Restored {} to round {}.", act.reader, act.round);
    case Verb::Rename: return fmt::format("Renamed {} to {} in round {}.", act.reader, act.newName, act.round);
    case Verb::Model: return fmt::format("Marked {} as a model in round {}.", act.reader, act.round);
    case Verb::Human: return fmt::format("Marked {} as a person in round {}.", act.reader, act.round);
    case Verb::Distinct: return fmt::format("Vouched that {} is no copy in round {}.", act.reader, act.round);
    case Verb::SeeOthers: break;
    }
    throw Refusal("That is recorded when it happens, and not by the owner.");
}

void requireRenamable(const Roster& roster, const ReaderAct& act) {
    const Reader* other = roster.find(act.newName);
    if (roster.find(act.reader)->withdrawn || (other != nullptr && other->withdrawn)) {
        throw Refusal(
            "A withdrawn reader keeps that name, and takes on nobody else's labels. Restore the reader first.");
    }
    if (other != nullptr && other != roster.find(act.reader) && !sameIgnoringCase(other->name, act.newName)) {
        throw Refusal(fmt::format("{} was renamed to {}. Give that name.", act.newName, other->name));
    }
    if (other != nullptr && other->model != roster.find(act.reader)->model) {
        throw Refusal("One of the two is a model and the other is not, so they cannot be one reader.");
    }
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
    if (pass == Pass::Settle) {
        noteSeeingOthers(history, round, person);
    } else if (pass == Pass::Label && !trimmed(person).empty()) {
        requireFitToLabel(readerOf(history, round, person), sheet);
    }
    if (pass == Pass::Check) {
        sheet = orderedFor(std::move(sheet), "check by " + requireReader(person));
        sheet.clusters.resize(std::min(sheet.clusters.size(), clustersToCheck));
    }
    return trimmed(person).empty() ? sheet : orderedFor(std::move(sheet), person);
}

void saveSheet(const Sheet& sheet, const Path& file) {
    writeFile(file, isPageName(file) ? sheetPage(sheet) : sheetZip(sheet).toStdString());
}

SentSheet sendSheet(const Path& location, const SheetRequest& request, Job& job) {
    isPageName(request.file); // before anything is drawn
    const bool drawn = request.pass == Pass::Label && drawSheet(location, request.round, job);
    const Study study(location);
    SentSheet sent{sheetFor(study, request.round, request.pass, request.reader), drawn};
    saveSheet(sent.sheet, request.file);
    // A read-only copy still hands out sheets. Otherwise unblinding must know to wait for this reader.
    if (request.pass == Pass::Label && !sent.sheet.reader.empty() &&
        QFileInfo(QString::fromStdString(study.folder().string())).isWritable()) {
        noteExpected(History(study), request.round, request.reader);
    }
    return sent;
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
    if (encodingIsGuessed) {
        lines.emplace_back("The file is not UTF-8, so it was read as windows-1252. If its names look wrong, save it as "
                           "CSV UTF-8 or .xlsx and take it in again.");
    }
    return lines;
}

TakenLabels takeLabels(const Path& location, const LabelsArrival& arrival) {
    StudyWriter writer(location); // so that an unblinding cannot come between the check and the write
    const History history(writer.study());
    blindRound(frozenPlanOf(writer.study()), arrival.round);
    const std::string name = arrival.file.filename().string();
    const QByteArray bytes = readFile(arrival.file, sheetBytes);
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
    const Reader reader = readerOf(history, arrival.round, file.reader.empty() ? arrival.reader : file.reader);
    const LabelBook book = bookOf(history.folder(), arrival.round, pass, reader.name);
    TakenLabels taken{book.person, intakeOf(pass == Pass::Label ? reader.labels : book.read(), file, arrival.replace),
                      file.encodingIsGuessed};
    // The marks come first, so that no crash can leave the labels without them.
    if (arrival.byModel && !reader.model) {
        const ReaderAct act{arrival.round, ReaderAct::Verb::Model, reader.name};
        writer.commit({.type = readerEvent, .by = reader.name, .summary = actInWords(act), .detail = act}, {});
    }
    if (pass == Pass::Settle) {
        noteSeeingOthers(history, arrival.round, reader.name);
    }
    book.save(taken.intake.changes);
    return taken;
}

std::string actOnReader(const Path& location, ReaderAct act, const std::string& by, const std::string& reason) {
    using Verb = ReaderAct::Verb;
    StudyWriter writer(location);
    const History history(writer.study());
    blindRound(frozenPlanOf(writer.study()), act.round);
    requireOwner(writer.study(), by, "change a round's readers");
    requireStageFor(Pass::Label, history, act.round);
    act.reader = requireReader(act.reader);
    const Roster roster = rosterOf(history, act.round);
    if (act.verb != Verb::Expect && act.verb != Verb::Model) {
        if (roster.find(act.reader) == nullptr) {
            throw Refusal(fmt::format("Round {} has no reader {}.{}", inQuotes(act.round), inQuotes(act.reader),
                                      suggestion(act.reader, namesOf(roster.readers))));
        }
        if (trimmed(reason).empty()) {
            throw Refusal("Give a reason; it stays in the ledger, and is shown with the results.");
        }
    }
    if (act.verb == Verb::Rename) {
        act.newName = requireReader(act.newName);
        requireRenamable(roster, act);
    }
    return writer
        .commit({.type = readerEvent,
                 .by = std::string(trimmed(by)),
                 .summary = actInWords(act),
                 .reason = reason,
                 .detail = act},
                {})
        .summary;
}

Names progressInWords(const Tally& tally) {
    Names lines;
    for (const Reader& reader : tally.roster.readers) {
        lines.push_back(reader.inWords(tally.sheet.clusters.size()));
    }
    std::ranges::move(standingInWords(tally), std::back_inserter(lines));
    return lines;
}

Names standingInWords(const Tally& tally) {
    const std::string total = " of " + std::to_string(tally.sheet.clusters.size());
    Names lines;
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
        lines.push_back(fmt::format("Agreement: α = {}{}.",
                                    Figure::ofShare(agreement.values, agreementKey("alpha")).text(),
                                    tally.modelReaders().empty() ? "" : ", model-labelled"));
    }
    std::ranges::copy(agreement.gaps, std::back_inserter(lines));
    return lines;
}

} // namespace gatehouse::clusters
