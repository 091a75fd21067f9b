#include "core/clusters/corpus/Corpus.h"

#include "core/clusters/corpus/OwnSignals.h"
#include "core/clusters/corpus/StoryFields.h"
#include "core/io/Cells.h"
#include "core/io/Sha256.h"
#include "core/seen/Fingerprint.h"

namespace gatehouse::clusters {
namespace {

Matrix readMatrix(const VectorsSpec& spec, Inputs& inputs) {
    if (!spec.server && !spec.builtIn) {
        return parseUnitVectors(inputs.read(spec.file), spec.file);
    }
    auto bytes = inputs.readIfPresent(spec.file);
    if (!bytes) {
        throw Refusal(spec.file, fmt::format("is absent. Use embed to get it from {}.",
                                             spec.server ? spec.server->model : "the built-in model"));
    }
    return parseUnitVectors(std::move(*bytes), spec.file);
}

void requireRowToAnItem(const Matrix& matrix, const VectorsSpec& spec, const Plan& plan, std::size_t items) {
    if (matrix.rows() != items) {
        const char* advice = spec.builtIn ? "If the texts have changed, delete it and embed again."
                                          : "There must be a row to an item, in the same order.";
        throw Refusal(spec.file,
                      fmt::format("has {}, and {} has {}. {}", counted(matrix.rows(), "vector"), plan.items.file,
                                  counted(items, "item"),
                                  matrix.columns() == items ? "It looks transposed: save a row to an item." : advice));
    }
}

std::string contentIdOf(const Items& items, bool withStories) {
    std::vector<std::string_view> cells;
    std::size_t bytes = 0;
    for (std::size_t item = 0; item < items.size(); ++item) {
        const std::string_view story = withStories ? items.stories[items.storyOf[item]] : items.ids[item];
        cells.insert(cells.end(), {items.ids[item], story, items.texts[item]});
        bytes += items.ids[item].size() + story.size() + items.texts[item].size();
    }
    std::string content;
    content.reserve(bytes + cells.size());
    for (const std::string_view cell : cells) {
        content.append(cell) += '\0';
    }
    return sha256(content);
}

/// A story may be named by a whole JSON object, which is a field only when it is asked for.
TableReader openItems(const Plan& plan, const std::string& textField, const QByteArray& bytes) {
    Names expected{plan.items.fields.id, textField};
    if (!plan.storyField.empty() || bytes.contains("\"story\"")) {
        expected.push_back(plan.storyField.empty() ? "story" : plan.storyField);
    }
    return plan.items.open(bytes, expected);
}

/// Finds each item's story in a table that has no field for it in the plan, and none called "story".
class StoryGuess {
public:
    StoryGuess(const TableReader& table, const Names& otherUses, InputRules reading) : table_(table) {
        Names fields = storyFieldsAmong(table.fields());
        std::erase_if(fields, [&](const std::string& field) { return spelledAmong(otherUses, field); });
        const std::string evident = reading == InputRules::Usual ? evidentStoryField(fields) : "";
        for (const std::string& name : evident.empty() ? fields : Names{evident}) {
            fields_.push_back(
                {name, static_cast<std::size_t>(std::ranges::find(table.fields(), name) - table.fields().begin())});
        }
        isEvident_ = !evident.empty();
    }

    /// Of the table's current row.
    std::string_view storyOf(std::string_view id) {
        std::string_view story;
        for (Field& field : fields_) {
            story = unlessBlank(table_.cell(field.position));
            field.groups = field.groups || (!story.empty() && field.values.add(story) != field.filled++);
        }
        return isEvident_ && !story.empty() ? story : id;
    }

    void noteIn(Items& items) const {
        for (const Field& field : fields_) {
            if (isEvident_) {
                items.guessedStoryField = field.name;
            } else if (field.groups) {
                items.unreadStoryFields.push_back(field.name);
            }
        }
    }

private:
    struct Field {
        std::string name;
        std::size_t position = 0;
        StringIndex values;
        std::size_t filled = 0;
        /// Whether two items share a value.
        bool groups = false;
    };

    const TableReader& table_;
    std::vector<Field> fields_;
    bool isEvident_ = false;
};

} // namespace

Indexes Items::sortedById(Indexes members) const {
    std::ranges::sort(members, {}, [&](std::uint32_t item) { return ids[item]; });
    return members;
}

std::string Items::keyOf(const Indexes& members) const {
    std::string content;
    for (const std::uint32_t item : sortedById(members)) {
        content.append(ids[item]).append(1, '\0').append(texts[item]).append(1, '\0');
    }
    return fingerprintOfBytes(content);
}

std::string Items::keyOfIds(const Indexes& members) const {
    return fingerprintOfBytes(joined(idsOf(sortedById(members)), "\n"));
}

Names Items::idsOf(const Indexes& members) const {
    Names found;
    for (const std::uint32_t item : members) {
        found.emplace_back(ids[item]);
    }
    return found;
}

std::optional<Indexes> Items::find(const Names& memberIds) const {
    Indexes members;
    for (const std::string& id : memberIds) {
        members.push_back(ids.find(id));
    }
    std::ranges::sort(members);
    return members.empty() || members.back() == StringIndex::none ? std::nullopt : std::optional(members);
}

Items readItems(const Plan& plan, const std::string& textField, Inputs& inputs, InputRules reading) {
    TableReader table = openItems(plan, textField, inputs.read(plan.items.file));
    const std::size_t idField = table.require(plan.items.fields.id);
    const std::size_t wordsField = table.require(textField);
    const auto storyField = plan.storyField.empty() ? table.find("story") : table.require(plan.storyField);
    StoryGuess guess(table, {plan.items.fields.id, plan.textField, textField}, reading);
    // Vectors that were brought have a row for every row. Those that the study makes need none for an empty answer.
    const bool skipsEmpty = plan.vectors.builtIn || plan.vectors.server;
    const std::size_t ownTextField = table.find(plan.textField).value_or(wordsField);
    Items items;
    while (table.next()) {
        if (skipsEmpty && table.cell(ownTextField).empty()) {
            continue;
        }
        const std::string_view id = plan.basics.ids.of(table, idField);
        const std::string_view story = storyField ? table.cell(*storyField) : guess.storyOf(id);
        if (id.empty() || story.empty() || table.cell(wordsField).empty()) {
            table.refuse(fmt::format("this item has no {}. Give it one, or remove it together with its vector.",
                                     id.empty() ? "id" : (story.empty() ? "story" : textField)));
        }
        if (items.ids.add(id) != items.size()) {
            table.refuse(
                fmt::format(R"(the id {} appears twice. Give each item its own, or number the rows with "id": null.)",
                            inQuotes(id)));
        }
        items.texts.push_back(replacedAll(table.cell(wordsField), "\r\n", "\n"));
        items.storyOf.push_back(items.stories.add(story));
    }
    if (items.size() == 0) {
        throw Refusal(plan.items.file, "has no items.");
    }
    if (!storyField) {
        guess.noteIn(items);
    }
    return items;
}

Corpus::Corpus(const Plan& plan, Inputs& inputs, Job& job, InputRules how) : reading(how) {
    job.stage("Reading the corpus");
    const std::vector<std::function<void()>> readings{
        [&] {
            items = readItems(plan, plan.textField, inputs, reading);
            contentId = contentIdOf(items, true);
            literalId = items.guessedStoryField.empty() ? contentId : contentIdOf(items, false);
        },
        [&] { vectors = readMatrix(plan.vectors, inputs); },
        [&] { prose = plan.prose ? readMatrix(*plan.prose, inputs) : Matrix(); },
        [&] {
            stopwords = (plan.stopwords.empty() ? readFile(":/words/stopwords.txt")
                                                : utf8Text(inputs.read(plan.stopwords), plan.stopwords))
                            .toStdString();
        }};
    std::vector<Problems> faults(readings.size());
    job.forEach(readings.size(), [&](std::size_t i) { collectRefusal(faults[i], readings[i]); });
    Problems all;
    for (const Problems& found : faults) {
        all.insert(all.end(), found.begin(), found.end());
    }
    refuseOnErrors(all);
    collectRefusal(all, [&] { requireRowToAnItem(vectors, plan.vectors, plan, items.size()); });
    if (plan.prose) {
        collectRefusal(all, [&] { requireRowToAnItem(prose, *plan.prose, plan, items.size()); });
        proseId = inputs.contentId(plan.prose->file);
    }
    for (const OwnSignalSpec& spec : plan.ownSignals) {
        collectRefusal(all, [&] { ownSignals[spec.name] = readOwnSignal(spec, plan, items, inputs); });
    }
    refuseOnErrors(all);
    contentId = sha256(contentId + inputs.contentId(plan.vectors.file));
    literalId = sha256(literalId + inputs.contentId(plan.vectors.file));
}

} // namespace gatehouse::clusters
