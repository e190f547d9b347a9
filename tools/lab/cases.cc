#include "tools/lab/cases.h"

#include <filesystem>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/search/status_macros.h"
#include "io/encoding.h"
#include "io/fingerprint.h"
#include "tools/games/registry.h"
#include "tools/lab/features.h"

namespace shunt::lab {
namespace {

absl::StatusOr<games::OpenCase> Generate(const CaseSource& source, const std::string& name) {
  SHUNT_ASSIGN_OR_RETURN(const strategies::Settings options,
                         games::GeneratorSettings(*source.game, source.generator_options));
  SHUNT_ASSIGN_OR_RETURN(std::string bytes, source.game->Generate(std::stoull(name), options));
  SHUNT_ASSIGN_OR_RETURN(io::Text text, io::Text::Decode(name, std::move(bytes)));
  return games::ReadCase(std::move(text), source.game);
}

}  // namespace

absl::StatusOr<CaseSource::Loaded> CaseSource::Load(const std::string& name) const {
  SHUNT_ASSIGN_OR_RETURN(games::OpenCase input,
                         folder.empty()
                             ? Generate(*this, name)
                             : games::ReadCase(std::filesystem::path(folder) / name, game));
  // Of the clean text, so that saving a file another way does not make it another case.
  io::CaseRecord record{name, io::Fingerprint(input.puzzle->Format())};
  for (const games::Feature& feature : input.puzzle->Features())
    record.features.emplace_back(feature.name, feature.value);
  return Loaded{std::move(input.puzzle), std::move(record), input.game};
}

absl::StatusOr<Survey> SurveyCases(CaseSource& source, std::span<const std::string> names,
                                   std::span<const std::string> conditions) {
  const CaseSource as_given = source;
  Survey survey;
  for (const std::string& name : names) {
    absl::StatusOr<CaseSource::Loaded> loaded = as_given.Load(name);
    if (loaded.ok() && io::ValidUtf8(name) != name) {
      loaded = absl::InvalidArgumentError(
          absl::StrCat(io::ValidUtf8(name), ": the log cannot hold this name, which is not UTF-8"));
    }
    if (!loaded.ok()) {
      if (source.folder.empty()) return loaded.status();
      survey.unreadable.push_back(loaded.status());
      continue;
    }
    if (std::exchange(source.game, loaded->game) != loaded->game && !survey.cases.empty()) {
      return absl::InvalidArgumentError(absl::StrCat(source.folder, ": ", survey.cases.front().name,
                                                     " and ", name, " are of different games"));
    }
    SHUNT_ASSIGN_OR_RETURN(const bool wanted, Satisfies(loaded->record, conditions));
    if (wanted) survey.cases.push_back(std::move(loaded->record));
  }
  return survey;
}

}  // namespace shunt::lab
