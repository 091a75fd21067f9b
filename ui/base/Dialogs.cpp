#include "ui/base/Dialogs.h"

#include "ui/base/Controls.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>

namespace gatehouse::ui {

void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& action,
             std::function<void()> confirmed) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "Gatehouse",
                                qs(Html("<h3>{}</h3>{}", question.toStdString(), Html::lines(detail.toStdString()))),
                                QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::RichText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton* agree = box->addButton(withoutMnemonic(action), QMessageBox::AcceptRole);
    agree->setObjectName("confirm");
    setRole(agree, "primary");
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(agree, &QPushButton::clicked, parent, std::move(confirmed));
    box->open();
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

void askForText(QWidget* parent, const QString& question, const char* objectName,
                std::function<void(const QString&)> answered) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setObjectName(objectName);
    dialog->setWindowTitle("Gatehouse");
    dialog->setLabelText(question);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, std::move(answered));
    dialog->open();
}

} // namespace gatehouse::ui
