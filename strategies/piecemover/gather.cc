// PieceMover's strategy `gather`, which is the baseline.

#include <utility>

#include "strategies/piecemover/baseline.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

Outcome SolveGather(const Board& board, Outcome known, const strategies::Settings& /*settings*/,
                    const strategies::Resources& resources) {
  return WithBaseline(board, std::move(known), resources.budget);
}

}  // namespace

constinit const Strategy kGather = {
    {"gather", "The baseline: sorts the pieces in trains, within milliseconds.", {}}, SolveGather};

}  // namespace shunt::piecemover
