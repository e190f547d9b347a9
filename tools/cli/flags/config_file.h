// The TOML file of --config.

#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace shunt::cli {

struct ConfigEntry {
  int line = 0;
  std::string section;  // Empty outside any.
  std::string key;
  std::vector<std::string> values;  // As they would be typed after the flag.
};

// The entries, in the order of their lines.
absl::StatusOr<std::vector<ConfigEntry>> ReadConfig(const std::string& path);

}  // namespace shunt::cli
