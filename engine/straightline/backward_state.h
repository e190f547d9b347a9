// Straight Line as the exact search sees it: played backwards from the win.
//
// The first move picks a goal. From then on the position is the set of cells on which that colour
// is *wanted*: at first the goal's line, at the deadline. Each further move takes back one slot, by
// moving one wanted cell to a neighbour or by waiting. At time 0 every wanted cell must hold the
// colour. Seen this way, pieces that play no part are never moved, and a wait always exists,
// since some swap always avoids the few wanted cells.
//
// Moves are pruned by the goal's field, which costs a few additions. The flow bound costs as much
// as hundreds of positions, so it is applied only after that many have been searched, and then to
// the highest position on the path that has not had it. It either refutes the position, leaving a
// field that prunes its like, or suggests the moves to try first.
//
// One rule remains: the last swap must itself fill the line, so the cell that it fills, the *gap*,
// must trace back to another colour. That fails only if the line was already full, so only a
// strict search pays for it. Otherwise the caller checks the gap of the path that it is given.

#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/budget.h"
#include "engine/straightline/bitboard.h"
#include "engine/straightline/flow_bound.h"
#include "engine/straightline/goal_field.h"
#include "engine/straightline/grid.h"
#include "engine/straightline/idle_board.h"
#include "engine/straightline/price_field.h"
#include "engine/straightline/script.h"
#include "engine/straightline/swap_set.h"

namespace shunt::straightline {

struct BackwardMove {
  std::optional<Goal> goal;  // Set on the first move alone.
  CellSwap swap{};           // What is wanted on `a` comes from `b`. To wait, they are equal.
  int8_t place = 0;          // Of `a` among the wanted cells.
};

class BackwardState {
 public:
  using Move = BackwardMove;

  struct Rules {
    bool strict = false;
    // Positions searched between two uses of the flow bound, for each wanted cell and slot.
    double patience = 0;
    bool skip_reorderings = true;
    std::optional<Goal> only_goal;
    int shuffle = 0;  // Each value breaks ties in another way.
  };

  // Says nothing of the line or the deadline, so what one goal refutes spares the others.
  struct Identity {
    Bitboard<kMaxSize> wanted;
    int time = -1;
    Cell gap = 0;
    Colour colour = 0;

    friend bool operator==(const Identity&, const Identity&) = default;
  };

  BackwardState(const Puzzle& puzzle, const Rules& rules, search::Budget& budget);

  bool SetBound(int deadline);
  [[nodiscard]] static int Cost(const Move& move) { return move.goal ? 0 : 1; }
  [[nodiscard]] int Estimate() const { return frames_.empty() ? 1 : frames_.back().time; }
  [[nodiscard]] bool IsGoal() const;
  [[nodiscard]] Identity Key() const;
  [[nodiscard]] uint64_t Hash() const;

  void ForEachMove(auto visit) {
    if (frames_.empty()) {
      for (const Goal goal : idle_.goals()) {
        if (rules_.only_goal.value_or(goal) == goal) visit(Move{goal, {}});
      }
    } else if (ListOptions()) {
      for (Move move; NextOption(move);) visit(move);
    }
  }

  void Apply(const Move& move);
  void Undo(const Move& move);

 private:
  static constexpr Cell kNoGap = -1;
  static constexpr Cell kNoCell = -2;
  static constexpr size_t kProofsKept = 16;
  static constexpr size_t kNoFrame = std::numeric_limits<size_t>::max();

  // The position just after the swap of slot `time` - 1.
  struct Frame {
    std::array<Cell, kMaxSize> wanted{};  // Padded with kNoCell, so that its loops vectorise.
    int time = 0;
    int holes = 0;  // Wanted cells that would lack the colour if the player only waited.
    Cell gap = kNoGap;
    // Within a turn, a swap that failed before another also fails after it if the two commute.
    SwapSet failed;
    bool wait_failed = false;
    uint32_t next_option = 0;  // Its untried part of `options_`.
    uint32_t end_option = 0;
    int64_t ranked_after = 0;  // The number of flow bounds taken when its options were ranked.
    // When its search began, unless it has had the flow bound or is another thread's to search.
    std::optional<int64_t> unpriced_since;
  };
  // How promising a move is, above its code, so that the greatest number is the best move.
  using Option = int32_t;

  [[nodiscard]] std::span<const Cell> Wanted(const Frame& frame) const {
    return std::span(frame.wanted).first(script_.grid().size());
  }
  [[nodiscard]] bool IsWanted(Cell cell) const;
  [[nodiscard]] int HolesMended(int slot, CellSwap swap) const;
  [[nodiscard]] CellSwap SwapOf(Option option) const;
  void NoteFailure(Option option);

  bool ListOptions();
  void OfferAffordableSwaps();
  void OfferGapSwaps();
  bool NextOption(Move& move);
  void ApplyFlowBoundIfDue();
  void RankByFlows();

  Script script_;
  IdleBoard idle_;
  Rules rules_;
  search::Budget& budget_;

  int deadline_ = 0;
  Goal goal_;
  GoalField goal_field_;
  std::vector<Frame> frames_;
  std::vector<Option> options_;  // A stack, in step with `frames_`.
  int64_t positions_ = 0;

  FlowBound flow_;
  int64_t flow_bounds_ = 0;
  int64_t last_flow_bound_at_ = 0;   // In positions.
  size_t refuted_frame_ = kNoFrame;  // It and the frames after it are being abandoned.
  std::optional<Goal> flow_goal_;    // Which `proofs_` and the flows are about.
  std::vector<PriceField> proofs_;   // The newest first.
  PriceField spare_proof_;
};

}  // namespace shunt::straightline
