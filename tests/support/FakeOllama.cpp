#include "tests/support/FakeOllama.h"

#include "tests/support/SmallClusters.h"

#include <QRegularExpression>
#include <QTcpSocket>

namespace gatehouse::test {

std::vector<std::string> FakeOllama::Request::members() const {
    static const QRegularExpression numbered(R"(\n\d+\. (.*))");
    Names texts;
    for (const auto& match : numbered.globalMatch(QString::fromStdString(body.at("messages").back().at("content")))) {
        texts.push_back(match.captured(1).toStdString());
    }
    return texts;
}

FakeOllama::FakeOllama() {
    server_.listen(QHostAddress::LocalHost);
    QObject::connect(&server_, &QTcpServer::newConnection, &server_, [this] {
        while (QTcpSocket* socket = server_.nextPendingConnection()) {
            QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
            QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

FakeOllama::Answer FakeOllama::chat(const std::string& content, const std::string& doneReason) {
    return {200, compactJson({{"message", {{"role", "assistant"}, {"content", content}}},
                              {"done", true},
                              {"done_reason", doneReason}})};
}

FakeOllama::Answer FakeOllama::respondTo(Request request) {
    if (request.path == "/api/tags") {
        Json listing = Json::array();
        for (const Model& model : models) {
            listing.push_back({{"name", model.name}, {"digest", model.digest}, {"remote_host", model.remoteHost}});
        }
        return {200, compactJson({{"models", listing}})};
    }
    if (request.path == "/api/show") {
        const Model* model = findNamed(models, textOf(request.body, "model"));
        return {200, compactJson({{"capabilities",
                                   Json::array({model != nullptr && model->embeds ? "embedding" : "completion"})}})};
    }
    return answer(requests.emplace_back(std::move(request)));
}

void FakeOllama::serve(QTcpSocket& socket) {
    static const QRegularExpression head(R"(^(?|GET (\S+)|POST (\S+).*?content-length: (\d+)).*?\r\n\r\n)",
                                         QRegularExpression::CaseInsensitiveOption |
                                             QRegularExpression::DotMatchesEverythingOption);
    const auto match = head.match(QString::fromLatin1(socket.peek(socket.bytesAvailable())));
    if (!match.hasMatch() || socket.bytesAvailable() < match.capturedEnd() + match.captured(2).toLongLong()) {
        return;
    }
    const QByteArray body = socket.readAll().mid(match.capturedEnd());
    const Answer reply =
        respondTo({match.captured(1).toStdString(), body.isEmpty() ? Json() : parseJson(viewOf(body), "request")});
    if (reply.status > 0) {
        socket.write(QByteArray::fromStdString(
            "HTTP/1.1 " + std::to_string(reply.status) + " X\r\nConnection: close\r\nLocation: " + endpoint() +
            "/elsewhere\r\nContent-Length: " + std::to_string(reply.body.size()) + "\r\n\r\n" + reply.body));
    }
    if (reply.status != 0) {
        socket.disconnectFromHost();
    }
}

FakeOllama::Answer truthfulReply(const ClusterStudy& study, const FakeOllama::Request& request) {
    const Names texts = request.members();
    const std::string situation = study.truthOf(texts).name;
    Json fits = Json::array();
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (study.situationOfText.at(texts[i]) == situation) {
            fits.push_back(i + 1);
        }
    }
    return FakeOllama::chat(
        compactJson({{"situation", situation.empty() ? "NONE" : "model says " + situation}, {"fits", fits}}));
}

} // namespace gatehouse::test
