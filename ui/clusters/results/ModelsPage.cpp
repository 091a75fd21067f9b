#include "ui/clusters/results/ModelsPage.h"

#include "core/clusters/models/Embed.h"
#include "core/clusters/models/Judge.h"
#include "core/clusters/rounds/LoadedStudy.h"

#include <QLayoutItem>

namespace gatehouse::ui {
namespace {

QString destinationOf(const clusters::ModelServer& server) {
    return qs(server.inWords());
}

} // namespace

ModelsPage::ModelsPage(Session& session) : Page(session) {
    empty_ = new EmptyState(scrolledColumn(boxed(column({boxed(cards_), outcome_, nullptr}, 16)), 780));
    fillWith(this, empty_);
}

void ModelsPage::refresh() {
    while (const QLayoutItem* item = cards_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    Problems faults; // the Plan page names them
    collectRefusal(faults, [&] {
        if (const auto specs = embeddingsOf(clusters::parsePlan(snapshot().planText)); !specs.empty()) {
            cards_->addWidget(embeddingCard(specs));
        }
    });
    collectRefusal(faults, [&] {
        for (const clusters::JudgeSpec& judge : clusters::frozenPlanOf(snapshot().study).judges) {
            cards_->addWidget(judgeCard(judge));
        }
    });
    if (cards_->count() > 0) {
        empty_->showContent();
    } else {
        empty_->showMessage(
            "No model to ask",
            R"(A model served by Ollama can embed the texts, or judge clusters to give the signal FIT. Name one under "vectors" or "judges"; a judge also needs the plan to be frozen.)",
            "Open the plan", [this] { emit session().pageWanted(PageId::Plan); });
    }
}

QWidget* ModelsPage::embeddingCard(const std::vector<clusters::VectorsSpec>& specs) {
    QStringList lines;
    for (const clusters::VectorsSpec& spec : specs) {
        lines << "If " + qs(spec.file) + " is absent, " +
                     (spec.builtIn ? "makes it on this computer from the wording of each item's " + qs(spec.field)
                                   : "sends each item's " + qs(spec.field) + " to " + destinationOf(*spec.server)) +
                     ".";
    }
    QPushButton* embed = button("Embed", "embed");
    connect(embed, &QPushButton::clicked, this, [this] {
        session().act(
            "Embedding", [folder = session().folder()](Job& job) { return clusters::embedItems(folder, job); },
            [this](const Names& done) { outcome_->setText(qs(joined(done, "\n"))); });
    });
    return framed(column({label("Vectors", "heading"), paragraph(lines.join('\n')), boxed(row({embed, nullptr}))}),
                  "card", {20, 14, 20, 14});
}

QWidget* ModelsPage::judgeCard(const clusters::JudgeSpec& judge) {
    QPushButton* pilot = button("Try five clusters", "pilot");
    QPushButton* all = button("Judge every cluster", "judge", "primary");
    for (QPushButton* made : {pilot, all}) {
        connect(made, &QPushButton::clicked, this,
                [this, name = judge.name, trial = made == pilot] { askJudge(name, trial); });
    }
    return framed(
        column({paragraph("Judge " + qs(judge.name), "heading"),
                paragraph(qs(fmt::format("Sends up to {} of each cluster to ", counted(judge.members, "text"))) +
                          destinationOf(judge.server) +
                          ". Each reply is saved as it comes, so you can cancel and go on later."),
                paragraph(qs(judge.system.empty() ? judge.prompt : judge.system + "\n\n" + judge.prompt), "muted"),
                boxed(row({pilot, all, nullptr}))}),
        "card", {20, 14, 20, 14});
}

void ModelsPage::askJudge(const std::string& name, bool pilot) {
    session().act(
        "Judging",
        [folder = session().folder(), request = clusters::Judging{name, pilot}](Job& job) {
            return judgeClusters(folder, request, job);
        },
        [this](clusters::Judged judged) {
            judged.samples.push_back(judged.inWords());
            outcome_->setText(qs(joined(judged.samples, "\n\n")));
            emit session().notified(judged.failures);
        });
}

} // namespace gatehouse::ui
