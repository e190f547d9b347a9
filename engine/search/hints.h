// What a caller may tell a search of moves before it starts, and hear from it on the way.

#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <vector>

#include "objective.h"
#include "result.h"

namespace shunt::search {

// What SolveByBeam, SolveByAStar and SolveByIda return for this problem.
template <typename State>
using ResultOf = Result<std::vector<std::remove_cvref_t<decltype(internal::SampleMove<State>())>>,
                        typename internal::Objective<State>::Value>;

// `Found` is a parameter so that the problem's members are looked at early. If GCC first meets them
// in a default argument, it overlooks that they are private.
template <typename State, typename Found = ResultOf<State>>
struct Hints {
  // The moves of an answer that the caller has. It is returned unless a better one is found.
  decltype(Found::answer) known;
  size_t known_start = 0;  // Which of several starts those moves begin from.
  // Called with each better answer, on the thread that called the search.
  std::function<void(const Found&)> on_answer;
};

// The position that the moves lead to.
template <typename State>
State StateAfter(State start, const std::vector<typename State::Move>& moves) {
  for (const typename State::Move& move : moves) start.Apply(move);
  return start;
}

}  // namespace shunt::search
