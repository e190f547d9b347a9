#pragma once

#include <cstddef>
#include <limits>
#include <optional>

namespace shunt::search {

// Of SolveByBeam.
struct BeamSettings {
  std::optional<int> turns;  // Every position after so many moves is an answer.
  std::optional<int> width;  // Otherwise it widens for as long as the budget lasts.
  // Drops a position that an earlier layer reached as cheaply. Needs Hash, and no `turns`.
  bool remember = true;
  int threads = 1;
  size_t memory_bytes = size_t{512} << 20;
};

// Of BeamSearch.
struct BeamOptions {
  int width = 1000;
  int max_depth = std::numeric_limits<int>::max();
  int threads = 1;
  // The search gives up when its record of moves would outgrow this.
  size_t history_bytes = size_t{1} << 30;
};

}  // namespace shunt::search
