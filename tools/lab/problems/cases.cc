#include "tools/lab/problems/cases.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "io/encoding.h"
#include "tools/games/registry.h"

namespace shunt::lab {

absl::StatusOr<const games::Game*> RecogniseGame(const std::string& folder,
                                                 std::span<const std::string> names) {
  const games::Game* game = nullptr;
  std::string first;
  absl::Status failure;
  for (const std::string& name : names) {
    const absl::StatusOr<games::OpenCase> input =
        games::ReadCase(std::filesystem::path(folder) / name);
    failure.Update(input.status());
    if (!input.ok() || input->game == game) continue;
    if (game != nullptr) {
      return absl::InvalidArgumentError(
          absl::StrCat(folder, ": ", first, " and ", name, " are of different games"));
    }
    game = input->game;
    first = name;
  }
  if (game != nullptr) return game;
  return absl::InvalidArgumentError(absl::StrCat(
      folder, ": there are no cases",
      failure.ok() ? ""
                   : absl::StrCat(" (", failure.message(),
                                  "); for a problem of your own, give --game custom")));
}

absl::StatusOr<Survey> SurveyCases(const Problem& problem, std::span<const std::string> names,
                                   bool skip_unreadable) {
  Survey survey;
  for (const std::string& name : names) {
    absl::StatusOr<Case> loaded = problem.Load(name);
    if (loaded.ok() && io::ValidUtf8(name) != name) {
      loaded = absl::InvalidArgumentError(
          absl::StrCat(io::ValidUtf8(name), ": the log cannot hold this name, which is not UTF-8"));
    }
    if (loaded.ok()) {
      survey.cases.push_back(std::move(loaded->record));
    } else if (skip_unreadable) {
      survey.unreadable.push_back(loaded.status());
    } else {
      return loaded.status();
    }
  }
  return survey;
}

}  // namespace shunt::lab
