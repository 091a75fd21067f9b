#include "core/score/JoinedTrials.h"

#include "core/data/Join.h"
#include "core/data/RowPairing.h"
#include "core/io/Cells.h"

#include <cmath>

namespace gatehouse::score {
namespace {

StringIndex readKey(const QByteArray& bytes, const IdRules& rules, const Conventions& conventions, JoinedTrials& trials,
                    Job& job) {
    const FieldNames& fields = conventions.key.fields;
    TableReader table = conventions.key.open(bytes, {fields.id, fields.label});
    const KeyReader key(table, {fields.id, fields.label, conventions.slices, conventions.resample}, rules,
                        conventions.classes);
    const std::size_t idField = table.require(fields.id);
    Repeats repeats(table, idField, rules);
    StringIndex ids;
    forEachRow(table, conventions.subset, job, [&] {
        const std::string_view id = rules.require(table, idField);
        if (ids.add(id) == trials.positive.size()) {
            trials.positive.push_back(key.read(trials).positive ? 1 : 0);
        } else if (repeats.agree(id)) {
            ++trials.repeated;
        } else {
            refuseRepeat(table, id, {table, idField, rules, {table.require(fields.label)}});
        }
    });
    return ids;
}

/// Returns the ids that the key lacks.
StringIndex readScores(const QByteArray& bytes, const QByteArray& key, const IdRules& rules,
                       const Conventions& conventions, const StringIndex& ids, JoinedTrials& trials) {
    constexpr double missing = std::numeric_limits<double>::quiet_NaN();
    const FieldNames& fields = conventions.scores.fields;
    TableReader table = fields.byRow() ? openBeside(conventions.scores, bytes, {fields.score},
                                                    {conventions.key, key, rules, &conventions.classes})
                                       : conventions.scores.open(bytes, {fields.id, fields.score});
    StringIndex strays;
    Join join(table, table.require(fields.id), rules, {ids}, strays);
    const std::size_t field = table.require(fields.score);
    join.allowEqualRepeats({field});
    const ScoreForm form{.negated = !conventions.higherIsPositive};
    trials.scores.assign(ids.size(), missing);
    std::vector<double> batch;
    join.inBatches([&] { batch.push_back(meansMissing(table.cell(field)) ? missing : form.require(table, field)); },
                   [&](const Indexes& rows) {
                       for (std::size_t i = 0; i < rows.size(); ++i) {
                           if (rows[i] != StringIndex::none) {
                               trials.scores[rows[i]] = batch[i];
                           }
                       }
                       trials.trialOfScoreRow.insert(trials.trialOfScoreRow.end(), rows.begin(), rows.end());
                       batch.clear();
                   });
    return strays;
}

/// Whether `stray` is a line such as "clip 0,91" up to its comma, with an id of the key in front.
bool isCutAtDecimalComma(std::string_view stray, const StringIndex& ids) {
    const std::size_t last = stray.rfind(' ');
    const auto isId = [&](std::size_t end) { return ids.find(trimmed(stray.substr(0, end))) != StringIndex::none; };
    return last != std::string_view::npos && parseNumber(stray.substr(last + 1)) &&
           (isId(last) || isId(stray.find(' ')));
}

/// One file may be in another encoding than the one named, and its ids then differ only as they were read.
void refuseGarbledId(const JoinedTrials& trials, const std::string& file) {
    const auto isWide = [](char c) { return static_cast<unsigned char>(c) > 127; };
    for (std::size_t i = 0; i < trials.scores.size(); ++i) {
        if (std::isnan(trials.scores[i]) && std::ranges::any_of(trials.ids[i], isWide)) {
            throw Refusal(file,
                          fmt::format("has no score for {} of the key's {}, such as {}. --encoding applies to "
                                      "both files, so save them in the same encoding.",
                                      trials.unscored, counted(trials.ids.size(), "trial"), inQuotes(trials.ids[i])));
        }
    }
}

} // namespace

JoinedTrials joinTrials(const QByteArray& scores, const QByteArray& key, const Request& request,
                        const Conventions& conventions, Job& job) {
    JoinedTrials trials{Attributes(conventions.slices)};
    const StringIndex& ids = trials.ids = readKey(key, request.ids, conventions, trials, job);
    const StringIndex strays = readScores(scores, key, request.ids, conventions, ids, trials);
    const std::string_view stray = strays.size() == 0 ? "" : strays[0];
    trials.ignored = strays.size();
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
        if (!request.options.encoding.empty() && !stray.empty()) {
            refuseGarbledId(trials, conventions.scores.file);
        }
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
