#include "core/review/ReviewFiles.h"

#include "core/io/Files.h"
#include "core/io/JsonFields.h"
#include "core/io/Sha256.h"
#include "core/io/Version.h"

#include <unordered_set>

namespace gatehouse {
namespace {

void appendDecision(Json& entry, const ReviewDecision& decision, const ReviewForm& form) {
    const Json all = decision;
    appendMember(entry, "action", all.at("action"));
    for (const std::string& key : form.keys) {
        appendMember(entry, key, all.at(key));
    }
}

std::string typedText(const Node& node) {
    return std::string(trimmed(node.text()));
}

ReviewDecision readDecision(const Node& node, const ReviewForm& form) {
    ReviewDecision decision{folded(node["action"].text()), typedText(node["name"]),   typedText(node["into"]),
                            node["drop"].texts(),          typedText(node["reason"]), typedText(node["note"])};
    decision.add = node["add"].texts();
    std::erase(decision.drop, "");
    std::erase(decision.add, "");
    if (!decision.action.empty() && !contains(form.actions, decision.action)) {
        node["action"].fault(fmt::format("there is no action {}. Choose from {}.", inQuotes(node["action"].text()),
                                         joined(form.actions)));
    }
    return decision;
}

std::string markOfIds(const Names& ids) {
    return shortHash(sha256(joined(ids, "\n"))) + "-";
}

} // namespace

std::string addedTextsOf(const ReviewSubject& subject, const Names& add) {
    return markOfIds(add) + subject.identityOf(add);
}

bool addsOtherTexts(const ReviewSubject& subject, const Names& add, const std::string& mark) {
    return !mark.empty() && mark.starts_with(markOfIds(add)) && mark != addedTextsOf(subject, add);
}

// What `prettyJson` would give for the whole, made an entry at a time, since the entries may hold a whole corpus.
std::string candidatesText(const ReviewSubject& subject, const std::string& kind, const std::string& reportSha256) {
    const ReviewForm form = subject.form();
    std::string text = prettyJson(
        {{"format", storedFormat}, {"kind", kind}, {"report_sha256", reportSha256}, {"candidates", Json::array()}});
    if (subject.candidates().empty()) {
        return text;
    }
    text.erase(text.rfind(']'));
    text.reserve(subject.textBytes() / 4 * 5);
    for (std::size_t i = 0; i < subject.candidates().size(); ++i) {
        const ReviewCandidate& candidate = subject.candidates()[i];
        Json facts = subject.entryOf(i);
        Json entry{{"id", candidate.id}};
        for (const auto& [key, value] : facts.items()) {
            appendMember(entry, key, std::move(value));
        }
        Json proposed;
        appendDecision(proposed, candidate.proposed, form);
        appendMember(entry, "identity", candidate.identity);
        appendMember(entry, "proposed", std::move(proposed));
        text.append(i == 0 ? "\n    " : ",\n    ").append(replacedAll(trimmed(prettyJson(entry)), "\n", "\n    "));
    }
    text += "\n  ]\n}\n";
    return text;
}

std::vector<ReviewCandidate> parseCandidates(std::string_view text, const ReviewForm& form) {
    Document document(text, candidatesFile);
    std::vector<ReviewCandidate> candidates;
    for (const Node& entry : document.root()["candidates"].items()) {
        candidates.push_back({entry["id"].text(), entry["identity"].text(), readDecision(entry["proposed"], form)});
    }
    return candidates;
}

std::string reviewText(const ReviewSubject& subject, const ReviewBinding& binding, const Review& review) {
    const ReviewForm form = subject.form();
    Json decisions = Json::array();
    for (std::size_t i = 0; i < review.decisions.size(); ++i) {
        const ReviewDecision& decision = review.decisions[i];
        Json& entry = decisions.emplace_back(Json{{"id", idAt(subject, review.decisions, i)}});
        appendDecision(entry, decision, form);
        if (!decision.add.empty()) {
            appendMember(entry, "add", decision.add);
            appendMember(entry, "added_texts", addedTextsOf(subject, decision.add));
        }
    }
    Json json = {{"format", storedFormat},
                 {"kind", binding.kind},
                 {"report_sha256", binding.reportSha256},
                 {"candidates_sha256", binding.candidatesSha256},
                 {"reviewer", review.reviewer}};
    appendMember(json, "decisions", std::move(decisions));
    return prettyJson(json);
}

WrittenReview::WrittenReview(std::string_view bytes, const ReviewForm& form)
    : document(viewOf(utf8Text(QByteArrayView(bytes).toByteArray(), reviewFormFile)), reviewFormFile) {
    const Node root = document.root();
    root.allowOnly({"format", "kind", "report_sha256", "candidates_sha256", "reviewer", "decisions"});
    if (root.required("format").whole(storedFormat) != storedFormat) {
        root["format"].fault(fmt::format("this version of Gatehouse reads format {}.", storedFormat));
    }
    binding = {folded(root["kind"].text()), folded(root["report_sha256"].text()),
               folded(root["candidates_sha256"].text())};
    reviewer = typedText(root["reviewer"]);

    Names keys{"id", "action"};
    keys.insert(keys.end(), form.keys.begin(), form.keys.end());
    if (form.takesEdits) {
        keys.insert(keys.end(), {"add", "added_texts"});
    }
    std::unordered_set<std::string> ids;
    for (const Node& entry : root.required("decisions").items()) {
        entry.allowOnly(keys);
        const Node id = entry.required("id");
        if (!id) {
            continue;
        }
        if (ids.insert(typedText(id)).second) {
            decisions.push_back({typedText(id), readDecision(entry, form), entry, entry["added_texts"].text()});
            // A candidate's id has a slash after its set's name, whatever that starts with.
            if (const std::string& name = decisions.back().id;
                form.takesEdits && name.starts_with(ownIdPrefix) && !contains(name, '/')) {
                decisions.back().decision.ownId = name;
            }
        } else {
            id.fault(inQuotes(typedText(id)) + " is repeated: it has a decision above. Keep one.");
        }
    }
}

} // namespace gatehouse
