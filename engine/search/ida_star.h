// IDA*, which finds the cheapest way to a goal and proves it.

#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "budget.h"
#include "fit.h"
#include "ida/deepening.h"
#include "ida/options.h"
#include "result.h"

namespace shunt::search {
namespace internal {

template <typename State>
auto DeepenIfItFits(State& start, Budget& budget, const IdaOptions& options) {
  if constexpr (kPassed<decltype(CheckForIda<State>())>) {
    return Deepening<State>(std::move(start), options, budget).Run();
  } else {
    return Result<std::vector<int>, int64_t>();
  }
}

}  // namespace internal

// Returns the cheapest moves to a goal, or else a bound on their cost. A unit of work is one
// position expanded.
template <typename State>
auto SolveByIda(State start, Budget& budget, const IdaOptions& options = {}) {
  return internal::DeepenIfItFits(start, budget, options);
}

// With no Bound the search is blind, which is seldom what the author of an Estimate meant.
template <typename State>
requires(internal::AnyEstimate<State> && !internal::AnyBound<State>)  //
    [[deprecated(
        "IDA* does not use Estimate, which is a guess; if it is never too high, rename it Bound, "
        "and otherwise add a Bound() that returns 0")]]  //
    auto SolveByIda(State start, Budget& budget, const IdaOptions& options = {}) {
  return internal::DeepenIfItFits(start, budget, options);
}

}  // namespace shunt::search
