#include <filesystem>
#include <string>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/solver.h"

namespace shunt::cli {

absl::StatusOr<Exit> RunChallenge() {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path beside = fs::read_symlink("/proc/self/exe", error).parent_path();
  const fs::path folder = fs::exists(beside / "input.txt", error) ? beside : "";
  const std::string input = folder / "input.txt";
  const std::string output = folder / "output.txt";
  if (!fs::exists(input, error)) {
    return absl::NotFoundError(absl::StrCat("there is no input.txt in ", beside.string(),
                                            " or in the current folder (see 'shunt --help')"));
  }
  SHUNT_RETURN_IF_ERROR(io::CheckWritable(output, input));
  const games::Solution solution = Solver().Solve(input).solution;
  if (solution.moves) SHUNT_RETURN_IF_ERROR(io::WriteFile(output, solution.answer));
  Announce(input, solution);
  return ExitFor(solution.status);
}

}  // namespace shunt::cli
