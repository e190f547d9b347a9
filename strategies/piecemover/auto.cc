// PieceMover's default strategy, which chooses among the others by the size of the board.

#include <utility>

#include "engine/piecemover/pushes/push_search.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

constexpr size_t kTableBytes = size_t{32} << 20;
constexpr int kBeamWidth = 1000;
constexpr int kLongestProof = 14;

// Only on a tiny board can a push-by-push search prove anything, or beat the annealer.
bool IsTiny(const Board& board) { return board.size <= 8 || board.Pieces().size() <= 8; }

Outcome SolveAuto(const Board& board, Outcome known, const strategies::Settings& /*settings*/,
                  const strategies::Resources& resources) {
  if (!IsTiny(board)) return kAnneal.solve(board, std::move(known), {}, resources);
  search::Budget& budget = resources.budget;
  const search::IdaOptions ida{.threads = resources.threads, .table_bytes = kTableBytes};
  budget.ReportPhase("exact search");
  search::Budget first_try = budget.Stage(0.05);
  known = SearchExactly(board, std::move(known), ida, first_try);
  if (known.settled()) return known;

  search::Budget annealing = budget.Stage(0.3);
  known =
      kAnneal.solve(board, std::move(known), {}, {annealing, resources.threads, resources.seed});
  budget.ReportPhase("beam search");
  search::Budget beam = budget.Stage(0.5);
  known = SearchByBeam(board, std::move(known), kBeamWidth, resources.threads, beam);
  if (known.plan && known.plan->size() > kLongestProof) return known;
  budget.ReportPhase("exact search");
  return SearchExactly(board, std::move(known), ida, budget);
}

}  // namespace

constinit const Strategy kAuto = {
    {"auto", "anneal; on tiny boards also beam, and ida for the proof.", {}}, SolveAuto};

}  // namespace shunt::piecemover
