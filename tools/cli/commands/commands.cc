#include "tools/cli/commands/commands.h"

namespace shunt::cli {

Program WholeProgram() {
  Program program{
      .help = {"shunt", "Finds the fewest moves in Straight Line and PieceMover puzzles.",
               R"(With no arguments it plays the challenge: input.txt beside the program, or else in
the current folder, is solved into output.txt beside it.

Examples:
  shunt generate straightline --seed 7 -o input.txt
  shunt solve input.txt -o output.txt
  shunt verify input.txt output.txt
  shunt help solve

Exit codes: 0 done, 1 answer rejected, 2 bad input or usage, 3 proved that there
is no answer, 4 no answer found within the limits.)"}};
  for (const auto make : {SolveCommand, VerifyCommand, ExplainCommand, ReplayCommand,
                          GenerateCommand, StrategiesCommand, CompareCommand, SweepCommand,
                          ReportCommand, HistoryCommand, ShowCommand, SlurmTaskCommand}) {
    program.commands.push_back(make());
  }
  return program;
}

}  // namespace shunt::cli
