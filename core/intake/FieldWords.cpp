#include "core/intake/FieldWords.h"

#include "core/data/PlanBasics.h"
#include "core/io/HeaderGuess.h"

#include <map>

namespace gatehouse {
namespace {

std::string withoutJoiners(std::string_view name) {
    std::string plain = folded(name);
    std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return std::string(withoutHash(plain));
}

/// Split at anything but a letter, and where a capital follows a small letter.
Names wordsOfName(std::string_view name) {
    Names words{""};
    bool afterSmall = false;
    for (const char c : name) {
        const bool small = (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) > 127;
        const bool capital = c >= 'A' && c <= 'Z';
        if (!small && (!capital || afterSmall)) {
            words.emplace_back();
        }
        if (small || capital) {
            words.back() += capital ? static_cast<char>(c - 'A' + 'a') : c;
        }
        afterSmall = small;
    }
    return words;
}

} // namespace

std::optional<std::size_t> rankAs(FieldRole role, std::string_view name) {
    static const std::map<FieldRole, Names> words{
        {FieldRole::Id,
         {"id",    "filename", "file", "path",   "filepath", "fileid", "uttid", "utt",    "utterance", "utteranceid",
          "trial", "trialid",  "clip", "clipid", "audio",    "wav",    "uid",   "itemid", "docid",     "sampleid"}},
        {FieldRole::Label,
         {"label", "cmlabel", "class", "truth", "groundtruth", "ytrue", "key", "target", "y", "labels", "truelabel",
          "trueclass", "gold", "goldlabel", "actual", "gt"}},
        {FieldRole::Score,
         {"score", "cmscore", "llr", "logit", "scores", "probability", "prob", "yscore", "prediction", "pred"}},
        {FieldRole::Decision, {"decision", "yhat", "ypred", "predlabel", "predclass", "verdict", "output", "guess"}},
        {FieldRole::RowNumber,
         {"index", "level0", "level1", "idx", "row", "rowid", "rownum", "rownumber", "rowindex", "rowname", "rownames",
          "row.names", "indexlevel0", "...1", "unnamed:0", "unnamed0", "unnamed..0", "#"}},
        {FieldRole::Property, {}},
        {FieldRole::TrialSide, {"modelid", "segmentid", "imageid", "enrollid", "enrolid", "testid", "side"}},
        {FieldRole::Split, {"split", "subset", "set", "partition", "fold", "phase"}},
        {FieldRole::Speaker, {"speaker", "speakerid", "spk", "enrolment", "author", "subject", "group"}},
        {FieldRole::Generator, {"generator", "attack", "attackid", "system", "vocoder", "model", "method"}},
        {FieldRole::Source, {"source", "corpus", "dataset", "domain"}},
        {FieldRole::Condition, {"codec", "condition", "channel"}},
        {FieldRole::Text, {"text", "summary", "sentence", "query", "body", "content", "message", "description"}},
        {FieldRole::Story,
         {"story", "storyid", "document", "doc", "book", "novel", "tale", "article", "episode", "conversation", "conv",
          "dialogue", "dialog", "session", "thread", "author"}}};
    const Names& known = words.at(role);
    const auto found = std::ranges::find(known, withoutJoiners(name));
    return found == known.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - known.begin()));
}

bool hintsAt(FieldRole role, std::string_view name) {
    static const std::map<FieldRole, Names> hints{
        {FieldRole::Id, {"id", "uid", "uuid", "guid", "file", "filename", "fname", "path", "name", "url", "utt"}},
        {FieldRole::Label,
         {"label", "class", "truth", "true", "target", "gold", "actual", "gt", "spoof", "fake", "deepfake", "synthetic",
          "generated", "ai", "bonafide", "real", "genuine", "human"}},
        {FieldRole::Score,
         {"score", "scores", "llr", "logit", "logits", "prob", "probs", "proba", "probability", "posterior",
          "likelihood", "confidence", "conf", "similarity", "pred", "preds", "prediction", "predictions", "p"}},
        {FieldRole::Decision,
         {"pred", "preds", "predict", "predicted", "prediction", "predictions", "decision", "hat"}},
        {FieldRole::Property,
         {"duration", "dur",       "length", "len",     "size", "seconds", "secs",    "sec",     "ms",
          "time",     "timestamp", "date",   "year",    "age",  "count",   "frames",  "samples", "words",
          "tokens",   "rate",      "sr",     "bitrate", "snr",  "weight",  "latency", "loss",    "threshold"}},
        {FieldRole::TrialSide,
         {"enrol",    "enroll",  "enrolment", "enrollment", "test", "segment", "probe",     "reference",
          "ref",      "gallery", "template",  "speaker",    "spk",  "utt",     "utterance", "file",
          "filename", "path",    "wav",       "audio",      "img",  "image",   "left",      "right"}},
        {FieldRole::Split, {"split", "cv", "seed", "epoch", "batch", "repeat"}}};
    if (role == FieldRole::Id && hintsAt(FieldRole::Property, name)) {
        return false; // such as "file_size"
    }
    if (role == FieldRole::RowNumber && (name == "X" || name == "X.1")) {
        return true; // what R calls its own row numbers when it reads them back
    }
    if (role == FieldRole::Split && (isFoldField(name) || std::ranges::any_of(wordsOfName(name), isFoldField))) {
        return true;
    }
    const auto own = hints.find(role);
    const auto isHint = [&](const std::string& word) { return contains(own->second, word); };
    return rankAs(role, name) || (own != hints.end() && std::ranges::any_of(wordsOfName(name), isHint));
}

bool isFoldField(std::string_view name) {
    static const Names usual{"fold",      "folds",  "kfold",   "cvfold",     "foldid",    "foldidx",
                             "foldindex", "foldno", "foldnum", "foldnumber", "innerfold", "outerfold"};
    return contains(usual, replacedAll(withoutJoiners(name), ".", ""));
}

std::optional<bool> usuallyPositive(std::string_view label) {
    static const Names positive{"spoof",   "fake",   "deepfake", "synthetic", "generated", "ai",
                                "machine", "target", "positive", "true",      "yes",       "1",
                                "same",    "match",  "mated",    "tgt",       "client"};
    static const Names negative{"bonafide", "real",   "genuine", "authentic", "human",   "nontarget", "negative",
                                "false",    "no",     "0",       "different", "diff",    "nonmatch",  "mismatch",
                                "nonmated", "nontgt", "imp",     "impostor",  "imposter"};
    const std::string plain = withoutJoiners(label);
    const auto among = [&](const Names& words) {
        return std::ranges::any_of(words, [&](const std::string& word) { return sameCell(word, plain); });
    };
    if (sameCell(label, "-1") || among(negative)) {
        return false;
    }
    return among(positive) ? std::optional(true) : std::nullopt;
}

bool mentionsAny(std::string_view name, const Names& words) {
    const std::string plain = folded(name);
    return std::ranges::any_of(words, [&](const std::string& word) { return plain.find(word) != std::string::npos; });
}

} // namespace gatehouse
