#include "engine/straightline/exact_search.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr ExactOptions kDefaults;
constexpr auto kPatience =
    strategies::Real("patience", kDefaults.patience, 0, 1e9,
                     "Positions searched between uses of the flow bound, per cell and swap.");
constexpr auto kTable = strategies::Integer("table_mb", kDefaults.table_bytes >> 20, 0, 512,
                                            "Megabytes for the transposition table; 0 is none.");
constexpr auto kSkipReorderings = strategies::Switch("skip_reorderings", kDefaults.skip_reorderings,
                                                     "Try swaps that commute in one order only.");
constexpr std::array kParameters = {kPatience, kTable, kSkipReorderings};

Outcome Solve(const Puzzle& puzzle, const strategies::Settings& settings,
              const strategies::Resources& resources) {
  const ExactOptions options{.patience = settings.Real(kPatience),
                             .skip_reorderings = settings.Switch(kSkipReorderings),
                             .table_bytes = static_cast<size_t>(settings.Integer(kTable)) << 20,
                             .threads = resources.threads};
  return SearchExactly(puzzle, {}, options, resources.budget);
}

}  // namespace

constinit const Strategy kIda = {
    {"ida", "Exact: IDA* backwards from the win. It has no answer until it has the best.",
     kParameters},
    Solve};

}  // namespace shunt::straightline
