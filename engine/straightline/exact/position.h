// Straight Line played backwards from the win, which planners call regression.
//
// A position is the set of cells on which the goal's colour is *wanted*: at first its line, at the
// deadline. Each move takes back one slot, by moving one wanted cell to a neighbour or by waiting.
// Invariant: if the colour covers the wanted cells at the position's time, the moves taken back so
// far, played forwards, leave the line full at the deadline.
//
// Seen this way, pieces that play no part are never moved, and a wait always exists, since some
// swap always avoids the few wanted cells.

#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/straightline/exact/swap_set.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

struct BackwardMove {
  std::optional<Goal> goal;  // Set on the first move alone.
  CellSwap swap{};           // What is wanted on `a` comes from `b`. To wait, they are equal.
  int8_t place = 0;          // Of `a` among the wanted cells.
};

// The moment just after the swap of slot `time` - 1.
struct Position {
  static constexpr Cell kNoGap = -1;

  // The goal's line, at the idle board's deadline. Each `shuffle` but 0 lists it in another order.
  Position(const IdleBoard& idle, Goal goal, int shuffle);

  // Goes back one slot, and through the opponent's swaps before it if it began a turn.
  void TakeBack(const BackwardMove& move, const IdleBoard& idle, Colour colour);

  std::array<Cell, kMaxSize> wanted{};  // Padded with a cell that is nowhere, to vectorise.
  int time;
  int holes;          // Wanted cells that would lack the colour if the player only waited.
  Cell gap = kNoGap;  // Where the piece that the last swap displaces from the line now stands.

  // The sleep set (Godefroid, 1990). A move that failed before another of the same turn also fails
  // after it if the two commute, since both orders lead to one position.
  SwapSet asleep;
  bool wait_asleep = false;
};

}  // namespace shunt::straightline
