// Beam search. SolveByBeam finds the best answer that it can, and BeamSearch stops at the first.

#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "beam/first_goal.h"
#include "beam/options.h"
#include "beam/widening.h"
#include "budget.h"
#include "problem.h"
#include "state.h"
#include "workers.h"

namespace shunt::search {

// The best moves that the budget allows, from any of the starts. A unit of work is one position
// expanded. Under a work limit the answer is the same on any number of threads.
template <BeamProblem State>
auto SolveByBeam(const std::vector<State>& starts, Budget& budget,
                 const BeamSettings& settings = {}) {
  internal::CheckMembers<State>();
  if (settings.width.value_or(1) < 1 || settings.turns.value_or(0) < 0) {
    throw std::invalid_argument("the width must be at least 1, and the turns at least 0");
  }
  if (!internal::AnyIsGoal<State> && !settings.turns) {
    throw std::invalid_argument("a problem with no IsGoal needs a number of turns");
  }
  return internal::WideningBeam<State>(starts, settings, budget).Run();
}

template <BeamProblem State>
auto SolveByBeam(const State& start, Budget& budget, const BeamSettings& settings = {}) {
  return SolveByBeam(std::vector<State>(1, start), budget, settings);
}

// Returns the first path to a goal from any of the starts, on threads that the caller may keep for
// many searches. It ignores `options.threads`.
template <BeamState State>
std::optional<std::vector<typename State::Move>> BeamSearch(const std::vector<State>& starts,
                                                            const BeamOptions& options,
                                                            Workers& workers, Budget& budget) {
  return internal::FirstGoalBeam<State>(starts, options, workers, budget).Run();
}

// Returns the first path to a goal that the beam meets. A unit of work is one position expanded.
template <BeamState State>
std::optional<std::vector<typename State::Move>> BeamSearch(const State& start,
                                                            const BeamOptions& options,
                                                            Budget& budget) {
  Workers workers(options.threads);
  return internal::FirstGoalBeam<State>({&start, 1}, options, workers, budget).Run();
}

}  // namespace shunt::search
