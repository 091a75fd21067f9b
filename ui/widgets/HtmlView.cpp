#include "ui/widgets/HtmlView.h"

#include "ui/base/Controls.h"
#include "ui/base/Theme.h"

#include <QUrl>

namespace gatehouse::ui {

HtmlView::HtmlView(const char* objectName, const QString& accessibleName) {
    nameControl(this, objectName, accessibleName);
    setOpenLinks(false);
    setTabChangesFocus(true);
    document()->setDocumentMargin(16);
}

void HtmlView::present(const Html& page) {
    const Colours& c = colours();
    document()->setDefaultStyleSheet(
        QString(".muted {color: %1} .pass {color: %2} .warn {color: %3} .fail {color: %4} .accent {color: %5} "
                ".marked {background-color: %6; font-weight: 600; text-decoration: underline} "
                "a {color: %5; text-decoration: none} p {margin: 0 0 6px 0} "
                "h3 {font-weight: 500; margin: 0 0 6px 0} h4 {font-weight: 500; margin: 14px 0 4px 0}")
            .arg(c.muted.name(), c.pass.name(), c.warn.name(), c.fail.name(), c.accent.name(), c.warnWash.name()));
    document()->clear(); // forgets the images of the page before
    setHtml(qs(page));
}

QVariant HtmlView::loadResource(int /*type*/, const QUrl& name) {
    return images_.value(name.toString(), QImage(1, 1, QImage::Format_Mono));
}

} // namespace gatehouse::ui
