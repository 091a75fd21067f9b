// Texts that another page has picked, on their way to the Review page, which may not have been made yet.
#pragma once

#include "ui/base/Session.h"

#include <QVariant>

namespace gatehouse::ui {

constexpr const char* offeredTextsProperty = "offeredTexts";

/// Opens the Review page, which asks what situation the items with these ids go to.
inline void offerToReview(Session& session, const Names& ids) {
    session.setProperty(offeredTextsProperty, QVariant::fromValue(ids));
    emit session.pageWanted(PageId::Review);
}

/// Gives each offer once.
inline Names takeOfferedTexts(Session& session) {
    auto ids = session.property(offeredTextsProperty).value<Names>();
    session.setProperty(offeredTextsProperty, {});
    return ids;
}

} // namespace gatehouse::ui
