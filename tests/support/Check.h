// Registers test classes, and adds the checks that Qt Test lacks.
#pragma once

#include "core/io/Problem.h"

#include <QTest>

#include <qfloat16.h> // Clang needs it whole to compare JSON values

#include <functional>
#include <map>
#include <memory>

namespace gatehouse::test {

std::map<QString, std::function<std::unique_ptr<QObject>()>>& registry();

template <typename Class>
bool enrol(const char* name) {
    return registry().emplace(name, [] { return std::make_unique<Class>(); }).second;
}

/// Takes the program's arguments as [ClassName [Qt Test arguments]]. Without a name, every class runs.
int runTests();

/// What `step` throws, as text; "(no refusal)" if it returns.
std::string refusalOf(const std::function<void()>& step);
std::string textOfProblems(const Problems& problems);

} // namespace gatehouse::test

/// The class must be named as its file is.
#define GATEHOUSE_TEST(Class) const bool enrolled##Class = gatehouse::test::enrol<Class>(#Class);

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string& wholeText = std::string(text);                                                              \
        QVERIFY2(wholeText.find(part) != std::string::npos, wholeText.c_str());                                        \
    } while (false)

#define VERIFY_REFUSES(statement, part) VERIFY_CONTAINS(gatehouse::test::refusalOf([&] { statement; }), part)

#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 is not %2")                                                                        \
                            .arg(static_cast<double>(actual), 0, 'g', 17)                                              \
                            .arg(static_cast<double>(expected), 0, 'g', 17)))
