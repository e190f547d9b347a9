// Everything that a report says, worked out once. Each format only lays it out.

#pragma once

#include "tools/lab/effects/conclusion.h"
#include "tools/lab/effects/effects.h"
#include "tools/lab/effects/levels.h"
#include "tools/lab/results/archive.h"
#include "tools/lab/results/features.h"
#include "tools/lab/results/history.h"

namespace shunt::lab {

// A sweep has hundreds of solvers; the side tables keep to the best.
inline constexpr size_t kLeaders = 10;

struct Question {
  // Asks what the archive's last experiment was asked, apart from what the view changes.
  static absl::StatusOr<Question> Of(const Archive& archive, const std::string& folder, View view,
                                     bool of_every_run, const io::Warn& warn);

  Selection selection;
  const Findings* sweep = nullptr;       // If it is one. The selection is then that of its search.
  const Findings* last_sweep = nullptr;  // That, or one that came before this comparison.
  View view;
  io::BestKnown known;
  std::vector<int> unranked;  // The solvers of another judge, whose runs may only be listed.
};

struct Summary {
  // Refuses an unknown feature, and conditions that nothing meets.
  static absl::StatusOr<Summary> Of(const Results& results, Question question);

  [[nodiscard]] std::string VerdictOf(const Standing& standing) const;
  [[nodiscard]] std::span<const Standing> Leaders(size_t most = kLeaders) const {
    return std::span(board.standings()).first(std::min(board.standings().size(), most));
  }
  // Returns null unless the solver is a version.
  [[nodiscard]] const History* HistoryOf(int solver) const;
  // Returns the history's newest version on the scoreboard, unless that is its first. A sweep's
  // scoreboard has no versions, so then it is the newest of all.
  [[nodiscard]] std::optional<int> LatestIn(const History& history) const;

  Scoreboard board;
  std::optional<Conclusion> sweep;
  std::vector<Levels> parameters;
  Effects effects;
  std::vector<Grouping> groups;
  std::vector<History> histories;
  std::vector<int> unranked;  // As in Question.
  Vocabulary vocabulary;
  std::string filter;               // A sentence on --where, if that was given.
  std::optional<RunCounts> counts;  // If the experiment has just been run.
  std::string title;
};

}  // namespace shunt::lab
