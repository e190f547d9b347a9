// Random mixes of members, settings and hints, in the beam, A* and IDA*, against brute force.
// SHUNT_TRIES=1000000 makes a longer run.

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <optional>
#include <set>
#include <vector>

#include "gtest/gtest.h"
#include "tests/engine/search/mixes/types.h"

namespace shunt::search::mixes {
namespace {

constexpr double kSlack = 1e-9;
constexpr int64_t kAmpleWork = 4000;

// One random problem, with one random way of searching it.
class Try {
 public:
  explicit Try(uint64_t seed)
      : random_(seed),
        type_(random_.Below(kTypes.size())),
        has_(kTypes[type_]),
        request_{DrawMethod()},
        world_(DrawWorld()) {
    if (Uses(Method::kIda)) world_.starts.resize(1);
    optimum_ = world_.Optimum();
    request_.view = {&world_, random_.Pick(std::array<uint64_t, 4>{0, 0, 1, 3})};
    if (has_.is_real && has_.aim != Aim::kFewestMoves)
      request_.view.unit = random_.Pick(std::array{0.1, std::numbers::sqrt2, 1e12 / 7});
    request_.work = random_.Chance(0.3) ? random_.Below(60) : kAmpleWork;
    if (random_.Chance(0.3)) request_.known = world_.Wander(random_);
    if (Uses(Method::kBeam)) DrawBeamSettings();
    if (Uses(Method::kAStar)) DrawAStarSettings();
    if (Uses(Method::kIda)) DrawIdaOptions();
  }

  void Check() {
    const Reply reply = Checked(request_);
    if (MustProve()) {
      EXPECT_TRUE(IsProof(reply)) << "it ended with " << static_cast<int>(reply.end);
    }
    if (Uses(Method::kBeam) && !reply.route && !request_.beam.to_beat) CheckGreedyPlayHasNoAnswer();
    if (MustProve() && SeesRepeats()) CheckHelpNeverMultipliesTheWork();
    if (!Uses(Method::kAStar) && random_.Chance(0.03)) CheckThreads(reply);
  }

 private:
  [[nodiscard]] bool Uses(Method method) const { return request_.method == method; }
  static bool IsProof(const Reply& reply) {
    return reply.end == End::kOptimal || reply.end == End::kNoAnswer;
  }

  Method DrawMethod() {
    while (true) {
      if (const auto method = static_cast<Method>(random_.Below(3)); Fits(has_, method))
        return method;
    }
  }

  World DrawWorld() {
    const Aim aim =
        has_.aim == Aim::kTotalCost && random_.Chance(0.5) ? Aim::kLargestStep : has_.aim;
    if (Uses(Method::kBeam) && random_.Chance(0.3)) request_.beam.turns = random_.Below(7);
    return {random_, aim, request_.beam.turns, has_.has_turns_and_likeness};
  }

  // A cost near the optimum.
  int DrawCost() { return optimum_.value_or(5) + random_.Between(-2, 2); }
  size_t DrawBytes() { return size_t{1} << random_.Between(6, 15); }

  void DrawBeamSettings() {
    BeamSettings& beam = request_.beam;
    if (random_.Chance(0.3)) beam.width = random_.Between(1, 5);
    if (random_.Chance(0.3)) beam.first_width = random_.Between(1, 20);
    beam.remember = random_.Chance(0.85);
    if (random_.Chance(0.15)) beam.memory_bytes = DrawBytes();
    if (random_.Chance(0.15)) to_beat_ = DrawCost();
    if (to_beat_)
      beam.to_beat = *to_beat_ * request_.view.unit * (has_.aim == Aim::kScore ? -1 : 1);
    if (has_.has_turns_and_likeness && random_.Chance(0.3)) beam.most_alike = random_.Between(1, 3);
    if (random_.Chance(0.2)) beam.neighbourhood_share = random_.Pick(std::array{0.3, 1.0});
    has_limit_ = beam.width || to_beat_;
    is_cramped_ = beam.memory_bytes != BeamSettings().memory_bytes;
  }

  void DrawAStarSettings() {
    AStarSettings& a_star = request_.a_star;
    if (has_.guide != Guide::kRank && random_.Chance(0.3)) a_star.weight = 0.5 * random_.Below(7);
    has_limit_ = !(a_star.anytime = random_.Chance(0.8));
    if (random_.Chance(0.15)) a_star.memory_bytes = DrawBytes();
    is_cramped_ = a_star.memory_bytes != AStarSettings().memory_bytes;
  }

  void DrawIdaOptions() {
    IdaOptions& ida = request_.ida;
    ida.table_bytes = random_.Pick(std::array{size_t{0}, DrawBytes(), kAmpleTable, kAmpleTable});
    // In a free cycle that it cannot see, more work might take it past its limit on depth.
    if (has_.identity == Identity::kNoKey && world_.is_cyclic)
      request_.work = std::min<int64_t>(request_.work, 500);
    if (request_.view.unit > 2) return;
    const auto stated = [&](int cost) {
      return static_cast<int>(std::floor(cost * request_.view.unit));
    };
    if (random_.Chance(0.2)) ida.min_cost = stated(optimum_.value_or(9) - random_.Below(4));
    if (random_.Chance(0.2)) ida.max_cost = stated(DrawCost());
    has_limit_ = ida.max_cost != IdaOptions::kNoMaxCost;
  }

  [[nodiscard]] bool HasOnlyAHash() const {
    return has_.hash != Form::kAbsent && has_.identity == Identity::kNoKey;
  }
  [[nodiscard]] bool SeesRepeats() const {
    if (has_.hash == Form::kAbsent || has_.identity == Identity::kNoKey) return false;
    if (Uses(Method::kIda))
      return has_.hash == Form::kOfPosition && request_.ida.table_bytes == kAmpleTable;
    return Uses(Method::kAStar) || request_.beam.remember || request_.beam.turns;
  }
  [[nodiscard]] bool MayMergeWithoutProof() const {
    if (Uses(Method::kBeam) && has_.guide == Guide::kRank && has_.hash != Form::kAbsent)
      return true;
    return request_.beam.most_alike || (!Uses(Method::kIda) && HasOnlyAHash());
  }
  [[nodiscard]] bool MustProve() const {
    return request_.work == kAmpleWork && !has_limit_ && !is_cramped_ && !MayMergeWithoutProof() &&
           request_.beam.neighbourhood_share < 1 &&
           (SeesRepeats() || (!world_.is_cyclic && world_.roads.size() <= 5));
  }

  // Searches, and checks all that the reply claims.
  Reply Checked(const Request& request) {
    Reply reply = Ask(type_, request);
    CheckClaims(reply);
    CheckEnd(request, reply);
    std::optional<int> to_better = request.known ? world_.CostOf(*request.known) : std::nullopt;
    for (const Reply& heard : reply.heard) {
      CheckClaims(heard);
      // The allowance for rounding is a part of the cost, so there is none where a sum cancels to
      // 0.
      const int limit = std::min(to_better.value_or(INT_MAX), to_beat_.value_or(INT_MAX));
      EXPECT_LT(std::lround(heard.cost), has_.is_real && limit == 0 ? 1 : limit);
      to_better = std::lround(heard.cost);
    }
    EXPECT_EQ(reply.route ? world_.CostOf(*reply.route) : std::nullopt, to_better)
        << "the answer must be the last that was heard, or else the known one";
    return reply;
  }

  void CheckClaims(const Reply& reply) const {
    if (reply.route) {
      EXPECT_NEAR(world_.CostOf(*reply.route).value_or(World::kFar), reply.cost, kSlack);
    }
    if (reply.bound && optimum_) {
      EXPECT_LE(*reply.bound, *optimum_ + kSlack);
    }
  }

  void CheckEnd(const Request& request, const Reply& reply) const {
    switch (reply.end) {
      case End::kOptimal:
        EXPECT_TRUE(reply.route && std::lround(reply.cost) == optimum_ &&
                    reply.bound == reply.cost);
        break;
      case End::kNoAnswer:
        EXPECT_EQ(optimum_, std::nullopt);
        break;
      case End::kOutOfBudget:
        // The last layer of the beam, or its starts, may be too many for what is left.
        EXPECT_GE(reply.statistics.work, request.work - request.work / 4 - 3);
        break;
      default:
        EXPECT_TRUE((reply.end == End::kOutOfMemory && is_cramped_) ||
                    (reply.end == End::kAtLimit && has_limit_) ||
                    (reply.end == End::kUnconfirmed && MayMergeWithoutProof()))
            << static_cast<int>(reply.end);
    }
  }

  void CheckGreedyPlayHasNoAnswer() const {
    // With Turns, a width of 1 keeps more than greedy play does.
    if (!optimum_ || is_cramped_ || has_.has_turns_and_likeness) return;
    Request greedy = request_;
    greedy.work = kAmpleWork;
    greedy.beam.width = 1;
    greedy.beam.first_width.reset();
    EXPECT_FALSE(Ask(type_, greedy).route);
  }

  // A true dominance, a true bound, and costs that are not rounded.
  void CheckHelpNeverMultipliesTheWork() {
    Request helped = request_;
    helped.beam.first_width = 1000;
    helped.beam.neighbourhood_share = 0;
    helped.work = 1'000'000;
    Request other = helped;
    other.view.hides_dominance = random_.Chance(0.5);
    other.view.is_blind = random_.Chance(0.5);
    if (random_.Chance(0.5) && other.ida.min_cost == IdaOptions().min_cost &&
        has_.guide != Guide::kEstimate)
      other.view.unit = 1;
    // A bound may give IDA* more values at which to iterate, and a weight may mislead A*.
    const int factor =
        (Uses(Method::kIda) || helped.a_star.weight != 1) && other.view.is_blind ? 8 : 2;
    EXPECT_LE(Checked(helped).statistics.work, factor * (Checked(other).statistics.work + 20));
  }

  void CheckThreads(const Reply& alone) {
    Request shared = request_;
    shared.beam.threads = shared.ida.threads = 2;
    shared.ida.nodes_before_split = random_.Between(1, 4);
    shared.view.is_slow = Uses(Method::kBeam);
    if (alone.statistics.work > 300) return;
    // Some searches share their work only if it has no limit.
    if (IsProof(alone) && request_.work == kAmpleWork && random_.Chance(0.7))
      shared.work = kUnlimitedWork;
    const Reply reply = Checked(shared);
    if (shared.work == request_.work) {
      EXPECT_TRUE(reply.route.has_value() == alone.route.has_value() &&
                  (!reply.route || reply.route->drives == alone.route->drives));
    } else if (!MayMergeWithoutProof() && !has_limit_ && !is_cramped_) {
      EXPECT_EQ(reply.end, alone.end);
    }
  }

  static constexpr size_t kAmpleTable = 1 << 20;

  Random random_;
  size_t type_;
  Members has_;
  Request request_;
  World world_;
  std::optional<int> optimum_;
  std::optional<int> to_beat_;
  bool has_limit_ = false;  // Whether it may end with kAtLimit.
  bool is_cramped_ = false;
};

TEST(Mixes, EveryAnswerBoundAndEndAgreesWithBruteForce) {
  const char* wanted = std::getenv("SHUNT_TRIES");
  const uint64_t tries = wanted == nullptr ? 1500 : std::stoull(wanted);
  for (uint64_t seed = 1; seed <= tries && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    EXPECT_NO_THROW(Try(seed).Check());
  }
}

TEST(Mixes, TheTypesHaveEveryPairOfMembers) {
  const auto choices = [](const Members& has) {
    const auto numbered = [](auto... forms) { return std::array{static_cast<int>(forms)...}; };
    return numbered(has.aim, has.is_real, has.bound, has.guide, has.hash, has.identity,
                    has.resources > 0, has.is_large, has.has_turns_and_likeness);
  };
  std::set<std::array<int, 4>> pairs;
  for (const Members& has : kTypes) {
    for (int a = 0; a < 9; ++a) {
      for (int b = 0; b < a; ++b) pairs.insert({a, b, choices(has)[a], choices(has)[b]});
    }
  }
  // The members have 5, 2, 3, 3, 3, 3, 2, 2 and 2 forms. Resources need a Hash and a Key.
  constexpr int kAllPairs = (25 * 25 - (25 + 4 * 9 + 4 * 4)) / 2;
  EXPECT_EQ(pairs.size(), kAllPairs - 3);
}

}  // namespace
}  // namespace shunt::search::mixes
