// Mean scores, in bins of a case's feature or at the levels of a parameter.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/lab/effects/levels.h"

namespace shunt::lab {

struct Grouping {
  struct Row {
    std::string label;
    std::vector<std::optional<double>> scores;  // By bin.
  };

  std::string name;
  bool by_parameter = false;
  std::vector<std::string> bins;
  std::vector<Row> rows;
};

// A row for each of the standings.
Grouping GroupByFeature(const Scoreboard& board, std::span<const Standing> standings,
                        const std::string& feature);
// A row for all the settings, and one for each setting of the other parameters that has every
// level.
Grouping GroupByParameter(const Scoreboard& board, const Levels& parameter);

}  // namespace shunt::lab
