// The tables that tell what each parameter of a sweep changes.

#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/lab/reports/report.h"
#include "tools/lab/statistics/statistics.h"

namespace shunt::lab {
namespace {

// A change has digits enough for the largest one.
io::Cell ChangeCell(const Effects& effects, std::optional<double> change) {
  if (!change) return "";
  double largest = 0;
  for (const ParameterEffects& parameter : effects.parameters) {
    for (const Effect& effect : parameter.effects)
      largest = std::max(largest, std::abs(effect.change.value_or(0)));
  }
  if (IsRatio(effects.quantity))
    return {absl::StrFormat("%+.*f%%", DecimalsFor(10 * largest, 1), 100 * *change), change};
  return {absl::StrFormat("%+.*f",
                          DecimalsFor(largest / 10, effects.quantity == Quantity::kScore ? 4 : 0),
                          *change),
          change};
}

std::string NameOfQuantity(const Summary& summary) {
  const std::string noun = summary.board.objective().noun();
  return std::array<std::string, 5>{
      noun, "time", "work", "score",
      noun + " per case"}[static_cast<size_t>(summary.effects.quantity)];
}

}  // namespace

ReportTable EffectTable(const Summary& summary) {
  const Effects& all = summary.effects;
  ReportTable table{{"What each parameter changes"}};
  table.note =
      "Each change is from the leading setting's level, paired by case, and averaged over the "
      "other\n"
      "parameters. All of the intervals hold at once. A level with too few settings or cases has "
      "none.";
  const bool has_failures = std::ranges::any_of(all.parameters, [](const ParameterEffects& one) {
    return std::ranges::any_of(one.effects, &Effect::failures);
  });
  if (has_failures) table.note += "\nFailed runs are counted, and are no part of a change.";
  for (const auto& [levels, effects, reference, best_value] : all.parameters) {
    io::Json rows = io::Json::array();
    for (int level = 0; level < std::ssize(effects); ++level) {
      const auto& [cases, change, low, high, runs, failures] = effects[level];
      const bool is_best = level == reference && best_value;
      const bool is_default = level == levels.of_defaults;
      const io::RowFields fields = {
          {"", levels.swept.name, "parameter"},
          {"label", levels.levels[level].label, "set to"},
          {"place", NumberCell(levels.levels[level].place)},
          {"cases", cases, "cases"},
          {"change", ChangeCell(all, change), "change in " + NameOfQuantity(summary)},
          {"low",
           {low ? ChangeCell(all, low).text + " to " + ChangeCell(all, high).text : "", low},
           "95% interval"},
          {"high", NumberCell(high)},
          {"runs", runs},
          {"failures",
           {absl::StrCat(failures, " of ", runs), failures},
           HeadingIf(has_failures, "failed")},
          {"best", {"", is_best}},
          {"default",
           {std::array{"", "default", "best",
                       "best, default"}[(is_best ? 2 : 0) + (is_default ? 1 : 0)],
            is_default},
           ""}};
      AddRow(fields, table);
      rows.push_back(ToJson(fields));
    }
    table.json.push_back({{"name", levels.swept.name},
                          {"log", levels.swept.logarithmic},
                          {"best_value", NumberIn(best_value.value_or(""))},
                          {"default_value", NumberIn(levels.swept.fallback)},
                          {"levels", rows}});
  }
  return table;
}

io::Table PairTable(const Summary& summary, const PairEffects& pair) {
  const Levels& down = summary.effects.parameters[pair.parameters[0]].levels;
  const Levels& across = summary.effects.parameters[pair.parameters[1]].levels;
  io::Table table{absl::StrCat("Change in ", NameOfQuantity(summary), " by ", down.swept.name,
                               " (down) and ", across.swept.name, " (across)"),
                  {""}};
  for (const Levels::Level& level : across.levels) table.columns.push_back(level.label);
  for (size_t row = 0; row < pair.changes.size(); ++row) {
    table.rows.push_back({down.levels[row].label});
    for (const std::optional<double> change : pair.changes[row])
      table.rows.back().push_back(ChangeCell(summary.effects, change));
  }
  return table;
}

io::Json EffectsJson(const Summary& summary) {
  const Effects& effects = summary.effects;
  if (effects.parameters.empty()) return {};
  io::Json pairs = io::Json::array();
  for (const auto& [parameters, changes] : effects.pairs) {
    pairs.push_back({{"rows", effects.parameters[parameters[0]].levels.swept.name},
                     {"columns", effects.parameters[parameters[1]].levels.swept.name},
                     {"changes", changes}});
  }
  return {{"measure", NameOfQuantity(summary)},
          {"parameters", EffectTable(summary).json},
          {"pairs", pairs}};
}

}  // namespace shunt::lab
