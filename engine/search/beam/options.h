// What a caller can set for the beam.

#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <stdexcept>

#include "../workers.h"

namespace shunt::search {

// The settings of SolveByBeam.
struct BeamSettings {
  std::optional<int> turns;  // Every position after so many moves is an answer.
  std::optional<int> width;  // Without it, the beam widens for as long as the budget lasts.
  // Drops a position that an earlier layer reached as cheaply. Needs Hash, and no `turns`.
  bool remember = true;
  int threads = 1;
  size_t memory_bytes = size_t{512} << 20;
  // The width of the first pass, in place of the greedy pass that the budget cannot stop.
  std::optional<int> first_width;
  // The cost or score of an answer that the caller has. Only better ones are looked for.
  std::optional<long double> to_beat;
  // Threads that the caller keeps for many short searches, in place of `threads`.
  Workers* workers = nullptr;
  // The most positions of a layer that may have the same Likeness.
  std::optional<int> most_alike;
  // The part of the budget that is kept for searching parts of the best answer again. Without a
  // `width`, those searches also get whatever the widening leaves.
  double neighbourhood_share = 0;
};

namespace internal {

inline void CheckSettings(const BeamSettings& settings) {
  if (settings.width.value_or(1) < 1 || settings.first_width.value_or(1) < 1)
    throw std::invalid_argument("a width must be at least 1");
  if (settings.turns.value_or(0) < 0) throw std::invalid_argument("turns must be at least 0");
  if (settings.most_alike.value_or(1) < 1)
    throw std::invalid_argument("most_alike must be at least 1");
  if (const double share = settings.neighbourhood_share;
      std::isnan(share) || share < 0 || share > 1)
    throw std::invalid_argument("neighbourhood_share must be from 0 to 1");
  if (std::isnan(settings.to_beat.value_or(0)))
    throw std::invalid_argument("to_beat is not a number");
}

}  // namespace internal

}  // namespace shunt::search
