// What a caller can set for the beam.

#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>

#include "../workers.h"

namespace shunt::search {

// What the beam did with the children for one layer.
struct LayerReport {
  int pass = 0;  // Passes and turns count from 1.
  int turn = 0;
  int64_t width = 0;       // The most positions that the layer could keep.
  int64_t children = 0;    // The moves that were scored.
  int64_t merged = 0;      // The children that gave way to a like position of this layer.
  int64_t remembered = 0;  // The children that gave way to one of an earlier layer.
  int64_t kept = 0;
  std::optional<double> best;  // The rank of the best position that was kept.
  std::optional<double> cut;   // The rank of the worst, if the layer is full.
};

// The settings of SolveByBeam.
struct BeamSettings {
  std::optional<int> turns;  // Every position after so many turns is an answer.
  std::optional<int> width;  // Without it, the beam widens for as long as the budget lasts.
  // Drops positions that earlier layers reached as cheaply, if that pays. Needs Hash, and no
  // `turns`.
  bool remember = true;
  int threads = 1;
  size_t memory_bytes = size_t{512} << 20;
  // The width of the first pass, in place of the greedy pass.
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
  // Called after each layer, on the thread that called the search.
  std::function<void(const LayerReport&)> on_layer;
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
