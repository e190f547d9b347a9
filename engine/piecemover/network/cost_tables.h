// Tables of a cost for each flow, from -reach to reach - 1, and their min-plus algebra, eight flows
// at a time.
//
// Invariant: no cost is above kNever, and each table lies between margins of kNever, `reach` long,
// so that it can be read shifted by any flow.

#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "engine/piecemover/lattice.h"

namespace shunt::piecemover {

class CostTables {
 public:
  using Cost = int16_t;
  static constexpr Cost kNever = 0x3f00;  // The sum of two fits, with a little more.
  static constexpr int kLanes = 8;

  // The reach is a multiple of kLanes. Every cost begins as kNever.
  CostTables(int count, int reach)
      : reach_(reach), costs_(static_cast<size_t>(3 * count + 1) * reach, kNever) {}

  [[nodiscard]] int reach() const { return reach_; }
  // Points at the cost of no flow.
  Cost* operator[](int table) { return &costs_[static_cast<size_t>(3 * table + 2) * reach_]; }

  [[nodiscard]] int At(const Cost* table, int flow) const {
    return flow >= -reach_ && flow < reach_ ? table[flow] : kNever;
  }

  // sum[x] is the least of first[x - y - shift] + second(y), over the flows y.
  void Convolve(Cost* sum, const Cost* first, Range flows, int shift, auto second) const {
    for (int flow = -reach_; flow < reach_; flow += 2 * kLanes) {
      Lanes low = kAllNever;
      Lanes high = kAllNever;
      for (int other = flows.low; other <= flows.high; ++other) {
        const auto cost = static_cast<Cost>(second(other));
        low = Min(low, Load(first + flow - other - shift) + cost);
        high = Min(high, Load(first + flow + kLanes - other - shift) + cost);
      }
      Store(sum + flow, low);
      Store(sum + flow + kLanes, high);
    }
  }

  void Add(Cost* sum, const Cost* first, const Cost* second) const {
    for (int flow = -reach_; flow < reach_; flow += kLanes)
      Store(sum + flow, Min(Load(first + flow) + Load(second + flow), kAllNever));
  }

  // Lowers the costs of the flows below and above 0 by so much.
  void Discount(Cost* table, Cost below, Cost above) const {
    const Cost of_none = table[0];
    for (int flow = -reach_; flow < reach_; flow += kLanes) {
      const Lanes costs = Load(table + flow);
      const Cost discount = flow < 0 ? below : above;
      Store(table + flow, costs - ((costs < kNever) & discount));
    }
    table[0] = of_none;
  }

 private:
  using Lanes [[gnu::vector_size(kLanes * sizeof(Cost))]] = Cost;
  static constexpr Lanes kAllNever = Lanes{} + kNever;

  static Lanes Min(Lanes a, Lanes b) { return a < b ? a : b; }
  static Lanes Load(const Cost* costs) {
    Lanes lanes;
    std::memcpy(&lanes, costs, sizeof(lanes));
    return lanes;
  }
  static void Store(Cost* costs, Lanes lanes) { std::memcpy(costs, &lanes, sizeof(lanes)); }

  int reach_;
  std::vector<Cost> costs_;
};

}  // namespace shunt::piecemover
