// Sorts settings into the levels of a parameter, and cases into the bins of a feature, few enough
// to be the rows or columns of a table.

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

// Lists each parameter that any of the board's solvers was given, those `swept` first. Each value
// is a level, but the many values of a range are put into equal parts of its scale.
std::vector<Levels> LevelsOf(const Scoreboard& board, std::span<const io::SweptParameter> swept);

struct Grouping {
  // Each case has the same weight, however often it was repeated.
  struct Scores {
    Average all;
    Average of_successes;
    int failures = 0;
  };
  struct Row {
    std::string label;
    std::vector<Scores> scores;  // By bin.
    bool lacks_cases = false;
  };

  std::string name;
  bool by_parameter = false;
  std::vector<std::string> bins;
  std::vector<Row> rows;
};

// Makes a row for each of the standings. A few values get a bin each, and many are cut into
// quarters.
Grouping GroupByFeature(const Scoreboard& board, std::span<const Standing> standings,
                        const std::string& feature);
// Makes a row for all the settings, and one for each setting of the other parameters that has every
// level.
Grouping GroupByParameter(const Scoreboard& board, const Levels& parameter);

}  // namespace shunt::lab
