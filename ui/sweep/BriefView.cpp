#include "ui/sweep/BriefView.h"

#include "core/sweep/brief/BriefTable.h"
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
    const std::optional<sweep::Confirmation>& read = brief.heldBack.value().confirmation;
    QVBoxLayout* lines = column({paragraph(qs(sweep::heldBackTitle(brief)),
                                           !read ? "strong" : (read->passed ? "pass" : "fail"), "heldBackTitle"),
                                 paragraph(qs(sweep::heldBackInWords(brief)), "", "heldBackWords")},
                                3);
    if (const Names more = sweep::heldBackLines(brief); !more.empty()) {
        lines->addWidget(paragraph(qs(joined(more, "\n")), read ? "" : "warn", "heldBackLines"));
    }
    QWidget* card = framed(lines, "card", cardMargins);
    card->setObjectName("heldBack");
    return card;
}

QWidget* gainCard(const sweep::Gain& gain, int decimals) {
    const bool isHeld = gain.allowedLoss.has_value();
    QLabel* figure = label(qs(sweep::gainFigure(gain, decimals)), "figure", isHeld ? "held" : "gain");
    const std::string weight = isHeld ? sweep::allowanceInWords(gain, decimals)
                                      : fmt::format("Luck {}. {}", sweep::luckFigure(gain), sweep::luckInWords(gain));
    return framed(
        column({paragraph(qs(sweep::gainTitle(gain)), "strong"),
                boxed(row({figure, growing(new GainGauge(gain, decimals))}, 16)),
                paragraph(qs(sweep::comparisonInWords(gain, decimals)), "", isHeld ? "heldInterval" : "interval"),
                paragraph(qs(weight), "", isHeld ? "allowance" : "luck"), nullptr},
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
    add("In return", sweep::returnInWords(brief), "inReturn");
    add("Where worse", brief.candidate.empty() ? "" : sweep::worseInWords(brief), "worse");
    add("Weak slices", brief.weakSlices, "weakSlices");
    add("No answer", sweep::unansweredInWords(brief), "unanswered");
    add("Runner-up", sweep::runnerUpInWords(brief), "runnerUp");
    grid->setRowStretch(grid->count() / 2 - 1, 1);
    return framed(grid, "card", cardMargins);
}

QWidget* tableCard(const sweep::BriefTable& table) {
    constexpr int mostLines = 6;
    const int all = static_cast<int>(table.text.lines.size()) - 1;
    const int shown = all > mostLines ? mostLines - 1 : all;
    const int columns = static_cast<int>(table.text.numeric.size());
    QGridLayout* grid = briefGrid(3);
    grid->addWidget(label(qs(table.title), "strong"), 0, 0);
    grid->addWidget(label(qs(table.subtitle), "muted"), 1, 0);
    grid->addWidget(framed(row({}), "rule", {}), 2, 0, 1, columns);
    for (int across = 1; across < columns; across += 2) {
        const sweep::BriefTable::Pair& pair = table.pairs[across / 2];
        grid->addWidget(label(qs(pair.heading), "strong"), 0, across, Qt::AlignRight);
        grid->addWidget(shortLabel(pair.left, "muted"), 1, across, Qt::AlignRight);
        grid->addWidget(label(qs(pair.right), "muted"), 1, across + 1, Qt::AlignRight);
        grid->setColumnStretch(across, 1);
    }
    for (int line = 1; line <= shown; ++line) {
        const Names& cells = table.text.lines[line];
        grid->addWidget(label(qs(cells.front())), line + 2, 0);
        for (int across = 1; across < columns; ++across) {
            const bool isCurrents = across % 2 == 0 && table.pairs[across / 2 - 1].endsInCurrent;
            grid->addWidget(label(qs(cells[across]), isCurrents ? "muted" : ""), line + 2, across, Qt::AlignRight);
        }
    }
    if (all > shown) {
        grid->addWidget(label(QString("and %1 more, in the packet").arg(all - shown), "muted"), shown + 3, 0, 1,
                        columns);
    }
    QWidget* card = framed(grid, "card", cardMargins);
    card->setObjectName("shipped");
    card->setToolTip(tooltipOf(qs(table.note)));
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
    if (brief.gain && brief.held) {
        cards->addWidget(boxed(
            row({growing(gainCard(*brief.held, brief.decimals)), growing(gainCard(*brief.gain, brief.decimals))}, 10)));
        cards->addWidget(factsCard(brief));
    } else if (const std::optional<sweep::Gain>& gain = brief.gain ? brief.gain : brief.held) {
        cards->addWidget(boxed(row({growing(gainCard(*gain, brief.decimals), 9), growing(factsCard(brief), 11)}, 10)));
    } else {
        cards->addWidget(factsCard(brief));
    }
    if (const std::optional<sweep::BriefTable> table = sweep::tableOfBrief(brief)) {
        cards->addWidget(tableCard(*table));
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
