#include "engine/straightline/generator.h"

#include <algorithm>

#include "engine/search/random.h"

namespace shunt::straightline {
namespace {

Board DrawBoard(const GeneratorOptions& options, search::Random& random) {
  const int size = options.size;
  Board board{size, {}};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const int quadrant = 2 * (2 * y / size) + 2 * x / size;
      board.colours.push_back(options.quadrants ? quadrant : (y * size + x) % options.colours);
    }
  }
  if (!options.quadrants) random.Shuffle(board.colours);
  return board;
}

// Every ordered pair of neighbours is equally likely.
Swap DrawSwap(int size, search::Random& random) {
  while (true) {
    const int x = random.Below(size);
    const int y = random.Below(size);
    const int to_x = x + random.Between(-1, 1);
    const int to_y = y + random.Between(-1, 1);
    const bool on_board = std::min(to_x, to_y) >= 0 && std::max(to_x, to_y) < size;
    if (on_board && (to_x != x || to_y != y)) return {Square::At(x, y), Square::At(to_x, to_y)};
  }
}

}  // namespace

Puzzle Generate(const GeneratorOptions& options, uint64_t seed) {
  search::Random random(seed);
  Puzzle puzzle{DrawBoard(options, random), std::vector<Turn>(options.turns)};
  for (Turn& turn : puzzle.turns) {
    turn.roll = random.Pick(options.faces);
    turn.replies.resize(random.Between(1, kMaxSwapsInTurn));
    for (Swap& reply : turn.replies) reply = DrawSwap(options.size, random);
  }
  return puzzle;
}

}  // namespace shunt::straightline
