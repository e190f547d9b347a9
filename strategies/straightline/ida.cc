#include "engine/straightline/exact_search.h"
#include "strategies/straightline/catalogue.h"

namespace shunt::straightline {
namespace {

constexpr ExactOptions kExactDefaults;
constexpr auto kPatience =
    strategies::Real("patience", kExactDefaults.patience, 0, 1e9,
                     "Positions searched between uses of the flow bound, per cell and swap.");
constexpr auto kTable = strategies::Integer("table_mb", kExactDefaults.table_bytes >> 20, 0, 512,
                                            "Megabytes for the transposition table; 0 is none.");
constexpr auto kSkipReorderings =
    strategies::Switch("skip_reorderings", kExactDefaults.skip_reorderings,
                       "Try swaps that commute in one order only.");
constexpr auto kQuick =
    strategies::Integer("quick", kExactDefaults.quick_positions, 0, 100'000,
                        "Positions for the quick first look at a board of up to 10 x 10.");
constexpr auto kTries = strategies::Integer(
    "tries", kExactDefaults.tries, 0, 50,
    "Fresh starts for each goal of a long game; 0 searches all goals together.");
constexpr std::array kIdaParameters = {kPatience, kTable, kSkipReorderings, kQuick, kTries};

Outcome SolveIda(const Puzzle& puzzle, const strategies::Settings& settings,
                 const strategies::Resources& resources) {
  const ExactOptions options{.quick_positions = settings.Integer(kQuick),
                             .patience = settings.Real(kPatience),
                             .skip_reorderings = settings.Switch(kSkipReorderings),
                             .tries = settings.Integer(kTries),
                             .table_bytes = static_cast<size_t>(settings.Integer(kTable)) << 20,
                             .threads = resources.threads};
  return SearchExactly(puzzle, {}, options, resources.budget);
}

}  // namespace

constinit const Strategy kIda = {
    {"ida", "Exact: IDA* backwards from the win. It seldom has an answer before the best.",
     kIdaParameters},
    SolveIda};

}  // namespace shunt::straightline
