// Ranks the solvers of an experiment, and says which differences are clear.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/stored/best_known.h"
#include "tools/lab/results/comparison.h"

namespace shunt::lab {

struct Standing {
  int solver = 0;
  std::string label;  // Its name or spec, and whatever sets it apart from others of that name.
  int cases = 0;
  int runs = 0;
  double score = 0;
  // How far its score is above the usual on its cases, which is fair to solvers that ran on others.
  double advantage = 0;
  std::optional<double> mean_value;  // Failed runs are left out.
  double least_value = 0;            // Likewise.
  int optimal = 0;
  int bests = 0;
  int unique_bests = 0;
  int failures = 0;
  std::map<std::string, int> causes;
  double median_seconds = 0;
  double tail_seconds = 0;      // The 95th percentile.
  double mean_log_seconds = 0;  // Failed runs are left out.
  double cpu_share = 0;         // Processor time over wall time.
  double peak_mb = 0;           // 0 if it was never measured.
  std::vector<int> worst_cases;
  int as_bad = 0;  // Further cases with the same score as the last of those.
  std::optional<Comparison> against_leader;
  std::optional<Comparison> against_baseline;
};

class Scoreboard {
 public:
  // Solvers and cases with no run are left out. The best value on a case is that of the solvers,
  // of the other versions of any that is a version, and of the records that are `known`.
  Scoreboard(const Results& results, Selection selection, const io::BestKnown& known = {});

  [[nodiscard]] const Results& results() const { return results_; }
  [[nodiscard]] const io::Objective& objective() const { return results_.objective(); }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] const std::vector<int>& cases() const { return selection_.cases; }
  // Leader first.
  [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }
  [[nodiscard]] std::optional<double> best(int puzzle) const {
    return facts_[puzzle].values.best();
  }
  // Null for a solver that is not on the board.
  [[nodiscard]] const Standing* StandingOf(int solver) const;

  [[nodiscard]] Results::Runs RunsOf(int solver, int puzzle) const {
    return results_.RunsOf(solver, puzzle, selection_);
  }
  [[nodiscard]] double ScoreOf(const io::Measurement& run, int puzzle) const {
    return ScaleOf(puzzle).ScoreOf(run);
  }
  // The mean over its repeats, if it has any.
  [[nodiscard]] std::optional<double> ScoreOf(int solver, int puzzle) const;
  // The repeat with the lowest score, or null if it has none.
  [[nodiscard]] const io::Measurement* WorstRunOf(int solver, int puzzle) const;
  // Against the baseline if there is one, and otherwise the leader. Nothing for that one itself.
  [[nodiscard]] const std::optional<Comparison>& ComparisonOf(const Standing& standing) const {
    return selection_.baseline ? standing.against_baseline : standing.against_leader;
  }
  [[nodiscard]] std::string VerdictOf(const Standing& standing) const;
  [[nodiscard]] Comparison Compare(int solver, int other, double risk) const;

  // The best values among these runs that would add to the table, with their answers.
  [[nodiscard]] io::BestKnown Records(const io::BestKnown& known) const;

 private:
  struct CaseFacts {
    CaseScale values;
    int holders = 0;  // The solvers that reached the best value.
    double usual_score = 0;
  };

  [[nodiscard]] const CaseScale& ScaleOf(int puzzle) const {
    return selection_.by_time ? times_[puzzle] : facts_[puzzle].values;
  }
  bool Study(int puzzle, std::span<const int> other_versions, const io::BestKnown& known);
  [[nodiscard]] Standing Tally(int solver) const;
  void Rank();

  const Results& results_;
  Selection selection_;
  std::vector<CaseFacts> facts_;  // By the case's number.
  std::vector<CaseScale> times_;  // Likewise, but only if the runs are scored by time.
  std::vector<Standing> standings_;
  std::map<int, size_t> places_;  // By solver.
};

}  // namespace shunt::lab
