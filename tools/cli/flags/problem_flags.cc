#include "tools/cli/flags/problem_flags.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/encoding.h"
#include "io/files.h"
#include "tools/games/registry.h"
#include "tools/lab/problems/cases.h"

namespace shunt::cli {

void ProblemFlags::Declare(Flags& flags) {
  const auto set_game = [this](const std::string& name) {
    game_ = name;
    return name.empty() || name == lab::kCustom ? absl::OkStatus() : games::FindGame(name).status();
  };
  flags.Section("Cases");
  flags.Value("--game", absl::StrCat(GameChoices(), "|", lab::kCustom), set_game,
              "One of the games, or a problem of your own.");
  flags.Value("--cases", "DIR", folder_, "A folder with a file for each case.");
  DeclareSeeds(flags, seeds_, "Generate a case from each of these seeds, as in 3,17,40..45.");
  generator_options_.Declare(flags);
  flags.Section("With --game custom");
  flags.Switch("--maximise,--maximize", maximise_, "A higher Score is better.");
  flags.Switch("--minimise,--minimize", minimise_, "A lower Score is better.");
  flags.Value("--generator", "COMMAND", generator_, "Prints the case of {case_seed}.");
  flags.Value("--scorer", "COMMAND", scorer_,
              "Prints 'Score = N' for the files {case} and {answer}. Without one, the solver's "
              "own Score is believed.");
  flags.Switch("--any-score", any_score_, "Accept a Score of 0 or less, and compare by rank.");
}

absl::StatusOr<std::vector<std::string>> ProblemFlags::CaseNames() const {
  if (folder_.empty()
          ? game_.empty() || seeds_.empty()
          : !seeds_.empty() || !generator_options_.values().empty() || !generator_.empty()) {
    return absl::InvalidArgumentError(
        "give either --cases DIR, or --game and --seeds with the game's options");
  }
  if (!folder_.empty()) return io::ListFiles(folder_);
  std::vector<std::string> names(seeds_.size());
  std::ranges::transform(seeds_, names.begin(), FileNameFor);
  return names;
}

io::TextFields ProblemFlags::CustomSettings() const {
  io::TextFields settings = {{"generator", generator_},
                             {"scorer", scorer_},
                             {"maximise", maximise_ ? "true" : ""},
                             {"minimise", minimise_ ? "true" : ""},
                             {"any-score", any_score_ ? "true" : ""}};
  std::erase_if(settings, [](const auto& setting) { return setting.second.empty(); });
  return settings;
}

absl::StatusOr<io::TextFields> ProblemFlags::Settings(
    std::span<const std::string> case_names) const {
  io::TextFields settings = CustomSettings();
  if (game_ == lab::kCustom) {
    if (maximise_ == minimise_)
      return absl::InvalidArgumentError("--game custom needs one of --maximise and --minimise");
    if (!generator_options_.values().empty()) {
      return absl::InvalidArgumentError(absl::StrCat("a custom problem has no option --",
                                                     generator_options_.values().begin()->first));
    }
    if (io::ValidUtf8(generator_ + scorer_) != generator_ + scorer_)
      return absl::InvalidArgumentError("--generator and --scorer must be UTF-8");
    settings["game"] = game_;
    return settings;
  }
  if (!settings.empty())
    return absl::InvalidArgumentError(
        absl::StrCat("--", settings.begin()->first, " needs --game custom"));
  SHUNT_ASSIGN_OR_RETURN(const games::Game* game, game_.empty()
                                                      ? lab::RecogniseGame(folder_, case_names)
                                                      : games::FindGame(game_));
  settings["game"] = std::string(game->name());
  SHUNT_ASSIGN_OR_RETURN(const strategies::Settings options,
                         games::GeneratorSettings(*game, generator_options_.values()));
  for (const strategies::Parameter& option : game->generator_options()) {
    if (options.Has(option) && (option.type == strategies::Parameter::Type::kText ||
                                options.Real(option) != option.fallback)) {
      settings[std::string(option.name)] = options.Text(option);
    }
  }
  return settings;
}

}  // namespace shunt::cli
