// What a sweep's findings mean. It rests on all of the sweep's runs, whichever a report shows.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

struct Conclusion {
  Conclusion(const Findings& findings, const Results& results);

  [[nodiscard]] bool beats_defaults() const { return check && check->Sign() > 0; }

  Findings findings;
  std::optional<Comparison> check;  // The winner against the defaults, if that was finished.
  // The others that were tried on at least half as many cases as the winner, and that are not
  // clearly worse, fail no more often, and do not lose on every case.
  std::vector<std::string> ties;
  std::map<int, std::string> verdicts;  // By solver.
  std::vector<std::string> sentences;
};

}  // namespace shunt::lab
