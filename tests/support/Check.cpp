#include "tests/support/Check.h"

#include <QCoreApplication>

namespace gatehouse::test {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& registry() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

int runTests() {
    QStringList arguments = QCoreApplication::arguments();
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : "";
    int ran = 0;
    int failed = 0;
    for (const auto& [name, make] : registry()) {
        if (wanted.isEmpty() || wanted == name) {
            ++ran;
            failed += QTest::qExec(make().get(), arguments) != 0 ? 1 : 0;
        }
    }
    return ran == 0 ? 1 : failed;
}

std::string refusalOf(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "(no refusal)";
}

std::string textOfProblems(const Problems& problems) {
    return Refusal(problems).what();
}

} // namespace gatehouse::test
