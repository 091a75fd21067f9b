// A read-only page of our own HTML. It follows no link and loads no file.
#pragma once

#include "core/io/Html.h"

#include <QTextBrowser>

namespace gatehouse::ui {

class HtmlView : public QTextBrowser {
public:
    HtmlView(const char* objectName, const QString& accessibleName);

    /// The classes muted, accent, pass, warn and fail give colours, and "marked" highlights words.
    void present(const Html& page);
    /// An image that `<img src=…>` can name.
    void addImage(const QString& name, const QImage& image) { images_[name] = image; }

    QVariant loadResource(int type, const QUrl& name) override;

private:
    QHash<QString, QImage> images_;
};

} // namespace gatehouse::ui
