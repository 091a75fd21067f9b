#include "ui/clusters/label/SheetWindow.h"

#include "core/io/Sha256.h"
#include "ui/widgets/Banner.h"

#include <QSettings>

namespace gatehouse::ui {

SheetWindow::SheetWindow(clusters::Sheet sheet) : sheet_(std::move(sheet)) {
    stack_->addWidget(welcome());
    setLayout(column({stack_}));
    setFocusProxy(name_);
    const QString earlier = QSettings().value(readerKey()).toString();
    name_->setText(!earlier.isEmpty() ? earlier : (sheet_.reader.empty() ? userName() : qs(sheet_.reader)));
    if (!earlier.isEmpty()) {
        start();
    }
}

QString SheetWindow::readerKey() const {
    return "readers/" + qs(shortHash(sha256(sheet_.mapSha256 + sheet_.reader)));
}

QWidget* SheetWindow::welcome() {
    QPushButton* begin = button("Start labelling", "startLabelling", "primary");
    connect(begin, &QPushButton::clicked, this, &SheetWindow::start);
    connect(name_, &QLineEdit::returnPressed, this, &SheetWindow::start);
    problem_->hide();
    const QString task =
        sheet_.pass == clusters::Pass::Settle
            ? " on which readers disagree. Read each, and settle its label."
            : " of short texts. Read each, and say whether its texts share something that you can name.";
    QWidget* card = framed(
        column(
            {paragraph("Round “" + qs(sheet_.round) + "”", "title"),
             paragraph(qs(counted(sheet_.clusters.size(), "cluster")) + task),
             paragraph("Every label is saved on this computer as you go, so you can stop anywhere and open the sheet "
                       "again. At the end you save one file to send back.",
                       "muted"),
             framed(row({name_, begin}), "", {0, 8, 0, 0}), problem_},
            10),
        "card", {24, 22, 24, 22});
    return scrolledColumn(boxed(column({nullptr, card, nullptr})), 560);
}

void SheetWindow::start() {
    const std::string reader = name_->text().toStdString();
    Problems problems;
    collectRefusal(problems, [&] {
        const clusters::LabelBook book = bookBesideSheet(applicationFolder("sheets"), sheet_, reader);
        delete std::exchange(view_, nullptr);
        view_ = new LabelView({orderedFor(sheet_, reader), book, book.read()}, "Save the file to send back…");
    });
    problem_->setText(problemLines(problems, 3));
    problem_->setVisible(!problems.empty());
    if (!problems.empty()) {
        return;
    }
    QSettings().setValue(readerKey(), name_->text());
    stack_->setCurrentIndex(stack_->addWidget(view_));
    setFocusProxy(view_);
    view_->setFocus();
    view_->onLeaving(
        [this] {
            stack_->setCurrentIndex(0);
            setFocusProxy(name_);
            name_->setFocus();
        },
        [this] { view_->footer().saveCopy(); });
}

} // namespace gatehouse::ui
