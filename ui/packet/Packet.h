// The decision packet: table, verdicts, charts, ruling and hashes on one self-contained page.
#pragma once

#include "ui/base/Page.h"

namespace gatehouse::ui {

/// Of the page and its pictures, in CSS pixels.
constexpr int packetWidth = 820;

struct PacketPicture {
    QString caption;
    QImage image;
};

/// The scatter and parallel axes that every report has, and then `kind`'s own charts of `row`.
std::vector<Figure> packetFigures(const Snapshot& snapshot, const KindPages* kind, const std::string& row, Job& job);
/// Must run on the UI thread.
std::vector<PacketPicture> picturesOf(const std::vector<Figure>& figures);
QString packetHtml(const Snapshot& snapshot, const Problems& locks, const std::vector<PacketPicture>& pictures);

} // namespace gatehouse::ui
