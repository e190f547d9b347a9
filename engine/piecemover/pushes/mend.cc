#include "engine/piecemover/pushes/mend.h"

#include <cstdlib>
#include <queue>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/piecemover/lattice.h"

namespace shunt::piecemover {
namespace {

class Mender {
 public:
  explicit Mender(const Board& board)
      : lattice_(board.size),
        colours_(lattice_.cells(), kBorder),
        groups_(lattice_.cells()),
        flooded_(lattice_.cells()) {
    auto colour = board.colours.begin();
    lattice_.ForEachCell(lattice_.board(), [&](int cell) { colours_[cell] = *colour++; });
  }

  // Gains change as pushes are made, so each is counted again just before its turn.
  Plan Run(search::Budget& budget) {
    search::Meter meter(budget);
    Plan plan;
    for (size_t before = -1; std::exchange(before, plan.size()) != plan.size();) {
      LabelGroups();
      std::priority_queue<std::tuple<int, int, Direction>> gains;
      lattice_.ForEachCell(lattice_.board(), [&](int cell) {
        for (const Direction direction : kDirections) {
          const Shove shove = ShoveOf(cell, direction);
          if (!MeetsAnotherGroup(shove) || !meter.Step()) continue;
          if (const int gain = GainOf(shove); gain > 0) gains.emplace(gain, cell, direction);
        }
      });
      for (; !gains.empty(); gains.pop()) {
        const auto [gain, cell, direction] = gains.top();
        const Shove shove = ShoveOf(cell, direction);
        if (!meter.Step() && !plan.empty()) return plan;
        if (!MeetsAnotherGroup(shove) || GainOf(shove) < gain) continue;
        Make(shove);
        LabelGroups();
        plan.push_back({lattice_.SquareOf(cell), direction});
      }
    }
    return plan;
  }

 private:
  static constexpr Colour kBorder = 0xff;

  // The pieces from `rear` up to `hole` move by `offset`. There are none if the two are equal.
  struct Shove {
    int rear;
    int hole;
    int offset;
  };

  [[nodiscard]] bool IsPiece(int cell) const {
    return colours_[cell] != kEmpty && colours_[cell] != kBorder;
  }

  [[nodiscard]] Shove ShoveOf(int rear, Direction direction) const {
    Shove shove{rear, rear, lattice_.Offset(direction)};
    while (IsPiece(shove.hole)) shove.hole += shove.offset;
    if (colours_[shove.hole] == kBorder) shove.hole = rear;
    return shove;
  }

  void Make(Shove shove) {
    for (int cell = shove.hole; cell != shove.rear; cell -= shove.offset)
      std::swap(colours_[cell], colours_[cell - shove.offset]);
  }

  // No other push can join two groups. The moving pieces keep their own neighbours in the line.
  [[nodiscard]] bool MeetsAnotherGroup(Shove shove) const {
    const int across = std::abs(shove.offset) == 1 ? lattice_.pitch() : 1;
    for (int cell = shove.rear; cell != shove.hole; cell += shove.offset) {
      const auto meets = [&](int other) {
        return colours_[other] == colours_[cell] && groups_[other] != groups_[cell];
      };
      const int to = cell + shove.offset;
      if (meets(to - across) || meets(to + across) ||
          (to == shove.hole && meets(to + shove.offset)))
        return true;
    }
    return false;
  }

  // Only the groups on or beside the line can change.
  int GroupsAlong(Shove shove) {
    const int first_flood = floods_;
    for (int cell = shove.rear; cell != shove.hole + shove.offset; cell += shove.offset) {
      for (const int seed :
           {cell, cell - 1, cell + 1, cell - lattice_.pitch(), cell + lattice_.pitch()}) {
        if (IsPiece(seed) && flooded_[seed] <= first_flood) Flood(seed);
      }
    }
    return floods_ - first_flood;
  }

  int GainOf(Shove shove) {
    const int before = GroupsAlong(shove);
    Make(shove);
    const int after = GroupsAlong(shove);
    Make({shove.hole, shove.rear, -shove.offset});
    return before - after;
  }

  void Flood(int seed) {
    flooded_[seed] = ++floods_;
    for (stack_.assign(1, seed); !stack_.empty();) {
      const int cell = stack_.back();
      stack_.pop_back();
      for (const int offset : lattice_.offsets()) {
        if (colours_[cell + offset] != colours_[seed] || flooded_[cell + offset] == floods_)
          continue;
        flooded_[cell + offset] = floods_;
        stack_.push_back(cell + offset);
      }
    }
  }

  void LabelGroups() {
    const int first_flood = floods_;
    lattice_.ForEachCell(lattice_.board(), [&](int cell) {
      if (IsPiece(cell) && flooded_[cell] <= first_flood) Flood(cell);
    });
    groups_ = flooded_;
  }

  Lattice lattice_;
  std::vector<Colour> colours_;
  std::vector<int> groups_;   // A label for each piece's group.
  std::vector<int> flooded_;  // The number of the last flood that reached the cell.
  int floods_ = 0;
  std::vector<int> stack_;
};

}  // namespace

Plan Mend(const Board& board, search::Budget& budget) { return Mender(board).Run(budget); }

}  // namespace shunt::piecemover
