#include "engine/piecemover/bounds/steiner_bound.h"

#include <algorithm>
#include <vector>

#include "engine/piecemover/bounds/dual_ascent.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {

int SteinerBound(const Board& board, search::Budget& budget) {
  constexpr int kCellsPerStep = 1000;  // About as long as rerouting once.
  constexpr int kCellsPerCut = 8;
  constexpr uint8_t kFineGrain = 8;
  constexpr size_t kRoots = 6;
  if (CheckConnected(board).ok()) return 0;
  std::vector<Piece> pieces;
  for (const Square square : board.Pieces()) pieces.push_back({square, board[square]});
  DualAscent ascent;
  ascent.Load(pieces);

  search::Meter meter(budget);
  int owed = 0;
  const auto go_on = [&](int cells) {
    for (owed += cells + kCellsPerCut; owed >= kCellsPerStep; owed -= kCellsPerStep) {
      if (!meter.Step()) return false;
    }
    return true;
  };
  // A coarse run comes first, since a fine one that is cut short has little to show.
  int bound = std::max(ascent.Run(pieces.size() / 2, 1, go_on), 1);
  for (size_t root = 0; root < kRoots && !budget.Exhausted(); ++root) {
    bound = std::max(bound, ascent.Run(pieces.size() * root / kRoots, kFineGrain, go_on));
  }
  return bound;
}

}  // namespace shunt::piecemover
