// Turns what --strategy and --baseline name into solvers: new ones, or those of the run folder.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/lab/running/versioner.h"

namespace shunt::lab {

struct Nominee {
  std::string text;
  std::optional<Entrant> entrant;  // Otherwise the text names a stored solver.
};

class Roster {
 public:
  Roster(Runner& runner, Versioner& versioner) : runner_(runner), versioner_(versioner) {}

  // Writes nothing, so that a mistake leaves no trace.
  [[nodiscard]] absl::StatusOr<Nominee> Nominate(const std::string& text) const;
  // Refuses a command that could not be run.
  [[nodiscard]] absl::Status Check(const Entrant& entrant) const;

  // Returns the solver's number. A stored one is known by its runs on the `cases`, and is entered
  // for more runs only if it can be made again as it was.
  absl::StatusOr<int> Enter(const Nominee& nominee, std::span<const int> cases);
  // The solver's spec and name, as an entrant that has no version yet.
  [[nodiscard]] absl::StatusOr<Entrant> Retyped(int solver) const;

 private:
  Runner& runner_;
  Versioner& versioner_;
  std::vector<int> commands_;  // Those that this experiment runs under their own versions.
};

}  // namespace shunt::lab
