// The 15-puzzle: everything that shunt's searches need to know of it.

#pragma once

#include <array>
#include <cstdint>

class Fifteen {
 public:
  // The blank goes to `to`. The rest is what Undo needs.
  struct Move {
    int8_t to;
    int8_t previous;
    int8_t change;  // In the distance.
  };

  // Row by row, with 0 for the blank. The goal is 0 to 15 in order.
  explicit Fifteen(const std::array<int, 16>& tiles) {
    for (int cell = 0; cell < 16; ++cell) {
      tiles_ |= static_cast<uint64_t>(tiles[cell]) << 4 * cell;
      if (tiles[cell] == 0) blank_ = previous_ = cell;
      if (tiles[cell] != 0) distance_ += kSteps[tiles[cell]][cell];
    }
  }

  void ForEachMove(auto visit) const {
    const int blank = blank_;
    const int previous = previous_;
    const auto offer = [&](bool on_board, int to) {
      if (!on_board || to == previous) return;
      const auto& steps = kSteps[tiles_ >> 4 * to & 15];
      visit(Move{static_cast<int8_t>(to), static_cast<int8_t>(previous),
                 static_cast<int8_t>(steps[blank] - steps[to])});
    };
    offer(blank >= 4, blank - 4);
    offer(blank % 4 > 0, blank - 1);
    offer(blank % 4 < 3, blank + 1);
    offer(blank < 12, blank + 4);
  }

  void Apply(const Move& move) { Slide(move.to, blank_, move.change); }
  void Undo(const Move& move) { Slide(previous_, move.previous, -move.change); }

  // The Manhattan distance, which is never more than the moves that are left.
  [[nodiscard]] int Bound() const { return distance_; }
  [[nodiscard]] bool IsGoal() const { return distance_ == 0; }
  [[nodiscard]] uint64_t Hash() const { return tiles_; }

 private:
  static constexpr auto kSteps = [] {
    const auto apart = [](int a, int b) { return a > b ? a - b : b - a; };
    std::array<std::array<int8_t, 16>, 16> steps{};
    for (int a = 0; a < 16; ++a) {
      for (int b = 0; b < 16; ++b)
        steps[a][b] = static_cast<int8_t>(apart(a / 4, b / 4) + apart(a % 4, b % 4));
    }
    return steps;
  }();

  void Slide(int to, int previous, int change) {
    const uint64_t tile = tiles_ >> 4 * to & 15;
    tiles_ ^= tile << 4 * to | tile << 4 * blank_;
    blank_ = to;
    previous_ = previous;
    distance_ += change;
  }

  uint64_t tiles_ = 0;  // Four bits for each cell.
  int16_t blank_ = 0;
  int16_t previous_ = 0;  // Where the blank came from; going back there is never worth trying.
  int distance_ = 0;
};
