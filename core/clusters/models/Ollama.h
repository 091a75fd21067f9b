// Requests to Ollama's HTTP API. This is the only code that uses the network, and only when it is told to.
#pragma once

#include "core/clusters/plan/Plan.h"
#include "core/io/Job.h"

#include <memory>

class QNetworkAccessManager;

namespace gatehouse::clusters {

/// A request that gave no usable answer.
class NoReply : public Refusal {
public:
    enum class Cause {
        /// The answer was empty, cut off or malformed, or the server failed on it: asking again may help.
        Passing,
        /// The server will not take this request.
        Rejected,
        /// No request will fare better for now: there is no connection, no answer in time, or not the right model.
        Unreachable
    };

    NoReply(Cause why, const std::string& message) : Refusal(message), cause(why) {}

    Cause cause;
};

/// Stands for the digest of a model with a cloud name, whose weights the server does not know.
constexpr const char* unknownDigest = "cloud";

struct LocalModel {
    std::string name;
    std::string digest;
    bool embeds = false;
    bool chats = false;
};

/// The models that run on that server itself, by name. Sends no text, and refuses if nothing answers soon.
std::vector<LocalModel> localModels(const std::string& endpoint, const Job& job);

class Ollama {
public:
    Ollama(ModelServer server, const Job& job);
    ~Ollama();
    Ollama(const Ollama&) = delete;
    Ollama& operator=(const Ollama&) = delete;

    /// Of the weights that the model's name first stood for. Throws NoReply if the server lacks the model, if it is not
    /// the plan's, or if it is a cloud model that the plan does not allow.
    const std::string& digest();

    /// Posts `request` with the model's name, and hands the answer to `take`, which may throw NoReply. Tries three
    /// times unless the request is rejected. Cancelling the job stops the wait. An answer counts only if the name had
    /// `digest` both before and after it.
    void ask(const std::string& path, Json request, const std::function<void(const Json&)>& take);

private:
    friend std::vector<LocalModel> localModels(const std::string& endpoint, const Job& job);

    /// Posts `body`, or gets `path` if it is null.
    Json send(const std::string& path, const Json& body = {});
    void identify();

    ModelServer server_;
    const Job& job_;
    std::unique_ptr<QNetworkAccessManager> network_;
    std::string digest_;
    /// Whether the last request was the one that identified the model.
    bool identified_ = false;
};

} // namespace gatehouse::clusters
