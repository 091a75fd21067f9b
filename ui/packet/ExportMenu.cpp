#include "ui/packet/ExportMenu.h"

#include "core/exports/Export.h"
#include "core/study/Verify.h"
#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"
#include "ui/catalog/AllPages.h"
#include "ui/packet/Packet.h"
#include "ui/packet/Pdf.h"

#include <QApplication>

namespace gatehouse::ui {
namespace {

void writeThen(Session& session, const Path& file, std::function<void(Job&)> write) {
    session.act(
        "Exporting",
        [write = std::move(write)](Job& job) {
            write(job);
            return true;
        },
        [&session, file](bool) { emit session.notified(notice(fmt::format("Wrote {}.", file.string()))); });
}

void exportPacket(Session& session, const Path& file, bool asPdf) {
    const SharedSnapshot state = session.snapshot();
    const std::string pick = state->report->decision.value_or(Decision{}).pick;
    session.act(
        "Drawing the charts",
        [state, row = pick.empty() ? session.selection() : pick](Job& job) {
            const Problems locks = checkLocks(*state->kind, state->study, job);
            // Behind a broken lock there may be no rows to draw from; the packet says so at its top.
            return std::pair(locks, packetFigures(*state, findNamed(allKindPages(), state->kind->name()),
                                                  hasErrors(locks) ? "" : row, job));
        },
        [&session, state, file, asPdf](const auto& found) {
            writeThen(
                session, file, [state, file, asPdf, locks = found.first, pictures = picturesOf(found.second)](Job&) {
                    const QString page = packetHtml(*state, locks, pictures);
                    writeExport(*state->kind, state->study, file,
                                viewOf(asPdf ? pdfOf(page, qs(state->report->title), packetWidth) : page.toUtf8()));
                });
        });
}

} // namespace

void exportTo(Session& session, const Path& file) {
    if (const std::string ending = folded(file.extension().string()); ending == ".html" || ending == ".pdf") {
        exportPacket(session, file, ending == ".pdf");
    } else {
        writeThen(session, file,
                  [state = session.snapshot(), file](Job& job) { exportStudy(*state->kind, state->study, file, job); });
    }
}

QMenu* exportMenu(QWidget* parent, const std::function<Session&()>& session) {
    auto* menu = new QMenu("&Export", parent);
    for (const auto& [text, ending] : {std::pair{"Packet as a &Web Page…", "html"},
                                       {"Packet as &PDF…", "pdf"},
                                       {"Table as &Markdown…", "md"},
                                       {"All Values as &CSV…", "csv"},
                                       {"Whole Study as a &Zip…", "zip"}}) {
        menu->addAction(text, menu,
                        [menu, session, suffix = QString(ending)] {
                            choosePath(QApplication::activeWindow() != nullptr ? QApplication::activeWindow()
                                                                               : menu->parentWidget(),
                                       Choose::NewFile, "Export", qs(session().folder().string()) + "." + suffix,
                                       "*." + suffix, [session](const Path& file) { exportTo(session(), file); });
                        })
            ->setObjectName(QString("export-") + ending);
    }
    return menu;
}

} // namespace gatehouse::ui
