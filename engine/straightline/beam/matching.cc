#include "engine/straightline/beam/matching.h"

#include <algorithm>
#include <cstdint>

#include "absl/container/inlined_vector.h"

namespace shunt::straightline {

Matching::Matching(const Target& target, int slot, std::span<const Cell> pieces)
    : target_(target),
      slot_(slot),
      count_(std::min({static_cast<int>(pieces.size()), 2 * target.places() + 8, kMaxCandidates})) {
  // The distance to the line in the high half, the cell in the low.
  absl::InlinedVector<int32_t, kMaxCells> ranks;
  for (const Cell cell : pieces) ranks.push_back(target.NearestBefore(slot, cell) << 16 | cell);
  if (count_ < std::ssize(ranks))
    std::nth_element(ranks.begin(), ranks.begin() + count_, ranks.end());

  std::array<const Price*, kMaxCandidates> costs{};
  for (int piece = 0; piece < count_; ++piece) {
    cells_[piece] = static_cast<Cell>(ranks[piece] & 0xffff);
    costs[piece] = target.DistancesAfter(slot, cells_[piece]);
  }
  assignment_ = Assign(std::span(costs).first(count_), target.places());
  for (int piece = 0; piece < count_; ++piece) {
    if (Uses(piece)) paid_[assignment_.place_of[piece]] = costs[piece][assignment_.place_of[piece]];
  }
}

// At least: the piece keeps its place or, having none, takes another's. At most: by the duals.
Matching::Saving Matching::SavingIfMoved(int piece, Cell to) const {
  const Price* distances = target_.DistancesAfter(slot_, to);
  Saving saving{0, 0};
  for (int place = 0; place < target_.places(); ++place) {
    saving.at_least = std::max(saving.at_least, paid_[place] - distances[place]);
    saving.at_most = std::max(saving.at_most, assignment_.place_value[place] - distances[place]);
  }
  saving.at_most -= assignment_.piece_value[piece];
  if (Uses(piece)) {
    saving.at_least = paid_[assignment_.place_of[piece]] - distances[assignment_.place_of[piece]];
  }
  return saving;
}

}  // namespace shunt::straightline
