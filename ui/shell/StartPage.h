// The first thing a user sees: the examples, recent studies, History, Open and New.
#pragma once

#include <QListWidget>
#include <QString>

#include <vector>

namespace gatehouse::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void exampleWanted(const QString& example);
    void pathWanted(const QString& path);
    void openWanted();
    void newWanted();
    void historyWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* examples();

    QListWidget* recent_ = new QListWidget;
    QWidget* recentSection_;
};

/// A study or sheet that the user has opened.
struct RecentPath {
    QString path;
    QString title;
};

/// Newest first, without those that no longer exist.
std::vector<RecentPath> recentPaths();
void rememberPath(const RecentPath& opened);

} // namespace gatehouse::ui
