#include "tests/support/run_logs.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace shunt::test {

std::vector<io::RunRecord> RunsIn(const Folder& folder, const std::string& name) {
  std::vector<io::RunRecord> runs;
  if (absl::StatusOr<io::RunFolder> logs = io::RunFolder::Open(folder / name); logs.ok()) {
    logs->ReadNew([&](io::RunRecord run) { runs.push_back(std::move(run)); },
                  [](const std::string& /*warning*/) {})
        .IgnoreError();
  }
  return runs;
}

std::vector<std::string> OutcomesIn(const Folder& folder, const std::string& name) {
  std::vector<std::string> outcomes;
  for (const io::RunRecord& run : RunsIn(folder, name)) {
    outcomes.push_back(absl::StrCat(run.puzzle.name, " ", run.solver.spec, " ",
                                    run.measurement.value.value_or(-1)));
  }
  std::sort(outcomes.begin(), outcomes.end());
  return outcomes;
}

lab::Selection AllOf(const lab::Results& results) {
  lab::Selection all{results.CurrentSolvers(), results.CurrentCases()};
  std::sort(all.cases.begin(), all.cases.end());
  return all;
}

}  // namespace shunt::test
