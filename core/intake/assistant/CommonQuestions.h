// The questions that more than one kind of study asks.
#pragma once

#include "core/intake/UsualReading.h"
#include "core/intake/assistant/DraftPlan.h"
#include "core/intake/assistant/Interview.h"
#include "core/intake/assistant/Survey.h"

namespace gatehouse {

/// The fields with from `least` to `most` values, other than the id and the label.
Names categoriesOf(const TableSketch& table, const FieldNames& roles, std::size_t least, std::size_t most);

/// Its fields, and then to go by row, in those words.
Offers idOffers(const TableSketch& table, const std::string& byRow);
/// The table with its id and label as the person confirms them; nothing while either is open.
/// Among rivals, it proposes the one that is called as `labelElsewhere` is.
std::optional<TableSpec> askIdAndLabel(const TableSketch& table, Interview& interview,
                                       const std::string& labelElsewhere = noField);
/// The id field of a table that is joined to one whose id is `otherId`. Asks only if it is not plain.
std::string askJoinedId(const TableSketch& table, const std::string& otherId, Interview& interview);
/// Either side is empty while it is open.
Classes askClasses(const Names& labels, Interview& interview);

struct IdSource {
    const TableSketch* table;
    std::string field;
};

/// Proposes to strip an extension or an outer folder that only some of the files' ids have, and adds "ids" to the plan.
void askIdRules(const std::vector<IdSource>& sources, Interview& interview, DraftPlan& plan);
/// Lets the person change what is stripped, and adds "ids" to the plan.
IdRules askStripping(IdRules rules, Interview& interview, DraftPlan& plan);

} // namespace gatehouse
