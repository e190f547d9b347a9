#include "tools/lab/running/judges.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "engine/status_macros.h"
#include "io/files.h"
#include "io/stored/identity.h"
#include "io/writing.h"
#include "tools/lab/planning/cases.h"
#include "tools/lab/results/names.h"

namespace shunt::lab {
namespace {

// So many answers are scored again. More are, if the scorer's files are known to have changed.
constexpr int kFewAnswers = 4;
constexpr int kManyAnswers = 30;

// Scores stored answers again, until it has seen enough to tell whether the scorer is the same.
class Rescorer {
 public:
  Rescorer(const Context& context, bool looks_same)
      : context_(context), wanted_(looks_same ? kFewAnswers : kManyAnswers) {
    // The files that a solver left in {scratch} are not kept, so their scorer cannot be asked
    // again.
    if (context.problem.scorer().empty() || HasPlaceholder(context.problem.scorer(), "scratch"))
      wanted_ = 0;
    if (wanted_ == 0 || context.request.case_folders.empty()) return;
    // --seeds may leave out the very cases that have answers.
    const auto cases = ListCases(context.request.case_folders, {}, [](const std::string&) {});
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
      if (!context_.request.problem.generator.empty() && ++misses_ == kManyAnswers) wanted_ = 0;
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
    if (is_listed || context_.request.case_folders.empty()) {
      absl::StatusOr<Case> loaded = context_.problem.Load(
          {{puzzle.name}, is_listed ? paths_.at(puzzle.name) : ""}, context_.cancelled());
      if (loaded.ok() && loaded->fingerprint == puzzle.fingerprint)
        return {*std::move(loaded), false};
    }
    absl::StatusOr<std::string> copy = io::ReadBytes(context_.folder.InputPath(puzzle.fingerprint));
    return {copy.ok() ? Case{{puzzle}, *std::move(copy)} : Case(), true};
  }

  [[nodiscard]] absl::StatusOr<Judgement> Score(const Case& input, int repeat,
                                                const std::string& answer) const {
    games::RunLimits limits = context_.request.limits;
    limits.seed += repeat;
    ScratchFolder scratch;
    SHUNT_ASSIGN_OR_RETURN(io::TextFields values,
                           context_.problem.Placeholders({}, input, limits, scratch));
    return context_.problem.Judge(input, answer, {}, std::move(values), context_.cancelled());
  }

  const Context& context_;
  int wanted_;
  int misses_ = 0;
  std::map<std::string, std::string> paths_;  // By the case's name.
  std::optional<bool> agrees_;
};

// Tries one answer to each case, with the judge's solvers taking turns from the newest.
absl::Status TryRunsOf(int judge, const Context& context, Rescorer& rescorer) {
  const Results& results = context.results;
  std::vector<int> solvers;
  for (int solver = static_cast<int>(results.solvers().size()); solver-- > 0;) {
    if (results.solvers()[solver].about.judge.number == judge) solvers.push_back(solver);
  }
  for (int puzzle = 0; puzzle < std::ssize(results.cases()) && rescorer.wants_more(); ++puzzle) {
    for (auto solver = solvers.begin(); solver != solvers.end(); ++solver) {
      const io::Measurement* run = results.Find(*solver, puzzle);
      if (run == nullptr || run->unscored || !context.ShowsScorerWorks(*run)) continue;
      const absl::StatusOr<io::Outputs> outputs = run->kept.Read();
      if (!outputs.ok()) continue;
      SHUNT_RETURN_IF_ERROR(rescorer.Try(results.cases()[puzzle], 0, outputs->answer, run->value));
      std::rotate(solver, solver + 1, solvers.end());
      break;
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<io::Judge> FingerprintsOf(const Context& context) {
  const Problem& problem = context.problem;
  const ProblemOptions& options = problem.options();
  SHUNT_ASSIGN_OR_RETURN(const std::string files, Sources(problem, {}).BuildOfScorer());
  const std::string reading =
      absl::StrCat(static_cast<int>(options.score_from), options.score_pattern);
  const std::string least = options.least_score ? absl::StrFormat("%a", *options.least_score) : "";
  return io::Judge{
      .files = io::Fingerprint(absl::StrCat(files, JoinWords(problem.scorer()), "\n", reading)),
      .rules = io::Fingerprint(absl::StrCat(absl::StrJoin(context.request.limits.ok_exits, ","),
                                            context.request.limits.ok_exits.empty() ? "" : "\n",
                                            least, "\n", reading))};
}

// Adds the best of the selected runs on the case. Its answer is read only if the table will keep
// it.
void AddRecord(const Results& results, const Selection& selection,
               std::span<const std::string> labels, int puzzle, io::BestKnownTable& table) {
  const io::CaseRecord& input = results.cases()[puzzle];
  for (size_t place = 0; place < labels.size(); ++place) {
    for (const io::Measurement* run : results.RunsOf(selection.solvers[place], puzzle)) {
      if (!run->value) continue;
      const auto [entry, is_new] = table.records.try_emplace(input.fingerprint);
      io::Record& best = entry->second;
      const bool adds_answer = run->value == best.value && run->kept.file && !best.answer;
      if (!is_new && !adds_answer && !table.objective.Better(*run->value, best.value)) continue;
      best = {*run->value, input.name, labels[place]};
      if (absl::StatusOr<io::Outputs> outputs = run->kept.Read(); outputs.ok())
        best.answer = std::move(outputs->answer);
    }
  }
}

}  // namespace

absl::StatusOr<io::Judge> IdentifyJudge(const Context& context) {
  if (context.results.objective().counts_moves()) return io::Judge();
  SHUNT_ASSIGN_OR_RETURN(io::Judge present, FingerprintsOf(context));
  // Each judge is tried as it last was, and the latest comes first.
  std::set<int> tried;
  std::optional<int> lookalike;
  for (auto version = context.folder.versions().rbegin();
       version != context.folder.versions().rend(); ++version) {
    const io::Judge& known = version->judge;
    if (!version->is_built() || !tried.insert(known.number).second || !known.HasRulesOf(present))
      continue;
    Rescorer rescorer(context, known.LooksLike(present));
    SHUNT_RETURN_IF_ERROR(TryRunsOf(known.number, context, rescorer));
    if (rescorer.agrees() == true) return io::Judge{known.number, present.files, present.rules};
    if (!rescorer.agrees() && !lookalike && known.LooksLike(present)) lookalike = known.number;
  }
  present.number = lookalike.value_or(tried.empty() ? 0 : *tried.rbegin() + 1);
  return present;
}

absl::Status CheckTable(const Context& context, const io::Judge& judge) {
  const std::string& path = context.request.view.best_known;
  const ProblemOptions& options = context.problem.options();
  if (path.empty()) return absl::OkStatus();
  SHUNT_RETURN_IF_ERROR(io::CheckWritable(path));
  if (std::error_code error; !std::filesystem::exists(path, error)) return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const io::BestKnownTable table,
                         io::ReadBestKnown(path, options.objective));
  const bool looks_same = table.LooksJudgedBy(options.scorer, judge);
  // A value that a solver claimed is never mixed with one that a scorer gave.
  if (!looks_same && table.scorer.empty()) return table.Refusal(path);
  Rescorer rescorer(context, looks_same);
  // A table does not say under which seed and limit an answer was scored.
  const Words scorer = context.problem.scorer();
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

absl::StatusOr<io::BestKnown> UpdateTable(const Context& context, const io::Judge& judge,
                                          const Selection& selection) {
  const std::string& path = context.request.view.best_known;
  const ProblemOptions& options = context.problem.options();
  if (path.empty()) return io::BestKnown();
  const std::vector<std::string> labels = LabelsOf(context.results, selection.solvers);
  return io::UpdateBestKnown(path, options.objective, [&](io::BestKnownTable& table) {
    // Another experiment may have begun the table since it was checked.
    if (!table.LooksJudgedBy(options.scorer, judge)) return table.Refusal(path);
    if (table.records.empty()) table.judges.clear();
    if (!judge.files.empty()) table.judges.insert(judge.files);
    table.scorer = options.scorer;
    for (const int puzzle : selection.cases)
      AddRecord(context.results, selection, labels, puzzle, table);
    return absl::OkStatus();
  });
}

}  // namespace shunt::lab
