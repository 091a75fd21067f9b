#include "core/sweep/data/Shipped.h"

#include "core/io/Sha256.h"

#include <cmath>

namespace gatehouse::sweep {

void joinShipped(Population& population, const IdRules& ids, Inputs& inputs) {
    const ShippedSpec& spec = *population.spec->shipped;
    const std::string& file = spec.table.file;
    const QByteArray bytes = inputs.read(file);
    if (compareWithHash(viewOf(bytes), spec.sha256) == HashMatch::Different) {
        throw Refusal(file, fmt::format("is not the shipped file that the plan names: its SHA-256 starts {}, not {}. "
                                        "Restore that file, or correct the plan.",
                                        shortHash(sha256(viewOf(bytes))), spec.sha256));
    }
    StringIndex rowOfName;
    for (const std::string& name : population.predictionNames) {
        rowOfName.add(baseName(ids.strip(name)));
    }
    if (rowOfName.size() != population.size()) {
        throw Refusal(
            population.spec->rows.file,
            fmt::format(
                "base names repeat across folders in {}, so its rows cannot be paired with {}. Make them distinct.",
                population.name, file));
    }
    TableReader table = spec.table.open(bytes, {spec.table.fields.id, spec.table.fields.score});
    const std::size_t idField = table.require(spec.table.fields.id);
    const std::size_t scoreField = table.require(spec.table.fields.score);
    population.shipped.assign(population.size(), std::numeric_limits<double>::quiet_NaN());
    std::size_t paired = 0;
    for (; table.next(); ++paired) {
        const std::uint32_t row = rowOfName.find(baseName(ids.strip(table.cell(idField))));
        if (row == StringIndex::none || !std::isnan(population.shipped[row])) {
            table.refuse(
                fmt::format("this row {}. The two must pair up one to one.",
                            row == StringIndex::none ? "is not in " + population.name : "repeats a base name"));
        }
        const auto score = table.number(scoreField);
        if (!score || !std::isfinite(*score)) {
            table.refuse(inQuotes(table.cell(scoreField)) + " is not a finite score.");
        }
        population.shipped[row] = *score;
    }
    if (paired != population.size()) {
        table.refuse(fmt::format("lacks {} of {}. The two must pair up one to one.",
                                 counted(population.size() - paired, "row"), population.name));
    }
}

} // namespace gatehouse::sweep
