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
    Names files{plan.currentEvidence};
    std::ranges::transform(plan.candidates, std::back_inserter(files), &Candidate::evidence);
    for (const std::string& file : files) {
        if (!file.empty() && !evidence.contains(file)) {
            evidence.emplace(file, readEvidence(file, inputs));
        }
    }
}

} // namespace gatehouse::sweep
