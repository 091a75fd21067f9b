#include "core/score/JoinedTrials.h"

#include "core/data/JoinHint.h"
#include "core/io/Cells.h"

#include <cmath>

namespace gatehouse::score {
namespace {

constexpr std::size_t rowsBetweenCheckpoints = 4096;

StringIndex readKey(const QByteArray& bytes, const Request& request, const Conventions& conventions,
                    JoinedTrials& trials, Job& job) {
    const FieldNames& fields = conventions.key.fields;
    TableReader table = conventions.key.open(bytes, {fields.id, fields.label});
    const std::size_t id = table.require(fields.id);
    const std::size_t label = table.require(fields.label);
    const std::size_t group = conventions.resample.empty() ? 0 : table.require(conventions.resample);
    std::vector<std::size_t> sliceFields;
    for (const auto& [field, cut] : conventions.slices) {
        sliceFields.push_back(table.require(field));
        trials.slicings.push_back({field, cut});
    }
    StringIndex ids;
    StringIndex groups;
    for (const auto wanted = conventions.subset.on(table); table.next();) {
        if (!wanted()) {
            continue;
        }
        if (ids.size() % rowsBetweenCheckpoints == 0) {
            job.checkpoint();
        }
        addUniqueId(ids, request.ids.require(table, id), table);
        if (meansNoName(table.cell(label))) {
            table.refuse("this row has no label. Fill it in, or remove the row.");
        }
        const bool positive = conventions.classes.isPositive(table, label);
        trials.positive.push_back(positive ? 1 : 0);
        for (std::size_t i = 0; i < sliceFields.size(); ++i) {
            trials.slicings[i].addRow(table.cell(sliceFields[i]), positive);
        }
        if (!conventions.resample.empty()) {
            if (table.cell(group).empty()) {
                table.refuse(fmt::format("this row has no {}. Fill it in, or give --resample trials.",
                                         inQuotes(conventions.resample)));
            }
            trials.groups.push_back(groups.add(table.cell(group)));
        }
    }
    return ids;
}

/// Returns the first id that the key lacks.
std::string readScores(const QByteArray& bytes, const Request& request, const Conventions& conventions,
                       const StringIndex& ids, JoinedTrials& trials) {
    const FieldNames& fields = conventions.scores.fields;
    TableReader table = conventions.scores.open(bytes, {fields.id, fields.score});
    const std::size_t idField = table.require(fields.id);
    const std::size_t scoreField = table.require(fields.score);
    trials.scores.assign(ids.size(), std::numeric_limits<double>::quiet_NaN());
    std::vector<bool> seen(ids.size());
    StringIndex strays;
    while (table.next()) {
        const std::string_view id = request.ids.require(table, idField);
        const std::uint32_t row = ids.find(id);
        if (row == StringIndex::none) {
            addUniqueId(strays, id, table);
        } else if (seen[row]) {
            refuseRepeatedId(id, table);
        } else {
            seen[row] = true;
        }
        if (meansMissing(table.cell(scoreField))) {
            continue;
        }
        const auto score = table.number(scoreField);
        if (!score || !std::isfinite(*score)) {
            table.refuse(
                fmt::format("the score {} is not a finite number. Export it again.", inQuotes(table.cell(scoreField))));
        }
        if (row != StringIndex::none) {
            trials.scores[row] = conventions.higherIsPositive ? *score : -*score;
        }
    }
    trials.ignored = strays.size();
    return strays.size() == 0 ? "" : std::string(strays[0]);
}

/// Whether `stray` is a line such as "clip 0,91" up to its comma, with an id of the key in front.
bool isCutAtDecimalComma(std::string_view stray, const StringIndex& ids) {
    const std::size_t last = stray.rfind(' ');
    const auto isId = [&](std::size_t end) { return ids.find(trimmed(stray.substr(0, end))) != StringIndex::none; };
    return last != std::string_view::npos && parseNumber(stray.substr(last + 1)) &&
           (isId(last) || isId(stray.find(' ')));
}

} // namespace

JoinedTrials joinTrials(const QByteArray& scores, const QByteArray& key, const Request& request,
                        const Conventions& conventions, Job& job) {
    JoinedTrials trials;
    const StringIndex ids = readKey(key, request, conventions, trials, job);
    const std::string stray = readScores(scores, request, conventions, ids, trials);
    const auto lacksScore = [](double score) { return std::isnan(score); };
    trials.unscored = static_cast<std::size_t>(std::ranges::count_if(trials.scores, lacksScore));
    if (trials.unscored == ids.size() && isCutAtDecimalComma(stray, ids)) {
        throw Refusal(
            conventions.scores.file,
            fmt::format("has spaces between its cells and commas in its numbers, so its lines split at the comma, "
                        "after {}. Write decimals with points, or separate the cells with tabs or semicolons.",
                        inQuotes(stray)));
    }
    if (trials.unscored == ids.size() || (trials.unscored > 0 && !request.allowMissing)) {
        const auto first =
            static_cast<std::size_t>(std::ranges::find_if(trials.scores, lacksScore) - trials.scores.begin());
        const bool idsDiffer = !stray.empty() && (conventions.subset.terms.empty() || 2 * trials.unscored > ids.size());
        throw Refusal(
            conventions.scores.file,
            fmt::format(
                "has no score for {} of the key's {}, such as {}.{}{}",
                trials.unscored == ids.size() ? "any" : std::to_string(trials.unscored), counted(ids.size(), "trial"),
                inQuotes(ids[first]),
                idsDiffer ? " " + joinHint(stray, ids, std::vector<bool>(ids.size(), true), HintFor::Options) : "",
                trials.unscored < ids.size() ? " To measure only the scored trials, give --allow-missing." : ""));
    }
    return trials;
}

} // namespace gatehouse::score
