#include "tools/lab/planning/choose_cases.h"

#include <optional>
#include <utility>

#include "engine/status_macros.h"
#include "io/encoding.h"
#include "tools/lab/process/stop.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

absl::StatusOr<Filter> FilterFor(const View& view, const Case& sample,
                                 const std::vector<std::string>& swept) {
  Vocabulary vocabulary{.parameters = swept};
  vocabulary.Learn(sample);
  for (const std::string& name : view.group_by) SHUNT_RETURN_IF_ERROR(vocabulary.Check(name));
  return Filter::Parse(view.where, vocabulary);
}

}  // namespace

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
