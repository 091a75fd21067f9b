#include "ui/packet/ExportMenu.h"

#include "core/exports/Export.h"
#include "ui/base/Controls.h"
#include "ui/base/Dialogs.h"
#include "ui/packet/Printing.h"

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

void exportPacket(Session& session, const Path& file) {
    const SharedSnapshot state = session.snapshot();
    session.act(
        "Drawing the charts",
        [state, row = session.selection()](Job& job) { return packetOf(*state->kind, state->study, row, job); },
        [&session, state, file](const Packet& packet) {
            writeThen(session, file, [state, file, packet, pictures = picturesOf(packet)](Job&) {
                writePacket(*state->kind, state->study, packet, pictures, file);
            });
        });
}

} // namespace

void exportTo(Session& session, const Path& file) {
    if (namesAPacket(file)) {
        exportPacket(session, file);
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
        const auto choose = [menu, session, suffix = QString(ending)] {
            QWidget* window =
                QApplication::activeWindow() != nullptr ? QApplication::activeWindow() : menu->parentWidget();
            choosePath(window, Choose::NewFile, "Export", qs(session().folder().string()) + "." + suffix, "*." + suffix,
                       [session](const Path& file) { exportTo(session(), file); });
        };
        menu->addAction(text, menu, choose)->setObjectName(QString("export-") + ending);
    }
    return menu;
}

} // namespace gatehouse::ui
