#pragma once

#include <atomic>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/run_folder.h"
#include "strategies/spec.h"
#include "tools/games/game.h"
#include "tools/games/run_limits.h"
#include "tools/lab/subprocess.h"

namespace shunt::lab {

inline constexpr absl::string_view kExecPrefix = "exec:";

// A solver in an experiment: one of the game's strategies, or `exec:COMMAND`.
class Entrant {
 public:
  // `parameters` are added to a strategy's own, or fill a command's {name} placeholders.
  static absl::StatusOr<Entrant> Parse(const std::string& spec, const games::Game& game,
                                       const io::TextFields& parameters = {});

  [[nodiscard]] const io::SolverRecord& record() const { return record_; }
  [[nodiscard]] std::string Warning() const { return command_.empty() ? strategy_.Warning() : ""; }
  // For a spec into which they have been put already.
  void NoteParameters(io::TextFields parameters) { record_.parameters = std::move(parameters); }

  // A solver's failure is a measurement. An error means that the run could not be made, or was
  // cancelled, and says nothing about the solver.
  [[nodiscard]] absl::StatusOr<io::Measurement> Run(const games::Case& puzzle,
                                                    const games::RunLimits& limits,
                                                    const std::atomic<bool>& cancelled) const;

 private:
  [[nodiscard]] io::Measurement RunStrategy(const games::Case& puzzle,
                                            const games::RunLimits& limits,
                                            const std::atomic<bool>& cancelled) const;
  [[nodiscard]] absl::StatusOr<io::Measurement> RunCommand(
      const games::Case& puzzle, double seconds, const std::atomic<bool>& cancelled) const;

  io::SolverRecord record_;
  strategies::Spec strategy_;
  Words command_;
};

// The path of this program.
std::string OwnProgram();

}  // namespace shunt::lab
