// PieceMover's strategy `beam`, for small boards.

#include <utility>

#include "engine/piecemover/pushes/push_search.h"
#include "strategies/piecemover/baseline.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

constexpr auto kWidth =
    strategies::Integer("width", 1000, 1, 20'000, "Positions kept after each push.");
constexpr std::array kBeamParameters = {kWidth};

Outcome SolveBeam(const Board& board, Outcome known, const strategies::Settings& settings,
                  const strategies::Resources& resources) {
  known = WithBaseline(board, std::move(known), resources.budget);
  resources.budget.ReportPhase("beam search");
  return SearchByBeam(board, std::move(known), settings.Integer(kWidth), resources.threads,
                      resources.budget);
}

}  // namespace

constinit const Strategy kBeam = {
    {"beam", "Beam search push by push, for up to 64 pieces. Falls back on gather.",
     kBeamParameters},
    SolveBeam};

}  // namespace shunt::piecemover
