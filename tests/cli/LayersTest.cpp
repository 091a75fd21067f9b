#include "tests/support/Bash.h"
#include "tests/support/Check.h"

namespace gatehouse::test {
namespace {

/// Why the check fails once `tree` has this source of one line; empty if it passes.
std::string layerFaults(const std::string& source, const std::string& line, const QString& coreLinks = "Qt6::Core",
                        const Scratch& tree = {}) {
    tree.write(source, line + "\n");
    const CliResult result = runScript(
        QString("cmake -DROOT='%1' -DCORE_LINKS=%2 -P cmake/Layers.cmake").arg(tree.path().c_str(), coreLinks),
        sourceFolder());
    return result.status == 0 ? "" : QString::fromStdString(result.err).simplified().toStdString();
}

std::string faultsOfInclude(const std::string& source, const std::string& included) {
    return layerFaults(source, "#include \"" + included + '"');
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void allowsWhatLiesBelow() {
        QCOMPARE(faultsOfInclude("ui/sweep/A.h", "core/sweep/B.h"), "");
        QCOMPARE(faultsOfInclude("core/sweep/plan/A.cpp", "core/intake/B.h"), "");
        QCOMPARE(faultsOfInclude("core/catalog/A.cpp", "core/features/B.h"), "");
    }

    void keepsWidgetsOutOfTheCore() {
        VERIFY_CONTAINS(faultsOfInclude("core/sweep/A.h", "ui/base/B.h"), "core may not include ui");
        VERIFY_CONTAINS(faultsOfInclude("core/catalog/A.h", "ui/catalog/B.h"), "core may not include ui");
        VERIFY_CONTAINS(layerFaults("core/io/A.h", "#include <QtWidgets/QWidget>"), "core may not include widgets");
        VERIFY_CONTAINS(layerFaults("core/io/A.h", "", "Qt6::Core,Qt6::Widgets"), "core may link no widgets");
    }

    void keepsEachKindToItself() {
        for (const std::string kind : {"sweep", "clusters", "features"}) {
            const std::string other = kind == "sweep" ? "clusters" : "sweep";
            for (const std::string& folder :
                 Names{"core/study", "core/intake", "core/" + other, "ui/shell", "ui/" + other}) {
                VERIFY_CONTAINS(faultsOfInclude(folder + "/A.cpp", "core/" + kind + "/B.h"), "only " + kind + " and");
            }
            VERIFY_CONTAINS(faultsOfInclude("ui/" + other + "/A.h", "ui/" + kind + "/B.h"), "only " + kind + " and");
        }
        VERIFY_CONTAINS(faultsOfInclude("core/sweep/A.h", "core/catalog/B.h"), "lies below catalog");
    }

    void keepsTheSharedFoldersInOrder() {
        VERIFY_CONTAINS(faultsOfInclude("core/io/A.h", "core/study/B.h"), "io lies below study");
        VERIFY_CONTAINS(faultsOfInclude("core/intake/A.h", "core/score/B.h"), "intake lies below score");
    }

    void seesThroughOtherSpellings() {
        VERIFY_CONTAINS(layerFaults("core/study/A.h", "  #  include<core/sweep/B.h>"), "only sweep and");
        VERIFY_CONTAINS(faultsOfInclude("core/study/A.h", "../sweep/B.h"), "from the project's root");
        VERIFY_CONTAINS(faultsOfInclude("core/study/A.h", "core/study/../sweep/B.h"), "from the project's root");
    }

    void refusesFoldersThatIncludeEachOther() {
        const Scratch tree;
        const auto add = [&](const char* source, const std::string& included) {
            return layerFaults(source, "#include \"" + included + '"', "Qt6::Core", tree);
        };
        QCOMPARE(add("ui/sweep/a/A.h", "ui/sweep/b/B.h"), "");
        QCOMPARE(add("ui/sweep/b/B.h", "ui/sweep/C.h"), "");
        VERIFY_CONTAINS(add("ui/sweep/C.h", "ui/sweep/a/A.h"), "ui/sweep > ui/sweep/a > ui/sweep/b > ui/sweep");
        VERIFY_CONTAINS(layerFaults("core/unplaced/A.h", ""), "give unplaced its place");
    }
};

GATEHOUSE_TEST(LayersTest)

} // namespace gatehouse::test

#include "LayersTest.moc"
