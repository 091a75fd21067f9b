// What model judges have answered, and the FIT that follows from it.
#pragma once

#include "core/clusters/history/History.h"
#include "core/io/Version.h"

namespace gatehouse::clusters {

struct Reply {
    /// As the model wrote it.
    std::string text;
    /// How many members it was shown.
    std::size_t shown = 0;
    /// Empty for NONE.
    std::string situation;
    /// Distinct valid numbers.
    std::size_t fits = 0;
    /// Only earlier versions stored such a reply.
    bool unparseable = false;
    /// Of the model; earlier versions stored none.
    std::string digest;

    /// The situation in quotes, or NONE.
    std::string answer() const { return situation.empty() ? "NONE" : inQuotes(situation); }
    double fit() const { return static_cast<double>(fits) / static_cast<double>(shown); }
};

Reply parseReply(std::string text, std::size_t shown);

/// Changes with whatever could change a reply; the server's address cannot.
std::string definitionOf(const JudgeSpec& judge);
/// The recorded file of that judge's replies.
std::string repliesFileOf(const JudgeSpec& judge);

/// One line of a judge's journal or file.
struct StoredReply {
    std::string key;
    /// 0, in a journal, where the cluster was asked about in vain.
    std::size_t shown = 0;
    /// One of these holds the text. A reply about a sealed cluster is in base64, so that nobody reads it by chance.
    std::optional<std::string> plain;
    std::optional<std::string> sealed;
    std::string digest;

    static StoredReply of(const std::string& key, const Reply& reply, bool isSealed);
    std::string text() const;
    void jsonFields(auto& field) {
        field("cluster", key);
        field("shown", shown);
        field.ifAny("reply", plain);
        field.ifAny("sealed", sealed);
        field.ifAny("digest", digest);
    }
};

struct RepliesFile {
    std::string model;
    std::vector<StoredReply> replies;

    void jsonFields(auto& field) {
        field.derived("format", [] { return storedFormat; });
        field("model", model);
        field("replies", replies);
    }
};

class Replies {
public:
    using ByKey = std::map<std::string, Reply>;

    Replies(const Plan& plan, const History& history);

    /// Null if that judge has not answered for the cluster with that key.
    const Reply* find(const std::string& judge, const std::string& key) const;
    const ByKey& of(const std::string& judge) const { return byJudge_.at(judge); }
    /// The first answer for a cluster stands.
    void add(const std::string& judge, const StoredReply& stored);
    /// Forgets the replies that are no answer, so that their clusters are asked about again.
    void dropUnparseable(const std::string& judge);
    /// From now on, `find` passes such replies over. Only an earlier version's report is recomputed with their FIT of
    /// 0.
    void ignoreUnparseable() { ignoresUnparseable_ = true; }

private:
    std::map<std::string, ByKey> byJudge_;
    bool ignoresUnparseable_ = false;
};

/// Of the model that gave them, or "" if none says.
std::string digestOf(const Replies::ByKey& replies);

} // namespace gatehouse::clusters
