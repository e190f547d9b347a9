// Ranks the solvers of an experiment, and says which differences are clear.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/stored/best_known.h"
#include "tools/lab/results/comparison.h"

namespace shunt::lab {

struct Standing {
  [[nodiscard]] bool has_succeeded() const { return failures < runs; }

  int solver = 0;
  std::string label;  // Its name or spec, and whatever sets it apart from others of that name.
  int cases = 0;
  int runs = 0;
  int failures = 0;
  Average score;
  Average par2;
  // How far its merit is above the usual on its cases, which is fair to solvers that ran on others.
  Average advantage;
  // These leave out the failed runs.
  Average success_score;
  Average value;
  Average log_seconds;
  double total = 0;        // The sum over the cases of its mean value on each.
  bool has_ratios = true;  // Whether all its values are above 0.
  int optimal = 0;
  int bests = 0;
  int unique_bests = 0;
  std::map<std::string, int> causes;
  double median_seconds = 0;
  double tail_seconds = 0;  // The 95th percentile.
  double cpu_share = 0;     // Processor time over wall time.
  double peak_mb = 0;       // It is 0 if it was never measured.
  std::vector<int> worst_cases;
  int as_bad = 0;  // Further cases with the same score as the last of those.
  std::optional<Comparison> against_leader;
  std::optional<Comparison> against_baseline;
};

class Scoreboard {
 public:
  // Solvers and cases with no run are left out. The best figure on a case is that of the solvers,
  // of the other versions of any that is a version, and of the records that are `known`.
  Scoreboard(const Results& results, Selection selection, const io::BestKnown& known = {});

  [[nodiscard]] const Results& results() const { return results_; }
  [[nodiscard]] const io::Objective& objective() const { return results_.objective(); }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] const std::vector<int>& cases() const { return selection_.cases; }
  // The leader comes first.
  [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }
  [[nodiscard]] const CaseScale& ScaleOf(int puzzle) const { return scales_[puzzle]; }
  // Returns null for a solver that is not on the board.
  [[nodiscard]] const Standing* StandingOf(int solver) const;

  [[nodiscard]] Results::Runs RunsOf(int solver, int puzzle) const {
    return results_.RunsOf(solver, puzzle, selection_);
  }
  [[nodiscard]] Performance PerformanceOf(int solver, int puzzle) const {
    return scales_[puzzle].PerformanceOf(RunsOf(solver, puzzle),
                                         results_.solvers()[solver].time_limit);
  }
  // Returns the repeat with the lowest score, or null if there is none.
  [[nodiscard]] const io::Measurement* WorstRunOf(int solver, int puzzle) const;
  // Gives the comparison with the baseline if there is one, and otherwise with the leader.
  [[nodiscard]] const std::optional<Comparison>& ComparisonOf(const Standing& standing) const {
    return selection_.baseline ? standing.against_baseline : standing.against_leader;
  }
  [[nodiscard]] Comparison Compare(int solver, int other, double risk) const {
    return Comparison::Of(results_, selection_, solver, other, risk, scales_);
  }

 private:
  struct CaseFacts {
    int holders = 0;  // The solvers that reached the best figure.
    Average merit;
  };

  [[nodiscard]] bool HoldsBest(int solver, int puzzle) const;
  bool Study(int puzzle, std::span<const int> versions, const io::BestKnown& known,
             CaseFacts& facts);
  [[nodiscard]] Standing Tally(int solver, std::span<const CaseFacts> facts) const;
  void Rank();

  const Results& results_;
  Selection selection_;
  std::vector<CaseScale> scales_;  // By the case's number.
  std::vector<Standing> standings_;
  std::map<int, size_t> places_;  // By solver.
};

}  // namespace shunt::lab
