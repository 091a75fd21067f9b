#include "core/io/Zip.h"
#include "tests/support/Check.h"
#include "tests/support/SmallClusters.h"
#include "tests/support/SmallSweep.h"

#include <QProcess>

#include <sys/resource.h>

namespace gatehouse::test {
namespace {

/// What a command says on standard error with 400 MB of data and 20 s of processor time, if it ends in good order.
std::string messageUnderCap(const Names& command) {
    const CliResult result = runCli(command, [](QProcess& process) {
        process.setChildProcessModifier([] {
            const rlimit seconds{20, 20};
            setrlimit(RLIMIT_CPU, &seconds);
#ifndef __SANITIZE_ADDRESS__ // it maps terabytes for itself
            const rlimit bytes{400'000'000, 400'000'000};
            setrlimit(RLIMIT_DATA, &bytes);
#endif
        });
    });
    return result.status == 0 || result.status == 1 ? result.err : "it died";
}

std::string repeated(const std::string& piece, std::size_t times) {
    return QByteArray::fromStdString(piece).repeated(static_cast<qsizetype>(times)).toStdString();
}

std::string messageForKey(const std::string& text) {
    const SmallSweep sweep;
    sweep.write("data/key.csv", text);
    return messageUnderCap({"check", sweep.study()});
}

std::string messageForShape(const std::string& shape) {
    const SmallClusters clusters;
    clusters.amend(R"({"vectors": "huge.npy"})");
    std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': " + shape + ", }";
    header.resize(117, ' ');
    clusters.write(
        (clusters.study() / textOf(clusters.json(clusters.inStudy("plan.json")), "data") / "huge.npy").string(),
        std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n");
    return messageUnderCap({"check", clusters.study()});
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void refusesAFileByItsSize() {
        const SmallSweep sweep;
        std::filesystem::resize_file(sweep / "data/key.csv", limits::fileBytes + 1);
        VERIFY_CONTAINS(messageUnderCap({"check", sweep.study()}), "larger than the limit of 4096 MiB");
        std::filesystem::resize_file(sweep / "study/plan.json", limits::planBytes + 1);
        VERIFY_CONTAINS(messageUnderCap({"check", sweep.study()}), "larger than the limit of 16 MiB");
    }

    void refusesATablePastItsLimits() {
        const std::string header = "id,set,label,generator,source,speaker\n";
        VERIFY_CONTAINS(messageForKey(header + repeated("a\n", limits::rows + 100)), "limit of 50,000,000");
        VERIFY_CONTAINS(messageForKey(header + std::string(limits::lineBytes + 1, 'x')), "longer than the limit");
        VERIFY_CONTAINS(messageForKey(repeated("x,", limits::fields) + header + "1\n"), "limit of 100,000 fields");
        std::string sliced = header;
        for (std::size_t row = 0; row <= limits::slices; ++row) {
            sliced += std::to_string(row) + ",hold,fake,g" + std::to_string(row) + ",s,p\n";
        }
        VERIFY_CONTAINS(messageForKey(sliced), "limit of 20,000 values");
    }

    void refusesAPlanPastItsLimits() {
        SmallSweep sweep;
        sweep.set("/bootstrap/replicates", "1000001");
        VERIFY_CONTAINS(messageUnderCap({"check", sweep.study()}), "from 1 to 1000000");
        sweep.write("study/plan.json", repeated("{\"a\":", 1'000'000));
        VERIFY_CONTAINS(messageUnderCap({"check", sweep.study()}), "limit of 64 levels");
    }

    void refusesVectorsByTheirDeclaredShape() {
        VERIFY_CONTAINS(messageForShape("(10000001, 8)"), "limit");
        VERIFY_CONTAINS(messageForShape("(8, 65537)"), "limit");
        VERIFY_CONTAINS(messageForShape("(9000000, 65000)"), "huge.npy");
    }

    void refusesLabelsAndRoundsPastTheirLimits() {
        const SmallClusters small;
        small.addRound();
        small.lock();
        small.sheet("first");
        const auto messageForLabels = [&](const std::string& text) {
            small.write("labels", text);
            return messageUnderCap({"labels", small.study(), small / "labels", "--round", "first", "--reader", "Ann"});
        };
        VERIFY_CONTAINS(messageForLabels(std::string(limits::lineBytes + 1, 'x')), "limit of 16 MiB");
        VERIFY_CONTAINS(messageForLabels(R"({"map_sha256":)" + repeated(" ", limits::planBytes)), "limit of 16 MiB");
        VERIFY_CONTAINS(messageForLabels(R"({"map_sha256":)" + repeated("[", 1'000'000)), "limit of 64 levels");
        QCOMPARE(linesOf(messageForLabels("id,label\n" + repeated("x,1\n", 1'000'000))).size(), 100U);
        small.amend(R"({"null": {"draws": 100001}, "rounds": {"first": {"repeats": 1001}}})");
        const std::string message = messageUnderCap({"check", small.study()});
        VERIFY_CONTAINS(message, "from 20 to 100000");
        VERIFY_CONTAINS(message, "from 0 to 1000 ");
    }

    void refusesAZipByItsDeclaredContents() {
        const Scratch scratch;
        const auto zipWith = [](std::size_t entries) {
            return zipOf([&](const AddZipEntry& add) {
                       for (std::size_t entry = 0; entry < entries; ++entry) {
                           add(std::to_string(entry), "x");
                       }
                   })
                .toStdString();
        };
        scratch.write("many.zip", zipWith(limits::zipEntries + 1));
        VERIFY_CONTAINS(messageUnderCap({"verify", scratch / "many.zip"}), "limit of 20,000 files");
        std::string bomb = zipWith(3);
        for (std::size_t entry = bomb.find("PK\x01\x02"); entry != std::string::npos;
             entry = bomb.find("PK\x01\x02", entry + 1)) {
            bomb[entry + 27] = '\xf0'; // the top byte of its unpacked size
        }
        scratch.write("bomb.zip", bomb);
        VERIFY_CONTAINS(messageUnderCap({"verify", scratch / "bomb.zip"}), "limit of 8192 MiB");
    }
};

GATEHOUSE_TEST(LimitsTest)

} // namespace gatehouse::test

#include "LimitsTest.moc"
