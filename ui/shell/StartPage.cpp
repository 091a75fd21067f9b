#include "ui/shell/StartPage.h"

#include "core/catalog/Kinds.h"
#include "ui/base/Controls.h"

#include <QDir>
#include <QFileInfo>
#include <QGridLayout>
#include <QSettings>

namespace gatehouse::ui {

StartPage::StartPage() {
    QLabel* logo = label();
    logo->setPixmap(QIcon(":/icons/gatehouse.svg").pixmap(QSize(60, 60), devicePixelRatioF()));
    QPushButton* create = button("New study…", "newStudy");
    QPushButton* open = button("Open…", "open");
    QPushButton* history = button("History", "history");
    QWidget* name = framed(
        column({label("Gatehouse", "display"), label("The machine computes and locks. A person rules.", "muted")}, 0),
        "", {8, 0, 0, 0});
    nameControl(recent_, "recent", "Recent studies");
    recent_->setTextElideMode(Qt::ElideMiddle);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(recent_, "list");
    recentSection_ = framed(column({label("Recent", "heading"), framed(column({recent_}), "card", {6, 6, 6, 6})}, 10),
                            "", {0, 14, 0, 0});
    setLayout(column({scrolledColumn(
        boxed(
            column({framed(row({logo, name, nullptr, history, open, create}), "", {0, 30, 0, 24}),
                    label("Try an example", "heading"), examples(), recentSection_,
                    framed(row({label("You can also drop a study, a package, a sheet or your own data on this window.",
                                      "muted")}),
                           "", {0, 8, 0, 0}),
                    nullptr},
                   10)),
        920)}));
    connect(open, &QPushButton::clicked, this, &StartPage::openWanted);
    connect(history, &QPushButton::clicked, this, &StartPage::historyWanted);
    connect(create, &QPushButton::clicked, this, &StartPage::newWanted);
    const auto choose = [this](const QListWidgetItem* item) { emit pathWanted(item->data(Qt::UserRole).toString()); };
    connect(recent_, &QListWidget::itemClicked, this, choose);
    connect(recent_, &QListWidget::itemActivated, this, choose);
}

QWidget* StartPage::examples() {
    constexpr int across = 2;
    auto* cards = new QGridLayout;
    cards->setSpacing(14);
    for (const Example& example : allExamples()) {
        const int place = cards->count();
        QPushButton* open = button("Open example", ("example-" + example.name).c_str(), place == 0 ? "primary" : "");
        open->setAccessibleName("Open example: " + qs(example.title));
        connect(open, &QPushButton::clicked, this, [this, name = qs(example.name)] { emit exampleWanted(name); });
        if (place == 0) {
            setFocusProxy(open);
        }
        cards->addWidget(framed(column({label(qs(example.title), "heading"), paragraph(qs(example.summary), "muted"),
                                        nullptr, framed(row({open, nullptr}), "", {0, 6, 0, 0})}),
                                "card", {16, 14, 16, 14}),
                         place / across, place % across);
        cards->setColumnStretch(place % across, 1);
    }
    return framed(cards, "", {});
}

void StartPage::showEvent(QShowEvent* event) {
    recent_->clear();
    for (const RecentPath& recent : recentPaths()) {
        const QString home = QDir::homePath() + "/";
        const QString place = recent.path.startsWith(home) ? "~/" + recent.path.mid(home.size()) : recent.path;
        (new QListWidgetItem(recent.title + "   ·   " + place, recent_))->setData(Qt::UserRole, recent.path);
    }
    recentSection_->setVisible(recent_->count() > 0);
    recent_->setFixedHeight(recent_->count() * std::max(0, recent_->sizeHintForRow(0)) + 2);
    QWidget::showEvent(event);
}

std::vector<RecentPath> recentPaths() {
    const QStringList stored = QSettings().value("recent").toStringList();
    std::vector<RecentPath> recent;
    for (qsizetype i = 0; i + 1 < stored.size(); i += 2) {
        if (QFileInfo::exists(stored[i])) {
            recent.push_back({stored[i], stored[i + 1]});
        }
    }
    return recent;
}

void rememberPath(const RecentPath& opened) {
    constexpr qsizetype most = 8;
    QStringList stored{opened.path, opened.title};
    for (const RecentPath& earlier : recentPaths()) {
        if (earlier.path != opened.path && stored.size() < 2 * most) {
            stored << earlier.path << earlier.title;
        }
    }
    QSettings().setValue("recent", stored);
}

} // namespace gatehouse::ui
