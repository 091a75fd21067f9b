#include "core/sweep/data/Data.h"

#include "core/sweep/data/CohortFiles.h"

namespace gatehouse::sweep {
namespace {

EvidenceFile readEvidence(const std::string& name, Inputs& inputs) {
    EvidenceFile file;
    try {
        const auto bytes = inputs.readIfPresent(name);
        if (!bytes) {
            throw Refusal(name + " is absent.");
        }
        const Document document(viewOf(utf8Text(*bytes, name)), name);
        for (const auto& [key, value] : document.json().items()) {
            if (value.is_number()) {
                file.values.set({.scope = {evidenceScope}, .metric = key}, value.get<double>());
            }
        }
    } catch (const Refusal& refusal) {
        file.trouble = refusal.what();
    }
    return file;
}

} // namespace

Data::Data(Plan wholePlan, Inputs& inputs, Job& job, HeldBackRows heldBack) : plan(std::move(wholePlan)) {
    job.stage("Reading populations");
    Names scoreFiles;
    for (const ColumnSpec& column : plan.columns) {
        if (!column.isPattern()) {
            addOnce(scoreFiles, column.table.file);
        }
    }
    job.runAll({[&] { populations = loadPopulations(plan, inputs, job); }, [&] { inputs.readAhead(scoreFiles); }});
    job.stage("Reading scores");
    readCohortFiles(plan, populations, inputs, job);
    columns = loadColumns(plan, populations, inputs, job);
    settleSharedIds(*this);
    for (const Population& population : populations.list) {
        if (population.spec->isHeldBack) {
            heldBackSizes[population.name] = population.size();
        }
    }
    if (heldBack == HeldBackRows::Dropped) {
        dropHeldBack();
    }
    Names files{plan.currentEvidence};
    std::ranges::transform(plan.candidates, std::back_inserter(files), &Candidate::evidence);
    for (const std::string& file : files) {
        if (!file.empty() && !evidence.contains(file)) {
            evidence.emplace(file, readEvidence(file, inputs));
        }
    }
}

void Data::dropHeldBack() {
    if (!populations.list.back().spec->isHeldBack) {
        return;
    }
    populations.dropHeldBack();
    const std::uint32_t end = populations.rowCount();
    for (Column& column : columns) {
        column.scores.resize(end);
        for (ItemTerms& terms : column.terms) {
            terms.amounts.resize(end);
            terms.others.resize(end);
        }
        std::erase_if(column.order, [&](std::uint32_t row) { return row >= end; });
    }
}

} // namespace gatehouse::sweep
