// The values that a parameter took, few enough to be the rows of a table.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

struct Levels {
  struct Level {
    std::string label;
    // On the scale of a range: the middle of its values. A list's levels are evenly spaced.
    std::optional<double> place;
  };

  io::SweptParameter swept;
  std::vector<Level> levels;
  std::map<int, int> of_solver;  // Without the solvers in which its condition is false.
  std::optional<int> of_defaults;
};

// Whether the parameter's condition holds in the setting, and those of its parents.
bool IsActive(const std::string& name, const io::TextFields& setting,
              std::span<const io::SweptParameter> swept);

// For each parameter that any of the board's solvers was given, those `swept` first. Each value is
// a level, but the many values of a range are put into equal parts of its scale.
std::vector<Levels> LevelsOf(const Scoreboard& board, std::span<const io::SweptParameter> swept);

}  // namespace shunt::lab
