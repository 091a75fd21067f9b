// A server on loopback that answers as a test tells it to. It needs this thread's event loop to run.
#pragma once

#include "core/io/Json.h"

#include <QTcpServer>

#include <functional>

namespace gatehouse::test {

class FakeOllama {
public:
    struct Answer {
        /// 0 never answers, and −1 drops the connection.
        int status = 200;
        std::string body;
    };

    struct Request {
        std::string path;
        Json body;

        /// The numbered texts of a judge's question.
        std::vector<std::string> members() const;
    };

    FakeOllama();

    std::string endpoint() const { return "http://127.0.0.1:" + std::to_string(server_.serverPort()); }
    /// A finished chat reply with that content.
    static Answer chat(const std::string& content, const std::string& doneReason = "stop");

    struct Model {
        std::string name;
        std::string digest;
        bool embeds = false;
        /// Empty for a local one.
        std::string remoteHost;
    };

    /// What it lists and shows, by itself.
    std::vector<Model> models{{"small:latest", std::string(64, 'a')}, {"embedder:latest", std::string(64, 'e'), true}};
    /// For every other request; only those are noted in `requests`.
    std::function<Answer(const Request&)> answer;
    std::vector<Request> requests;

private:
    void serve(QTcpSocket& socket);
    Answer respondTo(Request request);

    QTcpServer server_;
};

class ClusterStudy;

/// Answers as a model would that knows each text's true situation.
FakeOllama::Answer truthfulReply(const ClusterStudy& study, const FakeOllama::Request& request);

} // namespace gatehouse::test
