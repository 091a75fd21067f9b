// What a model judge is asked about one cluster, and what counts as its answer.
#pragma once

#include "core/clusters/history/Replies.h"
#include "core/clusters/models/Ollama.h"

namespace gatehouse::clusters {

/// Throws NoReply for anything but an answer. Its message quotes the model only if `mayQuote`.
Reply askAbout(Ollama& ollama, const JudgeSpec& judge, const Items& items, const Cluster& cluster, bool mayQuote);

/// Without the thinking that some models put before their answer.
std::string afterThinking(const std::string& content);

} // namespace gatehouse::clusters
