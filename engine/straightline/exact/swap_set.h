// A set of swaps, each named by a place on the goal's line and a direction.
//
// The layout lets one subtraction test three neighbours' prices: a word holds four 16-bit lanes,
// of which the first three are the columns left of, at and right of the cell. Within a lane, each
// of four places has a nibble, whose first three bits are the rows above, at and below the cell.

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/model/grid.h"

namespace shunt::straightline {

class SwapSet {
 public:
  static constexpr int kCodes = kMaxSize / 4 * 64;  // Each swap has a code below this.

  static int PlaceOf(int code) { return code >> 6 << 2 | (code >> 2 & 3); }
  static int OffsetOf(int code, int stride) {
    return ((code & 3) - 1) * stride + (code >> 4 & 3) - 1;
  }

  // Makes this the swaps of the given kind from each of `cells` to a neighbour whose price in `row`
  // is at most that place's limit. No limit is below -1 or as high as PriceField::kCeiling.
  void AssignAffordable(std::span<const Cell> cells, const Price* limits, const Price* row,
                        int stride, Step step) {
    static_assert(std::endian::native == std::endian::little);
    constexpr uint64_t kEachLane = 0x0001'0001'0001'0001;
    constexpr uint64_t kSigns = kEachLane << 15;
    constexpr std::array<uint64_t, 3> kDirections = {0x0002'0005'0002, 0x0005'0000'0005,
                                                     0x0007'0005'0007};
    const uint64_t directions = kDirections[static_cast<size_t>(step)];
    words_ = {};
    for (size_t place = 0; place < cells.size(); ++place) {
      const uint64_t limit = kEachLane * static_cast<uint64_t>(0x8000 + limits[place]);
      const auto within = [&](int offset) {
        uint64_t prices = 0;
        std::memcpy(&prices, row + cells[place] + offset - 1, sizeof(prices));
        return (limit - prices) & kSigns;
      };
      const uint64_t around = within(-stride) >> 15 | within(0) >> 14 | within(stride) >> 13;
      words_[place / 4] |= (around & directions) << (place % 4 * 4);
    }
  }

  void Add(int code) { words_[code >> 6] |= uint64_t{1} << (code & 63); }
  void RemovePlace(int place) { words_[place >> 2] &= ~(0x000f'000f'000fULL << ((place & 3) * 4)); }

  void KeepOnly(const SwapSet& other) {
    for (size_t index = 0; index < words_.size(); ++index) words_[index] &= other.words_[index];
  }

  // Visits the code of each swap of the first `places` places that is not in `excluded`.
  void ForEachExcept(const SwapSet& excluded, int places, auto visit) const {
    for (int index = 0; 4 * index < places; ++index) {
      for (uint64_t word = words_[index] & ~excluded.words_[index]; word != 0; word &= word - 1) {
        visit(64 * index + std::countr_zero(word));
      }
    }
  }

 private:
  std::array<uint64_t, kCodes / 64> words_{};
};

}  // namespace shunt::straightline
