// The best place for a colour to end on its tracks, and the moves that this takes: dynamic
// programming over the tree.
//
// The *core* is where the pieces end: a subtree with a cell for each. It fixes the flow over every
// link, since a branch sends out as many pieces as it has more than core cells. Each move fills one
// empty cell. A piece that enters a cell can shove the one before it, unless they leave along
// different axes. So a cell is filled once for each piece that an axis brings and does not take
// away, and at least once if it starts empty. Traffic on a tree cannot deadlock, so for a colour
// that is alone on the board the sum over the cells is exact.
//
// Invariant: each cell of the tree has a table for its *branch*, which is all that lies behind it
// as seen from the root: the branch's least cost for each flow out of it. An edit changes only the
// tables between it and the root, so the root follows the edits about.

#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/piecemover/network/cost_tables.h"
#include "engine/piecemover/network/tracks.h"
#include "engine/piecemover/network/traffic.h"

namespace shunt::piecemover {

class FlowSolver {
 public:
  static constexpr int kNever = CostTables::kNever;

  // Only flows of fewer than `reach` pieces are considered.
  FlowSolver(const Lattice& lattice, int reach);
  // It points into its own tables, so it cannot be copied.
  FlowSolver(FlowSolver&&) = default;
  FlowSolver& operator=(FlowSolver&&) = default;

  [[nodiscard]] int reach() const { return tables_.reach(); }

  // Begins on these tracks, whose core must keep off the ends of the others. A link that they take
  // the same way is a move cheaper, since one train may carry both. Returns the cost, which is
  // kNever if no core will do.
  int Solve(const Tracks& tracks, const Traffic& others, int root);

  // The cost after the tracks' edits, with the root on a cell that is still in the tree. It stands
  // unless Undo() follows.
  int Update(int root);
  void Undo();

  [[nodiscard]] int WayToRoot(int cell) const { return BranchAt(cell).way_up; }

  // For the last cost, which was not kNever.
  Traffic CheapestTraffic();

 private:
  using Cost = CostTables::Cost;
  static constexpr int kNoWay = 4;

  struct Branch {
    Cost* costs = nullptr;
    int pieces = 0;
    Range flows{0, 0};  // No other is possible.
    int way_up = kNoWay;
  };
  struct Cell {
    uint32_t edited = 0;  // The last update with an edit in its branch.
    uint8_t copy = 0;     // Which of its two branches stands; the other is for undoing.
    uint8_t shared = 0;   // A bit for each way in which another colour leaves.
    bool taken = false;
  };
  // The branches below a cell.
  struct Fork {
    std::array<const Branch*, 4> branches;  // By way. Those that are missing are `nothing_`.
    int axis;                               // Of the way up.
    int piece;                              // 1 if the cell starts with one.
    Branch along;                           // The branches on that axis, taken together,
    Branch across;                          // and on the other.
  };

  [[nodiscard]] const Branch& BranchAt(int cell) const {
    return branches_[2 * cell + cells_[cell].copy];
  }
  void MarkEdited(int cell);
  void Tabulate(int cell, int way_up);
  void TabulateFork(int cell, Branch& branch);
  void TabulateChain(int cell, int way_down, Branch& branch);
  void Complete(int cell, const Branch& along, const Branch& across, Branch& branch);
  Fork ForkAt(int cell, int way_up);
  Branch Together(const Branch& first, const Branch& second, Cost* costs) const;
  [[nodiscard]] std::pair<int, int> CheapestOffCore(const Fork& fork) const;
  std::array<int, 4> CheapestInflows(int cell, const Fork& fork, int flow, bool& ends) const;

  CostTables tables_;
  std::vector<Cell> cells_;
  std::vector<Branch> branches_;
  Branch nothing_;
  // What a cell of the core costs, without and with a piece at the start:
  std::array<Cost*, 2> fills_;     // by the flow in across it,
  std::array<Cost*, 2> straight_;  // and with no such flow.
  Cost* never_;
  std::array<Cost*, 3> scratch_;

  const Tracks* tracks_ = nullptr;
  int root_ = 0;
  int old_root_ = 0;
  uint32_t updates_ = 0;
  std::vector<Link> updated_;  // Each cell with its way up, from the root down.
};

}  // namespace shunt::piecemover
