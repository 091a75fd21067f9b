// The study's pages down the side, with finished steps ticked and the next one marked.
#pragma once

#include <QListWidget>

namespace gatehouse::ui {

class Sidebar : public QListWidget {
public:
    enum class Step { None, Done, Next };

    Sidebar();

    void setStep(int position, Step step);
};

} // namespace gatehouse::ui
