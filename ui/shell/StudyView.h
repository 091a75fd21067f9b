// An open study: header, sidebar, banners and the page in front.
#pragma once

#include "ui/base/Page.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Sidebar.h"

#include <QStackedWidget>

namespace gatehouse::ui {

class StudyView : public View {
public:
    explicit StudyView(SharedSnapshot snapshot);
    ~StudyView() override;

    Session& session() { return session_; }
    QString unsavedWork() const override;
    QStringList pageTitles() const;
    void showPage(PageId page);
    void showPageAt(int position);
    /// Makes every page show the study afresh: now if it is in front, otherwise when it comes there.
    void refreshPages();

private:
    struct Slot {
        PageSpec spec;
        Page* page = nullptr;
        bool stale = true;
    };

    void listPages();
    /// Returns the position of the next step, or −1.
    int markSteps();
    void bringForward(int position);
    void showLocks();

    Session session_;
    Sidebar* sidebar_ = new Sidebar;
    QStackedWidget* stack_ = new QStackedWidget;
    Banner* lockBanner_ = new Banner("lockBanner");
    Banner* messageBanner_ = new Banner("messageBanner");
    std::vector<Slot> slots_;
    const Kind* listedKind_ = nullptr;
};

} // namespace gatehouse::ui
