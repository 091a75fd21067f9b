// One tab of the Sources page. It answers in a sentence, and opens rows in the panel that all tabs share.
#pragma once

#include "ui/sweep/CellPanel.h"

namespace gatehouse::ui {

class SourcesView : public QWidget {
public:
    SourcesView(Session& session, CellPanel& panel);

    /// Called while it is in front, once the snapshot, the theme or the population has changed. There is a report.
    virtual void present() = 0;
    virtual void followSelection() { present(); }
    /// Stands at the right of the page's tabs. Asked for once.
    virtual QWidget* controls() { return nullptr; }
    /// Whether the page offers a choice of population for it.
    virtual bool isOfOnePopulation() const { return true; }

    void setPopulation(ValueScope population) { population_ = std::move(population); }

protected:
    Session& session() const { return session_; }
    CellPanel& panel() const { return panel_; }
    const ValueScope& population() const { return population_; }
    /// For work whose result is dropped once the view is hidden. Its refusal takes the answer's place.
    Worker& worker() { return worker_; }

    /// Puts `body` between the answer and the notes.
    void layOut(QWidget* body);
    void say(const std::string& answer, const std::string& notes = "");
    void hideEvent(QHideEvent* event) override;

private:
    Session& session_;
    CellPanel& panel_;
    ValueScope population_;
    QLabel* answer_ = paragraph({}, "", "answer");
    QLabel* notes_ = paragraph({}, "muted", "notes");
    QFrame* footer_ = framed(row({notes_}), "footer", {12, 8, 12, 8});
    Worker worker_{nullptr};
};

} // namespace gatehouse::ui
