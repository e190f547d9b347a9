// The settings that a sweep may try.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/planning/solver.h"
#include "tools/lab/tuning/axis.h"

namespace shunt::lab {

// A place on each axis.
using Point = std::vector<double>;

class Space {
 public:
  // Each of `parameters` is as Axis::Parse takes it, and is checked against the solver.
  static absl::StatusOr<Space> Parse(Solver solver, std::span<const std::string> parameters);

  // Makes the other solver the start, if it is one of the settings. Returns whether it is.
  bool StartFrom(const Solver& other);
  // Makes every setting part of this setting's version.
  void TakeVersion(const Solver& setting);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] bool is_command() const { return solver_.is_command(); }
  [[nodiscard]] int dimensions() const { return static_cast<int>(axes_.size()); }
  [[nodiscard]] std::vector<io::SweptParameter> Swept() const;

  // A parameter whose condition is false has its default.
  [[nodiscard]] io::TextFields ValuesAt(const Point& point) const;
  // Gives those of the values that are an end of their range.
  [[nodiscard]] io::TextFields ValuesAtEnds(const Point& point) const;
  // Returns the one point that stands for all those with the same values.
  [[nodiscard]] Point Snap(Point point) const;
  [[nodiscard]] absl::StatusOr<Solver> SolverAt(const Point& point) const {
    return solver_.With(ValuesAt(point));
  }
  // The strategy as it was given, or the command at its start.
  [[nodiscard]] absl::StatusOr<Solver> Defaults() const;
  [[nodiscard]] Point Start() const;
  [[nodiscard]] absl::StatusOr<std::vector<Point>> Grid() const;

 private:
  [[nodiscard]] absl::Status CheckCondition(const Axis& axis) const;
  [[nodiscard]] io::TextFields ValuesIn(const Solver& other) const;

  Solver solver_;
  std::vector<Axis> axes_;
};

}  // namespace shunt::lab
