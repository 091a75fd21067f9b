// The one way to build HTML. Users' text stays text, since whatever is not already Html is escaped.
#pragma once

#include "core/io/Text.h"

namespace gatehouse {

class Html {
public:
    Html() = default;
    /// Fills each {} of `pattern`, which is ours and is markup.
    template <typename... Arguments>
    explicit Html(fmt::format_string<std::conditional_t<true, std::string, Arguments>...> pattern,
                  const Arguments&... arguments)
        : markup_(fmt::format(pattern, markupOf(arguments)...)) {}

    /// Text whose line breaks show.
    static Html lines(std::string_view text);

    Html& operator+=(const Html& more) {
        markup_ += more.markup_;
        return *this;
    }
    friend Html operator+(Html first, const Html& second) { return first += second; }
    bool empty() const { return markup_.empty(); }
    const std::string& markup() const { return markup_; }

private:
    static std::string escaped(std::string_view text);
    static std::string markupOf(const Html& html) { return html.markup_; }
    static std::string markupOf(const auto& value) { return escaped(fmt::format("{}", value)); }

    std::string markup_;
};

} // namespace gatehouse
