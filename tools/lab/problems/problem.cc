#include "tools/lab/problems/problem.h"

#include <filesystem>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/files.h"

namespace shunt::lab {

absl::StatusOr<std::unique_ptr<Problem>> Problem::Make(const ProblemOptions& options) {
  return options.game == kCustom ? CustomProblem(options) : GameProblem(options);
}

absl::StatusOr<io::TextFields> Problem::Placeholders(const Words& command, const Case& input,
                                                     const games::RunLimits& limits,
                                                     ScratchFolder& scratch) const {
  const auto is_used = [&](absl::string_view name) {
    return HasPlaceholder(command, name) || HasPlaceholder(scorer(), name);
  };
  io::TextFields values = {
      {"seed", absl::StrCat(limits.seed)},
      {"time_limit", absl::StrFormat("%.9g", limits.seconds.value_or(games::kDefaultSeconds))}};
  if (const std::optional<uint64_t> seed = SeedOf(input.name)) {
    values["case_seed"] = absl::StrCat(*seed);
  } else if (is_used("case_seed")) {
    return absl::InvalidArgumentError(
        absl::StrCat(input.name, ": {case_seed} needs a case that is named by a number"));
  }
  if (!input.path.empty()) {
    values["case"] = std::filesystem::absolute(input.path);
  } else if (is_used("case")) {
    SHUNT_ASSIGN_OR_RETURN(
        values["case"], scratch.Write(std::filesystem::path(input.name).filename(), input.input));
  }
  if (is_used("scratch")) {
    SHUNT_ASSIGN_OR_RETURN(const std::string folder, scratch.Path());
    SHUNT_RETURN_IF_ERROR(io::MakeFolder(values["scratch"] = folder + "/scratch"));
  }
  return values;
}

std::optional<uint64_t> SeedOf(const std::string& name) {
  const std::string file = std::filesystem::path(name).filename();
  uint64_t seed = 0;
  if (absl::SimpleAtoi(file.substr(0, file.find('.')), &seed)) return seed;
  return std::nullopt;
}

std::string FileNameFor(uint64_t seed) {
  return absl::StrCat(absl::Dec(seed, absl::kZeroPad4), ".txt");
}

}  // namespace shunt::lab
