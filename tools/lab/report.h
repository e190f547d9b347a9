#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/json.h"
#include "tools/lab/scoreboard.h"

namespace shunt::lab {

// `format` is text, markdown, csv, runs-csv, json or html.
absl::StatusOr<std::string> Report(const Scoreboard& board, std::span<const std::string> group_by,
                                   absl::string_view format, const std::string& title = "");

absl::StatusOr<io::Json> ReportAsJson(const Scoreboard& board,
                                      std::span<const std::string> group_by);
io::Json ToJson(const Duel& duel);

}  // namespace shunt::lab
