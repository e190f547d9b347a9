#include "engine/piecemover/timetable/slots.h"

#include <vector>

#include "gtest/gtest.h"

namespace shunt::piecemover {
namespace {

TEST(Slots, AnyOfDrawsTheSlotOfARandomRank) {
  search::Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Slots slots = (random.Bits() & random.Bits()) >> trial % 64 | Only(trial % 64);
    std::vector<int> members;
    for (int slot = 0; slot <= kLastSlot; ++slot) {
      if (Has(slots, slot)) members.push_back(slot);
    }
    search::Random twin = random;
    ASSERT_EQ(AnyOf(slots, random), twin.Pick(members));
  }
}

TEST(Slots, RunsAreThoseThatStepsFind) {
  search::Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const Slots through = random.Bits() | random.Bits();
    const Slots from = random.Bits() & random.Bits() & random.Bits();
    Slots onwards = from & through;
    for (int step = 0; step < kLastSlot; ++step) onwards |= onwards << 1 & through;
    ASSERT_EQ(Onwards(from, through), onwards);
    Slots run = 0;
    for (int slot = trial % 64; slot > 0 && Has(through, slot); --slot) run |= Only(slot);
    ASSERT_EQ(RunUpTo(trial % 64, through), run);
  }
}

}  // namespace
}  // namespace shunt::piecemover
