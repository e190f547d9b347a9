#include "engine/piecemover/pushes/push_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/piecemover/pushes/position.h"
#include "engine/piecemover/verifier.h"
#include "engine/search/beam.h"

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
  known.lower_bound = std::max(known.lower_bound, Position(board).LeastMoves());
  return !known.settled();
}

// Both searches look only for what is shorter than the known plan.
Outcome Learn(Outcome known, const auto& result) {
  if (result.answer) {
    known.plan.emplace(result.answer->size());
    std::ranges::transform(*result.answer, known.plan->begin(), &Position::Move::push);
  }
  known.unsolvable = result.end == search::End::kNoAnswer;
  known.lower_bound = std::max<int>(known.lower_bound, result.bound.value_or(0));
  return known;
}

}  // namespace

Outcome SearchExactly(const Board& board, Outcome known, search::IdaOptions options,
                      search::Budget& budget) {
  if (!Prepare(board, known)) return known;
  options.min_cost = known.lower_bound;
  options.max_cost = known.plan ? static_cast<int>(known.plan->size()) - 1 : kMaxDepth;
  return Learn(std::move(known), search::SolveByIda(BoundedPosition(board), budget, options));
}

Outcome SearchByBeam(const Board& board, Outcome known, int width, int threads,
                     search::Budget& budget) {
  // Narrow beams go first, so that there is an answer if the time ends early.
  constexpr int kNarrowing = 64;
  if (!Prepare(board, known)) return known;
  search::BeamSettings settings{
      .width = width, .threads = threads, .first_width = std::max(width / kNarrowing, 1)};
  // Any `to_beat` keeps the beam from playing on greedily past its budget.
  settings.to_beat = known.plan ? static_cast<double>(known.plan->size()) : HUGE_VAL;
  return Learn(std::move(known), search::SolveByBeam(GuidedPosition(board), budget, settings));
}

}  // namespace shunt::piecemover
