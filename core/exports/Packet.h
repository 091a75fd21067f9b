// The decision packet: brief, table, verdicts, charts, ruling and hashes on one self-contained page.
#pragma once

#include "core/io/Html.h"
#include "core/plots/Plot.h"
#include "core/study/Kind.h"

#include <memory>

namespace gatehouse {

/// Of the page and its pictures, in CSS pixels.
constexpr int packetWidth = 820;

/// All of it but the pictures, which only a program with Qt's painter can make.
struct Packet {
    std::shared_ptr<const Report> report;
    Html beforeFigures;
    std::vector<Figure> figures;
    Html afterFigures;

    /// `pictures` holds a PNG for each figure.
    Html page(const std::vector<QByteArray>& pictures) const;
};

/// The charts are of the row that was ratified or picked; without one, of `wanted`, or else of the most telling row.
Packet packetOf(const Kind& kind, const Study& study, const std::string& wanted, Job& job);

} // namespace gatehouse
