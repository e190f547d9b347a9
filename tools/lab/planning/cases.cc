#include "tools/lab/planning/cases.h"

#include <filesystem>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/status_macros.h"
#include "io/encoding.h"
#include "io/files.h"
#include "tools/games/registry.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<fs::path>> FilesAt(const fs::path& folder, const io::Warn& warn) {
  std::error_code error;
  if (fs::is_regular_file(folder, error)) return std::vector{folder};
  SHUNT_ASSIGN_OR_RETURN(const std::vector<std::string> names, io::ListFiles(folder));
  for (const fs::path& entry : fs::directory_iterator(folder, error)) {
    if (fs::is_directory(entry, error) && !entry.filename().native().starts_with('.') &&
        !io::RunFolder::Exists(entry)) {
      warn(absl::StrCat("the subfolder ", entry.native(), " is left out; another --cases adds it"));
    }
  }
  std::vector<fs::path> files(names.size(), folder);
  for (size_t index = 0; index < names.size(); ++index) files[index] /= names[index];
  return files;
}

absl::StatusOr<Filter> FilterFor(const View& view, const Case& sample,
                                 const std::vector<std::string>& swept) {
  Vocabulary vocabulary{.parameters = swept};
  vocabulary.Learn(sample);
  for (const std::string& name : view.group_by) SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
  return Filter::Parse(view.where, vocabulary);
}

}  // namespace

absl::StatusOr<std::vector<CaseSource>> ListCases(std::span<const std::string> folders,
                                                  std::span<const uint64_t> seeds,
                                                  const io::Warn& warn) {
  std::vector<CaseSource> cases;
  if (folders.empty()) {
    cases.reserve(seeds.size());
    for (const uint64_t seed : seeds) cases.push_back({{FileNameFor(seed)}});
    return cases;
  }
  const std::set<std::optional<uint64_t>> wanted(seeds.begin(), seeds.end());
  std::set<std::optional<uint64_t>> absent = wanted;
  std::set<fs::path> paths;
  std::set<std::string> names;
  for (const std::string& folder : folders) {
    SHUNT_ASSIGN_OR_RETURN(const std::vector<fs::path> files, FilesAt(folder, warn));
    for (const fs::path& file : files) {
      if (!wanted.empty() && !wanted.contains(SeedOf(file))) continue;
      if (!paths.insert(fs::absolute(file).lexically_normal()).second) continue;
      absent.erase(SeedOf(file));
      const bool is_new = names.insert(file.filename()).second;
      cases.push_back({{is_new ? file.filename() : file.lexically_normal()}, file});
    }
  }
  const std::string place = absl::StrJoin(folders, ", ");
  if (cases.empty()) {
    return absl::InvalidArgumentError(
        place + (seeds.empty() ? ": there are no cases" : ": no file is named by one of --seeds"));
  }
  if (!absent.empty()) {
    warn(absl::StrCat(place, ": no file is named by ", absent.size(), " of --seeds, such as ",
                      absent.begin()->value_or(0)));
  }
  return cases;
}

absl::StatusOr<std::string> RecogniseGame(std::span<const CaseSource> cases) {
  const games::Game* game = nullptr;
  std::string first;
  absl::Status failure;
  for (const CaseSource& source : cases) {
    const absl::StatusOr<games::OpenCase> input = games::ReadCase(source.path);
    failure.Update(input.status());
    if (!input.ok() || input->game == game) continue;
    if (game != nullptr) {
      return absl::InvalidArgumentError(
          absl::StrCat(first, " and ", source.path, " are of different games"));
    }
    game = input->game;
    first = source.path;
  }
  if (game != nullptr) return std::string(game->name());
  return absl::InvalidArgumentError(
      absl::StrCat("there are no cases (", failure.message(),
                   "); for a problem of your own, give --game custom"));
}

absl::Status ChooseCases(const Request& request, const Problem& problem,
                         const std::vector<std::string>& swept, const std::atomic<bool>& cancelled,
                         const io::Warn& skipped_file, std::vector<CaseSource>& cases) {
  const View& view = request.view;
  if (!swept.empty() && !problem.knows_features() &&
      !Filter::Parse(view.where, {.parameters = swept}).ok()) {
    return absl::InvalidArgumentError(
        "--where cannot choose a sweep's cases by features that only its runs tell");
  }
  // Making a case from its seed takes time, so only one is tried, unless --where needs them all.
  if (request.case_folders.empty() && (view.where.empty() || !problem.knows_features())) {
    const size_t first = request.shard.value_or(io::Shard()).index % cases.size();
    SHUNT_ASSIGN_OR_RETURN(const Case sample, problem.Load(cases[first], cancelled));
    return problem.knows_features() ? FilterFor(view, sample, swept).status() : absl::OkStatus();
  }
  std::optional<Filter> filter;
  for (const CaseSource& source : std::exchange(cases, {})) {
    absl::StatusOr<Case> loaded = problem.Load(source, cancelled);
    if (cancelled) return Interrupted();
    if (const std::string name = io::ValidUtf8(source.name); name != source.name)
      loaded =
          absl::InvalidArgumentError(name + ": the log cannot hold this name, which is not UTF-8");
    if (!loaded.ok()) {
      if (source.path.empty()) return loaded.status();
      skipped_file(std::string(loaded.status().message()));
      continue;
    }
    if (!filter && problem.knows_features()) {
      SHUNT_ASSIGN_OR_RETURN(filter, FilterFor(view, *loaded, swept));
    }
    if (!filter || filter->Admits(*loaded))
      cases.push_back({{source.name, std::move(loaded->fingerprint)}, source.path});
  }
  if (!cases.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(filter ? "no case meets --where"
                                           : "there are no cases that can be read");
}

}  // namespace shunt::lab
