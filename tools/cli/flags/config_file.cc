#include "tools/cli/flags/config_file.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <sstream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "io/files.h"
#include "strategies/parameter.h"
#include "toml.hpp"

namespace shunt::cli {
namespace {

// toml11 takes quadratic time on a long line, and recurses into every bracket.
constexpr size_t kMaxConfigBytes = 1 << 14;
constexpr int kMaxBrackets = 250;

// toml11 renamed this in version 4.
int LineOf(const auto& location) {
  if constexpr (requires { location.line(); }) {
    return static_cast<int>(location.line());
  } else {
    return static_cast<int>(location.first_line_number());
  }
}

std::string SpellingAt(const auto& location) {
  if constexpr (requires { location.line(); }) {
    return location.line_str().substr(location.column() - 1, location.region());
  } else {
    return location.first_line().substr(location.first_column_number() - 1, location.length());
  }
}

std::optional<std::string> AsTyped(const toml::value& value) {
  if (value.is_string()) return std::string(value.as_string());
  if (value.is_integer()) {
    // toml11 3 clamps an integer that does not fit, so one at either limit goes on as it was
    // written.
    const toml::integer number = value.as_integer();
    const bool at_limit = number == std::numeric_limits<toml::integer>::max() ||
                          number == std::numeric_limits<toml::integer>::min();
    return at_limit ? SpellingAt(value.location()) : absl::StrCat(number);
  }
  if (value.is_floating()) return strategies::FormatNumber(value.as_floating());
  if (value.is_boolean()) return value.as_boolean() ? "true" : "false";
  return std::nullopt;
}

absl::Status AddEntries(const std::string& path, const std::string& section,
                        const toml::value& table, std::vector<ConfigEntry>& entries) {
  for (const auto& [key, value] : table.as_table()) {
    if (value.is_table() && section.empty() && !key.empty()) {
      SHUNT_RETURN_IF_ERROR(AddEntries(path, key, value, entries));
      continue;
    }
    ConfigEntry entry = {LineOf(value.location()), section, key};
    for (const toml::value& item : value.is_array() ? value.as_array() : toml::array(1, value)) {
      std::optional<std::string> typed = AsTyped(item);
      if (!typed) {
        return absl::InvalidArgumentError(
            absl::StrCat(path, ":", entry.line, ": ", io::Excerpt(key),
                         " must be a string, a number, true or false, or a list of those"));
      }
      entry.values.push_back(*std::move(typed));
    }
    entries.push_back(std::move(entry));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ConfigEntry>> ReadConfig(const std::string& path) {
  SHUNT_ASSIGN_OR_RETURN(const std::string bytes, io::ReadBytes(path, kMaxConfigBytes));
  if (std::ranges::count(bytes, '[') + std::ranges::count(bytes, '{') > kMaxBrackets) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": it has more than ", kMaxBrackets, " opening brackets"));
  }
  const std::string valid = io::ValidUtf8(bytes);
  const auto odd =
      std::min(std::ranges::mismatch(bytes, valid).in1, std::ranges::find(bytes, '\0'));
  if (odd != bytes.end()) {
    return absl::InvalidArgumentError(absl::StrCat(path, ":",
                                                   1 + std::count(bytes.begin(), odd, '\n'),
                                                   ": a TOML file must be saved as UTF-8"));
  }
  std::istringstream text(bytes);
  std::vector<ConfigEntry> entries;
  try {
    SHUNT_RETURN_IF_ERROR(AddEntries(path, "", toml::parse(text, path), entries));
  } catch (const toml::exception& error) {
    return absl::InvalidArgumentError(
        absl::StrCat(path, ": this is not TOML: ", absl::StripPrefix(error.what(), "[error] ")));
  }
  std::ranges::sort(entries, {}, &ConfigEntry::line);
  return entries;
}

}  // namespace shunt::cli
