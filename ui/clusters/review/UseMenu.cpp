#include "ui/clusters/review/UseMenu.h"

#include "core/clusters/models/Assign.h"
#include "core/clusters/review/SituationList.h"
#include "core/review/ReviewPass.h"
#include "ui/base/Dialogs.h"

#include <QMenu>
#include <QPointer>

namespace gatehouse::ui {
namespace {

void exportSituationTable(Session& session, const Path& file) {
    session.act(
        "Writing the table",
        [snapshot = session.snapshot(), file](Job& job) {
            return clusters::exportSituations(*snapshot->kind, snapshot->study, file, job);
        },
        [&session, file](const clusters::SituationTable& table) {
            Problems said = notice(table.inWords(file));
            said.insert(said.end(), table.notes.begin(), table.notes.end());
            emit session.notified(said);
        });
}

void assignTo(QWidget* parent, Session& session, const Path& texts, const Path& vectors) {
    const Path suggested = texts.parent_path() / (texts.stem().string() + "-situations.csv");
    choosePath(parent, Choose::NewFile, "Save their situations", qs(suggested.string()), "Tables (*.csv)",
               [&session, texts, vectors](const Path& file) {
                   session.act(
                       "Assigning the texts",
                       [snapshot = session.snapshot(), request = clusters::AssignRequest{texts, file, vectors}](
                           Job& job) { return clusters::assignTexts(*snapshot->kind, snapshot->study, request, job); },
                       [&session, file](const clusters::Assigned& assigned) {
                           Problems said = notice("Wrote " + file.string() + ": " + assigned.inWords());
                           said.insert(said.end(), assigned.notes.begin(), assigned.notes.end());
                           emit session.notified(said);
                       });
               });
}

void askForNewTexts(QWidget* parent, Session& session, bool withVectors) {
    choosePath(parent, Choose::ExistingFile, "Choose the new texts: a table, or a .txt with one to a line", "", "",
               [parent, &session, withVectors](const Path& texts) {
                   if (!withVectors) {
                       assignTo(parent, session, texts, {});
                       return;
                   }
                   choosePath(
                       parent, Choose::ExistingFile, "Choose their vectors, from the model that made the study's",
                       qs(texts.parent_path().string()), "Vectors (*.npy *.json)",
                       [parent, &session, texts](const Path& vectors) { assignTo(parent, session, texts, vectors); });
               });
}

void assignNewTexts(QWidget* parent, Session& session) {
    session.act(
        "Reading the plan",
        [snapshot = session.snapshot()](Job&) { return clusters::needsVectorsToAssign(snapshot->study); },
        [shown = QPointer(parent), &session](bool withVectors) {
            if (shown != nullptr) {
                askForNewTexts(shown, session, withVectors);
            }
        });
}

} // namespace

QPushButton* useButton(Session& session) {
    QPushButton* use = button("Use…", "useSituations");
    auto* menu = new QMenu(use);
    menu->addAction("Export a table of texts and situations…", use,
                    [use, &session] {
                        choosePath(use, Choose::NewFile, "Export the situations", "situations.csv", "Tables (*.csv)",
                                   [&session](const Path& file) { exportSituationTable(session, file); });
                    })
        ->setObjectName("exportSituations");
    menu->addAction("Give new texts their situations…", use, [use, &session] { assignNewTexts(use, session); })
        ->setObjectName("assignTexts");
    use->setMenu(menu);
    const auto follow = [use, &session] { use->setHidden(!isReviewApplied(session.snapshot()->study)); };
    QObject::connect(&session, &Session::changed, use, follow);
    QTimer::singleShot(0, use, follow); // once it has a parent
    use->hide();
    return use;
}

} // namespace gatehouse::ui
