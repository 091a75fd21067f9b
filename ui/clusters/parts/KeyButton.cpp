#include "ui/clusters/parts/KeyButton.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QGridLayout>
#include <QPaintEvent>
#include <QPainter>

namespace gatehouse::ui {
namespace {

constexpr int capSize = 24;
constexpr int buttonPadding = 7;
constexpr int textStart = capSize + 2 * buttonPadding + 2;
constexpr int wrapped = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextWordWrap;

} // namespace

KeyButton::KeyButton(QString key, const QString& meaning, const QString& objectName) : key_(std::move(key)) {
    setText(withoutMnemonic(meaning));
    setObjectName(objectName);
    setAccessibleName(key_ + ": " + meaning);
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_Hover);
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void KeyButton::setChosen(bool chosen) {
    chosen_ = chosen;
    setAccessibleDescription(chosen ? "chosen" : "");
    update();
}

int KeyButton::heightForWidth(int width) const {
    const QRect words =
        fontMetrics().boundingRect(0, 0, width - textStart - buttonPadding, 0, wrapped | Qt::TextHideMnemonic, text());
    return std::max(capSize, words.height()) + 2 * buttonPadding;
}

QSize KeyButton::sizeHint() const {
    return {textStart + 60, capSize + 2 * buttonPadding};
}

void KeyButton::paintEvent(QPaintEvent* /*event*/) {
    const Colours& c = colours();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(chosen_ ? c.accent : c.border, chosen_ ? 1.5 : 1));
    painter.setBrush(chosen_ || isDown() ? c.selection : (underMouse() ? c.sidebar : c.surface));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.75, 0.75, -0.75, -0.75), 7, 7);
    const QRectF cap(buttonPadding + 0.5, (height() - capSize) / 2.0, capSize, capSize);
    painter.setPen(chosen_ ? c.accent : c.control);
    painter.setBrush(chosen_ ? c.accent : c.window);
    painter.drawRoundedRect(cap, 5, 5);
    painter.setPen(c.text);
    painter.drawText(rect().adjusted(textStart, 0, -buttonPadding, 0), wrapped | Qt::TextHideMnemonic, text());
    QFont bold = font();
    bold.setWeight(QFont::Medium);
    painter.setFont(bold);
    painter.setPen(chosen_ ? c.onAccent : c.text);
    painter.drawText(cap, Qt::AlignCenter, key_);
}

QWidget* keyLegend(const std::vector<std::pair<QString, QString>>& keys) {
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(7);
    grid->setVerticalSpacing(3);
    for (int i = 0; i < std::ssize(keys); ++i) {
        grid->addWidget(label(keys[i].first), i / 2, i % 2 * 2, Qt::AlignRight);
        grid->addWidget(label(keys[i].second, "muted"), i / 2, i % 2 * 2 + 1);
    }
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(3, 1);
    return framed(grid, "legend", {});
}

} // namespace gatehouse::ui
