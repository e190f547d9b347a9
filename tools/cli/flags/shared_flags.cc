#include "tools/cli/flags/shared_flags.h"

#include <filesystem>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"
#include "tools/cli/console.h"
#include "tools/games/registry.h"
#include "tools/lab/process/machine.h"

namespace shunt::cli {
namespace {

using strategies::Parameter;

constexpr auto kWorkLimit =
    strategies::Integer("work-limit", 0, 1, 1e18,
                        "Search steps for each puzzle, in place of the default time limit. The "
                        "same --seed and --threads then always give the same answer.");

absl::StatusOr<uint64_t> ParseSeed(absl::string_view text) {
  int64_t seed = 0;
  if (absl::SimpleAtoi(text, &seed) && seed >= 0) return seed;
  return absl::InvalidArgumentError(
      absl::StrCat("a seed must be a whole number from 0 to 2^63 - 1, not '", text, "'"));
}

}  // namespace

void DeclareNumber(Flags& flags, Parameter parameter, const std::string& kind,
                   std::function<void(double)> set) {
  const std::string help(std::exchange(parameter.help, {}));
  const auto parse = [parameter, set = std::move(set)](const std::string& text) {
    const absl::StatusOr<double> value = ParseValue(parameter, text);
    if (!value.ok())
      return absl::InvalidArgumentError(absl::StrCat("--", value.status().message()));
    set(*value);
    return absl::OkStatus();
  };
  flags.Value(absl::StrCat("--", parameter.name), kind, parse, help);
}

void DeclareSeed(Flags& flags, std::function<void(uint64_t)> set, const std::string& help) {
  const auto parse = [set = std::move(set)](const std::string& text) {
    const absl::StatusOr<uint64_t> seed = ParseSeed(text);
    if (seed.ok()) set(*seed);
    return seed.status();
  };
  flags.Value("--seed", "N", parse, help);
}

void DeclareLimits(Flags& flags, games::RunLimits& limits, double default_seconds) {
  const std::string time_help = absl::StrCat(
      "Wall time for each puzzle, reading and writing included (default ", default_seconds, ").");
  DeclareNumber(flags, strategies::Real("time-limit", 0, 1e-3, 1e7, time_help), "SECONDS",
                [&limits](double value) { limits.seconds = value; });
  DeclareNumber(flags, kWorkLimit, "N",
                [&limits](double value) { limits.work = static_cast<int64_t>(value); });
  const auto threads =
      strategies::Integer("threads", 0, 1, 1024,
                          limits.threads == 1 ? "Threads for each run (default 1)."
                                              : "Threads (default: one for each core).");
  if (limits.threads == search::kAllCores)
    limits.threads = lab::CoresOfQuota() ? lab::UsableCores() : search::kAllCores;
  DeclareNumber(flags, threads, "N",
                [&limits](double value) { limits.threads = static_cast<int>(value); });
  DeclareSeed(
      flags, [&limits](uint64_t seed) { limits.seed = seed; },
      "Seed of the solver's random choices (default 1). It does not choose the puzzle.");
}

std::string GameChoices() {
  std::string names;
  for (const games::Game* game : games::AllGames())
    absl::StrAppend(&names, names.empty() ? "" : "|", game->name());
  return names;
}

void DeclareGame(Flags& flags, const std::string& name, const games::Game*& game,
                 const std::string& help) {
  const auto find = [&game](const std::string& text) {
    const absl::StatusOr<const games::Game*> found = games::FindGame(text);
    game = found.value_or(nullptr);
    return found.status();
  };
  flags.Value(name, GameChoices(), find, help);
}

void DeclareSeeds(Flags& flags, std::vector<uint64_t>& seeds, const std::string& help) {
  const auto parse = [&seeds](const std::string& text) -> absl::Status {
    constexpr uint64_t kMaxSeeds = 10'000'000;
    absl::flat_hash_set<uint64_t> seen;
    uint64_t room = kMaxSeeds;
    for (const absl::string_view item : absl::StrSplit(text, ',', absl::SkipWhitespace())) {
      const std::vector<absl::string_view> ends = absl::StrSplit(item, absl::MaxSplits("..", 1));
      SHUNT_ASSIGN_OR_RETURN(const uint64_t first, ParseSeed(ends.front()));
      SHUNT_ASSIGN_OR_RETURN(const uint64_t last, ParseSeed(ends.back()));
      if (first > last || last - first >= room) {
        return absl::InvalidArgumentError(
            absl::StrCat("--seeds must be seeds or rising ranges, at most ", kMaxSeeds,
                         " in all, not '", text, "'"));
      }
      room -= last - first + 1;
      for (uint64_t seed = first; seed <= last; ++seed) {
        if (seen.insert(seed).second) seeds.push_back(seed);
      }
    }
    return seeds.empty() ? absl::InvalidArgumentError("--seeds is empty") : absl::OkStatus();
  };
  flags.Value("--seeds", "LIST", parse, help);
}

void DeclareGeneratorOptions(Flags& flags, std::map<std::string, std::string>& values) {
  flags.Section("Generated puzzles");
  std::map<absl::string_view, std::pair<Parameter::Type, std::string>> options;
  for (const games::Game* game : games::AllGames()) {
    for (const Parameter& option : game->generator_options()) {
      auto& [type, help] = options[option.name];
      type = option.type;
      absl::StrAppend(&help, help.empty() ? "" : "\n", game->name(), ": ", option.help);
      if (type == Parameter::Type::kInteger || type == Parameter::Type::kReal) {
        absl::StrAppend(&help, " (", DescribeValues(option), ")");
      }
    }
  }
  for (const auto& [name, option] : options) {
    const auto set = [&values, key = std::string(name)](const std::string& value) {
      values[key] = value;
      return absl::OkStatus();
    };
    const std::string names = absl::StrCat("--", name, name == "colours" ? ",--colors" : "");
    if (option.first == Parameter::Type::kSwitch) {
      flags.Switch(names, set, option.second);
    } else {
      flags.Value(names, option.first == Parameter::Type::kText ? "LIST" : "N", set, option.second);
    }
  }
}

std::string EndingOf(const std::string& path) {
  return absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
}

absl::Status CheckEnding(const std::string& path, const std::vector<std::string>& known,
                         const std::string& written) {
  constexpr absl::string_view kForeign =
      ".png .jpg .jpeg .gif .webp .svg .pdf .mp4 .webm .xls .xlsx .ods .doc .docx .zip .gz ";
  const std::string ending = EndingOf(path);
  if (ending.empty() || std::ranges::count(known, ending) > 0) return absl::OkStatus();
  const std::string cause =
      absl::StrCat(path, ": unknown ending ", ending, "; there are ", absl::StrJoin(known, ", "));
  if (absl::StrContains(kForeign, ending + " ")) return absl::InvalidArgumentError(cause);
  LogWarning(absl::StrCat(cause, ". It is written as ", written));
  return absl::OkStatus();
}

}  // namespace shunt::cli
