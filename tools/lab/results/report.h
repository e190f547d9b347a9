#pragma once

#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "tools/lab/results/findings.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

// What every format is made from.
struct Summary {
  const Scoreboard& board;
  std::span<const std::string> group_by;
  const Findings* sweep = nullptr;  // If it is one. The board is then that of its search.
  std::optional<RunCounts> counts;  // If the experiment has just been run.
  std::string title;
};

// `format` is text, markdown, csv, runs-csv, json or html.
absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format);

}  // namespace shunt::lab
