// The vector code behind sweep.h. A file defines SHUNT_KERNEL as the attributes of its instruction
// set, and instantiates the kernel for a width that no other file uses.
//
// A lane is one line. Half of a vector scans its lines from the low end and half from the high end.
// The new piece may not overtake another colour, so the starts of the others cut the line into
// gaps, and it must end in the gap in which it began. Invariant: gaps[k] is the least cost of
// having come this far from a start with k others between it and here. With `lag` others still in
// flow, the gap in which it may stop is gaps[lag]. Only gaps[0] ever grows dearer, because cells
// under another piece's flow are already paid for.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engine/piecemover/sweep.h"

#ifndef SHUNT_KERNEL
#define SHUNT_KERNEL [[gnu::always_inline]]
#endif

namespace shunt::piecemover::internal {

template <int kBytes>
struct Bytes {
  using Vector [[gnu::vector_size(kBytes)]] = uint8_t;
  using Words [[gnu::vector_size(kBytes)]] = uint64_t;
};

// Scans `kLines` lines at a time, and transposes square tiles with `kTile` cells on a side.
template <int kLines, int kTile>
class SweepFor {
 public:
  SHUNT_KERNEL static void Run(const Sweep& sweep) {
    Scans scans;
    for (int block = 0; block < sweep.lines; block += kBlockLines) {
      const int lines = std::min(sweep.lines - block, kBlockLines);
      for (int line = 0; line < lines; line += kLines) ScanToDepth(sweep, block + line, scans);
      for (int line = 0; line < lines; line += kTile) {
        for (int position = 0; position < sweep.positions; position += kTile) {
          Transpose(scans, position * kBlockLines + line,
                    sweep.after + CostIndex(block + line, position, sweep.lines));
        }
      }
    }
  }

 private:
  using Both = typename Bytes<2 * kLines>::Vector;
  static constexpr int kStripBytes = kTile == kBlockLines ? sizeof(Both) : kTile;
  using Strip = typename Bytes<kStripBytes>::Vector;  // One or two rows of a tile.

  // One block's results in each direction.
  struct alignas(64) Scans {
    std::array<uint8_t, kMaxSize * kBlockLines> rising;
    std::array<uint8_t, kMaxSize * kBlockLines> falling;
  };

  template <typename Vector>
  SHUNT_KERNEL static Vector Load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof(vector));
    return vector;
  }

  template <typename Vector>
  SHUNT_KERNEL static Vector Min(Vector a, Vector b) {
    return a < b ? a : b;
  }

  // By whole words, for which compilers find the cheap instructions.
  using HalfWords = typename Bytes<kLines>::Words;
  using BothWords = typename Bytes<2 * kLines>::Words;
  using Words = std::make_index_sequence<kLines / 8>;

  template <size_t... kWord>
  SHUNT_KERNEL static Both LoadBoth(const void* low, const void* high,
                                    std::index_sequence<kWord...> /*words*/) {
    return reinterpret_cast<Both>(__builtin_shufflevector(
        Load<HalfWords>(low), Load<HalfWords>(high), kWord..., (kLines / 8 + kWord)...));
  }
  SHUNT_KERNEL static Both LoadBoth(const void* low, const void* high) {
    return LoadBoth(low, high, Words());
  }

  template <size_t... kWord>
  SHUNT_KERNEL static void StoreBoth(Both both, uint8_t* low, uint8_t* high,
                                     std::index_sequence<kWord...> /*words*/) {
    const auto words = reinterpret_cast<BothWords>(both);
    const HalfWords first = __builtin_shufflevector(words, words, kWord...);
    const HalfWords second = __builtin_shufflevector(words, words, (kLines / 8 + kWord)...);
    std::memcpy(low, &first, kLines);
    std::memcpy(high, &second, kLines);
  }

  // For each lane, the value that its index picks. There is a power of two of them.
  template <int kCount>
  SHUNT_KERNEL static Both Select(const Both* values, Both index) {
    if constexpr (kCount == 1) {
      return values[0];
    } else {
      constexpr uint8_t kHalf = kCount / 2;
      const Both low = Select<kHalf>(values, index);
      const Both high = Select<kHalf>(values + kHalf, index);
      return (index & kHalf) == 0 ? low : high;
    }
  }

  // In the lanes where another colour starts, each gap becomes one older.
  template <int kDepth>
  SHUNT_KERNEL static void OpenGap(Both* gaps, Both other) {
#pragma GCC unroll 16
    for (int gap = kDepth; gap > 0; --gap) gaps[gap] = other == 0 ? gaps[gap] : gaps[gap - 1];
  }

  template <int kDepth>
  SHUNT_KERNEL static void Scan(const Sweep& sweep, int line, Scans& scans) {
    const Both zero{};
    const Both far = zero + kOutOfReach;
    const Both move = zero + sweep.move_cost;
    const Both own_start = zero + sweep.colour;
    const Both leg = LoadBoth(sweep.leg_costs + line, sweep.leg_costs + line);
    const ptrdiff_t pitch = sweep.pitch;
    const uint8_t* ends = sweep.planes.ends + line;
    const uint8_t* before = sweep.before + CostIndex(0, line, sweep.positions);
    uint8_t* rising = scans.rising.data() + line % kBlockLines;
    uint8_t* falling = scans.falling.data() + line % kBlockLines;

    const int8_t* flows = sweep.planes.flow + line;
    const int8_t* own_flows = sweep.planes.own_flow + line;
    Both gaps[kDepth + 1];  // NOLINT(modernize-avoid-c-arrays): std::array drops the vector's type.
    for (Both& gap : gaps) gap = far;
    for (ptrdiff_t low = 0, high = sweep.positions - 1; high >= 0; ++low, --high) {
      const Both cell = LoadBoth(ends + low * pitch, ends + high * pitch);
      const Both cost = LoadBoth(before + low * kBlockLines, before + high * kBlockLines);
      const Both start = cell & 0x0f;
      const Both flow = LoadBoth(flows + low * pitch, own_flows + (high - 1) * pitch);
      const Both own = LoadBoth(own_flows + low * pitch, flows + (high - 1) * pitch);
      const Both toll = (cell | flow | own) == 0 ? move : zero;
      Both stay = cost < far ? cost + toll - move : far;
      stay = start == 0 ? stay : far;
      Both arrive = gaps[0] + toll;
      Both stop;
      if constexpr (kDepth == 0) {
        stop = Min(arrive, stay);
      } else {
        const Both other = start == own_start ? zero : start;
        OpenGap<kDepth>(gaps, other);
        arrive = other == 0 ? arrive : far;
        gaps[0] = Min(arrive, stay);
        const Both lag = flow - own;
        stop = Select<kDepth + 1>(gaps, lag);
        stop = lag <= kDepth ? stop : far;
      }
      gaps[0] = Min<Both>(arrive, stay + leg);
      StoreBoth(stop, rising + low * kBlockLines, falling + high * kBlockLines, Words());
    }
  }

  SHUNT_KERNEL static void ScanToDepth(const Sweep& sweep, int line, Scans& scans) {
    if (sweep.depth == 0) return Scan<0>(sweep, line, scans);
    if (sweep.depth == 3) return Scan<3>(sweep, line, scans);
    if (sweep.depth == 7) return Scan<7>(sweep, line, scans);
    Scan<15>(sweep, line, scans);
  }

  // Interleaves the low or the high halves of two strips.
  template <size_t kFirst, size_t... kLane>
  SHUNT_KERNEL static Strip Zip(Strip a, Strip b, std::index_sequence<kLane...> /*lanes*/) {
    return __builtin_shufflevector(a, b, (kFirst + kLane / 2 + kLane % 2 * kStripBytes)...);
  }

  // A perfect shuffle of the tile rotates the bits of each cell's index, so as many shuffles as a
  // coordinate has bits exchange the two coordinates.
  SHUNT_KERNEL static void Transpose(const Scans& scans, int offset, uint8_t* to) {
    constexpr int kStrips = kTile * kTile / kStripBytes;
    constexpr int kStride = kStripBytes / kTile * kBlockLines;
    constexpr auto kLanes = std::make_index_sequence<kStripBytes>();
    Strip strips[2][kStrips];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 16
    for (int strip = 0; strip < kStrips; ++strip) {
      strips[0][strip] = Min(Load<Strip>(scans.rising.data() + offset + strip * kStride),
                             Load<Strip>(scans.falling.data() + offset + strip * kStride));
    }
    int current = 0;
#pragma GCC unroll 8
    for (int side = kTile; side > 1; side /= 2, current ^= 1) {
#pragma GCC unroll 16
      for (int strip = 0; strip < kStrips / 2; ++strip) {
        const Strip a = strips[current][strip];
        const Strip b = strips[current][strip + kStrips / 2];
        strips[current ^ 1][2 * strip] = Zip<0>(a, b, kLanes);
        strips[current ^ 1][2 * strip + 1] = Zip<kStripBytes / 2>(a, b, kLanes);
      }
    }
#pragma GCC unroll 16
    for (int strip = 0; strip < kStrips; ++strip) {
      std::memcpy(to + strip * kStride, &strips[current][strip], kStripBytes);
    }
  }
};

}  // namespace shunt::piecemover::internal
