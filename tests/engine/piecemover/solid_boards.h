// Boards of solid shapes, each with an answer that is known from the way in which it was made.

#pragma once

#include <tuple>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/verifier.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

struct SolidBoard {
  // Makes a push on the board, and begins the answer with the push that takes it back.
  void Spoil(Push push) {
    Square head = push.from;
    while (board.Contains(head) && board[head] != kEmpty) head = head.Towards(push.direction);
    if (!board.Contains(head) || head == push.from) return;
    std::ignore = Play(push, board);
    answer.insert(answer.begin(), {head, Opposite(push.direction)});
  }

  // Pushes one piece so many cells, and returns where it ends.
  Square Spoil(Square piece, Direction direction, int cells) {
    for (; cells > 0; --cells, piece = piece.Towards(direction)) Spoil({piece, direction});
    return piece;
  }

  Board board;
  Plan answer;
};

// A finished square of upright stripes, with a margin round it.
inline SolidBoard Flag(int colours, int stripe, int margin) {
  const int side = colours * stripe;
  SolidBoard flag{Board::Empty(side + 2 * margin)};
  for (int cell = 0; cell < side * side; ++cell)
    flag.board[Square::At(margin + cell / side, margin + cell % side)] = 1 + cell % side / stripe;
  return flag;
}

// A piece deep in the first stripe has the last one's colour. The answer pushes it out, walks it
// round the flag, and pushes back the pieces that it shoved out.
inline SolidBoard BuriedStray(search::Random& random) {
  constexpr int kMargin = 8;
  const int colours = random.Between(3, 4);
  const int stripe = random.Between(10, 13);
  const int depth = random.Between(1, 4);
  const int row = kMargin + random.Between(stripe, 2 * stripe);
  SolidBoard flag = Flag(colours, stripe, kMargin);
  const auto walk = [&](Square piece, Direction direction, int cells) {
    for (; cells > 0; --cells, piece = piece.Towards(direction))
      flag.answer.push_back({piece, direction});
    return piece;
  };
  Square stray = Square::At(row, kMargin + depth);
  flag.board[stray] = colours;
  stray = walk(stray, Direction::kWest, depth + 1);
  stray = walk(stray, Direction::kNorth, row - kMargin + 1);
  walk(stray, Direction::kEast, (colours - 1) * stripe + 1);
  walk(Square::At(row, kMargin - 1 - depth), Direction::kEast, 2);
  return flag;
}

// A flag that fills the board but for a few holes, after enough random pushes to part four
// groups from it.
inline SolidBoard NearlyFull(search::Random& random) {
  const int colours = random.Between(2, 4);
  SolidBoard flag = Flag(colours, random.Between(8, 11), 0);
  for (int column = 0; column < flag.board.size; column += 9)
    flag.board[Square::At(0, column)] = kEmpty;
  while (std::ssize(GroupsOf(flag.board)) < colours + 4) {
    const Square square = random.Pick(flag.board.Pieces());
    flag.Spoil({square, random.Pick(kDirections)});
  }
  return flag;
}

// A flag with room round it, after a few random pushes that each go on for a few cells.
inline SolidBoard NearlySolved(search::Random& random) {
  const int colours = random.Between(2, 4);
  SolidBoard flag = Flag(colours, random.Between(2, 5), 8);
  while (flag.answer.size() < 20 || CheckConnected(flag.board).ok()) {
    const Square square = random.Pick(flag.board.Pieces());
    const Direction direction = random.Pick(kDirections);
    flag.Spoil(square, direction, flag.board.Contains(square.Towards(direction, 3)) ? 3 : 0);
  }
  return flag;
}

// A block in each corner, with the two colours crosswise. The answer slides two of them round.
inline SolidBoard PassingBlocks(search::Random& random) {
  const int side = random.Between(9, 13);
  const int size = random.Between(4, 6) * side;
  const int far = size - side;
  SolidBoard solid{Board::Empty(size)};
  const auto block = [&](int top, int left, Colour colour) {
    for (int cell = 0; cell < side * side; ++cell)
      solid.board[Square::At(top + cell / side, left + cell % side)] = colour;
  };
  // Pushes each piece of the block's rear edge, which starts at `rear` and runs `along`.
  const auto slide = [&](Square rear, Direction along, Direction direction, int cells) {
    for (int line = 0; line < side; ++line)
      solid.Spoil(rear.Towards(along, line), direction, cells);
  };
  block(far, far, 1);
  block(far, far - side, 1);
  block(0, far, 2);
  block(0, far - side, 2);
  slide(Square::At(0, far - 1), Direction::kSouth, Direction::kWest, far - side);
  slide(Square::At(0, 0), Direction::kEast, Direction::kSouth, far);
  slide(Square::At(size - 1, far - side), Direction::kEast, Direction::kNorth, far);
  slide(Square::At(0, far - 1), Direction::kSouth, Direction::kWest, far - side);
  return solid;
}

}  // namespace shunt::piecemover
