#include "strategies/parameter.h"

#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"

namespace shunt::strategies {

using Type = Parameter::Type;

absl::string_view TypeName(const Parameter& parameter) {
  constexpr std::array<absl::string_view, 4> kNames = {"integer", "real", "switch", "text"};
  return kNames[static_cast<size_t>(parameter.type)];
}

absl::StatusOr<double> ParseValue(const Parameter& parameter, absl::string_view text) {
  const auto refuse = [&](absl::string_view wanted) {
    return absl::InvalidArgumentError(
        absl::StrCat(parameter.name, " must be ", wanted, ", not '", text, "'"));
  };
  if (parameter.type == Type::kSwitch) {
    bool on = absl::EqualsIgnoreCase(text, "on");
    if (on || absl::EqualsIgnoreCase(text, "off") || absl::SimpleAtob(text, &on)) return on ? 1 : 0;
    return refuse("true or false");
  }
  const bool whole = parameter.type == Type::kInteger;
  double value = 0;
  if (absl::SimpleAtod(text, &value) && value >= parameter.min && value <= parameter.max &&
      (!whole || value == std::floor(value))) {
    return value;
  }
  return refuse(absl::StrCat(whole ? "a whole number" : "a number", " from ",
                             FormatValue(parameter, parameter.min), " to ",
                             FormatValue(parameter, parameter.max)));
}

std::string FormatValue(const Parameter& parameter, double value) {
  if (parameter.type == Type::kSwitch) return value != 0 ? "true" : "false";
  return FormatNumber(value);
}

std::string FormatNumber(double value) {
  if (value == std::floor(value) && std::abs(value) <= 1e18) {
    return absl::StrCat(static_cast<int64_t>(value));
  }
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
}

std::string DescribeValues(const Parameter& parameter) {
  if (parameter.type == Type::kText) return "text";
  std::string range = parameter.type == Type::kSwitch
                          ? "true or false"
                          : absl::StrCat(FormatValue(parameter, parameter.min), "..",
                                         FormatValue(parameter, parameter.max));
  if (parameter.fallback == kNoDefault) return range;
  return absl::StrCat(range, ", default ", FormatValue(parameter, parameter.fallback));
}

absl::StatusOr<const Parameter*> FindParameter(std::span<const Parameter> declared,
                                               absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const Parameter& parameter : declared) {
    if (name == parameter.name) return &parameter;
    names.push_back(parameter.name);
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown parameter '", name, "'; there are ",
                   names.empty() ? "none" : absl::StrJoin(names, ", ")));
}

absl::Status Settings::Set(const Parameter& parameter, absl::string_view text) {
  if (Has(parameter)) {
    return absl::InvalidArgumentError(absl::StrCat(parameter.name, " is given twice"));
  }
  Value value{0, std::string(text)};
  if (parameter.type != Type::kText) {
    SHUNT_ASSIGN_OR_RETURN(value.number, ParseValue(parameter, text));
    value.text = FormatValue(parameter, value.number);
  }
  values_.emplace(parameter.name, std::move(value));
  return absl::OkStatus();
}

double Settings::Real(const Parameter& parameter) const {
  const auto value = values_.find(parameter.name);
  return value == values_.end() ? parameter.fallback : value->second.number;
}

std::string Settings::Text(const Parameter& parameter) const {
  if (const auto value = values_.find(parameter.name); value != values_.end()) {
    return value->second.text;
  }
  return parameter.type == Type::kText ? "" : FormatValue(parameter, parameter.fallback);
}

}  // namespace shunt::strategies
