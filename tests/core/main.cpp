// The core's tests, which need no window.
#include "tests/support/Check.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return gatehouse::test::runTests();
}
