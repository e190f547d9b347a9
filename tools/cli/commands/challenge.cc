// `shunt` with no arguments, which plays the Straight Line challenge.

#include <filesystem>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "io/writing.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console.h"
#include "tools/cli/solver.h"

namespace shunt::cli {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<Exit> Play(const std::string& input, const std::string& output) {
  SHUNT_RETURN_IF_ERROR(io::CheckWritable(output, input));
  const games::Solution solution = Solver().Solve(input).solution;
  if (solution.moves) SHUNT_RETURN_IF_ERROR(io::WriteFile(output, solution.answer));
  Announce(input, solution);
  return ExitFor(solution.status);
}

}  // namespace

absl::StatusOr<Exit> RunChallenge() {
  std::error_code error;
  const fs::path beside = fs::read_symlink("/proc/self/exe", error).parent_path();
  const fs::path folder = fs::exists(beside / "input.txt", error) ? beside : "";
  const std::string input = folder / "input.txt";
  const std::string output = folder / "output.txt";
  const absl::StatusOr<Exit> exit =
      fs::exists(input, error)
          ? Play(input, output)
          : absl::NotFoundError(absl::StrCat("there is no input.txt in ", beside.string(),
                                             " or in the current folder (see 'shunt --help')"));
  if (!exit.ok()) LogError(exit.status().message());
  if (exit.value_or(Exit::kBadInput) != Exit::kDone && fs::is_regular_file(output, error))
    LogWarning(absl::StrCat(output, " is an old one, left from an earlier run"));
  return exit.value_or(Exit::kBadInput);
}

}  // namespace shunt::cli
