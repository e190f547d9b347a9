// The types of problem that are tried, behind one plain interface so that the checks are compiled
// once.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/search/a_star.h"
#include "engine/search/beam.h"
#include "engine/search/ida_star.h"
#include "tests/engine/search/mixes/car.h"

namespace shunt::search::mixes {

// Every two choices of members that can go together do so in one of these.
inline constexpr auto kTypes = [] {
  using enum Aim;
  using enum Form;
  using enum Guide;
  using enum Identity;
  return std::to_array<Members>({
      {kFewestMoves, false, kOfMove, kUnguided, kOfPosition, kKey, 2, false, false},
      {kFewestMoves, false, kOfMove, kEstimate, kOfPosition, kEquality, 0, true, false},
      {kFewestMoves, true, kAbsent, kRank, kOfMove, kNoKey, 0, false, false},
      {kFewestMoves, true, kOfPosition, kUnguided, kAbsent, kKey, 0, false, false},
      {kFewestMoves, true, kOfPosition, kRank, kOfPosition, kKey, 1, false, true},
      {kCostOfMoves, false, kAbsent, kRank, kOfPosition, kKey, 2, true, false},
      {kCostOfMoves, false, kOfMove, kUnguided, kAbsent, kNoKey, 0, false, true},
      {kCostOfMoves, false, kOfMove, kEstimate, kOfMove, kKey, 0, true, true},
      {kCostOfMoves, true, kOfPosition, kEstimate, kOfPosition, kEquality, 0, true, false},
      {kTotalCost, false, kAbsent, kUnguided, kAbsent, kEquality, 0, false, false},
      {kTotalCost, false, kOfMove, kRank, kOfPosition, kNoKey, 0, true, true},
      {kTotalCost, true, kOfPosition, kEstimate, kOfMove, kKey, 2, false, true},
      {kBothCosts, false, kAbsent, kEstimate, kOfPosition, kKey, 1, true, false},
      {kBothCosts, false, kOfPosition, kUnguided, kOfMove, kEquality, 0, false, true},
      {kBothCosts, true, kOfMove, kRank, kAbsent, kNoKey, 0, true, true},
      {kScore, false, kAbsent, kRank, kOfPosition, kEquality, 0, false, true},
      {kScore, false, kOfMove, kUnguided, kOfMove, kKey, 1, true, false},
      {kScore, true, kOfPosition, kEstimate, kAbsent, kNoKey, 0, false, true},
  });
}();

enum class Method { kBeam, kAStar, kIda };

constexpr bool Fits(const Members& has, Method method) {
  if (method == Method::kAStar) return has.aim != Aim::kScore || has.bound != Form::kAbsent;
  return method == Method::kBeam || (has.aim != Aim::kScore && has.aim != Aim::kTotalCost &&
                                     (has.guide != Guide::kEstimate || has.bound != Form::kAbsent));
}

struct Request {
  Method method;
  View view;
  int64_t work = kUnlimitedWork;
  BeamSettings beam;
  AStarSettings a_star;
  IdaOptions ida;
  std::optional<Route> known;
};

// A result in the world's own units, in which lower is better.
struct Reply {
  End end;
  std::optional<Route> route;
  double cost;
  std::optional<double> bound;
  Statistics statistics;
  std::vector<Reply> heard;  // Through on_answer.
};

// Searches the world as the type of this number.
Reply Ask(size_t type, const Request& request);

}  // namespace shunt::search::mixes
