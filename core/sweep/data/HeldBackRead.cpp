#include "core/sweep/data/HeldBackRead.h"

#include "core/sweep/plan/Plan.h"

namespace gatehouse::sweep {
namespace {

bool holdsBackTheSame(const PopulationSpec& before, const PopulationSpec* now) {
    const auto termOf = [](const RowFilter::Term& term) { return std::tie(term.name, term.values); };
    return now != nullptr && now->isHeldBack && now->holdBack == before.holdBack &&
           std::ranges::equal(now->where.terms, before.where.terms, {}, termOf, termOf) &&
           (!before.holdBack || now->resample.groups == before.resample.groups);
}

} // namespace

std::optional<HeldBackRead> readIn(Events events) {
    std::optional<HeldBackRead> read;
    for (const Event& event : events) {
        if (event.type != confirmEvent) {
            continue;
        }
        auto own = event.detailAs<HeldBackRead>();
        if (read && *read != own) {
            throw Refusal(ledgerFile,
                          "both sides have read the held-back rows, for different picks, plans or inputs, and a "
                          "study reads them once. Choose one side whole, keep the current rule there, and ask again on "
                          "fresh rows.");
        }
        read = std::move(own);
    }
    return read;
}

bool hasUnreadRows(const Study& study) {
    if (!study.isFrozen() || latest(study.events(), confirmEvent) != nullptr) {
        return false;
    }
    Document frozen = planDocument(study.frozenPlan());
    return !readPlan(frozen).heldBack().empty();
}

void keepRowsHeldBack(const Study& study, Document& amended) {
    if (const auto read = readIn(study.events())) {
        requirePlanOf(*read, study, amended);
        return;
    }
    Document frozen = planDocument(study.frozenPlan());
    const Plan before = readPlan(frozen);
    const Plan now = readPlan(amended);
    for (const PopulationSpec& spec : before.populations) {
        if (study.hasReport() && spec.isHeldBack && !holdsBackTheSame(spec, findNamed(now.populations, spec.name))) {
            throw Refusal(planFile, fmt::format("numbers have been seen, so an amendment cannot release or redraw the "
                                                "held-back rows of {}. Leave them as they were, or start a new study.",
                                                spec.name));
        }
    }
}

std::map<std::string, std::string> contentsOf(const Inputs& inputs) {
    std::map<std::string, std::string> contents = inputs.hashes();
    for (auto& [name, content] : contents) {
        content = inputs.contentId(name);
    }
    return contents;
}

void requirePlanOf(const HeldBackRead& read, const Study& study, const Document& plan) {
    if (plan.json() != planDocument(study.recordedText(planFile, read.planSha256)).json()) {
        throw Refusal(planFile,
                      fmt::format("the held-back rows have been read, so the plan can no longer change. Restore it "
                                  "from {}, and start the next question as a new study.",
                                  keptName(planFile, read.planSha256)));
    }
}

void requireInputsOf(const HeldBackRead& read, const Inputs& inputs) {
    std::map<std::string, std::string> now = contentsOf(inputs);
    Problems faults;
    for (const auto& [name, content] : read.inputs) {
        if (const auto found = now.extract(name); found.empty() || found.mapped() != content) {
            faults.push_back({name, "has changed since the held-back rows were read, and they are read once. Restore "
                                    "it, or keep the current rule."});
        }
    }
    for (const auto& [name, content] : now) {
        faults.push_back(
            {name, "arrived after the held-back rows were read, and can play no part. Move it away to run again."});
    }
    refuseOnErrors(faults);
}

} // namespace gatehouse::sweep
