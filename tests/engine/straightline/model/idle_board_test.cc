#include "engine/straightline/model/idle_board.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "tests/engine/straightline/random_games.h"

namespace shunt::straightline {
namespace {

TEST(IdleBoard, ListsTheGoalsThatCountingTheHolesOfEachLineFinds) {
  for (const Puzzle& puzzle : VariedPuzzles(40, 12)) {
    const Script script(puzzle);
    const Grid& grid = script.grid();
    IdleBoard idle(script);
    Board board = puzzle.board;
    for (int deadline = 1; deadline <= 9; ++deadline) {
      idle.SetDeadline(deadline);
      std::vector<Goal> slow;
      for (int number = 0; number < kMaxColours * grid.lines(); ++number) {
        Goal goal{static_cast<int8_t>(number % grid.lines()),
                  static_cast<Colour>(number / grid.lines())};
        grid.ForEachOnLine(goal.line, [&](Cell cell) {
          goal.holes += board[grid.SquareAt(cell)] != goal.colour ? 1 : 0;
        });
        if (goal.holes <= deadline && std::ranges::count(board.colours, goal.colour) >= board.size)
          slow.push_back(goal);
      }
      std::ranges::stable_sort(slow, {}, &Goal::holes);
      ASSERT_TRUE(std::ranges::equal(idle.goals(), slow));
      for (const CellSwap reply : script.replies(deadline - 1)) {
        std::swap(board[grid.SquareAt(reply.a)], board[grid.SquareAt(reply.b)]);
      }
    }
  }
}

}  // namespace
}  // namespace shunt::straightline
