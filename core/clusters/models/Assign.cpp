#include "core/clusters/models/Assign.h"

#include "core/clusters/atlas/OpenTexts.h"
#include "core/clusters/models/BuiltIn.h"
#include "core/clusters/models/Embed.h"
#include "core/exports/Export.h"
#include "core/review/ReviewPass.h"
#include "core/stats/vectors/Belonging.h"
#include "core/study/Lifecycle.h"

#include <numeric>

namespace gatehouse::clusters {
namespace {

struct NewTexts {
    Names ids;
    Names texts;
};

NewTexts linesAsTexts(const QByteArray& utf8) {
    NewTexts read;
    std::size_t number = 0;
    for (const std::string_view line : linesOf(viewOf(utf8))) {
        ++number;
        if (!trimmed(line).empty()) {
            read.ids.push_back(std::to_string(number));
            read.texts.emplace_back(trimmed(line));
        }
    }
    return read;
}

/// The study's own field, or else "text", or else the only one beside the id.
std::size_t textFieldOf(const TableReader& table, const std::string& own, std::size_t idField) {
    if (const auto found = table.find(own) ? table.find(own) : table.find("text")) {
        return *found;
    }
    Indexes others = firstIndexes(table.fields().size());
    std::erase_if(others, [&](std::uint32_t field) { return field == idField || table.isMade(field); });
    if (others.size() != 1) {
        Names fields = table.fields();
        std::erase_if(fields, [&](const std::string& field) { return table.isMade(table.require(field)); });
        throw Refusal(table.name(),
                      fmt::format("has no field {}, only {}. Give the texts' field that name{}.", inQuotes(own),
                                  listed(fields), table.hints() == HintFor::Options ? ", or name it with --text" : ""));
    }
    return others.front();
}

NewTexts rowsAsTexts(const QByteArray& bytes, const std::string& name, const AssignRequest& request, const Plan& plan) {
    const std::string& own = plan.vectors.field.empty() ? plan.textField : plan.vectors.field;
    TableReader table(bytes, name,
                      {.expected = {request.textField.empty() ? own : request.textField},
                       .numbered = "id",
                       .options = request.options});
    const std::size_t id = table.find(plan.items.fields.id).value_or(table.require("id"));
    const std::size_t text = request.textField.empty() ? textFieldOf(table, own, id) : table.require(request.textField);
    NewTexts read;
    while (table.next()) {
        if (trimmed(table.cell(text)).empty()) {
            table.refuse("this row has no text. Give it one, or remove it.");
        }
        read.ids.emplace_back(table.cell(id));
        read.texts.push_back(replacedAll(table.cell(text), "\r\n", "\n"));
    }
    return read;
}

NewTexts readNewTexts(const AssignRequest& request, const Plan& plan) {
    const std::string name = request.texts.filename().string();
    const QByteArray bytes = readFile(request.texts);
    NewTexts read = sameIgnoringCase(request.texts.extension().string(), ".txt") && request.textField.empty()
                        ? linesAsTexts(utf8Text(bytes, name))
                        : rowsAsTexts(bytes, name, request, plan);
    if (read.texts.empty()) {
        throw Refusal(name, "has no texts.");
    }
    return read;
}

void requireDestination(const AssignRequest& request) {
    if (exportFormatOf(request.to) != ExportFormat::Csv) {
        throw Refusal(request.to.string(), "must end in .csv.");
    }
    if (std::error_code absent; std::filesystem::equivalent(request.to, request.texts, absent)) {
        throw Refusal(request.to.string(), "holds the texts themselves. Write the result under another name.");
    }
}

Matrix broughtVectors(const Path& file, std::size_t texts, std::size_t length) {
    const std::string name = file.filename().string();
    Matrix vectors = parseUnitVectors(readFile(file), name);
    if (vectors.rows() != texts || vectors.columns() != length) {
        throw Refusal(name, fmt::format("has {} of {}, and {} of {} are needed: a row to a text, in the same order, "
                                        "from the model that made the study's.",
                                        counted(vectors.rows(), "vector"), counted(vectors.columns(), "number"), texts,
                                        length));
    }
    return vectors;
}

std::vector<Belonging> placeTexts(const Study& study, OpenTexts& open, const AssignRequest& request, const Names& texts,
                                  const std::vector<Indexes>& groups, Job& job) {
    constexpr const char* matching = "Finding each text's situation";
    const Plan& plan = open.loaded().plan;
    Indexes asked = firstIndexes(texts.size());
    if (plan.vectors.builtIn) {
        if (!request.vectors.empty()) {
            throw Refusal(request.vectors.filename().string(),
                          "cannot be compared with this study's vectors, which the built-in model made. Leave it out.");
        }
        // The space is seeded and quick to make again, so none is stored.
        const Names corpus = readItems(plan, plan.vectors.field, open.basis().inputs).texts;
        const Matrix all = builtInProjections(corpus, texts, job);
        std::iota(asked.begin(), asked.end(), corpus.size());
        job.stage(matching);
        return belongingOf(all, asked, all, groups, job);
    }
    if (request.vectors.empty() && !plan.vectors.server) {
        throw Refusal(planFile, "names no model for its vectors. Embed the new texts as you did the study's, and give "
                                "that file with --vectors.");
    }
    const Matrix& members = open.loaded().corpus.vectors;
    const Matrix fresh = request.vectors.empty() ? embedTexts(study, plan, texts, job)
                                                 : broughtVectors(request.vectors, texts.size(), members.columns());
    if (fresh.columns() != members.columns()) {
        throw Refusal(plan.vectors.file, "has vectors of another length than its model gives now.");
    }
    job.stage(matching);
    return belongingOf(fresh, asked, members, groups, job);
}

} // namespace

std::string Assigned::inWords() const {
    return fmt::format("{} got a situation{}.", counted(placed, "text"),
                       placed < texts
                           ? fmt::format(", and {} did not come near enough to any", counted(texts - placed, "other"))
                           : "");
}

bool needsVectorsToAssign(const Study& study) {
    const VectorsSpec spec = requirePlan(LockedBasis(study).basis().plan).vectors;
    return !spec.builtIn && !spec.server;
}

Assigned assignTexts(const Kind& kind, const Study& study, const AssignRequest& request, Job& job) {
    requireDestination(request);
    frozenPlanOf(study); // refuses a study of another kind
    // It waits as the texts do: a reader could give it a sheet's texts, and see which were grouped before.
    OpenTexts open(kind, study, job);
    shownReport(kind, study); // situations name rows of the items that this report read
    const std::vector<NamedSituation> situations = appliedSituations(kind, study, job);
    std::vector<Indexes> groups(situations.size());
    std::ranges::transform(situations, groups.begin(), &NamedSituation::members);
    if (std::ranges::none_of(groups, [](const Indexes& members) { return members.size() > 1; })) {
        throw Refusal("The review kept no situation of two members or more, so nothing shows how near a text must be.");
    }
    const NewTexts read = readNewTexts(request, open.loaded().plan);
    const std::vector<Belonging> found = placeTexts(study, open, request, read.texts, groups, job);

    TextTable table{{{"id", "situation", "name", "nearest", "closeness", "needed", "text"}},
                    {false, false, false, false, true, true, false}};
    for (std::size_t i = 0; i < found.size(); ++i) {
        const NamedSituation& nearest = situations[found[i].nearestGroup];
        const bool belongs = found[i].belongs();
        table.lines.push_back({read.ids[i], belongs ? nearest.id : "", belongs ? nearest.name : "", nearest.id,
                               fixed(found[i].closeness, closenessDecimals), fixed(found[i].needed, closenessDecimals),
                               read.texts[i]});
    }
    writeExport(kind, study, request.to, table.delimited(','));
    return {found.size(), static_cast<std::size_t>(std::ranges::count_if(found, &Belonging::belongs)),
            auditReview(study)};
}

} // namespace gatehouse::clusters
