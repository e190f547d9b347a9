// One thread's part of a layer of the beam: it expands a run of the parents, and shortlists their
// children.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "../audit.h"
#include "../moves/child.h"
#include "../positions/way.h"
#include "candidate.h"
#include "child_maker.h"
#include "memory.h"
#include "neighbourhood.h"
#include "shortlist.h"
#include "tree.h"

namespace shunt::search::internal {

template <typename State>
class alignas(64) Lane {
 public:
  using Move = typename State::Move;
  using Value = typename Child<State>::Value;

  // What all the lanes are told of a layer.
  struct Parameters {
    Value cutoff = 0;         // Only an answer that costs less is of use.
    bool is_bounded = false;  // Whether a Child's bound() holds.
    int turns_left = 0;
    int depth = 0;
    const Neighbourhood<Move, Value>* neighbourhood = nullptr;
    Memory<State>* memory = nullptr;
  };

  // What the lane has found in the layer.
  struct Tally {
    int64_t parents = 0;
    int64_t children = 0;
    int64_t remembered = 0;
    Value answer = 0;
    uint32_t answer_parent = 0;
    Move last_move{};
    size_t state_bytes = 0;  // The most that a parent allocates.
    size_t key_bytes = 0;    // The most that a parent's identity allocates.
  };

  void Begin(const Parameters& parameters, size_t width) {
    selection.width = width;
    selection.losses = {};
    selection.merged = 0;
    parameters_ = parameters;
    tally = {.answer = parameters.cutoff};
    sampled_repeats.clear();
  }

  void Measure(State& parent) {
    tally.state_bytes = std::max(tally.state_bytes, HeapBytesOf(parent));
    const Identity<State, AnyHash<State>> identity(parent);
    tally.key_bytes = std::max(tally.key_bytes, identity.BytesElsewhere(tally.state_bytes));
  }

  void Expand(State& parent, uint32_t index, Value so_far) {
    uint32_t count = 0;
    const auto visit = [&](const Move& move) {
      if (kComparable<Move> && parameters_.neighbourhood != nullptr &&
          !parameters_.neighbourhood->Admits(parameters_.depth, move))
        return;
      const int turns = TurnsOf(parent, move);
      if (MoveTurns<State> && turns > parameters_.turns_left) return;
      if (auditor_.IsDue()) [[unlikely]] {
        auditor_.AuditOnCopy(parent, move);
      }
      Consider(parent, index, move, turns, so_far, ++count);
    };
    parent.ForEachMove(visit);
    ++tally.parents;
    tally.children += count;
  }

  // Takes in the next turn's candidates of a lane whose parents come later.
  void Absorb(Lane& other) {
    for (Candidate<State>& child : other.lists.front().candidates()) {
      const auto fill = [&](Candidate<State>& blank) { blank = std::move(child); };
      if (!lists.front().Offer(child.rank, child, selection, fill))
        selection.losses.NoteDropped(child.bound());
    }
    lists.front().Prune(selection);
  }

  // Empties the next turn's list, and brings the later ones a turn nearer.
  void EndTurn() {
    lists.front().Clear();
    if constexpr (MoveTurns<State>) std::rotate(lists.begin(), lists.begin() + 1, lists.end());
  }

  // There is a list for each turn on which a move may end. The first is the next turn's.
  std::vector<Shortlist<State>> lists = std::vector<Shortlist<State>>(1);
  Selection<State> selection;
  Tally tally;
  std::vector<typename Child<State>::Rank> sampled_repeats;
  TreeWalker<State> walker;

 private:
  void Consider(State& parent, uint32_t index, const Move& move, int turns, Value so_far,
                uint32_t serial) {
    if (MoveTurns<State> && turns > std::ssize(lists)) lists.resize(turns);
    const auto is_contender = [&](const Child<State>& child) {
      return IsContender(child, so_far, index, move, turns);
    };
    const auto offer = [&](const Child<State>& child, Way<State>&& way) {
      if constexpr (!AnyHash<State>) way.hash = Mix(uint64_t{index} << 32 | serial);
      if (IsRemembered(child, way)) return;
      // A candidate that is built elsewhere and copied in stalls the processor.
      const auto fill = [&](Candidate<State>& blank) {
        static_cast<Way<State>&>(blank) = std::move(way);
        blank.parent = index;
        blank.move = move;
        blank.rank = child.rank();
        if constexpr (AnyBound<State>) blank.least_answer = child.bound();
        if constexpr (AnyLikeness<State>) blank.likeness = maker_.likeness();
      };
      if (!lists[turns - 1].Offer(child.rank(), way, selection, fill))
        selection.losses.NoteDropped(child.bound());
    };
    maker_.Examine(parent, move, so_far, is_contender, offer);
  }

  // Takes note of an answer, and turns away what is beaten or has no chance of a place.
  bool IsContender(const Child<State>& child, Value so_far, uint32_t index, const Move& move,
                   int turns) {
    if constexpr (!AnyBound<State>)
      RefuseNegativeCost(parameters_.is_bounded && Objective<State>::IsLess(child.total(), so_far));
    if (turns == parameters_.turns_left || child.is_goal()) [[unlikely]] {
      if (child.total() >= tally.answer) return false;
      tally.answer = child.total();
      tally.answer_parent = index;
      tally.last_move = move;
      return false;
    }
    if ((AnyBound<State> || parameters_.is_bounded) && child.bound() >= parameters_.cutoff)
      return false;
    if (child.rank() <= lists[turns - 1].cut()) return true;
    // Most children end here, and a branch is quicker than a store for each.
    if (child.bound() < selection.losses.dropped) [[unlikely]] {
      selection.losses.dropped = child.bound();
    }
    return false;
  }

  bool IsRemembered(const Child<State>& child, const Way<State>& way) {
    if (!parameters_.memory->HasBeaten(way)) return false;
    selection.losses.NoteMerged(child.bound(), true);
    ++tally.remembered;
    if (Memory<State>::IsSampled(way)) sampled_repeats.push_back(child.rank());
    return true;
  }

  Parameters parameters_;
  ChildMaker<State> maker_;
  Auditor<State> auditor_;
};

}  // namespace shunt::search::internal
