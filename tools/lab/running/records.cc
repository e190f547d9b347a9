#include "tools/lab/running/records.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "engine/status_macros.h"
#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {
namespace {

constexpr int kMostJudgedAgain = 30;

// Whether the table has answers to some of the cases, and the scorer gives each its recorded value.
absl::StatusOr<bool> AgreesWith(const io::BestKnownTable& table, Runner& runner,
                                std::span<const CaseSource> cases) {
  const Problem& problem = runner.problem();
  std::set<std::string> names;
  for (const auto& [fingerprint, record] : table.records) names.insert(record.case_name);
  int agreed = 0;
  for (const CaseSource& source : cases) {
    if (!names.contains(source.name) || agreed == kMostJudgedAgain) continue;
    SHUNT_ASSIGN_OR_RETURN(const Case input, problem.Load(source));
    const auto found = table.records.find(input.record.fingerprint);
    if (found == table.records.end() || !found->second.answer) continue;
    ScratchFolder scratch;
    SHUNT_ASSIGN_OR_RETURN(io::TextFields values,
                           problem.Placeholders({}, input, runner.plan().limits, scratch));
    SHUNT_ASSIGN_OR_RETURN(
        const Judgement judgement,
        problem.Judge(input, found->second.answer.value_or(""), {}, std::move(values),
                      runner.observer().interrupts.cancelled));
    if (judgement.value != found->second.value) return false;
    ++agreed;
  }
  return agreed > 0;
}

}  // namespace

absl::Status CheckTable(Runner& runner, std::span<const CaseSource> cases) {
  const std::string& path = runner.plan().view.best_known;
  const ProblemPlan& problem = runner.problem().plan();
  if (std::error_code error; path.empty() || !std::filesystem::exists(path, error))
    return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const io::BestKnownTable table,
                         io::ReadBestKnown(path, problem.objective));
  SHUNT_ASSIGN_OR_RETURN(const std::string judge, runner.Judge());
  absl::Status accepted = table.CheckJudge(path, problem.scorer, judge);
  if (accepted.ok() || problem.scorer.empty() || table.scorer.empty()) return accepted;
  SHUNT_ASSIGN_OR_RETURN(const bool agrees, AgreesWith(table, runner, cases));
  if (!agrees) return accepted;
  return io::UpdateBestKnown(path, problem.objective,
                             [&](io::BestKnownTable& present) {
                               present.judges.insert(judge);
                               return absl::OkStatus();
                             })
      .status();
}

absl::StatusOr<io::BestKnown> UpdateTable(Runner& runner, const Selection& selection) {
  const std::string& path = runner.plan().view.best_known;
  const ProblemPlan& problem = runner.problem().plan();
  if (path.empty()) return io::BestKnown();
  SHUNT_ASSIGN_OR_RETURN(const std::string judge, runner.Judge());
  return io::UpdateBestKnown(path, problem.objective, [&](io::BestKnownTable& table) {
    SHUNT_RETURN_IF_ERROR(table.CheckJudge(path, problem.scorer, judge));
    if (table.records.empty()) table.judges.clear();
    if (!judge.empty()) table.judges.insert(judge);
    table.scorer = problem.scorer;
    for (const auto& [fingerprint, record] :
         Scoreboard(runner.results(), selection, table.records).Records(table.records))
      table.Add(fingerprint, record);
    return absl::OkStatus();
  });
}

}  // namespace shunt::lab
