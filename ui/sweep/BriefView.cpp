#include "ui/sweep/BriefView.h"

#include "core/sweep/brief/BriefWords.h"
#include "ui/base/Controls.h"
#include "ui/sweep/GainGauge.h"

#include <QGridLayout>

namespace gatehouse::ui {
namespace {

constexpr QMargins cardMargins(16, 10, 16, 10);
constexpr QMargins briefMargins(16, 12, 16, 12);

QGridLayout* briefGrid(int betweenLines) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(16);
    grid->setVerticalSpacing(betweenLines);
    return grid;
}

/// A long name gives way, and is whole in the tooltip.
QLabel* shortLabel(const std::string& text, const char* role) {
    constexpr int widest = 150;
    QLabel* made = label({}, role);
    made->setText(made->fontMetrics().elidedText(qs(text), Qt::ElideMiddle, widest));
    made->setToolTip(made->text() == qs(text) ? "" : tooltipOf(qs(text)));
    return made;
}

void addFact(QGridLayout& grid, QLabel* name, QLabel* words) {
    const int line = grid.count() / 2;
    words->setAlignment(Qt::AlignTop);
    grid.addWidget(name, line, 0, Qt::AlignTop);
    grid.addWidget(words, line, 1);
    grid.setColumnStretch(1, 1);
}

QWidget* cautionsCard(const std::vector<sweep::Caution>& cautions) {
    QGridLayout* grid = briefGrid(3);
    for (const sweep::Caution& caution : cautions) {
        addFact(*grid, label("!  " + qs(spellingOf(caution.cause)), "caution"),
                paragraph(qs(sweep::asASentence(caution.words))));
    }
    QWidget* card = framed(grid, "card-warn", {16, 8, 16, 8});
    card->setObjectName("cautions");
    return card;
}

QWidget* heldBackCard(const sweep::Brief& brief) {
    QVBoxLayout* lines = column({paragraph(qs(sweep::heldBackTitle(brief)), "strong", "heldBackTitle"),
                                 paragraph(qs(sweep::heldBackInWords(brief)), "", "heldBackWords")},
                                3);
    if (const Names more = sweep::heldBackLines(brief); !more.empty()) {
        lines->addWidget(
            paragraph(qs(joined(more, "\n")), brief.heldBack->confirmation ? "" : "warn", "heldBackLines"));
    }
    QWidget* card = framed(lines, "card", cardMargins);
    card->setObjectName("heldBack");
    return card;
}

QWidget* gainCard(const sweep::Brief& brief) {
    const sweep::Gain& gain = *brief.gain;
    QLabel* figure = label(qs(sweep::gainFigure(gain, brief.decimals)), "figure", "gain");
    return framed(column({paragraph(qs(sweep::gainTitle(gain)), "strong"),
                          boxed(row({figure, growing(new GainGauge(gain, brief.decimals))}, 16)),
                          paragraph(qs(sweep::costsInWords(gain, brief.decimals)), "", "interval"),
                          paragraph(qs(fmt::format("Luck {}. {}", sweep::luckFigure(gain), sweep::luckInWords(gain))),
                                    "", "luck"),
                          nullptr},
                         4),
                  "card", cardMargins);
}

QWidget* factsCard(const sweep::Brief& brief) {
    QGridLayout* grid = briefGrid(6);
    const auto add = [&](const std::string& name, const std::string& words, const char* objectName) {
        if (!name.empty() && !words.empty()) {
            addFact(*grid, shortLabel(name, "strong"), paragraph(qs(words), "", objectName));
        }
    };
    add(sweep::currentName, brief.currentRule, "currentRule");
    add(brief.candidate, brief.candidateRule, "candidateRule");
    add("Where worse", brief.candidate.empty() ? "" : sweep::worseInWords(brief), "worse");
    add("Runner-up", sweep::runnerUpInWords(brief), "runnerUp");
    grid->setRowStretch(grid->count() / 2 - 1, 1);
    return framed(grid, "card", cardMargins);
}

QWidget* shippedCard(const sweep::Brief& brief) {
    constexpr int mostLines = 6;
    const TextTable table = sweep::shippedTable(brief);
    const int all = static_cast<int>(brief.shipped.size());
    const int shown = all > mostLines ? mostLines - 1 : all;
    const int columns = static_cast<int>(table.numeric.size());
    QGridLayout* grid = briefGrid(3);
    grid->addWidget(label("Errors as shipped", "strong"), 0, 0);
    grid->addWidget(label("one threshold for all", "muted"), 1, 0);
    for (int across = 1; across < columns; across += 2) {
        const std::string underCost = across + 2 == columns ? ", " + brief.shipped.front().cost : "";
        grid->addWidget(label(qs(sweep::asASentence(table.lines.front()[across]) + underCost), "strong"), 0, across,
                        Qt::AlignRight);
        grid->addWidget(shortLabel(brief.candidate, "muted"), 1, across, Qt::AlignRight);
        grid->addWidget(label(sweep::currentName, "muted"), 1, across + 1, Qt::AlignRight);
        grid->setColumnStretch(across, 1);
    }
    grid->addWidget(framed(row({}), "rule", {}), 2, 0, 1, columns);
    for (int line = 1; line <= shown; ++line) {
        const Names& cells = table.lines[line];
        grid->addWidget(label(qs(cells.front())), line + 2, 0);
        for (int across = 1; across < columns; ++across) {
            grid->addWidget(label(qs(cells[across]), across % 2 == 0 ? "muted" : ""), line + 2, across, Qt::AlignRight);
        }
    }
    if (all > shown) {
        grid->addWidget(label(QString("and %1 more, in the packet").arg(all - shown), "muted"), shown + 3, 0, 1,
                        columns);
    }
    QWidget* card = framed(grid, "card", cardMargins);
    card->setObjectName("shipped");
    return card;
}

} // namespace

QWidget* briefView(const sweep::Brief& brief) {
    QVBoxLayout* cards = column({}, 10);
    if (brief.heldBack) {
        cards->addWidget(heldBackCard(brief));
    }
    if (!brief.cautions.empty()) {
        cards->addWidget(cautionsCard(brief.cautions));
    }
    cards->addWidget(brief.gain ? boxed(row({growing(gainCard(brief), 9), growing(factsCard(brief), 11)}, 10))
                                : factsCard(brief));
    if (!brief.shipped.empty()) {
        cards->addWidget(shippedCard(brief));
    }
    cards->addStretch(1);
    QWidget* view = framed(cards, "", briefMargins);
    view->setObjectName("brief");
    return view;
}

QWidget* briefPlaceholder(const QString& title, const QString& detail) {
    QLabel* heading = paragraph(title, "heading");
    QLabel* words = paragraph(detail, "muted", "briefStatus");
    heading->setAlignment(Qt::AlignCenter);
    words->setAlignment(Qt::AlignCenter);
    return framed(column({nullptr, heading, words, nullptr}), "", briefMargins);
}

} // namespace gatehouse::ui
