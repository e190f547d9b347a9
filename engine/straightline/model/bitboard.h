// Sets of cells as the bits of a few words.

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/search/random.h"
#include "engine/straightline/model/grid.h"

namespace shunt::straightline {

// A set of cells on a board of up to `kSize` squares a side.
template <int kSize>
class Bitboard {
 public:
  [[nodiscard]] bool Has(int cell) const { return (Word(cell) & Bit(cell)) != 0; }

  void Flip(int cell) { words_[static_cast<unsigned>(cell) / 64] ^= Bit(cell); }

  void Apply(CellSwap swap) {
    // Branch-free, since whether the two differ cannot be predicted.
    const uint64_t differ = Has(swap.a) != Has(swap.b) ? ~uint64_t{0} : 0;
    words_[static_cast<unsigned>(swap.a) / 64] ^= Bit(swap.a) & differ;
    words_[static_cast<unsigned>(swap.b) / 64] ^= Bit(swap.b) & differ;
  }

  [[nodiscard]] bool Covers(const Bitboard& other) const {
    uint64_t missing = 0;
    for (int index = 0; index < kWords; ++index) missing |= other.words_[index] & ~words_[index];
    return missing == 0;
  }

  void ForEach(auto visit) const {
    for (int index = 0; index < kWords; ++index) {
      for (uint64_t word = words_[index]; word != 0; word &= word - 1) {
        visit(static_cast<Cell>(64 * index + std::countr_zero(word)));
      }
    }
  }

  [[nodiscard]] uint64_t Hash(uint64_t seed) const {
    for (const uint64_t word : words_) seed = search::Mix(seed) ^ word;
    return seed;
  }

  friend bool operator==(const Bitboard&, const Bitboard&) = default;

 private:
  static constexpr int kWords = (Grid::CellsFor(kSize) + 63) / 64;

  static uint64_t Bit(int cell) { return uint64_t{1} << (static_cast<unsigned>(cell) % 64); }
  [[nodiscard]] uint64_t Word(int cell) const { return words_[static_cast<unsigned>(cell) / 64]; }

  std::array<uint64_t, kWords> words_{};
};

// Calls `use` with an empty bitboard wide enough for the board: two words for the classic game.
decltype(auto) WithBitboard(int size, auto use) {
  return size <= 10 ? use(Bitboard<10>()) : use(Bitboard<kMaxSize>());
}

}  // namespace shunt::straightline
