#include "strategies/piecemover/piece_mover.h"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/piecemover/verifier.h"
#include "strategies/piecemover/catalogue.h"

namespace shunt::piecemover {
namespace {

Board BoardOf(const std::vector<std::string>& rows) {
  Board board{static_cast<int>(rows.size()), {}};
  if (board.size < kMinSize || board.size > kMaxSize) {
    throw std::invalid_argument(
        absl::StrCat("the board must have from ", kMinSize, " to ", kMaxSize, " rows"));
  }
  for (const std::string& row : rows) {
    if (row.size() != rows.size() || !std::ranges::all_of(row, absl::ascii_isdigit)) {
      throw std::invalid_argument(
          absl::StrCat("row ", &row - rows.data(), " is not ", board.size, " digits"));
    }
    for (const char cell : row) board.colours.push_back(cell - '0');
  }
  return board;
}

}  // namespace
}  // namespace shunt::piecemover

std::vector<std::string> PieceMover::getMoves(const std::vector<std::string>& board) const {
  namespace game = shunt::piecemover;
  using shunt::search::Clock;
  shunt::search::Budget budget(
      {.deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                      std::chrono::duration<double>(seconds_))});
  const game::Board start = game::BoardOf(board);
  const game::Outcome outcome = game::kAuto.solve(start, {}, {}, {budget, threads_});
  if (!outcome.plan || !game::Verify(start, *outcome.plan).ok())
    throw std::runtime_error("no answer was found");
  std::vector<std::string> moves(outcome.plan->size());
  std::ranges::transform(*outcome.plan, moves.begin(), game::ToString);
  return moves;
}
