// A study's texts and its open clusters, for people to read. They wait while a sheet is out.
#pragma once

#include "core/clusters/neighbours/SheetsOut.h"
#include "core/clusters/review/SituationList.h"
#include "core/clusters/rounds/LoadedStudy.h"
#include "core/report/RowTexts.h"
#include "core/study/Lifecycle.h"

namespace gatehouse::clusters {

/// One row of the locked report.
struct OpenCluster {
    const Row* row = nullptr;
    std::string set;
    const Cluster* cluster = nullptr;
};

class OpenTexts {
public:
    /// As the locked report read them, or else by the plan in force. Also refuses for a neighbour's sheet of these
    /// texts.
    OpenTexts(const Kind& kind, const Study& study, Job& job);

    LoadedStudy& loaded() { return *loaded_; }
    Basis basis();
    /// None without a report that may be shown.
    std::vector<OpenCluster> clusters();

private:
    struct PlanInForce {
        PlanInForce(const Study& study, std::string_view text)
            : plan(planDocument(text)), inputs(study.locatorOf(plan)) {}

        Document plan;
        Inputs inputs;
    };

    const Study& study_;
    std::optional<LockedBasis> locked_;
    std::optional<PlanInForce> inForce_;
    std::optional<LoadedStudy> loaded_;
};

/// By row, the name of the situation that holds most of it, or else that of its blind label.
std::map<std::string, std::string> namesOfRows(const std::vector<OpenCluster>& clusters, const KnownLabels& known,
                                               std::span<const NamedSituation> situations);
TextsByRow textsOfClusters(const Kind& kind, const Study& study, Job& job);

} // namespace gatehouse::clusters
