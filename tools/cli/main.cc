// The program's entry point.

#include <new>

#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/signals.h"
#include "tools/lab/process/supervisor.h"

int main(int argc, char** argv) {
  namespace cli = shunt::cli;
  shunt::lab::SuperviseIfAsked(argc, argv);
  cli::PlugClosedStreams();
  cli::TurnWriteSignalsIntoErrors();
  try {
    const absl::StatusOr<cli::Exit> exit =
        argc <= 1 ? cli::RunChallenge() : Dispatch({argv + 1, argv + argc}, cli::WholeProgram());
    if (exit.ok()) return static_cast<int>(*exit);
    cli::LogError(exit.status().message());
  } catch (const std::bad_alloc&) {
    cli::LogError("out of memory");
  } catch (const std::exception& error) {
    cli::LogError(error.what());
  }
  return static_cast<int>(cli::Exit::kBadInput);
}
