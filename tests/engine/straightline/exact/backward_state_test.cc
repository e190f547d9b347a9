#include "engine/straightline/exact/backward_state.h"

#include <atomic>
#include <limits>

#include "engine/search/ida_star.h"
#include "engine/straightline/exact/forward_plan.h"
#include "engine/straightline/generator.h"
#include "engine/straightline/verifier.h"
#include "gtest/gtest.h"

namespace shunt::straightline {
namespace {

// Each thread that takes part in a split iteration copies the state.
struct Watched : BackwardState {
  struct Tally {
    std::atomic<int> copies = 0;
    std::atomic<bool> copy_took_flows = false;
  };

  Watched(const Script& script, search::Budget& budget, Tally& tally)
      : BackwardState(script, {.flow_interval = 0}, {}, budget), tally(tally) {}
  Watched(Watched&&) = default;
  Watched(const Watched& other)
      : BackwardState(other), tally(other.tally), flows_when_copied(flow_bounds_taken()) {
    ++tally.copies;
  }
  ~Watched() {
    if (flow_bounds_taken() > flows_when_copied) tally.copy_took_flows = true;
  }

  Tally& tally;
  int64_t flows_when_copied = std::numeric_limits<int64_t>::max();
};

TEST(BackwardState, SplitAmongThreadsWithTheFlowBoundItFindsTheOptimum) {
  for (uint64_t seed = 1; seed <= 12; ++seed) {
    const Puzzle puzzle = Generate({.size = 8, .colours = 8}, seed);
    const Script script(puzzle);
    search::Budget budget;
    Watched::Tally tally;
    const auto shared =
        search::SolveByIda(Watched(script, budget, tally), budget,
                           {.max_cost = script.slots(), .threads = 2, .nodes_before_split = 3});
    EXPECT_GT(tally.copies, 0);
    EXPECT_TRUE(tally.copy_took_flows);
    const auto plain = search::SolveByIda(
        BackwardState(script, {.flow_interval = 1e9, .sleep_sets = false}, {}, budget), budget,
        {.max_cost = script.slots()});
    ASSERT_EQ(shared.value, plain.value) << seed;
    EXPECT_EQ(Verify(puzzle, PlayForward(script, shared.answer.value()).value()).status(),
              absl::OkStatus());
  }
}

}  // namespace
}  // namespace shunt::straightline
