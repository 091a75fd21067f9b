// Gets vectors from one model on a server, a batch at a time.
#pragma once

#include "core/clusters/models/Ollama.h"
#include "core/io/Matrix.h"

#include <unordered_map>

namespace gatehouse::clusters {

class Embedder {
public:
    /// `spec` must have a server.
    Embedder(const VectorsSpec& spec, Job& job) : spec_(spec), job_(job), ollama_(*spec.server, job) {}

    const std::string& digest() { return ollama_.digest(); }
    /// Takes the vectors that this model left in `folder`, and leaves each batch there before the next request.
    void keepIn(const Path& folder);
    /// A row to a text. Refuses, after doing what it can, if the model will not take some; `nameOf` says what the one
    /// at that position is called.
    Matrix vectorsOf(const Names& texts, const std::function<std::string(std::size_t)>& nameOf);
    /// How many texts were sent and answered.
    std::size_t asked() const { return asked_; }

private:
    /// Each vector as float32 bytes.
    std::vector<QByteArray> request(const Names& texts);
    bool takesAShortText();
    /// Halves a batch that fails, down to the texts that are to blame.
    void embed(const Names& texts, std::span<const std::size_t> batch, std::map<std::size_t, std::string>& refused);

    const VectorsSpec& spec_;
    Job& job_;
    Ollama ollama_;
    Path journal_;
    /// By the text's hash.
    std::unordered_map<std::string, QByteArray> cache_;
    std::size_t contextTokens_ = 0;
    std::size_t asked_ = 0;
};

} // namespace gatehouse::clusters
