// Self-contained HTML pages. Their style and scripts are in io/pages, and are built into the
// program.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace shunt::io {

size_t BytesInPage(absl::string_view json);

// Both pages take their script's data as JSON.
std::string ReportPage(absl::string_view title, absl::string_view json);
std::string ReplayPage(absl::string_view title, absl::string_view json);

}  // namespace shunt::io
