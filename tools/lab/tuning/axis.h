// The values that one swept parameter may take. Each has a *place* from 0 to 1.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "io/stored/conclusion.h"
#include "strategies/parameter.h"

namespace shunt::lab {

class Axis {
 public:
  // NAME=A,B,C or NAME=LOW..HIGH, the second with :STEP or :log, and either with `if PARENT=A,B`.
  static absl::StatusOr<Axis> Parse(const std::string& text);

  // Checks the values against a strategy's parameter, and takes its type and its default.
  absl::Status Declare(const strategies::Parameter& parameter, double fallback);
  // Makes this the value that the search starts from, exactly. False if the axis does not have it.
  bool StartAt(const std::string& value);

  [[nodiscard]] const io::SweptParameter& description() const { return description_; }
  [[nodiscard]] const std::string& name() const { return description_.name; }
  [[nodiscard]] double start() const { return start_; }
  // Warns of a range of so few whole numbers that fractions may have been meant.
  [[nodiscard]] std::optional<std::string> Warning() const;

  // Values are rounded, so near places give the same one. Snap gives the place that it stands for.
  [[nodiscard]] std::string ValueAt(double place) const;
  [[nodiscard]] double Snap(double place) const;
  [[nodiscard]] std::optional<double> PlaceOf(const std::string& value) const;
  // Every listed value or step, or five values from any other range. Empty if they are over `most`.
  [[nodiscard]] std::vector<double> GridPlaces(size_t most) const;

 private:
  absl::Status ParseRange(absl::string_view low, absl::string_view rest);
  [[nodiscard]] double Scaled(double number) const;
  [[nodiscard]] double NumberAt(double place) const;
  [[nodiscard]] double PlaceOf(double number) const;
  [[nodiscard]] size_t IndexAt(double place) const;
  [[nodiscard]] double PlaceOfIndex(size_t index) const;

  io::SweptParameter description_;
  std::vector<std::string> values_;  // Empty for a range.
  double low_ = 0;
  double high_ = 0;
  double step_ = 0;  // It is 0 unless a step was given.
  bool whole_ = false;
  double start_ = 0;
  std::string exact_start_;  // The value at the start, if that must not be rounded.
};

}  // namespace shunt::lab
