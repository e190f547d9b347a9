// A World as a problem's type, with any choice of the optional members.

#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <vector>

#include "tests/engine/search/mixes/world.h"

namespace shunt::search::mixes {

enum class Form { kAbsent, kOfPosition, kOfMove };
enum class Identity { kNoKey, kKey, kEquality };
enum class Guide { kUnguided, kEstimate, kRank };

// The members that a type has.
struct Members {
  Aim aim;
  bool is_real;
  Form bound;
  Guide guide;
  Form hash;
  Identity identity;
  int resources;  // The first so many fuels.
  bool is_large;  // It is walked, and has a Key on the heap, HeapBytes and IsGoal(move).
  bool has_turns_and_likeness;
};

// How a type presents its world. This needs no new type, so it is drawn for each try.
struct View {
  const World* world;
  uint64_t hashes = 0;  // How many different ones there are, unless 0.
  double unit = 1;      // Of real costs.
  bool is_blind = false;
  bool hides_dominance = false;
  bool is_slow = false;  // Threads share only a layer that takes long enough.
};

template <Members kMembers>
struct BareCar {
  static constexpr Members kHas = kMembers;
  using Move = Drive;
  using Number = std::conditional_t<kHas.is_real, double, int>;

  void ForEachMove(auto visit) const {
    const auto begun = std::chrono::steady_clock::now();
    while (view->is_slow &&
           std::chrono::steady_clock::now() - begun < std::chrono::microseconds(70)) {
    }
    for (int number = 0; const Road& road : view->world->roads[spot.node]) {
      if (view->world->HasFuelFor(spot, road)) visit(Drive{number, spot});
      ++number;
    }
  }
  void Apply(const Drive& drive) {
    is_barred = RoadOf(drive).is_barred;
    spot = After(drive);
  }
  void Undo(const Drive& drive) {
    is_barred = false;
    spot = drive.from;
  }
  [[nodiscard]] bool IsGoal() const { return view->world->is_goal[spot.node]; }
  [[nodiscard]] bool IsGoal(const Drive& drive) const requires(kHas.is_large) {
    return view->world->is_goal[RoadOf(drive).to];
  }

  [[nodiscard]] const Road& RoadOf(const Drive& drive) const {
    return view->world->roads[spot.node][drive.road];
  }
  [[nodiscard]] Spot After(const Drive& drive) const {
    return view->world->After(spot, RoadOf(drive));
  }
  // A cost as the problem states it.
  [[nodiscard]] Number Stated(int cost, bool is_infinite = false) const {
    const Number size =
        is_infinite ? std::numeric_limits<Number>::max() : static_cast<Number>(cost * view->unit);
    return kHas.aim == Aim::kScore ? -size : size;
  }
  [[nodiscard]] Number StepOf(const Drive& drive) const {
    return Stated(After(drive).cost - spot.cost, RoadOf(drive).is_barred);
  }
  [[nodiscard]] Number BoundOf(const Spot& at) const {
    const int bound = view->world->Bound(at, view->is_blind);
    return Stated(bound, bound == World::kFar);
  }
  [[nodiscard]] int CodeOf(Spot at) const {
    for (int fuel = 0; fuel < kHas.resources && !view->hides_dominance; ++fuel) at.used[fuel] = 0;
    return at.node * 100 + at.used[0] * 10 + at.used[1];
  }
  [[nodiscard]] uint64_t HashOf(const Spot& at) const {
    return view->hashes > 0 ? Mix(CodeOf(at)) % view->hashes : CodeOf(at);
  }

  const View* view;
  Spot spot;
  bool is_barred = false;
  std::array<char, kHas.is_large ? 200 : 1> padding{};
};

template <typename Car>
struct WithCost : Car {
  [[nodiscard]] auto Cost() const requires(Car::kHas.aim != Aim::kCostOfMoves) {
    return this->Stated(this->spot.cost, this->is_barred);
  }
  [[nodiscard]] auto Cost(const Drive& drive) const
      requires(Car::kHas.aim == Aim::kCostOfMoves || Car::kHas.aim == Aim::kBothCosts) {
    return this->StepOf(drive);
  }
};

template <typename Car>
struct WithScore : Car {
  [[nodiscard]] auto Score(const Drive& drive) const { return this->StepOf(drive); }
};

template <typename Car>
struct WithBound : Car {
  [[nodiscard]] auto Bound() const requires(Car::kHas.bound == Form::kOfPosition) {
    return this->BoundOf(this->spot);
  }
  [[nodiscard]] auto Bound(const Drive& drive) const requires(Car::kHas.bound == Form::kOfMove) {
    return this->BoundOf(this->After(drive));
  }
};

// These two are wild guesses.
template <typename Car>
struct WithEstimate : Car {
  [[nodiscard]] int Estimate() const { return static_cast<int>(Mix(this->spot.node + 1) % 30); }
};

template <typename Car>
struct WithRank : Car {
  [[nodiscard]] int Rank(const Drive& drive) const {
    return static_cast<int>(Mix(this->spot.node * 8 + drive.road + 1) % 30);
  }
};

template <typename Car>
struct WithHash : Car {
  [[nodiscard]] uint64_t Hash() const requires(Car::kHas.hash == Form::kOfPosition) {
    return this->HashOf(this->spot);
  }
  [[nodiscard]] uint64_t Hash(const Drive& drive) const requires(Car::kHas.hash == Form::kOfMove) {
    return this->HashOf(this->After(drive));
  }
};

template <typename Car>
struct WithKey : Car {
  [[nodiscard]] auto Key() const {
    return std::conditional_t<Car::kHas.is_large, std::vector<int>, int>{this->CodeOf(this->spot)};
  }
};

template <typename Car>
struct WithEquality : Car {
  bool operator==(const WithEquality& other) const {
    return this->CodeOf(this->spot) == this->CodeOf(other.spot);
  }
};

template <typename Car>
struct WithResources : Car {
  [[nodiscard]] int UsedResources() const requires(Car::kHas.resources == 1) {
    return this->spot.used[0];
  }
  [[nodiscard]] Fuels UsedResources() const requires(Car::kHas.resources == 2) {
    return this->spot.used;
  }
};

template <typename Car>
struct WithHeapBytes : Car {
  [[nodiscard]] size_t HeapBytes() const { return size_t{50} * this->spot.node; }
};

template <typename Car>
struct WithTurnsAndLikeness : Car {
  [[nodiscard]] int Turns(const Drive& drive) const { return this->RoadOf(drive).turns; }
  [[nodiscard]] int Likeness() const { return this->spot.node % 2; }
};

template <bool kIsWanted, template <typename> class With, typename Car>
using Maybe = std::conditional_t<kIsWanted, With<Car>, Car>;

// clang-format off
template <Members kHas>
using CarWith =
    Maybe<kHas.identity == Identity::kEquality, WithEquality,
    Maybe<kHas.has_turns_and_likeness, WithTurnsAndLikeness,
    Maybe<kHas.is_large, WithHeapBytes,
    Maybe<(kHas.resources > 0), WithResources,
    Maybe<kHas.identity == Identity::kKey, WithKey,
    Maybe<kHas.hash != Form::kAbsent, WithHash,
    Maybe<kHas.guide == Guide::kRank, WithRank,
    Maybe<kHas.guide == Guide::kEstimate, WithEstimate,
    Maybe<kHas.bound != Form::kAbsent, WithBound,
    Maybe<kHas.aim == Aim::kScore, WithScore,
    Maybe<kHas.aim != Aim::kScore && kHas.aim != Aim::kFewestMoves, WithCost,
    BareCar<kHas>>>>>>>>>>>>;
// clang-format on

}  // namespace shunt::search::mixes
