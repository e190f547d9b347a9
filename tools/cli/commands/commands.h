// Makes each of the program's commands.

#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "tools/cli/flags/command_line.h"

namespace shunt::cli {

// With no arguments: input.txt to output.txt.
absl::StatusOr<Exit> RunChallenge();

Program WholeProgram();

std::unique_ptr<Command> SolveCommand();
std::unique_ptr<Command> VerifyCommand();
std::unique_ptr<Command> ExplainCommand();
std::unique_ptr<Command> GenerateCommand();
std::unique_ptr<Command> StrategiesCommand();
std::unique_ptr<Command> CompareCommand();
std::unique_ptr<Command> SweepCommand();
std::unique_ptr<Command> ReportCommand();
std::unique_ptr<Command> HistoryCommand();
std::unique_ptr<Command> ShowCommand();
std::unique_ptr<Command> ReplayCommand();
std::unique_ptr<Command> SlurmTaskCommand();

}  // namespace shunt::cli
