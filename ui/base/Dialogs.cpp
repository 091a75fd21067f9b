#include "ui/base/Dialogs.h"

#include "ui/base/Controls.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QScreen>

namespace gatehouse::ui {

namespace {

/// Opens a dialog as tall as its text, which scrolls once the screen is too short, and returns the button for
/// `action`. A message box sizes itself before the style sheet applies, and so cuts its text off.
QPushButton* openMessage(QWidget* parent, const QString& heading, const QString& detail, const QString& action,
                         bool canCancel, const QList<QLineEdit*>& fields = {}) {
    constexpr int textWidth = 460;
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Gatehouse");
    auto* buttons = new QDialogButtonBox;
    QPushButton* agree = button(withoutMnemonic(action), "confirm", "primary");
    QPushButton* first = agree;
    buttons->addButton(agree, QDialogButtonBox::AcceptRole);
    if (canCancel) {
        QPushButton* cancel = button("Cancel", "cancel");
        buttons->addButton(cancel, QDialogButtonBox::RejectRole);
        first = fields.empty() ? cancel : agree;
    }
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QWidget* words = boxed(
        column({paragraph(heading, "title", "confirmQuestion"), paragraph(detail, "", "confirmDetail"), nullptr}, 10));
    QScrollArea* scrolled = scroller(words);
    QVBoxLayout* layout = column({scrolled}, 10);
    for (QLineEdit* line : fields) {
        layout->addWidget(line);
    }
    layout->addSpacing(6);
    layout->addWidget(buttons);
    dialog->setLayout(layout);
    layout->setContentsMargins(24, 20, 24, 18);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    dialog->ensurePolished();
    const int needed = words->heightForWidth(textWidth) + 2;
    const int room = dialog->screen()->availableGeometry().height() * 6 / 10;
    scrolled->setVerticalScrollBarPolicy(needed > room ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAlwaysOff);
    scrolled->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scrolled->setFixedSize(textWidth, std::min(needed, room));
    first->setDefault(true);
    (fields.empty() ? static_cast<QWidget*>(first) : fields.front())->setFocus();
    dialog->open();
    return agree;
}

} // namespace

void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& action,
             std::function<void()> confirmed) {
    QObject::connect(openMessage(parent, question, detail, action, true), &QPushButton::clicked, parent,
                     std::move(confirmed));
}

void inform(QWidget* parent, const QString& heading, const QString& detail) {
    openMessage(parent, heading, detail, "OK", false);
}

void askForLines(QWidget* parent, const QString& question, const QString& detail, const QStringList& prompts,
                 const QString& action, std::function<void(const QStringList&)> answered) {
    QList<QLineEdit*> fields;
    for (const QString& prompt : prompts) {
        fields << field(prompt, qPrintable("answer" + QString::number(fields.size())));
    }
    const auto answers = [fields] {
        QStringList lines;
        std::ranges::transform(fields, std::back_inserter(lines),
                               [](const QLineEdit* line) { return line->text().trimmed(); });
        return lines;
    };
    QPushButton* agree = openMessage(parent, question, detail, action, true, fields);
    agree->setEnabled(fields.empty());
    for (const QLineEdit* line : fields) {
        QObject::connect(line, &QLineEdit::textChanged, agree,
                         [agree, answers] { agree->setEnabled(!answers().contains("")); });
    }
    QObject::connect(agree, &QPushButton::clicked, parent,
                     [answers, answered = std::move(answered)] { answered(answers()); });
}

void choosePath(QWidget* parent, Choose what, const QString& title, const QString& suggested, const QString& filter,
                std::function<void(const Path&)> chosen) {
    auto* dialog = new QFileDialog(parent, title, suggested, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(what == Choose::Folder
                            ? QFileDialog::Directory
                            : (what == Choose::NewFile ? QFileDialog::AnyFile : QFileDialog::ExistingFile));
    dialog->setAcceptMode(what == Choose::NewFile ? QFileDialog::AcceptSave : QFileDialog::AcceptOpen);
    dialog->setDefaultSuffix(what == Choose::NewFile ? QFileInfo(suggested).suffix() : "");
    if (what == Choose::NewFile && filter.contains(";;")) { // each filter is then a format
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& format) {
            dialog->setDefaultSuffix(format.section('.', -1).chopped(1));
        });
    }
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [chosen = std::move(chosen)](const QString& path) { chosen(path.toStdString()); });
    dialog->open();
}

void chooseExistingFiles(QWidget* parent, const QString& title, std::function<void(const std::vector<Path>&)> chosen,
                         const Path& folder) {
    auto* dialog = new QFileDialog(parent, title, qs(folder.string()));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                     [chosen = std::move(chosen)](const QStringList& files) {
                         std::vector<Path> paths;
                         std::ranges::transform(files, std::back_inserter(paths), &QString::toStdString);
                         chosen(paths);
                     });
    dialog->open();
}

} // namespace gatehouse::ui
