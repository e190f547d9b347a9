#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "io/stored/run_folder.h"
#include "strategies/spec.h"
#include "tools/games/run_limits.h"
#include "tools/lab/problems/problem.h"
#include "tools/lab/running/builds.h"

namespace shunt::lab {

inline constexpr absl::string_view kExecPrefix = "exec:";
inline constexpr const char* kOwnProgram = "/proc/self/exe";

// What one run may use.
struct Allowance : games::RunLimits {
  std::optional<double> memory_mb;
};

// NAME=SPEC, or a spec alone.
struct NamedSpec {
  explicit NamedSpec(const std::string& text);

  [[nodiscard]] bool Is(const std::string& text) const { return text == name || text == spec; }

  std::string name;
  std::string spec;
};

// A solver in an experiment: one of the game's strategies, or `exec:COMMAND`.
class Entrant {
 public:
  struct Attempt {
    io::Measurement measured;
    io::Outputs outputs;
    io::Features features;
    bool stalled = false;          // As in Execution.
    bool scorer_in_doubt = false;  // As in Judgement.
  };

  // `parameters` are added to a strategy's own, or fill a command's {name} placeholders.
  static absl::StatusOr<Entrant> Parse(const std::string& text, const Problem& problem,
                                       Builds& builds, const io::TextFields& parameters = {});

  [[nodiscard]] const io::SolverRecord& record() const { return record_; }
  io::SolverRecord& record() { return record_; }
  // As it was given to Parse.
  [[nodiscard]] const NamedSpec& source() const { return source_; }
  [[nodiscard]] const Build& build() const { return build_; }

  // A solver's failure is a measurement. An error means that the run could not be made, or was
  // cancelled, and says nothing about the solver.
  [[nodiscard]] absl::StatusOr<Attempt> Run(const Problem& problem, const Case& input,
                                            const Allowance& allowance,
                                            const std::atomic<bool>& cancelled) const;

 private:
  explicit Entrant(const std::string& text) : source_(text) {}

  absl::Status ParseStrategy(const Problem& problem, Builds& builds,
                             const io::TextFields& parameters);
  absl::Status ParseCommand(const Problem& problem, Builds& builds,
                            const io::TextFields& parameters);
  [[nodiscard]] Attempt RunStrategy(const Case& input, const Allowance& allowance,
                                    const std::atomic<bool>& cancelled) const;
  [[nodiscard]] absl::StatusOr<Attempt> RunStrategyApart(const Case& input,
                                                         const Allowance& allowance,
                                                         const std::atomic<bool>& cancelled) const;
  [[nodiscard]] absl::StatusOr<Attempt> RunCommand(const Problem& problem, const Case& input,
                                                   const Allowance& allowance,
                                                   const std::atomic<bool>& cancelled) const;

  NamedSpec source_;
  io::SolverRecord record_;
  Build build_;
  strategies::Spec strategy_;
  Words command_;
};

}  // namespace shunt::lab
