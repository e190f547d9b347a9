#include "tools/lab/running/judges.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/fingerprint.h"
#include "io/writing.h"
#include "tools/lab/problems/cases.h"
#include "tools/lab/results/scoreboard.h"
#include "tools/lab/running/workload.h"

namespace shunt::lab {
namespace {

// So many answers are scored again. More are, if the scorer's files are known to have changed.
constexpr int kFewAnswers = 4;
constexpr int kManyAnswers = 30;

// Scores stored answers again, until it has seen enough to tell whether the scorer is the same.
class Rescorer {
 public:
  Rescorer(const Scoring& scoring, const io::RunFolder& folder, bool looks_same)
      : scoring_(scoring),
        folder_(folder),
        wanted_(scoring.problem.scorer().empty() ? 0 : (looks_same ? kFewAnswers : kManyAnswers)) {
    if (wanted_ == 0 || scoring.request.case_folders.empty()) return;
    // --seeds may leave out the very cases that have answers.
    const auto cases = ListCases(scoring.request.case_folders, {}, [](const std::string&) {});
    for (const CaseSource& source : cases.value_or(std::vector<CaseSource>()))
      paths_[source.name] = source.path;
  }

  [[nodiscard]] bool wants_more() const { return wanted_ > 0; }
  // Returns nothing if the answers so far tell nothing.
  [[nodiscard]] std::optional<bool> agrees() const { return agrees_; }

  // `value` is what the answer got before, which is nothing if it was rejected.
  absl::Status Try(const io::CaseRecord& puzzle, int repeat, const std::string& answer,
                   std::optional<double> value) {
    const auto [input, is_copy] = Find(puzzle);
    if (input.fingerprint != puzzle.fingerprint) {
      // Each miss may have cost a run of the generator.
      if (!scoring_.request.problem.generator.empty() && ++misses_ == kManyAnswers) wanted_ = 0;
      return absl::OkStatus();
    }
    --wanted_;
    SHUNT_ASSIGN_OR_RETURN(const Judgement now, Score(input, repeat, answer));
    // A copy of a case lacks the files that a scorer may have found beside it.
    if (is_copy && now.cause == io::Cause::kNoScore) return absl::OkStatus();
    // Two scorers that reject an answer may still differ on all the others.
    if (now.value == value && value) agrees_ = true;
    if (now.value == value) return absl::OkStatus();
    SHUNT_ASSIGN_OR_RETURN(const Judgement again, Score(input, repeat, answer));
    agrees_ = again.value == now.value ? std::optional(false) : std::nullopt;
    wanted_ = 0;
    return absl::OkStatus();
  }

 private:
  // Returns the case, and whether it is only the folder's copy. If the case cannot be found, the
  // result has another fingerprint.
  [[nodiscard]] std::pair<Case, bool> Find(const io::CaseRecord& puzzle) const {
    const bool is_listed = paths_.contains(puzzle.name);
    if (is_listed || scoring_.request.case_folders.empty()) {
      absl::StatusOr<Case> loaded = scoring_.problem.Load(
          {{puzzle.name}, is_listed ? paths_.at(puzzle.name) : ""}, scoring_.cancelled);
      if (loaded.ok() && loaded->fingerprint == puzzle.fingerprint)
        return {*std::move(loaded), false};
    }
    absl::StatusOr<std::string> copy = io::ReadBytes(folder_.InputPath(puzzle.fingerprint));
    return {copy.ok() ? Case{{puzzle}, *std::move(copy)} : Case(), true};
  }

  [[nodiscard]] absl::StatusOr<Judgement> Score(const Case& input, int repeat,
                                                const std::string& answer) const {
    games::RunLimits limits = scoring_.request.limits;
    limits.seed += repeat;
    ScratchFolder scratch;
    SHUNT_ASSIGN_OR_RETURN(io::TextFields values,
                           scoring_.problem.Placeholders({}, input, limits, scratch));
    return scoring_.problem.Judge(input, answer, {}, std::move(values), scoring_.cancelled);
  }

  const Scoring& scoring_;
  const io::RunFolder& folder_;
  int wanted_;
  int misses_ = 0;
  std::map<std::string, std::string> paths_;  // By the case's name.
  std::optional<bool> agrees_;
};

// Tries one answer to each case, with the judge's solvers taking turns from the newest.
absl::Status TryRunsOf(int judge, const Results& results, Rescorer& rescorer) {
  std::vector<int> solvers;
  for (int solver = static_cast<int>(results.solvers().size()); solver-- > 0;) {
    if (results.solvers()[solver].about.judge.number == judge) solvers.push_back(solver);
  }
  for (int puzzle = 0; puzzle < std::ssize(results.cases()) && rescorer.wants_more(); ++puzzle) {
    for (auto solver = solvers.begin(); solver != solvers.end(); ++solver) {
      const io::Measurement* run = results.Find(*solver, puzzle);
      if (run == nullptr || !ShowsScorerWorks(*run)) continue;
      const absl::StatusOr<io::Outputs> outputs = run->kept.Read();
      if (!outputs.ok()) continue;
      SHUNT_RETURN_IF_ERROR(rescorer.Try(results.cases()[puzzle], 0, outputs->answer, run->value));
      std::rotate(solver, solver + 1, solvers.end());
      break;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<io::Judge> FingerprintsOf(const Problem& problem) {
  const ProblemOptions& options = problem.options();
  SHUNT_ASSIGN_OR_RETURN(const std::string files, Sources(problem, {}).BuildOfScorer());
  const std::string reading =
      absl::StrCat(static_cast<int>(options.score_from), options.score_pattern);
  const std::string least = options.least_score ? absl::StrFormat("%a", *options.least_score) : "";
  return io::Judge{
      .files = io::Fingerprint(absl::StrCat(files, JoinWords(problem.scorer()), "\n", reading)),
      .rules = io::Fingerprint(absl::StrCat(least, "\n", reading))};
}

}  // namespace

absl::StatusOr<io::Judge> IdentifyJudge(const Scoring& scoring, const io::RunFolder& folder,
                                        const Results& results) {
  if (results.objective().counts_moves()) return io::Judge();
  SHUNT_ASSIGN_OR_RETURN(io::Judge present, FingerprintsOf(scoring.problem));
  // Each judge is tried as it last was, and the latest comes first.
  std::set<int> tried;
  std::optional<int> lookalike;
  for (auto version = folder.versions().rbegin(); version != folder.versions().rend(); ++version) {
    const io::Judge& known = version->judge;
    if (!version->is_built() || !tried.insert(known.number).second || !known.HasRulesOf(present))
      continue;
    Rescorer rescorer(scoring, folder, known.LooksLike(present));
    SHUNT_RETURN_IF_ERROR(TryRunsOf(known.number, results, rescorer));
    if (rescorer.agrees() == true) return io::Judge{known.number, present.files, present.rules};
    if (!rescorer.agrees() && !lookalike && known.LooksLike(present)) lookalike = known.number;
  }
  present.number = lookalike.value_or(tried.empty() ? 0 : *tried.rbegin() + 1);
  return present;
}

absl::Status CheckTable(const Scoring& scoring, const io::Judge& judge,
                        const io::RunFolder& folder) {
  const std::string& path = scoring.request.view.best_known;
  const ProblemOptions& options = scoring.problem.options();
  if (path.empty()) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(io::CheckWritable(path));
  if (std::error_code error; !std::filesystem::exists(path, error)) return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const io::BestKnownTable table,
                         io::ReadBestKnown(path, options.objective));
  const bool looks_same = table.LooksJudgedBy(options.scorer, judge);
  // A value that a solver claimed is never mixed with one that a scorer gave.
  if (!looks_same && table.scorer.empty()) return table.Refusal(path);
  Rescorer rescorer(scoring, folder, looks_same);
  // A table does not say under which seed and limit an answer was scored.
  const Words scorer = scoring.problem.scorer();
  const bool can_rescore = !HasPlaceholder(scorer, "seed") && !HasPlaceholder(scorer, "time_limit");
  for (const auto& [fingerprint, record] : table.records) {
    if (!options.Accepts(record.value)) return table.Refusal(path);
    if (can_rescore && record.answer && rescorer.wants_more())
      SHUNT_RETURN_IF_ERROR(
          rescorer.Try({record.case_name, fingerprint}, 0, *record.answer, record.value));
  }
  if (!rescorer.agrees().value_or(looks_same)) return table.Refusal(path);
  if (looks_same) return absl::OkStatus();
  const auto accept = [&](io::BestKnownTable& present) {
    present.judges.insert(judge.files);
    return absl::OkStatus();
  };
  return io::UpdateBestKnown(path, options.objective, accept).status();
}

absl::StatusOr<io::BestKnown> UpdateTable(const Scoring& scoring, const io::Judge& judge,
                                          const Results& results, const Selection& selection) {
  const std::string& path = scoring.request.view.best_known;
  const ProblemOptions& options = scoring.problem.options();
  if (path.empty()) return io::BestKnown();
  return io::UpdateBestKnown(path, options.objective, [&](io::BestKnownTable& table) {
    // Another experiment may have begun the table since it was checked.
    if (!table.LooksJudgedBy(options.scorer, judge)) return table.Refusal(path);
    if (table.records.empty()) table.judges.clear();
    if (!judge.files.empty()) table.judges.insert(judge.files);
    table.scorer = options.scorer;
    for (const auto& [fingerprint, record] :
         Scoreboard(results, selection, table.records).Records(table.records))
      table.Add(fingerprint, record);
    return absl::OkStatus();
  });
}

}  // namespace shunt::lab
