#include "ui/newstudy/FilePreview.h"

#include "ui/base/Controls.h"

#include <QAbstractItemView>
#include <QHeaderView>

namespace gatehouse::ui {

FilePreview::FilePreview() : caption_(paragraph({}, "muted")) {
    nameControl(files_, "broughtFiles", "The files that you brought");
    files_->setHeaderLabels({"File", "Looks like"});
    files_->setRootIsDecorated(false);
    files_->setTextElideMode(Qt::ElideRight); // cut in the middle, "23,500 rows" would read "500 rows"
    setRole(files_, "rows");
    caption_->setObjectName("previewCaption");
    nameControl(rows_, "previewRows", "The file's first rows");
    rows_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    styleAsList(rows_);
    setRole(rows_, "rows");
    rows_->verticalHeader()->hide();
    rows_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    rows_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    rows_->horizontalHeader()->setMaximumSectionSize(260);
    setLayout(column({growing(files_, 2), framed(column({caption_}), "footer", {8, 8, 8, 4}), growing(rows_, 3)}, 0));
    connect(files_, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* item) { showRows(files_->indexOfTopLevelItem(item)); });
}

void FilePreview::present(std::shared_ptr<const Survey> survey) {
    const auto isSame = [](const SurveyedFile& a, const SurveyedFile& b) {
        return a.name == b.name && a.table == b.table;
    };
    if (survey_ && std::ranges::equal(survey_->files, survey->files, isSame)) {
        return;
    }
    files_->clear();
    survey_ = std::move(survey);
    for (const SurveyedFile& file : survey_->files) {
        const QString summary = (file.trouble.empty() ? "" : "! ") + qs(file.summary());
        auto* item = new QTreeWidgetItem(files_, {qs(file.name), summary});
        item->setToolTip(0, tooltipOf(qs((survey_->root / file.name).string())));
        item->setToolTip(1, tooltipOf(summary));
    }
    files_->resizeColumnToContents(0);
    files_->setColumnWidth(0, std::min(files_->columnWidth(0) + 8, 250));
    const Names tables = survey_->tables();
    showFile(tables.empty() ? survey_->files.front().name : tables.front());
}

void FilePreview::showFile(const std::string& name) {
    if (const SurveyedFile* file = survey_ ? findNamed(survey_->files, name) : nullptr) {
        files_->setCurrentItem(files_->topLevelItem(static_cast<int>(file - survey_->files.data())));
    }
}

void FilePreview::showRows(int position) {
    rows_->setRowCount(0);
    rows_->setColumnCount(0);
    if (position < 0) {
        return;
    }
    const SurveyedFile& file = survey_->files.at(static_cast<std::size_t>(position));
    caption_->setText(qs(file.table ? "The first rows of " + file.name : file.name + ": " + file.summary()));
    setRole(caption_, file.trouble.empty() ? "muted" : "warn");
    if (!file.table) {
        return;
    }
    constexpr std::size_t mostFields = 40;
    constexpr std::size_t longestCell = 200;
    const TableSketch& table = *file.table;
    rows_->setRowCount(static_cast<int>(table.firstRows.size()));
    rows_->setColumnCount(static_cast<int>(std::min(table.fields.size(), mostFields)));
    for (int field = 0; field < rows_->columnCount(); ++field) {
        const auto at = static_cast<std::size_t>(field);
        rows_->setHorizontalHeaderItem(field, new QTableWidgetItem(qs(table.fields[at].name)));
        for (int line = 0; line < rows_->rowCount(); ++line) {
            const std::string& cell = table.firstRows[static_cast<std::size_t>(line)][at];
            // The folders that every row has would push what differs out of sight.
            constexpr std::size_t shortFolder = 12;
            const std::size_t shared = table.fields[at].folder.size();
            auto* item = new QTableWidgetItem(
                qs(shared > shortFolder && shared < cell.size() ? "…" + cell.substr(shared - 1) : cell)
                    .left(longestCell));
            item->setToolTip(tooltipOf(qs(cell).left(longestCell)));
            rows_->setItem(line, field, item);
        }
    }
    rows_->resizeColumnsToContents();
    rows_->horizontalHeader()->setStretchLastSection(true);
}

} // namespace gatehouse::ui
