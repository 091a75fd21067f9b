#include "ui/shell/HelpWindow.h"

#include "ui/base/Controls.h"
#include "ui/base/Keys.h"
#include "ui/base/Theme.h"

#include <QDialog>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

namespace gatehouse::ui {
namespace {

class ManualView final : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource) {
            return QTextBrowser::loadResource(type, name);
        }
        QImage picture = QImage(":/docs/images/" + name.fileName())
                             .scaledToWidth(qRound(700 * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }

    /// Qt's Markdown has heavy, tight tables and no room above headings.
    void restyle() {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setBorderCollapse(true);
                format.setBorderBrush(colours().border);
                format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                format.setCellPadding(5);
                format.setTopMargin(8);
                format.setBottomMargin(8);
                table->setFormat(format);
            }
        }
        for (QTextBlock block = document()->begin().next(); block.isValid(); block = block.next()) {
            if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
                format.setTopMargin(20);
                QTextCursor(block).setBlockFormat(format);
            }
        }
    }
};

} // namespace

void showHelp(QWidget* parent, const QString& page) {
    delete parent->findChild<QDialog*>("help");
    auto* dialog = new QDialog(parent);
    auto* view = new ManualView;
    QPushButton* back = button("Back", "helpBack");
    QPushButton* contents = button("Contents", "helpContents");
    QLineEdit* search = field("Find on this page", "helpSearch");
    dialog->setObjectName("help");
    dialog->setWindowTitle("Gatehouse Manual");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setLayout(column({framed(row({back, contents, search}), "header", {10, 8, 10, 8}), view}, 0));
    dialog->resize(800, parent->height() - 60);
    nameControl(view, "manual", "The manual");
    view->setOpenExternalLinks(true);
    view->document()->setDocumentMargin(24);
    back->setAutoDefault(false);
    back->setEnabled(false);
    contents->setAutoDefault(false);
    QObject::connect(view, &QTextBrowser::sourceChanged, view, [view] { view->restyle(); });
    findWith(dialog, search);
    QObject::connect(view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(back, &QPushButton::clicked, view, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, view, [view] { view->setSource(QUrl("qrc:/docs/README.md")); });
    QObject::connect(search, &QLineEdit::returnPressed, view, [view, search] {
        if (!view->find(search->text())) {
            view->moveCursor(QTextCursor::Start);
            view->find(search->text());
        }
    });
    view->setSource(QUrl("qrc:/docs/" + page));
    view->setFocus();
    dialog->show();
}

} // namespace gatehouse::ui
