// How a study's items and partitions are read.
#pragma once

namespace gatehouse::clusters {

/// A sheet stands for the clusters that it was drawn from, so while it is out, the study is read as it was then.
/// `Literal` is the reading behind a sheet that records none: only "story" names the stories, and only -1 and -1.0 are
/// numbers for no cluster.
enum class InputReading { Literal, Usual };

} // namespace gatehouse::clusters
