#include "strategies/piecemover/baseline.h"

#include <algorithm>
#include <utility>

#include "engine/piecemover/bounds/one_push.h"
#include "engine/piecemover/bounds/steiner_bound.h"
#include "engine/piecemover/gather/gather.h"
#include "engine/piecemover/gather/snake.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {

Outcome WithBound(const Board& board, Outcome known, search::Budget& budget) {
  constexpr double kShare = 0.025;
  constexpr double kShareForOnePush = 0.1;
  if (CheckConnected(board).ok()) return {.plan = Plan()};
  known.unsolvable = board.Counts()[kEmpty] == 0;
  budget.ReportPhase("the Steiner bound");
  search::Budget stage = budget.Stage(kShare);
  known.lower_bound = std::max(known.lower_bound, SteinerBound(board, stage));
  if (known.lower_bound == 1 && !known.unsolvable) {
    search::Budget pushing = budget.Stage(kShareForOnePush);
    Outcome one_push = TryEveryPush(board, pushing);
    known.lower_bound = one_push.lower_bound;
    known.Offer(std::move(one_push.plan));
  }
  budget.ReportBound(known.lower_bound);
  return known;
}

Outcome WithBaseline(const Board& board, Outcome known, search::Budget& budget) {
  known = WithBound(board, std::move(known), budget);
  if (known.settled()) return known;
  budget.ReportPhase("gathering a first answer");
  known.Offer(Gather(board, budget));
  if (known.plan) {
    budget.ReportValue(static_cast<double>(known.plan->size()));
  } else if (board.Counts()[kEmpty] < 2 * board.size) {
    known.obstacle = "the board is too crowded: the pieces should fit in all but two of its rows";
  } else {
    known.obstacle = "no answer fits in the time limit: the board needs a longer one";
  }
  return known;
}

search::Budget LeavingTimeFor(const Outcome& known, search::Budget& budget) {
  if (!known.plan || budget.repeatable()) return budget.Stage(1);
  const double needed = SecondsToWrite(*known.plan);
  return budget.Stage(1 - needed / std::max({budget.seconds_left(), needed, 1e-9}));
}

}  // namespace shunt::piecemover
