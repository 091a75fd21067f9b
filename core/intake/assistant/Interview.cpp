#include "core/intake/assistant/Interview.h"

#include "core/io/Cells.h"

#include <QStringList>

#include <cmath>

namespace gatehouse {
namespace {

/// With a decimal point or comma. Nothing for "1,000", which could be one or a thousand.
std::optional<double> typedNumber(std::string_view text) {
    const auto number = writtenNumber(text);
    const bool doubtful = number && number->form == WrittenNumber::Form::Doubtful && number->mark == ',';
    return number && !doubtful ? std::optional(number->value) : std::nullopt;
}

/// The value of the offer that `text` names.
std::optional<std::string> offerNamed(const Offers& offers, const std::string& text) {
    auto found = std::ranges::find(offers, text, &Offer::value);
    if (found == offers.end()) {
        found = std::ranges::find_if(offers, [&](const Offer& offer) {
            return sameIgnoringCase(offer.label, text) || (offer.value.empty() && text == noneOffer);
        });
    }
    return found == offers.end() ? std::nullopt : std::optional(found->value);
}

TypedWeights weightsIn(const std::string& text) {
    TypedWeights weights;
    for (const std::string& term : partsOfList(text)) {
        const std::size_t sign = term.rfind('=');
        weights[term.substr(0, sign)] = sign == std::string::npos ? "?" : term.substr(sign + 1);
    }
    return weights;
}

} // namespace

Names partsOfList(const std::string& text) {
    Names parts;
    for (const QString& part : QString::fromStdString(text).split(',')) {
        addOnce(parts, part.trimmed().toStdString());
    }
    std::erase(parts, "");
    return parts;
}

std::string Question::promptOrLabel() const {
    if (!prompt.empty()) {
        return prompt;
    }
    return label.empty() ? section : label;
}

std::string Question::answerInWords() const {
    if (const auto* text = std::get_if<std::string>(&answer)) {
        const auto offer = std::ranges::find(offers, *text, &Offer::value);
        return offer == offers.end() ? *text : offer->label;
    }
    auto parts = answerAs<Names>(answer);
    for (const auto& [name, weight] : answerAs<TypedWeights>(answer)) {
        if (!weight.empty()) {
            parts.push_back(fmt::format("{}={}", name, weight));
        }
    }
    return parts.empty() && answer.index() != 0 ? noneOffer : listed(parts, 4);
}

Offers offersOf(const Names& names, const std::string& none) {
    Offers offers = none.empty() ? Offers{} : Offers{{"", none}};
    for (const std::string& name : names) {
        if (!name.empty() || none.empty()) {
            offers.push_back({name, name.empty() ? "(no name)" : name});
        }
    }
    return offers;
}

void Interview::section(Stage stage, const std::string& heading, const std::string& file) {
    next_ = {.stage = stage, .section = heading, .file = file};
}

Question& Interview::ask(Question::Type type, const std::string& key, const std::string& label, Offers offers) {
    Question& question = questions_.emplace_back(next_);
    question.type = type;
    question.key = key;
    question.label = label;
    question.offers = std::move(offers);
    return question;
}

std::string Interview::choose(const std::string& key, const std::string& label, Offers offers,
                              const std::string& proposed) {
    Question& question = ask(Question::Type::Choice, key, label, std::move(offers));
    if (const auto* given = std::get_if<std::string>(&answers_[key])) {
        if (const auto value = offerNamed(question.offers, *given)) {
            question.answer = *value;
            return *value;
        }
        question.strayAnswer = inQuotes(*given);
    }
    if (std::ranges::count(question.offers, proposed, &Offer::value) > 0) {
        question.answer = proposed;
        return proposed;
    }
    fault(question.offers.empty() ? "Nothing that you brought fits here." : "Choose one.");
    return proposed;
}

Names Interview::tick(const std::string& key, const std::string& label, const Names& offers, const Names& proposed) {
    Names wanted = answerAs(answers_[key], proposed);
    Question& question = ask(Question::Type::Ticks, key, label, offersOf(offers));
    if (const auto* text = std::get_if<std::string>(&answers_[key])) {
        wanted = contains(offers, *text) ? Names{*text} : partsOfList(*text == noneOffer ? "" : *text);
        for (const std::string& name : wanted) {
            question.strayAnswer = contains(offers, name) ? question.strayAnswer : inQuotes(name);
        }
    }
    const auto seen = answerAs<SeenTicks>(answers_[key]);
    Names ticked;
    std::ranges::copy_if(offers, std::back_inserter(ticked), [&](const std::string& name) {
        return seen.contains(name) ? seen.at(name) : contains(wanted, name);
    });
    question.answer = ticked;
    return ticked;
}

std::string Interview::text(const std::string& key, const std::string& label, const std::string& proposed,
                            Question::Type type) {
    const std::string answer = answerAs(answers_[key], proposed);
    ask(type, key, label, {}).answer = answer;
    return std::string(trimmed(answer));
}

double Interview::number(const std::string& key, const std::string& label, double proposed, double least, double most) {
    const auto answer = typedNumber(text(key, label, compact(proposed)));
    if (answer && *answer >= least && *answer <= most) {
        return *answer;
    }
    fault(fmt::format("Give a number from {} to {}, without thousands separators.", compact(least), compact(most)));
    return proposed;
}

std::size_t Interview::whole(const std::string& key, const std::string& label, std::size_t proposed, std::size_t least,
                             std::size_t most) {
    // Digits only, since "1,000" could be one or a thousand.
    const std::string answer = text(key, label, std::to_string(proposed));
    const double value =
        answer.find_first_not_of("0123456789") == std::string::npos ? parseNumber(answer).value_or(-1) : -1;
    if (value >= static_cast<double>(least) && value <= static_cast<double>(most)) {
        return static_cast<std::size_t>(value);
    }
    fault(fmt::format("Give a whole number from {} to {}.", least, most));
    return proposed;
}

Json Interview::weights(const std::string& key, const std::string& label, const Names& names) {
    constexpr double heaviest = 1000;
    auto given = answerAs(answers_[key], weightsIn(answerAs<std::string>(answers_[key])));
    Question& question = ask(Question::Type::Weights, key, label, offersOf(names));
    question.answer = given;
    for (const auto& [name, weight] : given) {
        question.strayAnswer = contains(names, name) ? question.strayAnswer : inQuotes(name);
    }
    Json weights = Json::object();
    for (const std::string& name : names) {
        const std::string text(trimmed(given[name]));
        const double weight = text.empty() ? 0 : typedNumber(text).value_or(-1);
        if (std::isnan(weight) || weight < 0 || weight > heaviest) {
            fault(fmt::format("Give {} a weight from 0 to {}, or leave it empty.", name, compact(heaviest)));
        } else if (weight > 0) {
            weights[name] = weight;
        }
    }
    return weights;
}

void Interview::askAnyway() {
    Question& question = questions_.back();
    question.isWorthAsking = answers_[question.key].index() == 0 || !question.strayAnswer.empty();
}

void Interview::stop(const std::string& key, const std::string& label, const std::string& message) {
    ask(Question::Type::Remark, key, label, {}).fault = message;
}

void Interview::remark(const std::string& text) {
    ask(Question::Type::Remark, "", "", {}).help = text;
}

} // namespace gatehouse
