#pragma once

#include <algorithm>
#include <vector>

#include "engine/search/random.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/model/idle_board.h"

namespace shunt::straightline {

// Where the colour stands at time `slots`, if every swap moves one of its pieces at random.
inline std::vector<Cell> PiecesAfterRandomPlay(const Script& script, Colour colour, int slots,
                                               search::Random& random) {
  const IdleBoard idle(script);
  std::vector<Cell> pieces(idle.pieces(colour).begin(), idle.pieces(colour).end());
  for (int slot = 0; slot < slots; ++slot) {
    const Cell from = random.Pick(pieces);
    const auto to = static_cast<Cell>(from + random.Pick(script.grid().Offsets(script.step(slot))));
    const CellSwap swap{from, script.grid().Contains(to) ? to : from};
    for (Cell& cell : pieces) cell = script.AfterReplies(slot, swap.Carry(cell));
  }
  return pieces;
}

// Small, with few faces and few turns, so that waits, full lines and lost games are common.
inline Puzzle SmallPuzzle(uint64_t seed) {
  search::Random random(seed);
  GeneratorOptions options{.size = random.Between(4, 5), .turns = random.Between(1, 7)};
  options.colours = options.size == 4 ? random.Between(2, 4) : random.Between(4, 5);
  random.Shuffle(options.faces);
  options.faces.resize(random.Between(1, 4));
  Puzzle puzzle = Generate(options, seed);
  if (random.Chance(0.2)) std::sort(puzzle.board.colours.begin(), puzzle.board.colours.end());
  return puzzle;
}

// As a person might draw it: a checkerboard, stripes or blocks, under few kinds of roll, against an
// opponent who may be idle in a corner.
inline Puzzle PatternedPuzzle(int size, int turns, uint64_t seed) {
  search::Random random(seed);
  GeneratorOptions options{.size = size, .turns = turns};
  random.Shuffle(options.faces);
  options.faces.resize(random.Between(1, 3));
  Puzzle puzzle = Generate(options, seed);
  const int colours = random.Between(2, 4);
  const int block = random.Between(1, size / 2);
  const int across = random.Below(colours);
  for (int cell = 0; cell < size * size; ++cell)
    puzzle.board.colours[cell] = (cell / size / block + across * (cell % size / block)) % colours;
  if (random.Chance(0.5)) {
    for (Turn& turn : puzzle.turns) turn.replies = {{Square::At(0, 0), Square::At(1, 1)}};
  }
  return puzzle;
}

inline std::vector<Puzzle> VariedPuzzles(int count, int max_size) {
  std::vector<Puzzle> puzzles;
  for (int seed = 1; seed <= count; ++seed) {
    search::Random random(seed);
    GeneratorOptions options{.size = random.Between(kMinSize, max_size), .turns = 30};
    options.colours = random.Between(3, std::min(options.size, 5));
    random.Shuffle(options.faces);
    options.faces.resize(random.Between(3, 7));
    puzzles.push_back(Generate(options, seed));
  }
  return puzzles;
}

}  // namespace shunt::straightline
