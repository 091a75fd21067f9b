#include "app/cli/Command.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    qputenv("LC_CTYPE", "C.UTF-8"); // under cron or in CI, newer Qt would choose this too, but with a warning
    const QCoreApplication application(argc, argv);
    return gatehouse::cli::dispatch(QCoreApplication::arguments());
}
