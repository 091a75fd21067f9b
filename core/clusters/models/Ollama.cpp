#include "core/clusters/models/Ollama.h"

#include "core/io/Files.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTimer>
#include <QUrl>

#include <thread>

namespace gatehouse::clusters {

Ollama::Ollama(ModelServer server, const Job& job)
    : server_(std::move(server)), job_(job), network_(std::make_unique<QNetworkAccessManager>()) {
    // The texts go to the endpoint that the plan names, and nowhere else.
    network_->setProxy(QNetworkProxy::NoProxy);
    network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
}

Ollama::~Ollama() = default;

void Ollama::ask(const std::string& path, Json request, const std::function<void(const Json&)>& take) {
    constexpr int mostAttempts = 3;
    constexpr std::chrono::milliseconds pause(100);
    request["model"] = server_.model;
    for (int attempt = 1;; ++attempt) {
        try {
            take(post(path, request));
            return;
        } catch (const NoReply& failure) {
            if (attempt == mostAttempts || failure.cause == NoReply::Cause::Rejected) {
                throw;
            }
        }
        std::this_thread::sleep_for(attempt * pause);
    }
}

Json Ollama::post(const std::string& path, const Json& request) {
    constexpr qint64 largestAnswer = 512 * limits::mebibyte;
    constexpr int pollMs = 20;
    job_.checkpoint();
    const std::string base = server_.endpoint.substr(0, server_.endpoint.find_last_not_of('/') + 1);
    QNetworkRequest address(QUrl(QString::fromStdString(base + path)));
    address.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const std::unique_ptr<QNetworkReply> reply(
        network_->post(address, QByteArray::fromStdString(compactJson(request))));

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
