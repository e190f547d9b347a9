// Plans a sweep: its space, its budget, and what its winner is checked against. Like all planning,
// this reads no file and changes nothing.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/planning/plan.h"
#include "tools/lab/results/case_scale.h"
#include "tools/lab/tuning/space.h"

namespace shunt::lab {

enum class Method : uint8_t { kGrid, kRandom, kGuided };

inline constexpr std::array kMethodNames = {"grid", "random", "guided"};

struct SweepOptions {
  std::vector<std::string> parameters;
  // By default a grid if every parameter has a list and there is no budget, and otherwise guided.
  std::optional<Method> method;
  std::optional<Criterion> criterion;
  // The budget, with the final check.
  std::optional<int> runs;
  std::optional<double> seconds;  // The runs' own times, added up.
  int batch = 4;                  // The number of new settings in each early round.
};

struct SweepDesign {
  Space space;
  SweepOptions options;  // These have a method and a budget.
  bool has_baseline = false;
  bool starts_from_baseline = false;  // Whether the baseline is one of the settings.
  std::optional<int> baseline;        // Its number in the results, if it is a solver of its own.
};

absl::StatusOr<std::vector<std::string>> SweptNames(const SweepOptions& options);

// The plan's first solver is the sweep's defaults. Fills in the design, but for its `baseline`.
absl::StatusOr<Plan> PlanSweep(const Facts& facts, const SweepOptions& options,
                               SweepDesign& design);

}  // namespace shunt::lab
