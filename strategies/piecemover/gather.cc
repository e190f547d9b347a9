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
    {"gather", "The baseline: walks the pieces one by one to the top rows. Always finishes.", {}},
    SolveGather};

}  // namespace shunt::piecemover
