// Dialogs. Each returns at once, and calls back only if the user goes through with it.
#pragma once

#include "core/io/Files.h"

#include <QWidget>

#include <functional>

namespace gatehouse::ui {

/// For what cannot be undone.
void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& action,
             std::function<void()> confirmed);

/// For an outcome that the user must not miss.
void inform(QWidget* parent, const QString& heading, const QString& detail);
/// Asks for a line of text to each prompt, and goes on only once none is blank. The fields are "answer0" and so on.
void askForLines(QWidget* parent, const QString& question, const QString& detail, const QStringList& prompts,
                 const QString& action, std::function<void(const QStringList&)> answered);

enum class Choose { Folder, ExistingFile, NewFile };

void choosePath(QWidget* parent, Choose what, const QString& title, const QString& suggested, const QString& filter,
                std::function<void(const Path&)> chosen);
void chooseExistingFiles(QWidget* parent, const QString& title, std::function<void(const std::vector<Path>&)> chosen,
                         const Path& folder = {});

} // namespace gatehouse::ui
