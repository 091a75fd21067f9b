#include "core/clusters/sheet/ReaderProgress.h"

#include "core/stats/Order.h"

#include <QStringList>

#include <set>

namespace gatehouse::clusters {
namespace {

bool isLabelled(const SheetCluster& cluster, const Labels& labels) {
    const auto found = labels.find(cluster.id);
    return found != labels.end() && found->second.value;
}

} // namespace

std::optional<std::size_t> nextUnlabelled(const Sheet& sheet, const Labels& labels, std::size_t position) {
    for (std::size_t step = 0; step < sheet.clusters.size(); ++step) {
        if (const std::size_t next = (position + step) % sheet.clusters.size();
            !isLabelled(sheet.clusters[next], labels)) {
            return next;
        }
    }
    return std::nullopt;
}

std::size_t countLabelled(const Sheet& sheet, const Labels& labels) {
    return std::ranges::count_if(sheet.clusters,
                                 [&](const SheetCluster& cluster) { return isLabelled(cluster, labels); });
}

std::vector<std::size_t> searchSheet(const Sheet& sheet, const Labels& labels, const std::string& text) {
    const QString wanted = QString::fromStdString(text).trimmed();
    const auto holds = [&](const std::string& words) {
        return QString::fromStdString(words).contains(wanted, Qt::CaseInsensitive);
    };
    std::vector<std::size_t> positions;
    for (std::size_t i = 0; i < sheet.clusters.size() && !wanted.isEmpty(); ++i) {
        const SheetCluster& cluster = sheet.clusters[i];
        const Label own = labels.contains(cluster.id) ? labels.at(cluster.id) : Label{};
        if (holds(cluster.id) || holds(own.name) || holds(own.note) || std::ranges::any_of(cluster.members, holds)) {
            positions.push_back(i);
        }
    }
    return positions;
}

Names namesInUse(const Sheet& sheet, const Labels& labels, const std::string& except) {
    std::multimap<std::int64_t, std::string, std::greater<>> own;
    for (const auto& [id, label] : labels) {
        if (id != except && label.value > 0) {
            own.emplace(label.time, label.name);
        }
    }
    Names names;
    std::set<std::string> known{""};
    const auto offer = [&](const std::string& name) {
        if (known.insert(folded(name)).second) {
            names.emplace_back(trimmed(name));
        }
    };
    for (const SheetCluster& cluster : sheet.clusters) {
        for (const SheetCluster::Given& given :
             cluster.id == except ? cluster.given : std::vector<SheetCluster::Given>{}) {
            offer(given.name);
        }
    }
    for (const auto& [time, name] : own) {
        offer(name);
    }
    std::ranges::for_each(sheet.names, offer);
    return names;
}

Names namesMatching(const Names& names, const std::string& typed) {
    const std::string wanted = folded(typed);
    const QStringList words = QString::fromStdString(wanted).split(' ');
    Names found;
    std::ranges::copy_if(names, std::back_inserter(found), [&](const std::string& name) {
        const QString text = QString::fromStdString(folded(name));
        return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word); });
    });
    std::ranges::stable_partition(found, [&](const std::string& name) { return folded(name).starts_with(wanted); });
    return found;
}

std::optional<double> secondsLeft(const Sheet& sheet, const Labels& labels) {
    constexpr double longestRead = 600;
    constexpr std::size_t fewestReads = 3;
    std::set<std::int64_t> times;
    for (const auto& [id, label] : labels) {
        if (label.value) {
            times.insert(label.time);
        }
    }
    std::vector<double> reads;
    std::int64_t previous = 0;
    for (const std::int64_t time : times) {
        if (const double seconds = static_cast<double>(time - std::exchange(previous, time)) / 1000;
            seconds < longestRead) {
            reads.push_back(seconds);
        }
    }
    if (reads.size() < fewestReads) {
        return std::nullopt;
    }
    std::ranges::sort(reads);
    return percentile(reads, 50) * static_cast<double>(sheet.clusters.size() - countLabelled(sheet, labels));
}

} // namespace gatehouse::clusters
