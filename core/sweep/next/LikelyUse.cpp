#include "core/sweep/next/LikelyUse.h"

#include <QRegularExpression>

namespace gatehouse::sweep {
namespace {

void addReader(std::vector<PlanInput>& inputs, const std::string& file, const char* holds, const std::string& reader) {
    PlanInput* known = findNamed(inputs, file);
    addOnce((known != nullptr ? *known : inputs.emplace_back(PlanInput{file, holds})).readers, reader);
}

const char* heldByColumns(const Plan& plan) {
    return plan.isOfItems() ? "outputs" : "scores";
}

/// Empty unless it holds scores, and a population's name is a word of its own.
std::string patternOfExport(const SurveyedFile& file, const Plan& plan) {
    if (!file.table || (!plan.isOfItems() && file.table->spec.fields.score == noField)) {
        return "";
    }
    QString name = QString::fromStdString(file.name);
    for (const PopulationSpec& population : plan.populations) {
        const QString word = QRegularExpression::escape(QString::fromStdString(population.exportedAs()));
        if (const auto found = QRegularExpression("^.*(?<![[:alnum:]])(" + word + ")(?![[:alnum:]])").match(name);
            found.hasMatch()) {
            return name.replace(found.capturedStart(1), found.capturedLength(1), "{population}").toStdString();
        }
    }
    return "";
}

} // namespace

std::vector<PlanInput> filesOfPlan(const Plan& plan) {
    std::vector<PlanInput> inputs;
    for (const PopulationSpec& population : plan.populations) {
        addReader(inputs, population.rows.file, "rows", population.name);
    }
    for (const ColumnSpec& column : plan.columns) {
        if (!column.isPattern()) {
            addReader(inputs, column.table.file, heldByColumns(plan), column.name);
        }
        for (const auto& own : column.replacements) {
            addReader(inputs, own.second.file, heldByColumns(plan), fmt::format("{} on {}", column.name, own.first));
        }
    }
    return inputs;
}

std::vector<PlanInput> mainFilesOfColumns(const Plan& plan) {
    std::vector<PlanInput> inputs;
    for (const ColumnSpec& column : plan.columns) {
        addReader(inputs, column.table.file, heldByColumns(plan), column.name);
    }
    return inputs;
}

std::string likelyUse(const Plan& plan, const TableSketch& table) {
    for (const ColumnSpec& column : plan.columns) {
        if (column.table.file == table.spec.file || column.name == detectorNameIn(table.spec.file)) {
            return column.table.file;
        }
    }
    const auto holdsColumns = std::ranges::count_if(
        plan.columns, [&](const ColumnSpec& column) { return table.field(column.name) != nullptr; });
    Names keys;
    for (const PopulationSpec& population : plan.populations) {
        if (table.hasLabels() && table.spec.fields.score == noField && population.labelled &&
            population.isInline == (holdsColumns > 1)) {
            addOnce(keys, population.rows.file);
        }
    }
    if (!keys.empty()) {
        return keys.size() == 1 ? keys.front() : "";
    }
    return table.measurements().empty() ? "" : asNewColumn;
}

std::string detectorNameIn(const std::string& file) {
    static const QRegularExpression noise(R"([-_.]?\{population\}|\.(gz|bz2|xz|zst)$|^scores?(?=\.))");
    static const QRegularExpression edges(R"(^[-_./]+|[-_./]+$)");
    for (Path part = file; part.has_relative_path(); part = part.parent_path()) {
        QString name = QString::fromStdString(part.filename().string()).remove(noise);
        name = part == file && name.contains('.') ? name.section('.', 0, -2) : name;
        if (!name.remove(edges).isEmpty()) {
            return name.toStdString();
        }
    }
    return "new";
}

std::vector<SurveyedFile> groupedByPattern(std::vector<SurveyedFile> files, const Plan& plan) {
    Names patterns(files.size());
    std::ranges::transform(files, patterns.begin(),
                           [&](const SurveyedFile& file) { return patternOfExport(file, plan); });
    std::vector<SurveyedFile> grouped;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (patterns[i].empty() || std::ranges::count(patterns, patterns[i]) == 1) {
            grouped.push_back(std::move(files[i]));
        } else if (!contains(std::span(patterns).first(i), patterns[i])) {
            renameTable(grouped.emplace_back(std::move(files[i])), patterns[i]);
        }
    }
    return grouped;
}

} // namespace gatehouse::sweep
