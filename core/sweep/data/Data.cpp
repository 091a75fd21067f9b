#include "core/sweep/data/Data.h"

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

Data::Data(Plan wholePlan, Inputs& inputs, Job& job) : plan(std::move(wholePlan)) {
    job.stage("Reading populations");
    Names scoreFiles;
    for (const ColumnSpec& column : plan.columns) {
        addOnce(scoreFiles, column.table.file);
    }
    job.runAll({[&] { populations = loadPopulations(plan, inputs, job); }, [&] { inputs.readAhead(scoreFiles); }});
    job.stage("Reading scores");
    columns = loadColumns(plan, populations, inputs, job);
    for (const Candidate& candidate : plan.candidates) {
        if (!candidate.evidence.empty() && !evidence.contains(candidate.evidence)) {
            evidence.emplace(candidate.evidence, readEvidence(candidate.evidence, inputs));
        }
    }
}

} // namespace gatehouse::sweep
