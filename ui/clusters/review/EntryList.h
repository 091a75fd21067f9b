// The review's entries down the side, each with its decision, keywords and most central text, under a search field.
#pragma once

#include "core/clusters/review/ClusterReview.h"
#include "ui/base/Controls.h"
#include "ui/clusters/parts/EntryField.h"
#include "ui/review/ReviewSession.h"

#include <QAbstractListModel>
#include <QListView>

namespace gatehouse::ui {

/// Its name, or else its keywords, or else its id.
QString entryTitle(const clusters::ClusterReview& review, const ReviewDecisions& decisions, std::size_t entry);

class EntryList : public QFrame {
public:
    /// `chosen` is called when the user picks an entry, and when a search hides the current one.
    EntryList(const ReviewSession& desk, std::function<void(std::size_t)> chosen);

    /// Also clears the search.
    void present(std::shared_ptr<const clusters::ClusterReview> review);
    /// After a decision. What a search found stays listed, so that nothing vanishes while it is being decided.
    void followDecisions();
    void setCurrent(std::size_t entry);

    EntryField* search() const { return search_; }
    /// The entries that are listed, rising.
    const std::vector<std::size_t>& shown() const;

private:
    class Model;
    class Delegate;

    void startSearch();
    void showEntries(std::vector<std::size_t> entries);

    const ReviewSession& desk_;
    std::function<void(std::size_t)> chosen_;
    Model* model_;
    std::size_t current_ = 0;
    std::size_t entryCount_ = 0;
    EntryField* search_ = new EntryField("Search names and texts", "searchCandidates");
    QLabel* found_ = label({}, "muted", "candidatesFound");
    QListView* view_ = new QListView;
    Worker searcher_{nullptr};
};

} // namespace gatehouse::ui
