// Each rule is broken in turn, and a debug build must name it.

#include "engine/search/audit.h"

#include <memory>

#include "engine/search/anneal.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "gmock/gmock.h"

namespace shunt::search {
namespace {

enum class Slip { kNone, kStep, kUndo, kHash, kGoal, kKey, kBound, kSharing };

// Counts up to 9, by ones and twos.
struct Counter {
  using Move = int;

  void ForEachMove(auto visit) const {
    for (const int step : {1, 2}) {
      if (count + step <= 9) visit(step);
    }
  }
  int Propose(Random& /*random*/) const { return count % 2 == 0 ? 1 : -1; }
  void Apply(int step) {
    count += step;
    if (slip == Slip::kSharing) *shared += step;
  }
  void Undo(int step) { count -= slip == Slip::kUndo ? 1 : step; }

  [[nodiscard]] int Cost() const { return count + *shared; }
  [[nodiscard]] int Cost(int step) const {
    return Slipping(Slip::kSharing, 2, 1) * step + Slipping(Slip::kStep, 1, 0);
  }
  [[nodiscard]] int Bound() const { return Slipping(Slip::kBound, 1, 0); }
  [[nodiscard]] bool IsGoal() const { return count == 9; }
  [[nodiscard]] bool IsGoal(int step) const { return count + step == Slipping(Slip::kGoal, 8, 9); }
  [[nodiscard]] int Hash() const { return count; }
  [[nodiscard]] int Hash(int step) const { return count + Slipping(Slip::kHash, 1, step); }
  [[nodiscard]] int Key() const { return count / Slipping(Slip::kKey, 2, 1); }

  [[nodiscard]] int Slipping(Slip which, int wrong, int right) const {
    return slip == which ? wrong : right;
  }

  Slip slip;
  int count = 0;
  std::shared_ptr<int> shared = std::make_shared<int>();
};

auto Names(const std::string& rule) {
  return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(rule));
}

class Audit : public testing::Test {
 protected:
  void SetUp() override {
    if (!internal::kAudits) GTEST_SKIP() << "only a debug build audits";
  }

  Budget budget{{.work = 10'000}};
};

TEST_F(Audit, PassesAProblemThatKeepsTheRules) {
  EXPECT_EQ(SolveByBeam(Counter{Slip::kNone}, budget).value, 9);
  EXPECT_EQ(SolveByIda(Counter{Slip::kNone}, budget).value, 9);
  EXPECT_EQ(SolveByAnnealing(Counter{Slip::kNone}, budget).value, 0);
}

TEST_F(Audit, NamesTheRuleThatATreeSearchFindsBroken) {
  for (const auto& [slip, rule] : {std::pair(Slip::kStep, "what the move adds"),
                                   {Slip::kUndo, "Undo(move) must restore"},
                                   {Slip::kHash, "Hash(move) must"},
                                   {Slip::kGoal, "IsGoal(move) must"},
                                   {Slip::kKey, "the same by Key"},
                                   {Slip::kBound, "at a goal is 0"}}) {
    const Counter start{slip};
    EXPECT_THAT([&] { SolveByBeam(start, budget); }, Names(rule));
    EXPECT_THAT([&] { SolveByIda(start, budget); }, Names(rule));
  }
  EXPECT_THAT([&] { SolveByBeam(Counter{Slip::kSharing}, budget); }, Names("a move on a copy"));
}

struct Reckless {
  void TryChange(Random& /*random*/, double /*allowance*/) { ++height; }
  [[nodiscard]] int Cost() const { return height; }
  int height = 0;
};

TEST_F(Audit, NamesTheRuleThatTheAnnealerFindsBroken) {
  EXPECT_THAT([&] { SolveByAnnealing(Counter{Slip::kStep}, budget, {.hot = 9}); },
              Names("what the move adds"));
  EXPECT_THAT([&] { SolveByAnnealing(Reckless(), budget); }, Names("allowance"));
}

TEST_F(Audit, GoesOnThroughALongSearchButSeldom) {
  internal::AuditSchedule schedule;
  int early = 0;
  int late = 0;
  for (int move = 0; move < 2'000'000; ++move)
    (move < 1'000'000 ? early : late) += schedule.IsDue() ? 1 : 0;
  EXPECT_THAT(early, testing::AllOf(testing::Gt(256), testing::Lt(500)));
  EXPECT_THAT(late, testing::AllOf(testing::Gt(0), testing::Lt(50)));
}

}  // namespace
}  // namespace shunt::search
