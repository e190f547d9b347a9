// PieceMover's strategy `ida`, which proves the optimum of a tiny board.

#include <utility>

#include "engine/piecemover/pushes/push_search.h"
#include "strategies/piecemover/baseline.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

constexpr auto kTable =
    strategies::Integer("table_mb", 32, 0, 512, "Megabytes for the transposition table; 0 is none.")
        .ZeroIs("none");
constexpr std::array kIdaParameters = {kTable};

Outcome SolveIda(const Board& board, Outcome known, const strategies::Settings& settings,
                 const strategies::Resources& resources) {
  const size_t table_bytes = static_cast<size_t>(settings.Integer(kTable)) << 20;
  known = WithBound(board, std::move(known), resources.budget);
  resources.budget.ReportPhase("exact search");
  return SearchExactly(board, std::move(known),
                       {.threads = resources.threads, .table_bytes = table_bytes},
                       resources.budget);
}

}  // namespace

constinit const Strategy kIda = {
    {"ida", "Exact: IDA* push by push, for answers of up to about a dozen moves.", kIdaParameters},
    SolveIda};

}  // namespace shunt::piecemover
