#include "engine/straightline/beam/assignment.h"

#include <limits>
#include <numeric>
#include <utility>

namespace shunt::straightline {
namespace {

// Invariant: cost - place_value + piece_value is never negative, and is 0 for assigned pairs.
class Assigner {
 public:
  explicit Assigner(std::span<const Price* const> costs)
      : costs_(costs), pieces_(static_cast<int>(costs.size())) {
    result_.place_of.fill(-1);
  }

  void Add(int new_place) {
    distance_.fill(std::numeric_limits<int>::max());
    std::iota(order_.begin(), order_.begin() + pieces_, 0);
    int settled = 0;
    int reach = 0;
    int piece = 0;
    for (int place = new_place; place >= 0; place = result_.place_of[piece]) {
      std::swap(order_[settled], order_[RelaxFrom(place, reach, settled)]);
      piece = order_[settled++];
      reach = distance_[piece];
    }
    result_.cost += reach;
    result_.place_value[new_place] = reach;
    for (int index = 0; index + 1 < settled; ++index) {
      const int passed = order_[index];
      result_.piece_value[passed] += reach - distance_[passed];
      result_.place_value[result_.place_of[passed]] += reach - distance_[passed];
    }
    for (int place = -1; place != new_place;) {
      place = reached_from_[piece];
      result_.place_of[piece] = static_cast<int8_t>(place);
      std::swap(piece, piece_of_[place]);
    }
  }

  [[nodiscard]] const Assignment& result() const { return result_; }

 private:
  // Returns where in `order_` the nearest unsettled piece is, preferring one that is unused.
  int RelaxFrom(int place, int reach, int settled) {
    int nearest = settled;
    int least = std::numeric_limits<int>::max();
    for (int index = settled; index < pieces_; ++index) {
      const int piece = order_[index];
      const int via =
          reach + costs_[piece][place] - result_.place_value[place] + result_.piece_value[piece];
      if (via < distance_[piece]) {
        distance_[piece] = via;
        reached_from_[piece] = place;
      }
      if (const int rank = 2 * distance_[piece] + (result_.place_of[piece] >= 0 ? 1 : 0);
          rank < least) {
        least = rank;
        nearest = index;
      }
    }
    return nearest;
  }

  std::span<const Price* const> costs_;
  int pieces_;
  Assignment result_;
  std::array<int, kMaxSize> piece_of_{};
  std::array<int, kMaxCandidates> distance_{};
  std::array<int, kMaxCandidates> reached_from_{};
  std::array<int, kMaxCandidates> order_{};  // Settled pieces first.
};

}  // namespace

Assignment Assign(std::span<const Price* const> costs, int places) {
  Assigner assigner(costs);
  for (int place = 0; place < places; ++place) assigner.Add(place);
  return assigner.result();
}

}  // namespace shunt::straightline
