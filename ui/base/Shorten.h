// Shortens a name so that it can still be told from those around it.
#pragma once

#include "core/io/Text.h"

#include <QFontMetrics>
#include <QStringList>

namespace gatehouse::ui {

/// Drops first the words that `name` shares with `others`, among which it may be itself.
QString shortenedAmong(const QString& name, const QStringList& others, const QFontMetrics& metrics, int width);

QStringList qsAll(const Names& names);

} // namespace gatehouse::ui
