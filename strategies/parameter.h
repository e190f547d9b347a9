// A parameter is declared once, as a constant. The spec parser, the help, `strategies` and `sweep`
// all read that declaration, and so does the code that uses its value.

#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace shunt::strategies {

// For a parameter that has no value unless it is given one.
inline constexpr double kNoDefault = std::numeric_limits<double>::lowest();

// A meaning of 0 that is more than any number.
inline constexpr absl::string_view kAll = "all";

struct Parameter {
  enum class Type : uint8_t { kInteger, kReal, kSwitch, kText };

  absl::string_view name;
  Type type = Type::kInteger;
  double fallback = 0;  // The default. A text has none.
  double min = 0;
  double max = 0;
  absl::string_view help;
  absl::string_view zero;  // What 0 stands for, if not itself.

  [[nodiscard]] constexpr Parameter ZeroIs(absl::string_view meaning) const {
    Parameter labelled = *this;
    labelled.zero = meaning;
    return labelled;
  }
};

constexpr Parameter Integer(absl::string_view name, double fallback, double min, double max,
                            absl::string_view help) {
  return {name, Parameter::Type::kInteger, fallback, min, max, help};
}

constexpr Parameter Real(absl::string_view name, double fallback, double min, double max,
                         absl::string_view help) {
  return {name, Parameter::Type::kReal, fallback, min, max, help};
}

constexpr Parameter Switch(absl::string_view name, bool fallback, absl::string_view help) {
  return {name, Parameter::Type::kSwitch, fallback ? 1.0 : 0.0, 0, 1, help};
}

constexpr Parameter Text(absl::string_view name, absl::string_view help) {
  return {name, Parameter::Type::kText, 0, 0, 0, help};
}

absl::string_view TypeName(const Parameter& parameter);

// Refuses a value of the wrong type or out of range. Not for texts.
absl::StatusOr<double> ParseValue(const Parameter& parameter, absl::string_view text);

// These give the shortest text that parses back to the value.
std::string FormatValue(const Parameter& parameter, double value);
std::string FormatNumber(double value);

// Such as "1..64, default 6".
std::string DescribeValues(const Parameter& parameter);

absl::StatusOr<const Parameter*> FindParameter(std::span<const Parameter> declared,
                                               absl::string_view name);

// The values that a user gave to some parameters.
class Settings {
 public:
  absl::Status Set(const Parameter& parameter, absl::string_view text);

  void Override(Settings newer) {
    newer.values_.merge(values_);
    values_ = std::move(newer.values_);
  }

  [[nodiscard]] bool Has(const Parameter& parameter) const {
    return values_.contains(parameter.name);
  }
  [[nodiscard]] double Real(const Parameter& parameter) const;
  [[nodiscard]] int Integer(const Parameter& parameter) const {
    return static_cast<int>(Real(parameter));
  }
  [[nodiscard]] bool Switch(const Parameter& parameter) const { return Real(parameter) != 0; }
  // In its canonical spelling; empty for a text that was not given.
  [[nodiscard]] std::string Text(const Parameter& parameter) const;

 private:
  struct Value {
    double number = 0;
    std::string text;
  };

  std::map<absl::string_view, Value> values_;
};

}  // namespace shunt::strategies
