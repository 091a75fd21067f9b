#include "core/clusters/plan/RoundMetrics.h"
#include "core/clusters/plan/Sections.h"

#include <QUrl>

namespace gatehouse::clusters {
namespace {

constexpr std::size_t mostEntries = 200;

VectorsSpec readVectors(const Node& node, const std::string& defaultField) {
    if (!node.json().is_object()) {
        return {.file = readFileName(node)};
    }
    node.allowOnly({"file", "endpoint", "model", "timeout", "digest", "allow_cloud", "field", "batch"});
    const bool builtIn = !node["endpoint"] && node["model"].json() == "built-in";
    const bool embedded = !builtIn && (node["endpoint"] || node["model"] || node["digest"]);
    return {readFileName(node.required("file")), embedded ? std::optional(readServer(node)) : std::nullopt,
            node["field"].text(defaultField), node["batch"].whole(32, 1, 2048), builtIn};
}

void readInputs(const Node& root, Plan& plan) {
    const Node items = root.required("items");
    plan.items = readTableSpec(items, plan.basics.fields, {"text", "story"});
    plan.textField = items["text"].text("text");
    plan.storyField = items["story"].text();
    plan.vectors = readVectors(root.required("vectors"), plan.textField);
    if (const Node prose = root["prose_vectors"]) {
        plan.prose = readVectors(prose, "prose");
    }
    plan.stopwords = readFileName(root["stopwords"]);
    root["null"].allowOnly({"draws", "seed"});
    plan.nullDraws = root["null"]["draws"].whole(1000, 20, 100'000);
    plan.nullSeed = root["null"]["seed"].whole();
}

void checkGates(const Plan& plan, Document& document) {
    checkNames(plan.candidate, countNames(), "a cluster's counts (size, stories and dominant)", document);
    const NameList signalList = signalNames(plan);
    for (const Gate& gate : plan.gates) {
        checkNames(gate, signalList, "a cluster", document);
    }
    for (const SetSpec& set : plan.sets) {
        const Gate* gate = findNamed(plan.gates, set.gate);
        const Names used = gate == nullptr ? Names{} : signalsOf(*gate, signalList);
        if ((set.form == Form::Prune || set.form == Form::Grow) && !judgesAmong(used).empty()) {
            document.fault(set.path, "its gate uses FIT, which would need a request for every member added or dropped. "
                                     "Shape the clusters with another gate, then accept them with this one.");
        }
        if (set.form != Form::Accept && readsRowsOfATable(used, plan)) {
            document.fault(set.path, "its gate uses a table of clusters, which has no number for the new clusters that "
                                     "this would try. Shape them with another gate, or give a number to each item.");
        }
    }
    for (const RoundSpec& round : plan.rounds) {
        const std::vector<Gate> claims = round.claims();
        const NameList names = claims.empty() ? NameList() : roundNames(plan, round, namesOf(plan.gates));
        for (const Gate& claim : claims) {
            checkNames(claim, names, "round " + round.name, document);
        }
    }
}

} // namespace

std::vector<Node> namedEntries(const Node& section, const Names& reserved) {
    std::vector<Node> entries = section.members();
    if (entries.size() > mostEntries) {
        section.fault(fmt::format("has more than the limit of {} entries.", mostEntries));
        return {};
    }
    for (const Node& entry : entries) {
        if (!isPlainSegment(entry.key()) || entry.key().find_first_of("/+!") != std::string::npos) {
            entry.fault("this name cannot stand in a rule. Leave out . / + * [ ] < > = and !.");
        } else if (contains(reserved, entry.key())) {
            entry.fault("results use this name for something else. Choose another.");
        } else if (!entry) {
            entry.fault("is null. Fill it in, or remove it.");
        }
    }
    return entries;
}

Names readNames(const Node& node, const Names& known, std::string_view what) {
    Names names;
    for (const Node& item : node.items()) {
        const std::string name = item.oneOf(known, what);
        if (contains(names, name)) {
            item.fault(inQuotes(name) + " is listed twice. Keep one.");
        }
        addOnce(names, name);
    }
    if (node && names.empty()) {
        node.fault(fmt::format("is empty. Name at least one {}.", what));
    }
    return names;
}

ModelServer readServer(const Node& node) {
    const Node endpoint = node.required("endpoint");
    const QUrl url(QString::fromStdString(endpoint.text()), QUrl::StrictMode);
    if (endpoint && (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https") ||
                     url.hasQuery() || url.path().contains("/api"))) {
        endpoint.fault(R"(give the server's address without /api, such as "http://localhost:11434".)");
    } else if (!url.userInfo().isEmpty()) {
        endpoint.fault("holds a user name or password, which the plan would hand to everyone who reads it. Remove it.");
    }
    const std::string digest = node["digest"].text();
    if (constexpr std::size_t shortest = 12;
        node["digest"] &&
        (digest.size() < shortest || digest.find_first_not_of("0123456789abcdef") != std::string::npos)) {
        node["digest"].fault(R"(give at least the 12 characters that "ollama list" shows as the model's ID.)");
    }
    return {endpoint.text(), node.required("model").text(), node["timeout"].number(300, 0.01, 86'400), digest,
            node["allow_cloud"].flag()};
}

Plan readPlan(Document& document) {
    const Node root = document.root();
    Plan plan{.basics = readPlanBasics(root, {"items", "vectors", "prose_vectors", "stopwords", "candidate", "null",
                                              "sets", "stability", "gates", "gate", "bands", "scale", "rounds",
                                              "signals", "judges", "tuning", "review"})};
    readInputs(root, plan);
    plan.candidate = readConditionList(root["candidate"]);
    readOwnSignals(root["signals"], plan);
    if (!namedEntries(root["gates"], {acceptAll}).empty()) {
        plan.gates = readGates(root["gates"]);
    }
    plan.gate = root["gate"].oneOf(namesOf(plan.gates), "gate");
    readSets(root, plan);
    const auto needsNoIds = [](const SetSpec& set) {
        return set.form != Form::File || set.table.standsAlone || set.table.fields.byRow();
    };
    plan.items.standsAlone =
        std::ranges::all_of(plan.sets, needsNoIds) && std::ranges::all_of(plan.stability, needsNoIds);
    readJudges(root["judges"], plan);
    readRounds(root, plan);
    readTuning(root["tuning"], plan);
    root["review"].allowOnly({"set", "wanted"});
    plan.reviewSet = root["review"].required("set").oneOf(namesOf(plan.sets), "set");
    plan.wanted = root["review"]["wanted"].whole();
    checkGates(plan, document);
    return plan;
}

} // namespace gatehouse::clusters
