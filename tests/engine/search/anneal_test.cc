#include "engine/search/anneal.h"

#include <cmath>
#include <stdexcept>
#include <vector>

#include "gmock/gmock.h"

namespace shunt::search {
namespace {

// Two states, of which the upper costs 1 more.
struct TwoLevels {
  void TryChange(Random& /*random*/, double allowance) {
    upper = !upper && allowance >= 1;
    visits += upper ? 1 : 0;
    allowances.push_back(allowance);
  }

  bool upper = false;
  int visits = 0;
  std::vector<double> allowances;
};

TEST(Anneal, VisitsStatesByBoltzmannsLaw) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 100'000});
  Anneal(state, {.hot = 2, .cold = 2}, random, budget);
  EXPECT_NEAR(state.visits / 1e5, 1 / (1 + std::exp(0.5)), 0.01);
}

TEST(Anneal, CoolsGeometricallyOverTheBudget) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 50'000});
  Anneal(state, {.hot = 100, .cold = 1, .changes_per_step = 2}, random, budget);
  ASSERT_EQ(state.allowances.size(), 100'000);
  for (const auto& [first, temperature] : {std::pair(0, 100.0), {49'500, 10.0}, {99'000, 1.0}}) {
    double mean = 0;
    for (int index = first; index < first + 1000; ++index) mean += state.allowances[index] / 1000;
    EXPECT_NEAR(mean / temperature, 1, 0.12) << first;
  }
}

TEST(Anneal, CoolsLinearlyToAColdOfZero) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 50'000});
  Anneal(state, {.hot = 8, .cold = 0}, random, budget);
  double mean = 0;
  for (int index = 24'000; index < 26'000; ++index) mean += state.allowances[index] / 2000;
  EXPECT_NEAR(mean, 4, 0.4);
}

struct Climber : TwoLevels {
  [[nodiscard]] bool IsGoal() const { return upper; }
};

TEST(Anneal, StopsAtAGoal) {
  Climber state;
  Random random(1);
  Budget budget;
  Anneal(state, {}, random, budget);
  EXPECT_EQ(state.visits, 1);
}

TEST(Anneal, ClimbsHillsAtTemperatureZero) {
  TwoLevels state;
  Random random(1);
  Budget budget({.work = 500});
  Anneal(state, {.hot = 0, .cold = 0}, random, budget);
  EXPECT_EQ(state.allowances, std::vector(500, 0.0));
}

// Spins on a ring, each tied to three others at random. `unit` scales every tie.
struct Glass {
  using Move = int;

  Glass(int size, double unit) : spins(size, 1), ties(size) {
    Random random(size);
    for (int spin = 0; spin < size; ++spin) {
      for (const int step : {1, 3, 7}) {
        const double strength = unit * random.Between(-9, 9);
        ties[spin].emplace_back((spin + step) % size, strength);
        ties[(spin + step) % size].emplace_back(spin, strength);
      }
    }
  }

  [[nodiscard]] double Change(int spin) const {
    double change = 0;
    for (const auto& [other, strength] : ties[spin])
      change -= 2 * strength * spins[spin] * spins[other];
    return change;
  }
  [[nodiscard]] double Energy() const {
    double energy = 0;
    for (int spin = 0; spin < std::ssize(spins); ++spin) energy -= Change(spin) / 4;
    return energy;
  }

  std::vector<int> spins;
  std::vector<std::vector<std::pair<int, double>>> ties;
};

struct Proposing : Glass {
  int Propose(Random& random) const { return static_cast<int>(random.Below(spins.size())); }
  void Apply(int spin) {
    spins[spin] *= -1;
    if (least_seen != nullptr) *least_seen = std::min(*least_seen, Energy());
  }
  [[nodiscard]] double Cost(int spin) const { return Change(spin); }
  [[nodiscard]] double Cost() const { return Energy(); }

  double* least_seen = nullptr;
};

struct Changing : Glass {
  void TryChange(Random& random, double allowance) {
    const int spin = static_cast<int>(random.Below(spins.size()));
    if (Change(spin) <= allowance) spins[spin] *= -1;
  }
  [[nodiscard]] double Score() const { return -Energy(); }
};

auto Solve(const auto& start, int64_t work, const AnnealSettings& settings = {}) {
  Budget budget({.work = work});
  return SolveByAnnealing(start, budget, settings);
}

TEST(SolveByAnnealing, FindsTheGroundStateAtAnyScaleWithNoTemperaturesGiven) {
  for (const double unit : {0x1p-20, 1.0, 0x1p30}) {
    Glass glass(12, unit);
    double least = 0;
    for (int bits = 0; bits < 1 << 12; ++bits) {
      for (int spin = 0; spin < 12; ++spin) glass.spins[spin] = (bits >> spin & 1) * 2 - 1;
      least = std::min(least, glass.Energy());
    }
    const auto result = Solve(Proposing{glass}, 30'000);
    EXPECT_EQ(result.value, least);
    EXPECT_GT(result.statistics.hot, result.statistics.cold);
    EXPECT_EQ(Solve(Changing{glass}, 30'000).value, -least);
  }
}

// Two glasses side by side, of which one has ties ten thousand times as strong.
TEST(SolveByAnnealing, SettlesCostsOfSeveralScales) {
  const Glass weak(12, 1);
  Glass both(12, 10'000);
  both.spins.resize(24, 1);
  for (auto ties : weak.ties) {
    for (auto& tie : ties) tie.first += 12;
    both.ties.push_back(ties);
  }
  const double least = 10'001 * Solve(Proposing{weak}, 30'000).value;
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    const auto result = Solve(Proposing{both}, 60'000, {.seed = seed});
    EXPECT_EQ(result.value, least);
    EXPECT_GT(result.statistics.hot, 1000 * result.statistics.cold);
  }
}

TEST(SolveByAnnealing, KeepsUpWithClimbingWhenThereIsNoTimeToCool) {
  const auto result = Solve(Proposing{Glass(3000, 1)}, 6000);
  EXPECT_LT(result.value, 0.9 * Solve(Proposing{Glass(3000, 1)}, 6000, {.hot = 0}).value);
}

// It turns only even spins for the first half of the budget, and then only odd ones.
struct InPhases : Proposing {
  static int Propose(Random& random, double progress) {
    return 2 * random.Below(6) + (progress < 0.5 ? 0 : 1);
  }
  static int KindOf(int spin) { return spin % 2; }
};

TEST(SolveByAnnealing, TellsItsProgressCountsEachKindAndAnnouncesEachBetterState) {
  Budget budget({.work = 10'000});
  std::vector<double> heard;
  const auto result = SolveByAnnealing(InPhases{{Glass(12, 1)}}, budget, {},
                                       [&](const InPhases& state, double value) {
                                         EXPECT_EQ(state.Energy(), value);
                                         heard.push_back(value);
                                       });
  EXPECT_TRUE(std::ranges::is_sorted(heard, std::greater()));
  EXPECT_EQ(heard.back(), result.value);
  const std::vector<MoveCounts>& kinds = result.statistics.kinds;
  ASSERT_EQ(kinds.size(), 2);
  EXPECT_NEAR(kinds[0].tried, 5000, 100);
  EXPECT_EQ(kinds[0].tried + kinds[1].tried, result.statistics.work);
  EXPECT_EQ(kinds[0].accepted + kinds[1].accepted, result.statistics.accepted);
}

TEST(SolveByAnnealing, BeatsHillClimbingWhichNeverGoesUp) {
  const Proposing start{Glass(300, 1)};
  const auto climbed = Solve(start, 200'000, {.hot = 0});
  EXPECT_EQ(climbed.statistics.work, 200'000);
  EXPECT_LT(climbed.value, start.Cost());
  EXPECT_LT(Solve(start, 200'000).value, 1.08 * climbed.value);
}

TEST(SolveByAnnealing, EndingWarmItStillGivesTheBestThatItSaw) {
  double least_seen = 0;
  const auto result = Solve(Proposing{Glass(40, 1), &least_seen}, 5000, {.hot = 30, .cold = 30});
  EXPECT_EQ(result.value, least_seen);
  EXPECT_EQ(result.answer.value().Energy(), least_seen);
  EXPECT_GT(result.statistics.accepted, 1000);
  EXPECT_LT(result.statistics.accepted, result.statistics.work);
}

TEST(SolveByAnnealing, MoreChainsOfTheSameLengthDoBetterAndRepeat) {
  const Proposing start{Glass(300, 1)};
  double gain = 0;
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    const double shared = Solve(start, 120'000, {.threads = 4, .seed = seed}).value;
    gain += Solve(start, 30'000, {.seed = seed}).value - shared;
    EXPECT_EQ(Solve(start, 120'000, {.threads = 4, .seed = seed}).value, shared);
  }
  EXPECT_GT(gain, 0);
}

TEST(SolveByAnnealing, ItsProgressHasTheBestSoFar) {
  const Proposing start{Glass(40, 1)};
  std::atomic<bool> cancelled = false;
  std::optional<double> seen;
  Budget budget({.cancelled = &cancelled}, [&](const Progress& progress) {
    seen = progress.value;
    cancelled = seen < start.Cost();
  });
  const auto result = SolveByAnnealing(start, budget, {.hot = 5});
  EXPECT_LE(result.value, seen);
}

// The least cost is 1, at an amount of 1. Below 0 the cost is `beyond`.
struct Dose {
  using Move = double;

  [[nodiscard]] double At(double dose) const { return dose > 0 ? dose - std::log(dose) : beyond; }
  [[nodiscard]] double Cost() const { return At(amount); }
  [[nodiscard]] double Cost(double next) const { return At(next) - Cost(); }
  double Propose(Random& random) const { return amount + 4 * random.Unit() - 2; }
  void Apply(double next) { amount = next; }

  double beyond;
  double amount = 3;
};

struct ChangingDose {
  void TryChange(Random& random, double allowance) {
    const double next = dose.Propose(random);
    if (dose.At(next) <= Cost() + allowance) dose.amount = next;
  }
  [[nodiscard]] double Cost() const { return dose.Cost(); }

  Dose dose;
};

auto SaysWhy(const std::string& cause) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
}

TEST(SolveByAnnealing, AvoidsWhatIsInfiniteAndRefusesWhatIsNotANumber) {
  EXPECT_NEAR(Solve(Dose{HUGE_VAL}, 10'000).value, 1, 0.001);
  EXPECT_THAT([] { Solve(Dose{std::nan("")}, 10'000); }, SaysWhy("Cost returned NaN"));
  EXPECT_THAT([] { Solve(Dose{0}, 9, {.hot = HUGE_VAL}); }, SaysWhy("temperature"));
}

TEST(SolveByAnnealing, LeavesAnInfiniteStartUnlessItWouldHaveToAddToIt) {
  EXPECT_NEAR(Solve(ChangingDose{{HUGE_VAL, -0.5}}, 10'000).value, 1, 0.001);
  EXPECT_THAT([] { Solve(Dose{HUGE_VAL, -0.5}, 10'000); }, SaysWhy("the start's Cost"));
}

struct SafeDose : Dose {
  [[nodiscard]] bool IsGoal() const { return Cost() < 2; }
};

struct BuiltDose : SafeDose {
  static void ForEachMove(auto visit) { visit(3); }
};

TEST(SolveByAnnealing, StopsAtAGoalButPolishesTheCompleteAnswerOfATreeSearch) {
  EXPECT_EQ(Solve(SafeDose{{HUGE_VAL, 3}}, 10'000).end, End::kAtGoal);
  EXPECT_EQ(Solve(BuiltDose{{{HUGE_VAL, 9}}}, 10'000).end, End::kAtGoal);
  const auto polished = Solve(BuiltDose{{{HUGE_VAL, 3}}}, 10'000);
  EXPECT_EQ(polished.end, End::kOutOfBudget);
  EXPECT_NEAR(polished.value, 1, 0.001);
}

}  // namespace
}  // namespace shunt::search
