// A colouring's groups, each with its glyph and its number of texts.
#pragma once

#include "core/clusters/atlas/Colourings.h"

#include <QListView>

#include <functional>

namespace gatehouse::ui {

class MapLegend : public QListView {
public:
    MapLegend();

    /// Null clears it.
    void present(std::shared_ptr<const clusters::Colouring> colouring);
    /// Marks the group of that report row, or none, without choosing it.
    void mark(const std::string& row);
    /// For all of a few groups, or the first of many.
    int usualHeight() const;

    std::function<void(const clusters::TextGroup&)> chosen;

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    class Groups;
    class Delegate;

    Groups* groups_;
    bool marking_ = false;
};

} // namespace gatehouse::ui
