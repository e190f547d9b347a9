#include "tools/lab/effects/conclusion.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/lab/effects/effects.h"
#include "tools/lab/process/words.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

std::string ReferenceIn(const Findings& findings) {
  return findings.has_baseline ? "baseline" : "defaults";
}

void JudgeSettings(const Scoreboard& board, Conclusion& conclusion) {
  const Findings& findings = conclusion.findings;
  const Standing& winner = board.standings().front();
  const Quantity quantity = QuantityFor(board);
  const bool by_effort = quantity == Quantity::kTime || quantity == Quantity::kWork;
  for (const Standing& standing : board.standings()) {
    const Comparison comparison = standing.against_leader.value_or(Comparison());
    const bool is_defaults =
        standing.solver ==
            (findings.check.solvers.size() == 2 ? findings.check.solvers[1] : winner.solver) &&
        findings.finished;
    std::string verdict;
    if (&standing == &winner) {
      verdict = "best";
    } else if (!standing.has_succeeded()) {
      verdict = "every run failed";
    } else if (is_defaults && conclusion.check && conclusion.check->Sign() != 0) {
      verdict =
          conclusion.beats_defaults() ? "worse on the unseen cases" : "better on the unseen cases";
    } else if (comparison.Sign() != 0 && (by_effort || !comparison.same_values)) {
      verdict = comparison.Verdict();
    } else if (comparison.success.sign < 0) {
      verdict = "fails more often";
    } else if (comparison.losses == comparison.cases && comparison.cases > 1) {
      verdict = "behind on every case";
    } else if (2 * standing.cases < winner.cases || comparison.merit.too_few) {
      verdict = "too few cases to tell";
    } else {
      verdict = "ties: " + comparison.Verdict();
      conclusion.ties.push_back(standing.label);
    }
    conclusion.verdicts[standing.solver] =
        is_defaults ? absl::StrCat(verdict, " (", ReferenceIn(findings), ")") : verdict;
  }
}

std::vector<std::string> CheckSentences(const Conclusion& conclusion, io::Measure measure) {
  const Findings& sweep = conclusion.findings;
  if (!sweep.finished) return {"The sweep is not finished, so this has not been checked."};
  if (!conclusion.check) {
    return {absl::StrCat("That is the ", sweep.has_baseline ? "baseline" : "default configuration",
                         ": nothing tried was better.")};
  }
  const Interval& score = conclusion.check->merit;
  const std::string verdict = conclusion.check->Verdict();
  const std::string interval =
      score.half_width ? " (95% paired interval " + FormatInterval(score) + ")" : "";
  std::vector<std::string> lines = {absl::StrFormat(
      "It is %s than the %s (%s) on %d unseen case%s%s.",
      conclusion.beats_defaults() ? "better" : "no better", ReferenceIn(sweep), sweep.defaults,
      conclusion.check->cases, conclusion.check->cases == 1 ? "" : "s",
      verdict == "better" ? "" : ": " + verdict)};
  if (score.count > 0) {
    lines.push_back(absl::StrFormat(
        "%s %+.*f%s%s.", score.of_scores ? "Its score differs by" : "It is ahead by",
        DecimalsFor(score), score.mean, UnitOfMerit(measure), interval));
  }
  return lines;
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
  sentences = CheckSentences(*this, results.measure());
  sentences.insert(sentences.begin(),
                   absl::StrCat("Best: --strategy ", JoinWords({findings.best})));
  if (const Results::Solver& winner = results.solvers()[board.standings().front().solver];
      winner.id.is_command())
    sentences.push_back(
        absl::StrCat("Its parameters are ",
                     absl::StrJoin(winner.parameters, ", ", absl::PairFormatter("=")), "."));
  for (const auto& [name, value] : findings.at_range_end)
    sentences.push_back(absl::StrCat(
        name, "=", value, " is at the end of its range, so a better value may lie beyond."));
  sentences.push_back(
      ties.empty() ? "No other setting ties with it."
                   : absl::StrCat(ties.size(),
                                  ties.size() == 1 ? " other setting ties" : " other settings tie",
                                  " with it on the cases of the search:"));
}

}  // namespace shunt::lab
