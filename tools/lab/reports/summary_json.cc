#include "tools/lab/reports/summary_json.h"

#include <cmath>

#include "tools/lab/reports/sweep_tables.h"
#include "tools/lab/reports/tables.h"

namespace shunt::lab {
namespace {

using io::Json;
using io::OrNull;

Json ToJson(const std::optional<Duel>& maybe, const io::Objective& objective) {
  if (!maybe) return {};
  const Duel& duel = *maybe;
  const Interval& score = duel.score;
  const auto end = [&](int side) {
    return score.half_width ? Json(score.mean + side * *score.half_width) : Json();
  };
  return {{"cases", score.count},
          {"difference", score.mean},
          {"low", end(-1)},
          {"high", end(1)},
          {"time_ratio", std::exp(duel.log_time.mean)},
          {"different", duel.Sign() != 0},
          {"verdict", duel.Verdict(objective)}};
}

Json ToJson(const Summary& summary, const Standing& standing) {
  const Scoreboard& board = summary.board;
  const Results::Solver& solver = board.results().solvers()[standing.solver];
  Json worst = Json::array();
  for (const int puzzle : standing.worst_cases)
    worst.push_back(board.results().cases()[puzzle].name);
  Json kinds = Json::array();
  for (const FailureKind& kind : summary.failures.at(standing.solver)) {
    if (kinds.size() == kMostKinds) break;
    kinds.push_back({{"cause", kind.cause},
                     {"runs", kind.runs},
                     {"case", board.results().cases()[kind.puzzle].name},
                     {"details", kind.gist},
                     {"stderr", kind.errors}});
  }
  return {{"spec", solver.spec},
          {"name", solver.name.empty() ? Json() : Json(solver.name)},
          {"label", standing.label},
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
          {"against_baseline", ToJson(standing.against_baseline, board.objective())}};
}

Json ToJson(const ParameterEffects& parameter) {
  const Levels& levels = parameter.levels;
  Json json = {{"name", levels.sweeping.name},
               {"log", levels.sweeping.logarithmic},
               {"levels", Json::array()}};
  for (int level = 0; const Effect& effect : parameter.effects) {
    json["levels"].push_back({{"label", levels.levels[level].label},
                              {"place", OrNull(levels.levels[level].place)},
                              {"best", level == parameter.best},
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
    json["pairs"].push_back(
        {{"rows", effects.parameters[pair.parameters[0]].levels.sweeping.name},
         {"columns", effects.parameters[pair.parameters[1]].levels.sweeping.name},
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
    json = {{"best", findings.best.empty() ? Json() : Json(findings.best)},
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
  for (const auto& [name, table] : summary.groups) {
    for (size_t bin = 1; bin < table.columns.size(); ++bin) {
      Json scores = Json::object();
      for (const std::vector<io::Cell>& row : table.rows)
        scores[row.front().text] = OrNull(row[bin].number);
      json["groups"].push_back(
          {{"feature", name}, {"bin", table.columns[bin]}, {"scores", scores}});
    }
  }
  return json;
}

}  // namespace shunt::lab
