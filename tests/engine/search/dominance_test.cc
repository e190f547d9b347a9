// The ends of dominance. The mixes try it against brute force.

#include <limits>
#include <stdexcept>

#include "engine/search/a_star.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// It may dawdle for ever, which only uses up its time.
struct Dawdler {
  using Move = double;

  static void ForEachMove(auto visit) { visit(0.5); }
  void Apply(double delay) { time += delay; }
  void Undo(double delay) { time -= delay; }
  static int Cost(double /*delay*/) { return 0; }
  static bool IsGoal() { return false; }
  static int Hash() { return 0; }
  static int Key() { return 0; }
  [[nodiscard]] double UsedResources() const { return time; }

  double time = 0;
};

TEST(Dominance, EndsAnEndlessSpaceAndRefusesNaN) {
  Budget budget({.work = 1000});
  EXPECT_EQ(SolveByAStar(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_EQ(SolveByBeam(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_EQ(SolveByIda(Dawdler(), budget).end, End::kNoAnswer);
  EXPECT_THROW(SolveByAStar(Dawdler{std::numeric_limits<double>::quiet_NaN()}, budget),
               std::invalid_argument);
}

}  // namespace
}  // namespace shunt::search
