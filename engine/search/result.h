// What the library's searches return.

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace shunt::search {

// Why a search ended.
enum class End {
  kOptimal,      // Proved: no answer is better.
  kNoAnswer,     // Proved: there is none.
  kOutOfBudget,  // The time or work is used up, or the search was cancelled.
  kOutOfMemory,  // A wider beam, or more of A*'s positions, would not fit in `memory_bytes`.
  kAtLimit,      // It has done all that `width`, `to_beat`, `max_cost` or `anytime` allows.
  kAtGoal,       // The annealed state's IsGoal() said so.
  kUnconfirmed,  // The search had room for everything, but merged positions without proof.
};

struct MoveCounts {
  int64_t tried = 0;
  int64_t accepted = 0;
};

// What a search has done. A figure that does not apply to it is 0.
struct Statistics {
  int64_t work = 0;      // Positions expanded, or changes tried.
  int64_t children = 0;  // The moves that the beam or A* scored.
  int64_t width = 0;     // The size of the beam's widest layer.
  int64_t accepted = 0;  // Changes that the annealer kept.
  double hot = 0;        // The annealer's first and last temperatures.
  double cold = 0;
  int threads = 0;                // The most threads that shared a layer of the beam.
  std::vector<MoveCounts> kinds;  // The annealer's changes, by KindOf(move).
};

// `Value` is int64_t, or a floating-point type if the problem's costs or bounds are.
template <typename Answer, typename Value>
struct Result {
  End end = End::kOutOfBudget;
  std::optional<Answer> answer;  // The best that was found: its moves, or the annealed state.
  Value value = 0;               // The answer's cost or score.
  std::optional<Value> bound;    // Proved: no answer is better than this.
  size_t start = 0;              // Which of several starts the moves begin from.
  Statistics statistics;
};

}  // namespace shunt::search
