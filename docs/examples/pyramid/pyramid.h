// AtCoder Heuristic Contest 021, "Pyramid Sorting". The numbers 0 to 464 lie in a pyramid of 30
// rows. Swap neighbours, as few times as can be, until each number is less than the two below it.

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "shunt/search.h"

inline constexpr int kRows = 30;
inline constexpr int kNumbers = kRows * (kRows + 1) / 2;

// Places are numbered along rows of this length, with a border.
inline constexpr int kStride = 32;
inline int PlaceAt(int row, int column) { return (row + 1) * kStride + column + 1; }
inline int RowOf(int place) { return place / kStride - 1; }
inline int ColumnOf(int place) { return place % kStride - 1; }

// The numbers are settled from the least up. The least that has a larger one above it is the
// *climber*, and each swap moves it or clears its way.
class Pyramid {
 public:
  struct Move {
    int16_t from;
    int16_t to;
    int16_t climber;  // For Undo.
  };

  // The numbers are row by row, from the top. `bonus` is what the ranking gives for each settled
  // one.
  Pyramid(const std::vector<int>& numbers, int bonus) : bonus_(bonus) {
    number_at_.fill(-1);
    for (int index = 0, row = 0; row < kRows; ++row) {
      for (int column = 0; column <= row; ++column) Put(numbers[index++], PlaceAt(row, column));
    }
    Settle();
  }

  void ForEachMove(auto visit) const {
    const auto offer = [&](int from, int to) {
      const bool is_larger = number_at_[to] > number_at_[from];
      if (is_larger) visit(Move{static_cast<int16_t>(from), static_cast<int16_t>(to), climber_});
      return is_larger;
    };
    const int place = place_of_[climber_];
    for (const int above : {place - kStride - 1, place - kStride}) {
      if (!offer(place, above)) continue;
      offer(above, above - kStride - 1);
      offer(above, above - kStride);
    }
    offer(place, place - 1);
    offer(place, place + 1);
  }

  void Apply(const Move& move) {
    Swap(move);
    Settle();
  }

  void Undo(const Move& move) {
    while (climber_ > move.climber) settled_places_ ^= shunt::search::Mix(place_of_[--climber_]);
    Swap(move);
  }

  [[nodiscard]] bool IsGoal() const { return climber_ == kNumbers; }
  [[nodiscard]] int Rank() const { return -gain_ - bonus_ * climber_; }

  // It is coarse on purpose: of pyramids that differ only among the unsettled, a layer keeps the
  // best.
  [[nodiscard]] uint64_t Hash() const { return settled_places_ + place_of_[climber_]; }
  // Pyramids are alike if their climbers are, and have come equally high.
  [[nodiscard]] int Likeness() const { return climber_ * kStride * kStride + place_of_[climber_]; }

 private:
  void Put(int number, int place) {
    number_at_[place] = static_cast<int16_t>(number);
    place_of_[number] = static_cast<int16_t>(place);
  }

  void Swap(const Move& move) {
    const int first = number_at_[move.from];
    const int second = number_at_[move.to];
    gain_ += (second - first) * (RowOf(move.from) - RowOf(move.to));
    Put(first, move.to);
    Put(second, move.from);
  }

  void Settle() {
    for (; climber_ < kNumbers; ++climber_) {
      const int place = place_of_[climber_];
      if (std::max(number_at_[place - kStride - 1], number_at_[place - kStride]) > climber_) break;
      settled_places_ ^= shunt::search::Mix(place);
    }
  }

  int bonus_;
  std::array<int16_t, size_t{kStride} * kStride> number_at_{};  // Or -1 on the border.
  std::array<int16_t, kNumbers + 1> place_of_{};
  int16_t climber_ = 0;
  int gain_ = 0;  // In the sum of each number times its row.
  uint64_t settled_places_ = 0;
};
