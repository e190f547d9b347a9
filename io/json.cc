#include "io/json.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/files.h"

namespace shunt::io {

std::string ToLine(const Json& json) {
  return json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + "\n";
}

Json ParseJson(const std::string& text) {
  constexpr int kMaxDepth = 8;
  // Copying a value recurses, so depth is checked first. This pass keeps nothing, because one that
  // builds as it calls back takes quadratic time on a list of objects.
  if (std::ranges::count(text, '[') + std::ranges::count(text, '{') > kMaxDepth) {
    std::ignore = Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > kMaxDepth) throw std::range_error("it is nested too deeply");
      return false;
    });
  }
  return Json::parse(text);
}

Json ValueToJson(std::optional<double> value) {
  if (!value) return {};
  return *value == std::floor(*value) && std::abs(*value) < 1e18
             ? Json(static_cast<int64_t>(*value))
             : Json(*value);
}

std::optional<double> ValueIn(const Json& object) {
  const bool counted = object.contains("moves");
  const Json& value = object.at(counted ? "moves" : "value");
  if (value.is_null()) return std::nullopt;
  return counted ? ToCount<int>(value) : value.get<double>();
}

absl::Status ReadVersioned(const std::string& path, int newest,
                           absl::FunctionRef<void(const Json&)> read) {
  constexpr size_t kMaxBytes = size_t{1} << 30;  // A best-known table holds its answers.
  SHUNT_ASSIGN_OR_RETURN(const std::string text, ReadBytes(path, kMaxBytes));
  try {
    const Json json = ParseJson(text);
    if (const int format = ToCount<int>(json.at("format")); format > newest) {
      return absl::FailedPreconditionError(absl::StrCat(
          path, ": format ", format, " is from a newer shunt; this one reads up to ", newest));
    }
    read(json);
    return absl::OkStatus();
  } catch (const Json::exception& error) {
    const absl::string_view what = error.what();
    return absl::DataLossError(
        absl::StrCat(path, ": not a file that shunt wrote:", what.substr(what.find(']') + 1, 200)));
  } catch (const std::range_error& error) {
    return absl::DataLossError(absl::StrCat(path, ": not a file that shunt wrote: ", error.what()));
  }
}

}  // namespace shunt::io
