// A gain and its interval on a line through 0.
#pragma once

#include "core/sweep/brief/Brief.h"

#include <QWidget>

namespace gatehouse::ui {

class GainGauge : public QWidget {
public:
    GainGauge(sweep::Gain gain, int decimals);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    sweep::Gain gain_;
};

} // namespace gatehouse::ui
