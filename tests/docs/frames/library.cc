// Surrounds the C++ of docs/library.md with what it takes for granted.

#include <algorithm>
#include <cstdint>
#include <vector>

#include "docs/examples/flowshop/flowshop.h"
#include "shunt/search.h"

using shunt::search::Budget;

void Search(const Shop& shop) {
#include "1.inc"
}

void Loop(Budget& budget, void (*Improve)()) {
#include "2.inc"
}

struct Sweep {
  using Move = int;

  void ForEachMove(auto /*visit*/) const {}
  bool IsGoal() const;
  int RobotsFor(int node) const;
#include "4.inc"

  int peak = 0;
  uint32_t clean = 0;
};

void Save(const std::vector<int>& moves);

void Resume(const Sweep& start, Budget& budget, const std::vector<int>& moves) {
#include "3.inc"
}
