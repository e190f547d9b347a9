// A walker collects coins from a grid, for a fixed number of steps. The state is 10 KB.

#pragma once

#include <array>
#include <cstdint>

#include "shunt/search.h"

namespace shunt::bench {

class Coins {
 public:
  static constexpr int kSize = 50;
  static constexpr int kSteps = 500;

  struct Move {
    int16_t step;
    int16_t coin;
  };

  explicit Coins(uint64_t seed) {
    search::Random random(seed);
    for (int& coin : coins_) coin = random.Below(10);
    coins_[cell_] = 0;
  }

  void ForEachMove(auto visit) const {
    const auto offer = [&](bool on_board, int step) {
      if (on_board)
        visit(Move{static_cast<int16_t>(step), static_cast<int16_t>(coins_[cell_ + step])});
    };
    offer(cell_ >= kSize, -kSize);
    offer(cell_ % kSize > 0, -1);
    offer(cell_ % kSize < kSize - 1, 1);
    offer(cell_ < kSize * (kSize - 1), kSize);
  }

  void Apply(const Move& move) {
    cell_ += move.step;
    coins_[cell_] = 0;
    taken_ ^= KeyOf(cell_, move.coin);
  }
  void Undo(const Move& move) {
    taken_ ^= KeyOf(cell_, move.coin);
    coins_[cell_] = move.coin;
    cell_ -= move.step;
  }

  [[nodiscard]] static int Score(const Move& move) { return move.coin; }
  [[nodiscard]] uint64_t Hash(const Move& move) const {
    return (taken_ ^ KeyOf(cell_ + move.step, move.coin)) + cell_ + move.step;
  }

 private:
  static constexpr auto kKeys = [] {
    std::array<uint64_t, size_t{kSize} * kSize> keys{};
    search::Random random(0);
    for (uint64_t& key : keys) key = random.Bits();
    return keys;
  }();

  static uint64_t KeyOf(int cell, int coin) { return kKeys[cell] * coin; }

  std::array<int, size_t{kSize} * kSize> coins_{};
  int cell_ = kSize * kSize / 2 + kSize / 2;
  uint64_t taken_ = 0;
};

}  // namespace shunt::bench
