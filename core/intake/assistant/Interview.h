// The questions that lead to a plan. An assistant asks them in order, and each call returns the answer so far: the
// person's if it is still on offer, and otherwise the proposal. So a change of answer is just another pass.
#pragma once

#include "core/io/Json.h"
#include "core/io/Text.h"

#include <map>
#include <variant>

namespace gatehouse {

enum class Stage { Files, Fields, Rules, Create };

struct Offer {
    std::string value;
    std::string label;

    bool operator==(const Offer&) const = default;
};

using Offers = std::vector<Offer>;

/// Each name as its own label, after an offer of "" if `none` names one.
Offers offersOf(const Names& names, const std::string& none = "");

/// What stands between the commas, each once.
Names partsOfList(const std::string& text);

/// By offer, the weight as it was typed.
using TypedWeights = std::map<std::string, std::string>;
/// By offer, whether it is ticked. One that came with a later file is not among them, and follows the proposal.
using SeenTicks = std::map<std::string, bool>;
/// Nothing yet; a choice or typed text; the ticked values; or weights. Any question takes text, as a command line
/// gives it: an offer's value or label, "a,b" for ticks, "a=0.7,b=0.3" for weights, and `noneOffer` for none.
using Answer = std::variant<std::monostate, std::string, Names, TypedWeights, SeenTicks>;
constexpr const char* noneOffer = "none";
/// By the questions' keys.
using Answers = std::map<std::string, Answer>;

/// `otherwise` unless the answer is of that type.
template <typename Value>
Value answerAs(const Answer& answer, const Value& otherwise = {}) {
    return std::holds_alternative<Value>(answer) ? std::get<Value>(answer) : otherwise;
}

struct Question {
    enum class Type { Choice, Ticks, Text, Folder, Weights, Remark };

    Type type = Type::Remark;
    std::string key;
    std::string label;
    Offers offers;
    Answer answer;
    std::string help;
    /// What must change before a plan can be written.
    std::string fault;
    Stage stage = Stage::Files;
    std::string section;
    /// The file that it is about, if any.
    std::string file;
    /// The whole question, for when it stands alone.
    std::string prompt;
    /// Its proposal will do, but it is worth asking, and has no answer that is still on offer.
    bool isWorthAsking = false;
    /// What was answered and is not on offer.
    std::string strayAnswer;

    std::string promptOrLabel() const;
    /// By its offers' labels; empty while it is open.
    std::string answerInWords() const;
};

class Interview {
public:
    explicit Interview(Answers answers) : answers_(std::move(answers)) {}

    void section(Stage stage, const std::string& heading, const std::string& file = "");

    /// With a proposal that is not on offer, it stays unanswered, which is a fault, and returns that proposal.
    std::string choose(const std::string& key, const std::string& label, Offers offers, const std::string& proposed);
    Names tick(const std::string& key, const std::string& label, const Names& offers, const Names& proposed);
    std::string text(const std::string& key, const std::string& label, const std::string& proposed,
                     Question::Type type = Question::Type::Text);
    /// An answer outside the range is a fault, and returns the proposal.
    double number(const std::string& key, const std::string& label, double proposed, double least, double most);
    std::size_t whole(const std::string& key, const std::string& label, std::size_t proposed, std::size_t least,
                      std::size_t most);
    /// The weights above 0, by name; empty if there are none.
    Json weights(const std::string& key, const std::string& label, const Names& names);
    void remark(const std::string& text);

    /// A fault that no answer here can mend.
    void stop(const std::string& key, const std::string& label, const std::string& message);

    /// These apply to the last question.
    void phrase(const std::string& prompt) { questions_.back().prompt = prompt; }
    void askAnyway();
    void explain(const std::string& help) { questions_.back().help = help; }
    void fault(const std::string& message) { questions_.back().fault = message; }

    const std::vector<Question>& questions() const { return questions_; }

private:
    Question& ask(Question::Type type, const std::string& key, const std::string& label, Offers offers);

    Answers answers_;
    Question next_;
    std::vector<Question> questions_;
};

} // namespace gatehouse
