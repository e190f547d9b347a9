#include "tests/support/brute_force.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/piecemover/verifier.h"

namespace shunt::test {
namespace {

using straightline::Step;
using Cells = uint64_t;
using Layer = absl::flat_hash_set<Cells>;

Cells Bit(int x, int y) { return Cells{1} << (8 * y + x); }

Cells Swapped(Cells cells, Cells pair) {
  return (cells & pair) == 0 || (cells & pair) == pair ? cells : cells ^ pair;
}

std::vector<Cells> LinesOn(int size) {
  std::vector<Cells> lines(2 * size + 2);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) {
      lines[2 + i] |= Bit(i, j);
      lines[2 + size + i] |= Bit(j, i);
    }
    lines[0] |= Bit(i, i);
    lines[1] |= Bit(i, size - 1 - i);
  }
  return lines;
}

std::vector<Cells> PairsOn(int size, Step step) {
  std::vector<Cells> pairs;
  for (int a = 0; a < size * size; ++a) {
    for (int b = 0; b < a; ++b) {
      const int dx = std::abs(a % size - b % size);
      const int dy = std::abs(a / size - b / size);
      if (dx > 1 || dy > 1 || step == (dx == dy ? Step::kLateral : Step::kDiagonal)) continue;
      pairs.push_back(Bit(a % size, a / size) | Bit(b % size, b / size));
    }
  }
  return pairs;
}

// Returns true as soon as a swap fills a line.
bool PlayEverySwap(Layer& layer, int size, Step step, const std::vector<Cells>& lines) {
  const std::vector<Cells> pairs = PairsOn(size, step);
  for (const Cells before : std::exchange(layer, {})) {
    for (const Cells pair : pairs) {
      const Cells after = Swapped(before, pair);
      const auto is_filled = [=](Cells line) {
        return (after & line) == line && (before & line) != line;
      };
      if (std::any_of(lines.begin(), lines.end(), is_filled)) return true;
      layer.insert(after);
    }
  }
  return false;
}

void PlayReplies(Layer& layer, const straightline::Turn& turn) {
  for (Cells cells : std::exchange(layer, {})) {
    for (const auto& [a, b] : turn.replies) cells = Swapped(cells, Bit(a.x, a.y) | Bit(b.x, b.y));
    layer.insert(cells);
  }
}

Layer StartOf(const straightline::Board& board, straightline::Colour colour) {
  Cells start = 0;
  for (int cell = 0; cell < board.size * board.size; ++cell) {
    if (board.colours[cell] == colour) start |= Bit(cell % board.size, cell / board.size);
  }
  return {start};
}

std::optional<int> FewestSwapsTo(const std::vector<Cells>& lines, std::vector<Layer> layers,
                                 const straightline::Puzzle& puzzle) {
  const int size = puzzle.board.size;
  int moves = 0;
  for (const straightline::Turn& turn : puzzle.turns) {
    for (int8_t swap = 0; swap < turn.roll.swaps; ++swap) {
      ++moves;
      for (Layer& layer : layers) {
        if (PlayEverySwap(layer, size, turn.roll.step, lines)) return moves;
      }
    }
    for (Layer& layer : layers) PlayReplies(layer, turn);
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> FewestSwaps(const straightline::Puzzle& puzzle) {
  std::vector<Layer> layers(straightline::kMaxColours);
  for (straightline::Colour colour = 0; colour < straightline::kMaxColours; ++colour)
    layers[colour] = StartOf(puzzle.board, colour);
  return FewestSwapsTo(LinesOn(puzzle.board.size), std::move(layers), puzzle);
}

std::optional<int> FewestSwaps(const straightline::Puzzle& puzzle, straightline::Line line,
                               straightline::Colour colour) {
  Cells cells = 0;
  for (int place = 0; place < puzzle.board.size; ++place) {
    const straightline::Square square = line.SquareAt(place, puzzle.board.size);
    cells |= Bit(square.x, square.y);
  }
  return FewestSwapsTo({cells}, {StartOf(puzzle.board, colour)}, puzzle);
}

std::optional<int> FewestPushes(const piecemover::Board& board) {
  absl::flat_hash_set<std::vector<piecemover::Colour>> seen = {board.colours};
  std::vector<piecemover::Board> layer = {board};
  for (int moves = 0; !layer.empty(); ++moves) {
    for (const piecemover::Board& before : std::exchange(layer, {})) {
      if (CheckConnected(before).ok()) return moves;
      for (const piecemover::Square piece : before.Pieces()) {
        for (const piecemover::Direction direction : piecemover::kDirections) {
          piecemover::Board after = before;
          if (Play({piece, direction}, after).ok() && seen.insert(after.colours).second)
            layer.push_back(after);
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace shunt::test
