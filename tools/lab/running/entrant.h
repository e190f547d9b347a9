// Runs one solver on one case.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "io/stored/run_folder.h"
#include "strategies/spec.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/running/sources.h"

namespace shunt::lab {

// A solver in an experiment: one of the game's strategies, or `exec:COMMAND`.
struct Entrant {
  // From NAME=SPEC, or a spec alone.
  static absl::StatusOr<Entrant> Parse(const std::string& text, const Problem& problem);

  // The parameters are added to a strategy's own, or fill a command's {name} placeholders.
  [[nodiscard]] absl::StatusOr<Entrant> With(const io::TextFields& parameters) const;
  [[nodiscard]] bool is_command() const { return !command.empty(); }
  [[nodiscard]] bool IsCalled(const std::string& text) const {
    return text == name || text == spec;
  }
  // The command with all its placeholders filled, given the values of a run's.
  [[nodiscard]] Words Filled(io::TextFields values = {}) const;
  // Whether it uses the placeholder {build}.
  [[nodiscard]] bool has_own_build() const {
    return HasPlaceholder(command, "build") && !record.parameters.contains("build");
  }

  // As they were typed.
  std::string name;
  std::string spec;
  strategies::Spec strategy;
  Words command;

  io::SolverRecord record;
  std::string build_folder;
  Build build;
};

// The identity of a command, which is the same however it was quoted.
std::string IdentityOf(const Words& command);

}  // namespace shunt::lab
