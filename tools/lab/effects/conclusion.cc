#include "tools/lab/effects/conclusion.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/lab/effects/effects.h"
#include "tools/lab/process/words.h"
#include "tools/lab/statistics/numbers.h"

namespace shunt::lab {
namespace {

std::string ReferenceIn(const Findings& findings) {
  return findings.has_baseline ? "baseline" : "defaults";
}

void JudgeSettings(const Scoreboard& board, Conclusion& conclusion) {
  const Findings& findings = conclusion.findings;
  const Standing& winner = board.standings().front();
  const auto is_contender = [&](const Standing& standing) {
    return 2 * standing.cases >= winner.cases;
  };
  const Measure measure = MeasureFor(board);
  const bool by_effort = measure == Measure::kTime || measure == Measure::kWork;
  for (const Standing& standing : board.standings()) {
    const Comparison comparison = standing.against_leader.value_or(Comparison());
    const bool is_defaults =
        standing.solver ==
            (findings.check.solvers.size() == 2 ? findings.check.solvers[1] : winner.solver) &&
        findings.finished;
    std::string verdict;
    if (&standing == &winner) {
      verdict = "best";
    } else if (!standing.mean_value) {
      verdict = "every run failed";
    } else if (is_defaults && conclusion.check && conclusion.check->Sign() != 0) {
      verdict =
          conclusion.beats_defaults() ? "worse on the unseen cases" : "better on the unseen cases";
    } else if (comparison.Sign() != 0 && (by_effort || !comparison.same_values)) {
      verdict = comparison.Verdict(board.objective());
    } else if (!is_contender(standing) || comparison.score.too_few) {
      verdict = "too few cases to tell";
    } else {
      verdict = "ties: " + comparison.Verdict(board.objective());
      conclusion.ties.push_back(standing.label);
    }
    conclusion.verdicts[standing.solver] =
        is_defaults ? absl::StrCat(verdict, " (", ReferenceIn(findings), ")") : verdict;
  }
}

std::vector<std::string> CheckSentences(const Conclusion& conclusion,
                                        const io::Objective& objective) {
  const Findings& sweep = conclusion.findings;
  if (!sweep.finished) return {"The sweep is not finished, so this has not been checked."};
  if (!conclusion.check) {
    return {absl::StrCat("That is the ", sweep.has_baseline ? "baseline" : "default configuration",
                         ": nothing tried was better.")};
  }
  const Interval& score = conclusion.check->score;
  const std::string verdict = conclusion.check->Verdict(objective);
  const std::string interval =
      score.half_width ? " (95% paired interval " + FormatInterval(score) + ")" : "";
  return {
      absl::StrFormat("It is %s than the %s (%s) on %d unseen case%s%s.",
                      conclusion.beats_defaults() ? "better" : "no better", ReferenceIn(sweep),
                      sweep.defaults, score.count, score.count == 1 ? "" : "s",
                      verdict == "better" ? "" : ": " + verdict),
      absl::StrFormat("Its score differs by %+.*f%s.", DecimalsFor(score), score.mean, interval)};
}

}  // namespace

Conclusion::Conclusion(const Findings& findings, const Results& results) : findings(findings) {
  if (findings.finished && findings.check.solvers.size() == 2) {
    check = Scoreboard(results, findings.check)
                .Compare(findings.check.solvers[0], findings.check.solvers[1], kRisk);
  }
  const Scoreboard board(results, findings.search);
  if (findings.best.empty() || board.standings().empty()) {
    sentences = {"No configuration is best, since no run succeeded."};
    return;
  }
  JudgeSettings(board, *this);
  sentences = CheckSentences(*this, results.objective());
  sentences.insert(sentences.begin(),
                   absl::StrCat("Best: --strategy ", JoinWords({findings.best})));
  sentences.push_back(
      ties.empty() ? "No other setting ties with it."
                   : absl::StrCat(ties.size(),
                                  ties.size() == 1 ? " other setting ties" : " other settings tie",
                                  " with it on the cases of the search:"));
}

}  // namespace shunt::lab
