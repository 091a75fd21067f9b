#include "ui/packet/Printing.h"

#include "core/exports/Export.h"
#include "ui/base/Controls.h"
#include "ui/charts/ChartView.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QImage>
#include <QPageLayout>
#include <QPageSize>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFormat>

#include <cmath>

namespace gatehouse::ui {
namespace {

/// All of it, at once: Qt's layout of only a part loses the paragraphs between tables.
void layOutPages(QTextDocument& document, QSizeF page) {
    document.setPageSize(page);
    document.documentLayout()->documentSize();
}

/// QTextDocument has no "keep with next", and would leave a heading alone at the foot of a page. Each break costs a
/// layout, so the third level, of which there may be thousands, is left out.
void keepHeadingsWithWhatFollows(QTextDocument& document) {
    constexpr double leastRoom = 150;
    const double pageHeight = document.pageSize().height();
    const auto placeOf = [&](const QTextBlock& block) { return document.documentLayout()->blockBoundingRect(block); };
    for (QTextBlock block = document.begin(); block.next().isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() == 2 || format.headingLevel() == 4) {
            const double top = placeOf(block).top();
            const double foot = (std::floor(top / pageHeight) + 1) * pageHeight;
            if (std::max(top + leastRoom, placeOf(block.next()).bottom()) > foot) {
                format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
                QTextCursor(block).setBlockFormat(format);
                layOutPages(document, document.pageSize());
            }
        }
    }
}

QByteArray pdfOf(const Html& html, const QString& title) {
    constexpr double footerHeight = 30;
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(title);
    writer.setCreator("Gatehouse");
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({14, 14, 14, 10}, QPageLayout::Millimeter);
    writer.setResolution(600);
    QTextDocument document;
    document.setUndoRedoEnabled(false);
    document.setHtml(qs(html));
    const double width =
        packetWidth * QImage(1, 1, QImage::Format_Mono).logicalDpiX() / 96.0 + 2 * document.documentMargin() + 2;
    const QSizeF page(width, width * writer.height() / writer.width() - footerHeight);
    layOutPages(document, page);
    keepHeadingsWithWhatFollows(document);
    QPainter painter(&writer);
    QFont small = document.defaultFont();
    small.setPixelSize(11);
    for (int number = 0; number < document.pageCount(); ++number) {
        if (number > 0) {
            writer.newPage();
        }
        const QRectF part(QPointF(0, number * page.height()), page);
        const QRectF sheet = part.adjusted(0, 0, 0, footerHeight);
        painter.setWindow(sheet.toRect());
        document.drawContents(&painter, part);
        painter.setFont(small);
        painter.setPen(lightColours().muted);
        painter.drawText(sheet, Qt::AlignBottom | Qt::AlignHCenter,
                         QString("%1 of %2").arg(number + 1).arg(document.pageCount()));
    }
    painter.end();
    return bytes.data();
}

} // namespace

std::vector<QByteArray> picturesOf(const Packet& packet) {
    std::vector<QByteArray> pictures;
    for (const Figure& figure : packet.figures) {
        ChartView view("picture", {});
        view.resize(packetWidth, figure.height);
        view.present(figure.plot, lightColours());
        QBuffer png(&pictures.emplace_back());
        view.image().save(&png, "PNG");
    }
    return pictures;
}

void writePacket(const Kind& kind, const Study& study, const Packet& packet, const std::vector<QByteArray>& pictures,
                 const Path& file) {
    const Html page = packet.page(pictures);
    writeExport(kind, study, *packet.report, file,
                exportFormatOf(file) == ExportFormat::Pdf ? viewOf(pdfOf(page, qs(packet.report->title)))
                                                          : page.markup());
}

} // namespace gatehouse::ui
