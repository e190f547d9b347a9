#include "tools/lab/reports/summary_json.h"

#include <cmath>

#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"
#include "tools/lab/results/features.h"

namespace shunt::lab {
namespace {

using io::Json;
using io::OrNull;

Json ToJson(const std::optional<Comparison>& maybe, const io::Objective& objective) {
  if (!maybe) return {};
  const Comparison& comparison = *maybe;
  const Interval& score = comparison.score;
  const auto end = [&](int side) {
    return score.half_width ? Json(score.mean + side * *score.half_width) : Json();
  };
  return {{"cases", score.count},
          {"difference", OrNull(comparison.difference())},
          {"low", end(-1)},
          {"high", end(1)},
          {"time_ratio", score.count > 0 ? Json(std::exp(comparison.log_time.mean)) : Json()},
          {"different", comparison.Sign() != 0},
          {"verdict", comparison.Verdict(objective)}};
}

Json ToJson(const History* history, auto against, int version) {
  const std::optional<History::Step> step =
      history != nullptr ? (history->*against)(version) : std::nullopt;
  if (!step) return {};
  Json json = ToJson(step->comparison, history->board().objective());
  json["label"] = history->LabelOf(step->earlier);
  return json;
}

Json TextOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json ToJson(const Summary& summary, const Standing& standing) {
  const Scoreboard& board = summary.board;
  const Results::Solver& solver = board.results().solvers()[standing.solver];
  Json worst = Json::array();
  for (const int puzzle : standing.worst_cases)
    worst.push_back(board.results().cases()[puzzle].name);
  Json kinds = Json::array();
  for (const FailureKind& kind : summary.failures.at(standing.solver)) {
    if (kinds.size() == kMostKinds) break;
    kinds.push_back({{"cause", NameOf(kind.first->cause)},
                     {"runs", kind.runs},
                     {"case", board.results().cases()[kind.puzzle].name},
                     {"details", kind.gist},
                     {"stderr", kind.first->failure->errors}});
  }
  const History* history = summary.HistoryOf(standing.solver);
  return {{"spec", solver.spec},
          {"name", TextOrNull(solver.name)},
          {"label", standing.label},
          {"version", solver.is_version() ? Json(solver.id.version) : Json()},
          {"parameters", solver.parameters},
          {"runs", standing.runs},
          {"failures", standing.failures},
          {"causes", standing.causes},
          {"mean_moves", board.objective().counts_moves() ? OrNull(standing.mean_value) : Json()},
          {"mean_value", OrNull(standing.mean_value)},
          {"score", standing.score},
          {"optimal", standing.optimal},
          {"bests", standing.bests},
          {"unique_bests", standing.unique_bests},
          {"median_seconds", standing.median_seconds},
          {"p95_seconds", standing.tail_seconds},
          {"cpu_share", std::round(standing.cpu_share * 1000) / 1000},
          {"peak_mb", standing.peak_mb > 0 ? Json(std::round(standing.peak_mb * 10) / 10) : Json()},
          {"worst_cases", worst},
          {"failure_kinds", kinds},
          {"verdict", summary.VerdictOf(standing)},
          {"against_leader", ToJson(standing.against_leader, board.objective())},
          {"against_baseline", ToJson(standing.against_baseline, board.objective())},
          {"against_previous", ToJson(history, &History::AgainstPrevious, standing.solver)},
          {"against_best", ToJson(history, &History::AgainstBest, standing.solver)}};
}

Json ToJson(const ParameterEffects& parameter) {
  const Levels& levels = parameter.levels;
  Json json = {{"name", levels.swept.name},
               {"log", levels.swept.logarithmic},
               {"best_value", OrNull(NumberIn(parameter.best_value))},
               {"default_value", OrNull(NumberIn(levels.swept.fallback))},
               {"levels", Json::array()}};
  for (int level = 0; const Effect& effect : parameter.effects) {
    json["levels"].push_back(
        {{"label", levels.levels[level].label},
         {"place", OrNull(levels.levels[level].place)},
         {"best", level == parameter.reference && !parameter.best_value.empty()},
         {"default", level == levels.of_defaults},
         {"cases", effect.cases},
         {"change", OrNull(effect.change)},
         {"low", OrNull(effect.low)},
         {"high", OrNull(effect.high)}});
    ++level;
  }
  return json;
}

Json EffectsJson(const Summary& summary) {
  const Effects& effects = summary.effects;
  if (effects.parameters.empty()) return {};
  Json json = {
      {"measure", MeasureName(summary)}, {"parameters", Json::array()}, {"pairs", Json::array()}};
  for (const ParameterEffects& parameter : effects.parameters)
    json["parameters"].push_back(ToJson(parameter));
  for (const PairEffects& pair : effects.pairs) {
    Json rows = Json::array();
    for (const auto& changes : pair.changes) {
      Json& row = rows.emplace_back(Json::array());
      for (const std::optional<double> change : changes) row.push_back(OrNull(change));
    }
    json["pairs"].push_back({{"rows", effects.parameters[pair.parameters[0]].levels.swept.name},
                             {"columns", effects.parameters[pair.parameters[1]].levels.swept.name},
                             {"changes", rows}});
  }
  return json;
}

}  // namespace

Json ToJson(const Summary& summary) {
  const Scoreboard& board = summary.board;
  Json json = Json::object();
  if (const std::optional<Conclusion>& sweep = summary.sweep) {
    const Findings& findings = sweep->findings;
    json = {{"best", TextOrNull(findings.best)},
            {"beats_defaults", sweep->beats_defaults()},
            {"defaults", findings.defaults},
            {"check", ToJson(sweep->check, board.objective())},
            {"ties", sweep->ties},
            {"method", findings.method},
            {"runs", findings.runs},
            {"finished", findings.finished}};
  }
  if (summary.counts) json["reused"] = summary.counts->reused;
  json.update({{"objective", board.objective().name()},
               {"verified", board.objective().verified},
               {"cases", board.cases().size()},
               {"strategies", Json::array()},
               {"groups", Json::array()},
               {"effects", EffectsJson(summary)}});
  for (const Standing& standing : board.standings())
    json["strategies"].push_back(ToJson(summary, standing));
  for (const Grouping& grouping : summary.groups) {
    for (size_t bin = 0; bin < grouping.bins.size(); ++bin) {
      Json scores = Json::object();
      for (const Grouping::Row& row : grouping.rows) scores[row.label] = OrNull(row.scores[bin]);
      json["groups"].push_back(
          {{"feature", grouping.name}, {"bin", grouping.bins[bin]}, {"scores", scores}});
    }
  }
  return json;
}

Json VersionsToJson(const History& history) {
  Json versions = Json::array();
  const std::optional<int> best = history.best();
  for (const int version : history.versions()) {
    const Results::Solver& solver = history.board().results().solvers()[version];
    const Standing& standing = *history.board().StandingOf(version);
    versions.push_back(
        {{"label", history.LabelOf(version)},
         {"name", TextOrNull(solver.name)},
         {"version", solver.id.version},
         {"spec", solver.spec},
         {"date", TextOrNull(solver.about.date)},
         {"comment", TextOrNull(solver.about.comment)},
         {"commit", TextOrNull(solver.about.commit)},
         {"uncommitted", solver.about.uncommitted},
         {"runs", standing.runs},
         {"failures", standing.failures},
         {"mean_value", OrNull(standing.mean_value)},
         {"score", standing.score},
         {"best", version == best},
         {"against_previous", ToJson(&history, &History::AgainstPrevious, version)}});
  }
  return versions;
}

}  // namespace shunt::lab
