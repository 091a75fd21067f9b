// Paints the core's packet, and writes it as a web page or an A4 PDF.
#pragma once

#include "core/exports/Packet.h"

namespace gatehouse::ui {

/// A PNG for each figure. Must run on the UI thread.
std::vector<QByteArray> picturesOf(const Packet& packet);
/// As the name's ending says.
void writePacket(const Kind& kind, const Study& study, const Packet& packet, const std::vector<QByteArray>& pictures,
                 const Path& file);

} // namespace gatehouse::ui
