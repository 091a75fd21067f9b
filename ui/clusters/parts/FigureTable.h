// A read-only table of figures, each with its interval set small beneath it.
#pragma once

#include "core/clusters/results/FigureGrid.h"

#include <QTableWidget>

namespace gatehouse::ui {

class FigureTable : public QTableWidget {
public:
    FigureTable(const char* objectName, const QString& accessibleName);

    void present(const clusters::FigureGrid& grid);
};

} // namespace gatehouse::ui
