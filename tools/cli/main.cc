#include <memory>
#include <new>
#include <vector>

#include "tools/cli/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/signals.h"

namespace shunt::cli {
namespace {

constexpr Command::Help kProgram = {
    "shunt", "Finds the fewest moves in Straight Line and PieceMover puzzles.",
    R"(With no arguments it plays the challenge: input.txt beside the program, or else in
the current folder, is solved into output.txt beside it.

Examples:
  shunt generate straightline --seed 7 -o input.txt
  shunt solve input.txt -o output.txt
  shunt verify input.txt output.txt

Exit codes: 0 done, 1 answer rejected, 2 bad input or usage, 3 proved that there
is no answer, 4 no answer found within the limits.)"};

absl::StatusOr<Exit> Run(int argc, const char* const* argv) {
  if (argc <= 1) return RunChallenge();
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make : {SolveCommand, VerifyCommand, ExplainCommand, GenerateCommand,
                          StrategiesCommand, CompareCommand, SweepCommand, ReportCommand,
                          ShowCommand, ReplayCommand, SlurmTaskCommand}) {
    commands.push_back(make());
  }
  return Dispatch(argc, argv, kProgram, commands);
}

}  // namespace
}  // namespace shunt::cli

int main(int argc, char** argv) {
  using shunt::cli::Exit;
  shunt::cli::TurnWriteSignalsIntoErrors();
  try {
    const absl::StatusOr<Exit> exit = shunt::cli::Run(argc, argv);
    if (exit.ok()) return static_cast<int>(*exit);
    shunt::cli::LogError(exit.status().message());
  } catch (const std::bad_alloc&) {
    shunt::cli::LogError("out of memory");
  } catch (const std::exception& error) {
    shunt::cli::LogError(error.what());
  }
  return static_cast<int>(Exit::kBadInput);
}
