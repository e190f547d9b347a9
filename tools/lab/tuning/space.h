// The configurations that a sweep may try.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "io/stored/run_folder.h"
#include "tools/lab/results/levels.h"
#include "tools/lab/running/entrant.h"

namespace shunt::lab {

// A number from 0 to 1 for each swept parameter.
using Point = std::vector<double>;

class Space {
 public:
  // Each of `parameters` is NAME=A,B,C or NAME=LOW..HIGH, with :log if it is to be spread by ratio.
  // Every name, listed value and end of a range is checked against the spec.
  static absl::StatusOr<Space> Parse(const std::string& spec,
                                     std::span<const std::string> parameters,
                                     const Problem& problem, Builds& builds);

  [[nodiscard]] int dimensions() const { return static_cast<int>(axes_.size()); }
  [[nodiscard]] bool has_ranges() const;
  // Of ranges that are coarser than they may have been meant.
  [[nodiscard]] std::vector<std::string> Warnings() const;

  [[nodiscard]] std::vector<Sweeping> Swept() const;

  // Values are rounded, so near points give the same ones. Snap gives the point that they stand
  // for.
  [[nodiscard]] io::TextFields ValuesAt(const Point& point) const;
  [[nodiscard]] Point Snap(Point point) const;
  [[nodiscard]] absl::StatusOr<Entrant> EntrantAt(const Point& point) const;

  // The spec as given. A command has no defaults, so it gets first values and middles of ranges.
  [[nodiscard]] absl::StatusOr<Entrant> Defaults() const;
  [[nodiscard]] Point NearestToDefaults() const;

  // Every combination, with five values for a range.
  [[nodiscard]] absl::StatusOr<std::vector<Point>> Grid() const;

 private:
  struct Axis {
    std::string name;
    std::vector<std::string> values;  // Empty for a range.
    double low = 0;
    double high = 0;
    bool logarithmic = false;
    bool whole = false;
    double start = 0;      // The place nearest to the default.
    std::string fallback;  // The default itself, unless it is that place's value.
    std::string zero;

    [[nodiscard]] double Scaled(double value) const;
    [[nodiscard]] double NumberAt(double place) const;
    [[nodiscard]] double PlaceOf(double value) const;
    [[nodiscard]] size_t IndexAt(double place) const;
    [[nodiscard]] double PlaceOfIndex(size_t index) const;
    [[nodiscard]] std::string ValueAt(double place) const;
  };

  static absl::StatusOr<Axis> ParseAxis(const std::string& text);
  absl::Status ReadDeclaration(Axis& axis) const;

  [[nodiscard]] bool is_command() const {
    return absl::StartsWith(NamedSpec(spec_).spec, kExecPrefix);
  }

  std::string spec_;
  const Problem* problem_ = nullptr;
  Builds* builds_ = nullptr;
  std::vector<Axis> axes_;
};

}  // namespace shunt::lab
