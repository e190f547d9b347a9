// A solver that can be run: one of the game's strategies, or `exec:COMMAND`.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "io/stored/identity.h"
#include "strategies/spec.h"
#include "tools/lab/problems/problem.h"

namespace shunt::lab {

struct Solver : io::SolverRecord {
  // Takes NAME=SPEC, or a spec alone. The plan then gives the id its version, and the files give it
  // its build.
  static absl::StatusOr<Solver> Parse(const std::string& text, const Problem& problem);
  // Takes a stored solver's name and spec, as if they were typed again.
  static absl::StatusOr<Solver> Parse(const io::SolverRecord& stored, const Problem& problem);

  // The values are added to a strategy's own parameters, or fill a command's {name} placeholders.
  [[nodiscard]] absl::StatusOr<Solver> With(const io::TextFields& values) const;
  [[nodiscard]] bool is_command() const { return id.is_command(); }
  [[nodiscard]] bool IsCalled(const std::string& text) const {
    return text == typed_name || text == typed_spec;
  }
  // Fills all of the command's placeholders, given the values of a run's.
  [[nodiscard]] Words Filled(io::TextFields values = {}) const;
  // Whether it uses the placeholder {build}.
  [[nodiscard]] bool has_own_build() const {
    return HasPlaceholder(command, "build") && !parameters.contains("build");
  }

  // A sweep's setting has no name and no placeholder of a parameter, but these still do.
  std::string typed_name;
  std::string typed_spec;
  strategies::Spec strategy;
  Words command;
  std::string build_folder;
};

// The identity of a command, which is the same however it was quoted.
std::string IdentityOf(const Words& command);

}  // namespace shunt::lab
