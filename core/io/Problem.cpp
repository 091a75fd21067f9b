#include "core/io/Problem.h"

#include <algorithm>

namespace gatehouse {
namespace {

std::string oneToALine(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text += (text.empty() ? "" : "\n") + problem.text();
    }
    return text;
}

bool isError(const Problem& problem) {
    return problem.severity == Severity::Error;
}

} // namespace

std::string Problem::text() const {
    std::string place = file;
    if (line != 0) {
        place += ":" + std::to_string(line);
    }
    if (!key.empty()) {
        place += (place.empty() ? "" : ": ") + key;
    }
    return place.empty() ? message : place + ": " + message;
}

bool callsFor(const Problems& problems, Remedy remedy) {
    return std::ranges::count(problems, remedy, &Problem::remedy) > 0;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(problems, isError);
}

Refusal::Refusal(Problems problems) : std::runtime_error(oneToALine(problems)), problems_(std::move(problems)) {}

Refusal::Refusal(const std::string& message) : Refusal("", message) {}

Refusal::Refusal(const std::string& file, const std::string& message, std::size_t line)
    : Refusal(Problems{{.file = file, .message = message, .line = line}}) {}

Problems problemsOfCurrentException() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return refusal.problems();
    } catch (const std::bad_alloc&) {
        return {{.message = "There is not enough memory for this. Close other programs, or use smaller inputs."}};
    } catch (const std::exception& error) {
        return {{.message = error.what()}};
    }
}

void refuseOnErrors(const Problems& problems) {
    Problems errors;
    std::ranges::copy_if(problems, std::back_inserter(errors), isError);
    if (!errors.empty()) {
        throw Refusal(std::move(errors));
    }
}

} // namespace gatehouse
