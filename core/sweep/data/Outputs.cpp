#include "core/sweep/data/Outputs.h"

#include "core/io/Cells.h"
#include "core/io/EvalLog.h"
#include "core/seen/Rows.h"
#include "core/stats/Words.h"

#include <QString>

#include <cmath>
#include <map>

namespace gatehouse::sweep {
namespace {

using Form = ItemMetric::Form;

constexpr double noTerm = std::numeric_limits<double>::quiet_NaN();
/// Edit distance is quadratic.
constexpr std::size_t mostWords = 50'000;

std::optional<double> truthValueOf(std::string_view cell) {
    if (cell == "true" || cell == "True" || cell == "TRUE") {
        return 1;
    }
    return cell == "false" || cell == "False" || cell == "FALSE" ? std::optional(0.0) : std::nullopt;
}

std::optional<double> classAsNumber(std::string_view cell) {
    const auto number = parseNumber(cell);
    constexpr double lastExact = 0x1p53; // longer codes would run together
    return number && std::abs(*number) < lastExact ? number : truthValueOf(cell);
}

double numberAt(TableReader& table, std::size_t field) {
    const std::string_view cell = table.cell(field);
    if (meansMissing(cell)) {
        return noTerm;
    }
    const auto number = truthValueOf(cell) ? truthValueOf(cell) : table.number(field);
    if (!number || !std::isfinite(*number)) {
        table.refuse(fmt::format("{} under {} is neither a finite number nor true or false.", inQuotes(cell),
                                 inQuotes(table.fields()[field])));
    }
    return *number;
}

/// With accents composed, since one system saves é as a letter and another as two.
std::string composed(std::string_view text) {
    const bool isAscii = std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    return isAscii ? std::string(text) : QString::fromUtf8(text).normalized(QString::NormalizationForm_C).toStdString();
}

/// A class or a text. A spreadsheet with decimal commas writes the class 1 as 1,0.
std::string plainCell(TableReader& table, std::size_t field) {
    const std::string_view cell = table.cell(field);
    const auto number = cell.find(',') == std::string_view::npos ? std::nullopt : writtenNumber(cell);
    const bool isWhole = number && number->form == WrittenNumber::Form::Decimal && cell.ends_with(",0");
    return isWhole ? exact(number->value) : composed(cell);
}

/// What a metric takes from the truth alone, to stand beside each amount.
double otherTermOf(Form form, std::string_view truth) {
    return form == Form::Wer ? static_cast<double>(wordsOf(truth).size()) : codeOfClass(truth);
}

double amountOf(const ItemMetric& metric, TableReader& table, std::size_t field, std::string_view truth) {
    const Form form = metric.form;
    const std::string cell = metric.isOfClasses() || form == Form::Wer ? plainCell(table, field) : "";
    switch (form) {
    case Form::Accuracy: return isSameClass(cell, truth) ? 1 : 0;
    case Form::MacroF1: return codeOfClass(cell);
    case Form::Mae: return std::abs(numberAt(table, field) - parseNumber(truth).value_or(noTerm));
    case Form::Rmse: return std::pow(numberAt(table, field) - parseNumber(truth).value_or(noTerm), 2);
    case Form::Wer: { // saying nothing is an answer, and gets every word wrong
        const auto said = wordsOf(cell);
        if (said.size() > mostWords) {
            table.refuse(fmt::format("this text is past the limit of {}. Split the item.", counted(mostWords, "word")));
        }
        return static_cast<double>(editDistance(said, wordsOf(truth)));
    }
    default: return numberAt(table, field);
    }
}

std::string_view truthAt(const Population& population, std::uint32_t row) {
    return population.truths.size() == 0 ? "" : population.truths[row - population.begin];
}

class OutputReader {
public:
    OutputReader(TableReader& table, ScoreTarget& target, const Plan& plan, const std::string& label)
        : table_(table), target_(target), metrics_(plan.metrics), hashField_(table.find(documentHashField)),
          truthField_(table.find(label)) {
        for (const ItemMetric& metric : metrics_) {
            fields.push_back(table.require(metric.fieldFor(target.column->name)));
            fields.push_back(table.require(metric.fieldFor(target.column->name, metric.fields.size() - 1)));
        }
        if (truthField_ && contains(fields, *truthField_)) { // many models call their own answer "label"
            truthField_.reset();
        }
    }

    void readInto(std::uint32_t row, const Population& population, std::size_t position) {
        if (target_.fault || !target_.fills[position]) {
            return;
        }
        try {
            requireSameItem(row, population);
            if (answersField_ && table_.cell(*answersField_) == "0") {
                return;
            }
            for (std::size_t m = 0; m < metrics_.size(); ++m) {
                ItemTerms& terms = target_.column->terms[m];
                terms.amounts[row] = metrics_[m].isOfClasses() && isGap(table_.cell(fields[2 * m]), population)
                                         ? noTerm
                                         : amountOf(metrics_[m], table_, fields[2 * m], truthAt(population, row));
                terms.others[row] = metrics_[m].form == Form::Ratio ? numberAt(table_, fields[2 * m + 1]) : 1;
            }
        } catch (const Refusal& refusal) {
            target_.fault = refusal.problems().front();
        }
    }

    /// Two to a metric.
    std::vector<std::size_t> fields;

private:
    /// NA and the like are no answer, unless that is one of the true classes.
    bool isGap(std::string_view cell, const Population& population) {
        if (!unlessBlank(cell).empty()) {
            return false;
        }
        const auto [known, isNew] = isClass_.try_emplace({&population, std::string(cell)});
        for (std::uint32_t i = 0; isNew && i < population.truths.size(); ++i) {
            known->second = known->second || population.truths[i] == cell;
        }
        return !known->second;
    }

    void requireSameItem(std::uint32_t row, const Population& population) {
        const std::string& key = population.spec->rows.file;
        if (hashField_ && population.hasDocumentHashes &&
            hashOfText(table_.cell(*hashField_)) != population.inputHashes[row - population.begin]) {
            table_.refuse(fmt::format("this item's {} is not that of {}, so the two were run on different items. Run "
                                      "both on one version of the task.",
                                      documentHashField, key));
        }
        if (truthField_ && population.truths.size() > 0 && !table_.cell(*truthField_).empty() &&
            !sameCell(table_.cell(*truthField_), truthAt(population, row)) &&
            !isSameClass(truthOf(table_, *truthField_, metrics_), truthAt(population, row))) {
            table_.refuse(fmt::format(
                "this item's {} is not that of {}, so the two do not list the same items{}. Export both again.",
                inQuotes(table_.fields()[*truthField_]), key,
                population.spec->rows.fields.byRow() ? " in the same order" : ""));
        }
    }

    TableReader& table_;
    ScoreTarget& target_;
    const std::vector<ItemMetric>& metrics_;
    std::optional<std::size_t> answersField_ = table_.find(answersField);
    std::map<std::pair<const Population*, std::string>, bool> isClass_;
    std::optional<std::size_t> hashField_;
    std::optional<std::size_t> truthField_;
};

/// What an unanswered item adds. `other` stands beside it.
double amountOfMissing(const ItemMetric& metric, double other) {
    const double counts = metric.missing.value_or(noTerm);
    switch (metric.form) {
    case Form::MacroF1: return metric.missing ? noClass : noTerm;
    case Form::Rmse: return counts * counts;
    case Form::Wer: return counts * other;
    default: return counts;
    }
}

/// Returns whether "missing" stood in for any term.
bool settleRow(Column& column, const Plan& plan, std::size_t telling, std::uint32_t row, std::string_view truth,
               bool mayFill) {
    bool isWhole = true;
    bool isFilled = false;
    for (std::size_t m = 0; m < plan.metrics.size(); ++m) {
        const ItemMetric& metric = plan.metrics[m];
        double& amount = column.terms[m].amounts[row];
        double& other = column.terms[m].others[row];
        if (metric.form == Form::Ratio && mayFill && metric.missing && std::isnan(amount) && std::isnan(other)) {
            other = 1;
        } else if (metric.form != Form::Ratio) {
            other = metric.form == Form::Wer || metric.form == Form::MacroF1 ? otherTermOf(metric.form, truth) : 1;
        }
        if (mayFill && std::isnan(amount)) {
            amount = amountOfMissing(metric, other);
            isFilled = true;
        }
        isWhole = isWhole && !std::isnan(amount) && !std::isnan(other);
    }
    const ItemTerms& terms = column.terms[telling];
    const bool isRightClass = terms.amounts[row] == terms.others[row];
    const double figure = plan.metrics[telling].form == Form::MacroF1 ? (isRightClass ? 1 : 0) : terms.amounts[row];
    column.scores[row] = isWhole ? figure : noTerm;
    return isWhole && isFilled;
}

} // namespace

std::optional<std::size_t> inputFieldOf(const TableReader& table) {
    for (const char* name : {"input", "question", "prompt", "doc.question", "doc.problem", "problem"}) {
        if (const auto field = table.find(name)) {
            return field;
        }
    }
    return std::nullopt;
}

std::string truthOf(TableReader& table, std::size_t field, std::span<const ItemMetric> metrics) {
    const std::string_view cell = table.cell(field);
    std::string truth = plainCell(table, field);
    for (const ItemMetric& metric : metrics) {
        const bool isNumber = metric.form == Form::Mae || metric.form == Form::Rmse;
        const double number = isNumber ? numberAt(table, field) : 0;
        if (std::isnan(number) || (metric.isOfClasses() && cell.empty())) {
            table.refuse(fmt::format("this item has no {}, so no model can be judged on it. Fill it in.",
                                     inQuotes(table.fields()[field])));
        }
        truth = isNumber ? exact(number) : truth;
    }
    return truth;
}

double codeOfClass(std::string_view cell) {
    const auto number = classAsNumber(cell);
    const std::uint64_t hash = number ? RowsPrint::withNumber(0, *number)
                                      : RowsPrint::with(hashOfText(cell), hashOfText(cell.substr(cell.size() / 2)));
    return static_cast<double>(hash >> 11U);
}

bool isSameClass(std::string_view a, std::string_view b) {
    return a == b || (classAsNumber(a) && classAsNumber(a) == classAsNumber(b));
}

void readOutputs(ScoreFile& file, TableReader& table, Join& join, const Plan& plan, const Populations& populations) {
    std::vector<OutputReader> readers;
    std::vector<std::size_t> compared;
    for (ScoreTarget& target : file.targets) {
        Problems faults;
        if (collectRefusal(faults, [&] { readers.emplace_back(table, target, plan, file.table->fields.label); })) {
            std::ranges::copy(readers.back().fields, std::back_inserter(compared));
        } else {
            target.fault = faults.front();
        }
    }
    join.allowEqualRepeats(std::move(compared));
    while (table.next()) {
        for (std::uint32_t row = join.joinRow(); row != StringIndex::none; row = populations.nextRowWithId[row]) {
            const Population& population = populations.holding(row);
            for (OutputReader& reader : readers) {
                reader.readInto(row, population, static_cast<std::size_t>(&population - populations.list.data()));
            }
        }
    }
}

void settleOutputs(Column& column, const Plan& plan, const Populations& populations) {
    // Quality tells models apart, where a price may only follow the length of the input.
    const auto quality = std::ranges::max_element(plan.metrics, {}, [](const ItemMetric& metric) {
        return std::pair(metric.needsTruth(), !metric.needsTruth() && metric.higherIsBetter);
    });
    const auto telling = static_cast<std::size_t>(quality - plan.metrics.begin());
    for (const Population& population : populations.list) {
        // Ids that fail to join are not wrong answers, which would make any rival look good beside this model.
        const bool mayFill = std::ranges::all_of(column.terms, [&](const ItemTerms& terms) {
            const auto gaps = static_cast<std::size_t>(
                std::ranges::count_if(population.part(terms.amounts), [](double x) { return std::isnan(x); }));
            const auto absent = static_cast<std::size_t>(
                std::ranges::count_if(population.part(terms.others), [](double x) { return std::isnan(x); }));
            const bool areMisspelt =
                absent > 0 && 2 * column.ignoredIds >= absent && population.spec->where.terms.empty();
            return 2 * gaps <= population.size() && !areMisspelt;
        });
        std::size_t filled = 0;
        for (std::uint32_t row = population.begin; row < population.end; ++row) {
            filled += settleRow(column, plan, telling, row, truthAt(population, row), mayFill) ? 1 : 0;
        }
        if (filled > 0) {
            column.unanswered[population.name] = filled;
        }
    }
}

ItemSeries seriesOf(const Column& column, const Plan& plan, std::size_t metric, const Population& population) {
    using Pooling = ItemSeries::Pooling;
    const ItemMetric& declared = plan.metrics[metric];
    const Pooling pooling = declared.form == Form::Quantile  ? Pooling::Quantile
                            : declared.form == Form::MacroF1 ? Pooling::MacroF1
                            : declared.form == Form::Rmse    ? Pooling::RootOfRatio
                                                             : Pooling::Ratio;
    return {pooling, declared.quantile, population.part(column.terms[metric].amounts),
            population.part(column.terms[metric].others)};
}

} // namespace gatehouse::sweep
