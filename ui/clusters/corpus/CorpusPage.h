// All of a study's texts on a map, with ways from any part of it to the texts themselves.
#pragma once

#include "ui/base/Page.h"
#include "ui/clusters/corpus/MapLegend.h"
#include "ui/clusters/corpus/PickedPane.h"
#include "ui/widgets/EmptyState.h"
#include "ui/widgets/SharedTexts.h"

#include <QComboBox>

namespace gatehouse::ui {

class CorpusPage : public Page {
public:
    explicit CorpusPage(Session& session);

    void refresh() override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using Picking = std::function<clusters::PickedTexts(const MapContent&, Job&)>;

    QWidget* toolbar();
    void connectPicks();
    void followJob(Worker& worker);

    // Each step starts the next. Only laying out takes long, and it outlasts a change that leaves the texts alone.
    void read();
    void layOut();
    void colour();
    void showColouring();

    void pick(Picking picking, Others others = Others::Fade);
    void pickItems(Indexes items, std::string where, Others others = Others::Fade);
    void showPicked(clusters::PickedTexts picked, Others others);
    void leaveOtherPicks();
    void unpick();
    void search();
    void followSelection();

    TextsState readAt_;
    MapContent content_;
    /// The `Atlas::contentId` that the places are of, or are being made for.
    std::string laidOut_;
    std::vector<std::shared_ptr<const clusters::Colouring>> colourings_;
    /// The title of the colouring that the user last chose.
    QString wanted_;
    /// The session's selection as this page last showed or set it.
    std::string selection_;

    QLabel* headline_ = paragraph({}, "heading", "corpusHeadline");
    QLabel* sealed_ = paragraph({}, "muted", "corpusSealed");
    QLineEdit* search_ = field("Search the texts", "searchTexts");
    QComboBox* colourBy_ = new QComboBox;
    QPushButton* lasso_ = button("Lasso", "lasso");
    MapView* map_ = new MapView;
    MapLegend* legend_ = new MapLegend;
    PickedPane* pane_ = new PickedPane;
    QSplitter* side_ = splitter(legend_, pane_, {}, Qt::Vertical);
    EmptyState* empty_;
    Debounce typing_{std::chrono::milliseconds(180)};
    Worker reader_{nullptr};
    Worker mapper_{nullptr};
    Worker picker_{nullptr};
};

} // namespace gatehouse::ui
