#include "engine/piecemover/gather.h"

#include "engine/piecemover/verifier.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

Outcome SolveGather(const Board& board, const strategies::Settings& /*settings*/,
                    const strategies::Resources& /*resources*/) {
  if (CheckConnected(board).ok()) return {.plan = Plan()};
  return {.plan = Gather(board),
          .lower_bound = 1,
          .unsolvable = board.Counts()[kEmpty] == 0,
          .obstacle = "the board is too crowded: the pieces should fit in all but two of its rows"};
}

}  // namespace

constinit const Strategy kGather = {
    {"gather", "The baseline: walks the pieces one by one to the top rows. Always finishes.", {}},
    SolveGather};

}  // namespace shunt::piecemover
