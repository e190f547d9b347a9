// Everything that a report says, worked out once. Each format only lays it out.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/display/table.h"
#include "io/stored/best_known.h"
#include "tools/lab/results/conclusion.h"
#include "tools/lab/results/effects.h"
#include "tools/lab/results/failures.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

struct Question {
  Selection selection;
  const Findings* sweep = nullptr;  // If it is one. The selection is then that of its search.
  std::span<const std::string> where;
  std::span<const std::string> group_by;
  io::BestKnown known;
};

struct Summary {
  // Refuses an unknown feature, and conditions that nothing meets.
  static absl::StatusOr<Summary> Of(const Results& results, Question question);

  [[nodiscard]] std::string VerdictOf(const Standing& standing) const;
  // Those whose worst cases are listed.
  [[nodiscard]] std::span<const Standing> Examined() const;

  Scoreboard board;
  std::optional<Conclusion> sweep;
  std::vector<Levels> parameters;
  Effects effects;
  std::vector<std::pair<std::string, io::Table>> groups;  // Each with its feature or parameter.
  std::map<int, std::vector<FailureKind>> failures;       // By solver.
  std::string filter;
  std::optional<RunCounts> counts;  // If the experiment has just been run.
  std::string title;
};

}  // namespace shunt::lab
