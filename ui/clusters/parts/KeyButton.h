// A choice with the key that makes it, and a legend of further keys.
#pragma once

#include <QAbstractButton>

namespace gatehouse::ui {

/// Takes no focus, so that a click leaves the keyboard where it was.
class KeyButton : public QAbstractButton {
public:
    KeyButton(QString key, const QString& meaning, const QString& objectName);

    void setChosen(bool chosen);
    bool isChosen() const { return chosen_; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString key_;
    bool chosen_ = false;
};

/// Keys and what they do, in two columns.
QWidget* keyLegend(const std::vector<std::pair<QString, QString>>& keys);

} // namespace gatehouse::ui
