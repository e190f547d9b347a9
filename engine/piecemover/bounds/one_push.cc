#include "engine/piecemover/bounds/one_push.h"

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/verifier.h"

namespace shunt::piecemover {
namespace {

// A push changes one row or column. To finish the board, that line must cross or touch every group
// of every colour that has several. These are the rows, and the columns, that do.
Window LinesNearAllGroups(const Board& board) {
  const auto groups = CountGroups(board);
  Window lines = Lattice(board.size).board();
  for (Board rest = board; const Square piece : board.Pieces()) {
    if (groups[rest[piece]] <= 1) continue;
    Window near;
    for (const Square member : TakeGroup(rest, piece)) near.Include(member);
    near.Widen(1, lines);
    lines = near;
  }
  return lines;
}

}  // namespace

Outcome TryEveryPush(const Board& board, search::Budget& budget) {
  const Window lines = LinesNearAllGroups(board);
  search::Meter meter(budget);
  for (const Square piece : board.Pieces()) {
    for (const Direction direction : kDirections) {
      const bool is_near = direction < Direction::kWest ? lines.columns.Contains(piece.column)
                                                        : lines.rows.Contains(piece.row);
      if (!is_near) continue;
      if (!meter.Step()) return {.lower_bound = 1};
      if (const Plan plan = {{piece, direction}}; Verify(board, plan).ok())
        return {.plan = plan, .lower_bound = 1};
    }
  }
  return {.lower_bound = 2};
}

}  // namespace shunt::piecemover
