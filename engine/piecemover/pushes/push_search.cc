#include "engine/piecemover/pushes/push_search.h"

#include <algorithm>
#include <span>

#include "engine/piecemover/pushes/position.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

// No board with so few pieces needs more, unless it is jammed and has no answer.
constexpr int kMaxDepth = 10'000;

// Settles what needs no search. Returns whether a search should follow.
bool Prepare(const Board& board, Outcome& known) {
  if (CheckConnected(board).ok()) known.plan = Plan();
  known.unsolvable |= !known.plan && board.Counts()[kEmpty] == 0;
  if (known.settled()) return false;
  if (board.Pieces().size() > Position::kMaxPieces) {
    known.obstacle = "this strategy takes at most 64 pieces; use anneal";
    return false;
  }
  known.lower_bound = std::max(known.lower_bound, Position(board).Estimate());
  return !known.settled();
}

int LongestWanted(const Outcome& known) {
  return known.plan ? static_cast<int>(known.plan->size()) - 1 : kMaxDepth;
}

Plan PushesOf(std::span<const Position::Move> moves) {
  Plan plan(moves.size());
  std::ranges::transform(moves, plan.begin(), &Position::Move::push);
  return plan;
}

}  // namespace

Outcome SearchExactly(const Board& board, Outcome known, search::IdaOptions options,
                      search::Budget& budget) {
  if (!Prepare(board, known)) return known;
  options.min_cost = known.lower_bound;
  options.max_cost = LongestWanted(known);
  const auto result = search::IdaStar(BoundedPosition(board), options, budget);
  known.lower_bound =
      known.plan ? std::min(result.lower_bound, options.max_cost + 1) : result.lower_bound;
  if (result.end == search::IdaEnd::kOptimal) known.plan = PushesOf(result.moves);
  return known;
}

Outcome SearchByBeam(const Board& board, Outcome known, search::BeamOptions options,
                     search::Budget& budget) {
  constexpr size_t kHistoryBytes = size_t{128} << 20;
  if (!Prepare(board, known)) return known;
  options.max_depth = LongestWanted(known);
  options.history_bytes = kHistoryBytes;
  if (const auto moves = search::BeamSearch(GuidedPosition(board), options, budget)) {
    known.plan = PushesOf(*moves);
    budget.ReportAnswer(static_cast<int>(known.plan->size()));
  }
  return known;
}

}  // namespace shunt::piecemover
