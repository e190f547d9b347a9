#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/piecemover/puzzle.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

inline Board Scattered(int size, int pieces, int colours, uint64_t seed) {
  Board board = Board::Empty(size);
  for (int piece = 0; piece < pieces; ++piece) board.colours[piece] = 1 + piece % colours;
  search::Random(seed).Shuffle(board.colours);
  return board;
}

// Which part of the figure covers a cell, from 1; 0 for none.
inline int PartAt(uint64_t figure, int size, int period, int row, int column) {
  const int ring = std::max(std::abs(row - size / 2), std::abs(column - size / 2));
  const int side = (period + 1) / 2;
  switch (figure % 5) {
    case 0:
      return row % (period + 1) == 0 ? 1 + row / (period + 1) : 0;
    case 1:
      return row % period < side && column % period < side ? 1 + row / period + column / period : 0;
    case 2:
      return ring % (period + 1) == 1 ? 1 + ring / (period + 1) : 0;
    case 3:
      return std::abs(row - column) < side ? 1 + row / period : 0;
    default:
      return 2 * row < size && 2 * column < size ? 1 + row + column : 0;
  }
}

// As a person might draw it: stripes, blocks, rings, a diagonal or a solid heap, coloured by part
// or at random. The first `most_pieces` are kept.
inline Board Drawn(int size, int most_pieces, uint64_t seed) {
  search::Random random(seed);
  const int colours = random.Between(1, 4);
  const int period = random.Between(2, 2 + size / 5);
  const bool mixed = random.Chance(0.4);
  Board board = Board::Empty(size);
  for (int cell = 0; cell < size * size && most_pieces > 0; ++cell) {
    if (const int part = PartAt(seed, size, period, cell / size, cell % size); part > 0) {
      board.colours[cell] = 1 + (mixed ? random.Below(colours) : (part - 1) % colours);
      --most_pieces;
    }
  }
  return board;
}

}  // namespace shunt::piecemover
