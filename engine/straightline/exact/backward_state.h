// The backward game of position.h as a state for IDA*. The first move picks a goal, and the search
// succeeds when it reaches time 0 with no holes.
//
// Invariant: a move is left out only if one of these rules proves that no win follows from it.
//   Holes       Each slot mends at most one, so a position has no more holes than slots.
//   Prices      The wanted cells cost no more than the revenue, in every PriceField of the colour:
//               the goal's own, and those that the flow bound has left.
//   Flows       Now and then, the flow bound looks for a field that refutes a position on the path.
//               If there is none, its flows suggest the moves to try first.
//   Sleep sets  Moves that commute are tried in one order.
//   Gap         A swap changes something only if it displaces another colour, and the last swap
//               must: so a piece of another colour must be able to reach the cell.
//
// The last rule matters only if the line is full too early. So it is applied to goals with no
// holes, and to the others in a search that `minds_gap`, which the caller starts if the path that
// it is given turns out not to win.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/budget.h"
#include "engine/straightline/bounds/gap_field.h"
#include "engine/straightline/bounds/goal_field.h"
#include "engine/straightline/exact/flow_pruner.h"
#include "engine/straightline/exact/options.h"
#include "engine/straightline/exact/position.h"

namespace shunt::straightline {

class BackwardState {
 public:
  using Move = BackwardMove;

  struct Scope {
    bool minds_gap = false;
    std::optional<Goal> only_goal;
    int shuffle = 0;  // Each value breaks ties in another way.
  };

  BackwardState(const Script& script, const ExactOptions& options, const Scope& scope,
                search::Budget& budget);

  // The script must reach the deadline, so a search needs a `max_cost`.
  bool SetBound(int deadline);
  [[nodiscard]] static int Cost(const Move& move) { return move.goal ? 0 : 1; }
  [[nodiscard]] int Bound() const { return path_.empty() ? 1 : path_.back().time; }
  [[nodiscard]] bool IsGoal() const;

  void ForEachMove(auto visit) {
    if (path_.empty()) {
      for (const Goal goal : idle_.goals()) {
        const Goal wanted = scope_.only_goal.value_or(goal);
        if (wanted.line == goal.line && wanted.colour == goal.colour) visit(Move{goal, {}});
      }
    } else if (ListCandidates()) {
      for (Move move; TakeBestCandidate(move);) visit(move);
    }
  }

  void Apply(const Move& move);
  void Undo(const Move& move);

  [[nodiscard]] int64_t flow_bounds_taken() const { return flows_.uses(); }

 private:
  // How promising a move is, above its code, so that the greatest number is the best move.
  using Candidate = int32_t;

  // A position on the path from the goal, and how far its search has come.
  struct Node : Position {
    using Position::Position;

    uint32_t next = 0;  // Its untried moves are candidates_[next, end).
    uint32_t end = 0;
    int64_t ranked_after = 0;  // The number of flow bounds taken when they were ranked.
    // When its search began, unless it has had the flow bound or is another thread's to search.
    std::optional<int64_t> awaits_flows_since;
  };

  [[nodiscard]] std::span<const Cell> Wanted(const Node& node) const {
    return std::span(node.wanted).first(script_.grid().size());
  }
  [[nodiscard]] CellSwap SwapOf(Candidate candidate) const;

  // IDA* inlines all that it can see, which for these two would be the whole linear programme.
  [[gnu::noinline]] bool ListCandidates();
  [[gnu::noinline]] bool TakeBestCandidate(Move& move);
  int FindAffordableSwaps(SwapSet& affordable);
  void OfferSwaps(const SwapSet& affordable);
  void OfferGapSwaps();
  void DropWhatDisplacesNothing();
  void ApplyFlowBoundIfDue();
  void DropWhatProofsRefute();
  void RankByFlows();
  void PutToSleep(Candidate candidate);

  const Script& script_;
  Scope scope_;
  bool sleep_sets_;
  search::Budget& budget_;

  IdleBoard idle_;
  Goal goal_;
  bool minds_gap_ = false;
  GoalField goal_field_;
  GapField gap_field_;
  std::vector<Node> path_;
  std::vector<Candidate> candidates_;  // A stack, in step with `path_`.
  FlowPruner flows_;
  std::optional<size_t> refuted_;  // This node of the path and those after it are being abandoned.
};

}  // namespace shunt::straightline
