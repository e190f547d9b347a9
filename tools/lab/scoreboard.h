#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/best_known.h"
#include "tools/lab/results.h"
#include "tools/lab/statistics.h"

namespace shunt::lab {

// The chance that a verdict is wrong by luck.
inline constexpr double kRisk = 0.05;

// The contest's score for one run: the best count over its own, and 0 for a failure.
double ScoreOf(const io::Measurement& run, std::optional<int> best);

// One solver against another, on the cases that both have run.
struct Duel {
  Interval score;     // Its own less the other's.
  Interval log_time;  // Likewise.
  bool same_moves = true;

  // Whether it is clearly better (1) or worse (-1): by moves or, if those are all equal, by time.
  [[nodiscard]] int Sign() const;
  [[nodiscard]] std::string Verdict() const;
};

struct Standing {
  int solver = 0;
  std::string label;  // Its spec, and whatever sets it apart from others with that spec.
  int runs = 0;
  double score = 0;
  std::optional<double> mean_moves;  // Of the runs that did not fail.
  int optimal = 0;
  int bests = 0;
  int unique_bests = 0;
  int failures = 0;
  std::map<std::string, int> causes;
  double median_seconds = 0;
  double tail_seconds = 0;  // The 95th percentile.
  double mean_log_seconds = 0;
  double cpu_share = 0;  // Processor time over wall time.
  std::vector<int> worst_cases;
  std::optional<Duel> against_leader;
};

class Scoreboard {
 public:
  // Solvers and cases with no run are left out.
  Scoreboard(const Results& results, const Selection& selection, const io::BestKnown& known = {});

  [[nodiscard]] const Results& results() const { return results_; }
  [[nodiscard]] const std::vector<int>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Standing>& standings() const {
    return standings_;
  }  // Leader first.
  [[nodiscard]] std::optional<int> best(int puzzle) const { return bests_[puzzle].moves; }

  [[nodiscard]] Duel Compare(int solver, int other, double risk) const;
  // The best counts among these runs.
  [[nodiscard]] io::BestKnown Records() const;

 private:
  struct Best {
    std::optional<int> moves;
    int holders = 0;
  };

  void FindBests(const Selection& selection, const io::BestKnown& known);
  [[nodiscard]] Standing Tally(int solver) const;
  void Label();
  void Rank();

  const Results& results_;
  std::vector<int> cases_;
  std::vector<Best> bests_;  // By the case's number.
  std::vector<Standing> standings_;
};

}  // namespace shunt::lab
