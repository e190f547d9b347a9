// The values that a parameter took, few enough to be the rows of a table.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

// How a parameter was swept.
struct Sweeping {
  std::string name;
  bool is_range = false;
  bool logarithmic = false;
  std::string fallback;  // Its value in the defaults, if that is known.
  std::string zero;      // What 0 stands for, if not itself.
};

struct Levels {
  struct Level {
    std::string label;
    // On the scale of a range: the middle of its values. A list's levels are evenly spaced.
    std::optional<double> place;
  };

  Sweeping sweeping;
  std::vector<Level> levels;
  std::map<int, int> of_solver;
  std::optional<int> of_defaults;
};

// For each parameter that any of the board's solvers was given, those `swept` first. Each value is
// a level, but the many values of a range are put into equal parts of its scale.
std::vector<Levels> LevelsOf(const Scoreboard& board, std::span<const Sweeping> swept);

}  // namespace shunt::lab
