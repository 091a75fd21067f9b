#include "core/clusters/models/Ollama.h"

#include "core/io/Files.h"
#include "core/io/Sha256.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTimer>
#include <QUrl>

#include <thread>

namespace gatehouse::clusters {
namespace {

/// Ollama takes "X", "x:latest" and "library/x" for one name.
std::string fullModelName(const std::string& written) {
    std::string name = folded(trimmed(written));
    for (const std::string_view usual : {"https://", "http://", "registry.ollama.ai/", "library/"}) {
        name.erase(0, name.starts_with(usual) ? usual.size() : 0);
    }
    return baseName(name).find(':') == std::string_view::npos ? name + ":latest" : name;
}

bool hasCloudName(const std::string& written) {
    const std::string name = folded(trimmed(written));
    return name.ends_with(":cloud") || name.ends_with("-cloud");
}

/// A copy of a cloud model can have any name, but its entry says where it runs.
bool runsRemotely(const Json& entry) {
    return !textOf(entry, "remote_host").empty() || !textOf(entry, "remote_model").empty() ||
           hasCloudName(textOf(entry, "name"));
}

} // namespace

std::vector<LocalModel> localModels(const std::string& endpoint, const Job& job) {
    Ollama ollama({.endpoint = endpoint, .timeoutSeconds = 3}, job);
    const Json listing = ollama.send("/api/tags");
    std::vector<LocalModel> models;
    for (const Json& entry : memberOf(listing, "models")) {
        const std::string name = textOf(entry, "name");
        Problems broken; // one model must not hide the others
        if (!name.empty() && !runsRemotely(entry)) {
            collectRefusal(broken, [&] {
                const Json can = memberOf(ollama.send("/api/show", {{"model", name}}), "capabilities");
                const auto offers = [&](const Json& what) { // an old server does not say
                    return !can.is_array() || contains(can.get_ref<const Json::array_t&>(), what);
                };
                models.push_back({name, textOf(entry, "digest"), offers("embedding"), offers("completion")});
            });
        }
    }
    std::ranges::sort(models, {}, &LocalModel::name);
    return models;
}

Ollama::Ollama(ModelServer server, const Job& job)
    : server_(std::move(server)), job_(job), network_(std::make_unique<QNetworkAccessManager>()) {
    // The texts go to the endpoint that the plan names, and nowhere else.
    network_->setProxy(QNetworkProxy::NoProxy);
    network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
}

Ollama::~Ollama() = default;

const std::string& Ollama::digest() {
    if (digest_.empty()) {
        identify();
    }
    return digest_;
}

void Ollama::identify() {
    const auto refuse = [&](const std::string& why) {
        throw NoReply(NoReply::Cause::Unreachable, fmt::format("The model {} {}", inQuotes(server_.model), why));
    };
    const auto refuseCloud = [&](bool isCloud) {
        if (isCloud && !server_.allowCloud) {
            refuse(
                R"(is a cloud model, so Ollama would send the texts off this machine. Choose a local model, or write "allow_cloud": true beside it.)");
        }
    };
    const bool namedCloud = hasCloudName(server_.model);
    refuseCloud(namedCloud);
    const Json listing = send("/api/tags");
    std::string now = namedCloud ? unknownDigest : ""; // Ollama forwards such a name without listing it
    Names others;
    for (const Json& entry : memberOf(listing, "models")) {
        others.push_back(textOf(entry, "name"));
        if (fullModelName(others.back()) == fullModelName(server_.model)) {
            refuseCloud(runsRemotely(entry));
            now = namedCloud ? now : replacedAll(textOf(entry, "digest"), "sha256:", "");
        }
    }
    if (now.empty()) {
        refuse(fmt::format("is not at {}, which has {}. Pull it, or name another.", server_.endpoint,
                           others.empty() ? "none" : listed(others)));
    }
    if (!now.starts_with(server_.digest)) {
        refuse(fmt::format(R"(has the digest {}, and the plan asks for {}. Restore those weights, or change "digest".)",
                           shortHash(now), shortHash(server_.digest)));
    }
    if (!digest_.empty() && now != digest_) {
        refuse(fmt::format("changed from {} to {} during this run, so its last answer was not kept.",
                           shortHash(digest_), shortHash(now)));
    }
    digest_ = now;
    identified_ = true;
}

void Ollama::ask(const std::string& path, Json request, const std::function<void(const Json&)>& take) {
    constexpr int mostAttempts = 3;
    constexpr std::chrono::milliseconds pause(100);
    request["model"] = server_.model;
    for (int attempt = 1;; ++attempt) {
        try {
            if (!identified_) {
                identify();
            }
            const Json answer = send(path, request);
            identify();
            take(answer);
            return;
        } catch (const NoReply& failure) {
            if (attempt == mostAttempts || failure.cause == NoReply::Cause::Rejected) {
                throw;
            }
        }
        std::this_thread::sleep_for(attempt * pause);
    }
}

Json Ollama::send(const std::string& path, const Json& body) {
    constexpr qint64 largestAnswer = 512 * limits::mebibyte;
    constexpr int pollMs = 20;
    job_.checkpoint();
    identified_ = false;
    const std::string base = server_.endpoint.substr(0, server_.endpoint.find_last_not_of('/') + 1);
    QNetworkRequest address(QUrl(QString::fromStdString(base + path)));
    address.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const std::unique_ptr<QNetworkReply> reply(
        body.is_null() ? network_->get(address)
                       : network_->post(address, QByteArray::fromStdString(compactJson(body))));

    // This runs on a job's own thread, so waiting here holds up no window.
    const QDeadlineTimer deadline(static_cast<qint64>(server_.timeoutSeconds * 1000));
    QEventLoop loop;
    QTimer poll;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (job_.cancelled() || deadline.hasExpired() || reply->bytesAvailable() > largestAnswer) {
            reply->abort();
        }
    });
    poll.start(pollMs);
    loop.exec();

    const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (reply->error() == QNetworkReply::OperationCanceledError || status == 0) {
        job_.checkpoint();
        throw NoReply(NoReply::Cause::Unreachable,
                      deadline.hasExpired()
                          ? fmt::format(R"({} did not answer within {} s. Raise "timeout", or use a smaller model.)",
                                        base, compact(server_.timeoutSeconds))
                          : fmt::format("{} cannot be reached ({}). Check that Ollama is running there.", base,
                                        reply->errorString().toStdString()));
    }
    Json answer;
    Problems malformed;
    collectRefusal(malformed, [&] { answer = parseJson(viewOf(reply->readAll()), ""); });
    if (const std::string error = textOf(answer, "error"); status != 200 || !error.empty()) {
        const auto cause = status >= 500 || status == 429 || status == 200 ? NoReply::Cause::Passing
                           : status == 400                                 ? NoReply::Cause::Rejected
                                                                           : NoReply::Cause::Unreachable;
        throw NoReply(cause, fmt::format("{} answered with status {}{}.", base, status,
                                         error.empty() ? "" : ": " + inQuotes(error)));
    }
    if (!answer.is_object()) {
        throw NoReply(NoReply::Cause::Passing, base + " answered with something that is not Ollama's JSON.");
    }
    return answer;
}

} // namespace gatehouse::clusters
