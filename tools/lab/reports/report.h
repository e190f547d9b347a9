// Writes an experiment's summary in the format that the user asks for.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "tools/lab/reports/summary.h"

namespace shunt::lab {

// `format` is text, markdown, csv, runs-csv, json or html.
absl::StatusOr<std::string> Report(const Summary& summary, absl::string_view format);

}  // namespace shunt::lab
