#include "ui/widgets/PlanEditor.h"

#include "core/data/PlanBasics.h"
#include "ui/base/Controls.h"
#include "ui/base/Keys.h"
#include "ui/base/Theme.h"

#include <QAbstractItemView>
#include <QFontDatabase>
#include <QHelpEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextEdit>
#include <QTextFormat>
#include <QToolTip>

namespace gatehouse::ui {
namespace {

constexpr int gutterWidth = 52;

class PlanHighlighter final : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression token(
            R"re((//.*|/\*.*?\*/|(/\*).*)|"(?:[^"\\]|\\.)*+"(\s*:)?|(-?\d[\d.eE+-]*|true|false|null))re");
        enum Capture { Comment = 1, OpenComment, Colon, Literal };
        constexpr int insideComment = 1;
        // A line inside a block comment is read as if the comment opened on it.
        const QString opening = previousBlockState() == insideComment ? "/*" : "";
        setCurrentBlockState(0);
        for (const QRegularExpressionMatch& match : token.globalMatch(opening + text)) {
            const Colours& c = colours();
            const QColor colour =
                match.hasCaptured(Comment)
                    ? c.muted
                    : (match.hasCaptured(Colon) ? c.accent : (match.hasCaptured(Literal) ? c.warn : c.pass));
            const auto start = std::max<qsizetype>(0, match.capturedStart() - opening.size());
            const auto end = match.capturedEnd() - match.capturedLength(Colon) - opening.size();
            setFormat(static_cast<int>(start), static_cast<int>(end - start), colour);
            setCurrentBlockState(match.hasCaptured(OpenComment) ? insideComment : 0);
        }
    }
};

} // namespace

PlanEditor::PlanEditor() : highlighter_(new PlanHighlighter(document())), completer_(&names_) {
    nameControl(this, "planEditor", "plan.json");
    QFont mono = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    mono.setPointSizeF(font().pointSizeF() - 0.5);
    setFont(mono);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setViewportMargins(gutterWidth, 0, 0, 0);
    gutter_->installEventFilter(this);
    viewport()->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    completer_.setWidget(this);
    completer_.setCaseSensitivity(Qt::CaseInsensitive);
    connect(&completer_, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& name) {
        QTextCursor cursor = textCursor();
        cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, static_cast<int>(nameBeingTyped().size()));
        cursor.insertText(name);
    });
}

// toPlainText would also turn no-break spaces into plain ones, and so rename things.
std::string PlanEditor::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

void PlanEditor::applyColours() {
    highlighter_->rehighlight();
}

void PlanEditor::setValueNames(const Names& names) {
    QStringList list;
    std::ranges::transform(names, std::back_inserter(list), QString::fromStdString);
    if (list != names_.stringList()) {
        names_.setStringList(list);
    }
}

void PlanEditor::setProblems(const Problems& problems) {
    markedLines_.clear();
    problems_ = problems;
    QList<QTextEdit::ExtraSelection> washes;
    for (const Problem& problem : problems) {
        const QTextBlock block = document()->findBlockByNumber(static_cast<int>(problem.line) - 1);
        if (problem.file == planFile && block.isValid() &&
            markedLines_.emplace(block.blockNumber(), problem.severity).second) {
            QTextEdit::ExtraSelection& wash =
                washes.emplace_back(QTextEdit::ExtraSelection{.cursor = QTextCursor(block)});
            wash.format.setBackground(problem.severity == Severity::Error ? colours().failWash : colours().warnWash);
            wash.format.setProperty(QTextFormat::FullWidthSelection, true);
        }
    }
    setExtraSelections(washes);
    gutter_->update();
}

QString PlanEditor::problemsAt(std::size_t line) const {
    QStringList messages;
    for (const Problem& problem : problems_) {
        if (problem.file == planFile && problem.line == line) {
            messages << qs(problem.message);
        }
    }
    return messages.join('\n');
}

void PlanEditor::goToLine(std::size_t line) {
    setTextCursor(
        QTextCursor(document()->findBlockByNumber(std::clamp(static_cast<int>(line) - 1, 0, blockCount() - 1))));
    centerCursor();
    setFocus();
}

QString PlanEditor::nameBeingTyped() const {
    static const QRegularExpression tail(R"re((?:[^\s"<>=*\[]|\[[^\]"]*\]?)*+$)re");
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    static const QRegularExpression openString(R"re(^(?:[^"/]|"(?:[^"\\]|\\.)*+")*+"((?:[^"\\]|\\.)*+)$)re");
    return tail.match(openString.match(before).captured(1)).captured();
}

void PlanEditor::offerCompletions(bool asked) {
    const QString typed = nameBeingTyped();
    completer_.setCompletionPrefix(typed);
    const bool complete = completer_.completionCount() == 1 && completer_.currentCompletion() == typed;
    if (isReadOnly() || complete || completer_.completionCount() == 0 || (!asked && typed.size() < 2)) {
        completer_.popup()->hide();
        return;
    }
    QRect place = cursorRect().translated(gutterWidth, 0);
    place.setWidth(360);
    completer_.complete(place);
    completer_.popup()->setCurrentIndex(completer_.completionModel()->index(0, 0));
}

void PlanEditor::keyPressEvent(QKeyEvent* event) {
    if (completer_.popup()->isVisible() &&
        (isEnter(*event) || event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape)) {
        event->ignore(); // the completer's to handle
        return;
    }
    // On macOS, Qt's Control is the Command key, which with Space opens Spotlight. Its Meta is the Control key.
    const bool asked =
        event->key() == Qt::Key_Space && event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::MetaModifier);
    if (isEnter(*event) && !isReadOnly()) {
        static const QRegularExpression indent("^ *");
        insertPlainText("\n" + indent.match(textCursor().block().text()).captured());
        ensureCursorVisible();
    } else if (!asked) {
        QPlainTextEdit::keyPressEvent(event);
    }
    if (asked || !event->text().isEmpty()) {
        offerCompletions(asked);
    }
}

void PlanEditor::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::StyleChange) {
        applyColours();
        setProblems(Problems(problems_));
    }
}

void PlanEditor::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    gutter_->setGeometry(0, 0, gutterWidth, viewport()->height());
}

bool PlanEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    if (const auto* help = dynamic_cast<QHelpEvent*>(event);
        help != nullptr && (watched == gutter_ || watched == viewport())) {
        const QString text = problemsAt(cursorForPosition({0, help->y()}).blockNumber() + 1);
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : tooltipOf(text), this);
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void PlanEditor::paintGutter() {
    QPainter painter(gutter_);
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > gutter_->height()) {
            break;
        }
        const auto marked = markedLines_.find(block.blockNumber());
        const bool isMarked = marked != markedLines_.end();
        painter.setPen(isMarked ? colourOf(marked->second) : colours().faint);
        painter.drawText(QRectF(0, line.top(), gutterWidth - 8, line.height()), Qt::AlignRight,
                         (isMarked ? markOf(marked->second) + " " : "") + QString::number(block.blockNumber() + 1));
    }
}

} // namespace gatehouse::ui
