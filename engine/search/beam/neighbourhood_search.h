// Betters an answer by beams that search only a part of it again: large neighbourhood beam search
// (after Kuroiwa and Beck, 2023).
//
// Gaps of each length, 4, 8, 16 and so on, sweep along the answer. A sweep that gains nothing is
// made again twice as wide. The lengths share the work equally, except that a gain earns more.

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "../budget.h"
#include "../moves/incumbent.h"
#include "../moves/trail.h"
#include "../random.h"
#include "layers.h"
#include "neighbourhood.h"
#include "pacer.h"

namespace shunt::search::internal {

struct Sweep {
  size_t gap = 0;
  size_t width = 4;
  size_t from_end = 0;  // The length of the next suffix.
  int64_t work = 0;
  bool has_gained = false;  // Whether this sweep has bettered the answer.
  bool is_whole = true;     // Whether this sweep has had room for everything, on one answer.
  bool is_spent = false;
};

inline Sweep& LeastWorked(std::vector<Sweep>& sweeps) {
  return *std::ranges::min_element(
      sweeps, {}, [](const Sweep& one) { return std::pair(one.is_spent, one.work); });
}

template <typename State>
class NeighbourhoodBeam {
 public:
  NeighbourhoodBeam(Layers<State>& layers, Incumbent<State>& best, Budget& budget)
      : layers_(layers), best_(best), budget_(budget) {}

  [[nodiscard]] bool has_run() const { return ran_to_.has_value(); }

  // Searches until the budget ends, or no gap has anything left to search.
  void Run() {
    if (!best_.result().answer || std::exchange(ran_to_, best_.cost()) == best_.cost()) return;
    std::vector<Sweep> sweeps;
    for (size_t gap = 4; gap < moves().size(); gap *= 2) sweeps.push_back({.gap = gap});
    while (!sweeps.empty() && !best_.is_settled() && CanAfford(1)) {
      Sweep& sweep = LeastWorked(sweeps);
      if (sweep.is_spent) return;
      const auto before = best_.cost();
      Advance(sweep);
      if (best_.cost() == before) continue;
      ran_to_ = best_.cost();
      sweep.work -= sweep.work / 8;
      for (Sweep& other : sweeps) {
        other.is_spent = false;
        other.has_gained = other.has_gained || &other == &sweep;
        other.is_whole = false;
      }
    }
  }

 private:
  using Move = typename State::Move;

  // A suffix is followed by comparing moves, layer by layer.
  static constexpr bool kFollowsSuffix = kComparable<Move> && !MoveTurns<State>;

  [[nodiscard]] const std::vector<Move>& moves() const { return *best_.result().answer; }

  bool CanAfford(size_t parents) {
    return static_cast<int64_t>(parents) <= budget_.work_left() && !Pacer::IsSpent(budget_);
  }

  void Advance(Sweep& sweep) {
    const size_t end = moves().size() - std::min(sweep.from_end, moves().size());
    const size_t first = end - std::min(end, sweep.gap);
    const int64_t work_before = best_.statistics().work;
    const bool had_room = Search(first, end, sweep.width);
    sweep.work += best_.statistics().work - work_before + 1;
    sweep.is_whole = sweep.is_whole && had_room;
    sweep.from_end += sweep.gap / 4 + random_.Below(sweep.gap / 2 + 1);
    if (first > 0 && kFollowsSuffix) return;
    // When it cannot widen, another sweep still differs in where its gaps fall.
    const bool can_widen = sweep.width < layers_.MaxWidth();
    sweep.is_spent = sweep.is_whole || (!sweep.has_gained && !can_widen && !kFollowsSuffix);
    if (!sweep.has_gained && !sweep.is_whole && can_widen) sweep.width *= 2;
    sweep.from_end = 0;
    sweep.has_gained = false;
    sweep.is_whole = true;
  }

  // Searches again from move `first` up to `end`. Returns whether a wider beam would find no more.
  bool Search(size_t first, size_t end, size_t width) {
    const std::vector<Move> old = moves();
    const std::span<const Move> all = old;
    Trail<State> trail(best_.starts()[best_.result().start]);
    for (const Move& move : all.first(first)) trail.Make(move);
    layers_.Reset({&trail.state, 1}, std::array<uint32_t, 1>{},
                  {{trail.turn, trail.total, all.subspan(first, end - first), all.subspan(end)}});
    // With no suffix to end it, a pass might be lost in an endless space.
    const size_t most_moves = (end < old.size() ? 1 : 2) * (old.size() - first);
    bool had_room = true;
    while (!layers_.is_over() && static_cast<size_t>(layers_.least_moves()) < most_moves) {
      const size_t room = std::min(width, layers_.MaxWidth());
      if (room == 0 || !CanAfford(layers_.size())) break;
      auto step = layers_.Advance(room, best_.cutoff(), false);
      had_room = had_room && !layers_.MayBeat(step.losses.dropped, best_.cutoff());
      if (step.moves.empty()) continue;
      step.moves.insert(step.moves.begin(), all.begin(), all.begin() + first);
      best_.NoteAnswer(step.answer, best_.result().start, std::move(step.moves));
    }
    return had_room;
  }

  Layers<State>& layers_;
  Incumbent<State>& best_;
  Budget& budget_;
  std::optional<typename Way<State>::Value> ran_to_;  // The answer's cost when Run last ended.
  Random random_{1};
};

}  // namespace shunt::search::internal
