#include "tools/lab/results/features.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/status_macros.h"

namespace shunt::lab {
namespace {

void AddOnce(const std::string& name, std::vector<std::string>& names) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

std::optional<double> ValueAmong(const io::Features& features, const std::string& name) {
  const auto found = std::ranges::find(features, name, &io::Features::value_type::first);
  if (found == features.end() || std::isnan(found->second)) return std::nullopt;
  return found->second;
}

// A delimiter for absl::StrSplit, since a parameter's value may have commas within its quotes.
struct ByUnquotedComma {
  static absl::string_view Find(absl::string_view text, size_t at) {
    for (; at < text.size() && text[at] != ','; ++at) {
      if (text[at] == '"' || text[at] == '\'')
        at = std::min(text.find(text[at], at + 1), text.size() - 1);
    }
    return text.substr(at, 1);
  }
};

std::string Unquoted(absl::string_view text) {
  const bool is_quoted =
      text.size() > 1 && text.front() == text.back() && absl::StrContains("'\"", text.front());
  return std::string(is_quoted ? text.substr(1, text.size() - 2) : text);
}

}  // namespace

std::optional<double> NumberIn(absl::string_view text) {
  double number = 0;
  return absl::SimpleAtod(text, &number) && std::isfinite(number) ? std::optional(number)
                                                                  : std::nullopt;
}

std::optional<double> FeatureOf(const io::CaseRecord& puzzle, const io::Measurement& run,
                                const std::string& name) {
  const std::optional<double> own = ValueAmong(*run.features, name);
  return own ? own : ValueAmong(*puzzle.features, name);
}

Vocabulary Vocabulary::Of(const Results& results, const Selection& selection) {
  Vocabulary vocabulary;
  for (const int puzzle : selection.cases) vocabulary.Learn(results.cases()[puzzle]);
  for (const int solver : selection.solvers) {
    for (const auto& [name, value] : results.solvers()[solver].parameters)
      AddOnce(name, vocabulary.parameters);
  }
  return vocabulary;
}

void Vocabulary::Learn(const io::CaseRecord& puzzle) {
  for (const auto& [name, value] : *puzzle.features) {
    AddOnce(name, features);
    if (std::isnan(value)) AddOnce(name, of_runs);
  }
}

bool Vocabulary::IsParameter(const std::string& name) const {
  return std::ranges::count(parameters, name) > 0 && std::ranges::count(features, name) == 0;
}

absl::Status Vocabulary::Check(const std::string& name) const {
  if (IsParameter(name) || std::ranges::count(features, name) > 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown feature '", name, "'; there are ",
      features.empty() ? "none: a solver gives them as '[DATA] name = 5'"
                       : absl::StrJoin(features, ", "),
      parameters.empty() ? "" : "; and the parameters ", absl::StrJoin(parameters, ", ")));
}

absl::StatusOr<Filter> Filter::Parse(std::span<const std::string> conditions,
                                     const Vocabulary& vocabulary) {
  Filter filter;
  for (const std::string& list : conditions) {
    for (const absl::string_view text : absl::StrSplit(list, ByUnquotedComma())) {
      const size_t first = std::min(text.find_first_of("<>=!"), text.size());
      const size_t last = std::min(text.find_first_not_of("<>=!", first), text.size());
      const Condition condition{std::string(absl::StripAsciiWhitespace(text.substr(0, first))),
                                std::string(text.substr(first, last - first)),
                                Unquoted(absl::StripAsciiWhitespace(text.substr(last)))};
      const bool on_solvers = vocabulary.IsParameter(condition.name);
      // A parameter's value may be a word.
      const absl::string_view relations =
          NumberIn(condition.bound) ? " < <= = == != >= > " : (on_solvers ? " = == != " : "");
      if (!absl::StrContains(relations, absl::StrCat(" ", condition.relation, " "))) {
        return absl::InvalidArgumentError(
            absl::StrCat("--where takes conditions such as size>=50, not '", text, "'"));
      }
      SHUNT_RETURN_IF_ERROR(vocabulary.Check(condition.name));
      (on_solvers ? filter.on_solvers_ : filter.on_cases_).push_back(condition);
    }
  }
  return filter;
}

bool Filter::Condition::Holds(std::optional<double> number, absl::string_view text) const {
  const std::optional<double> limit = NumberIn(bound);
  const bool equal = limit ? number == limit : text == bound;
  if (relation == "!=") return !equal;
  if (equal) return absl::StrContains(relation, '=');
  return number && limit && absl::StrContains(relation, *number < *limit ? '<' : '>');
}

bool Filter::Admits(const io::CaseRecord& puzzle, const io::Measurement& run) const {
  return std::ranges::all_of(on_cases_, [&](const Condition& condition) {
    const std::optional<double> value = FeatureOf(puzzle, run, condition.name);
    return value && condition.Holds(value);
  });
}

bool Filter::Admits(const io::SolverRecord& solver) const {
  return std::ranges::all_of(on_solvers_, [&](const Condition& condition) {
    const auto value = solver.parameters.find(condition.name);
    return value != solver.parameters.end() &&
           condition.Holds(NumberIn(value->second), value->second);
  });
}

absl::Status KeepWhere(const Results& results, const Vocabulary& vocabulary,
                       std::span<const std::string> conditions, Selection& selection) {
  const auto has_runs = [&](int puzzle) {
    return std::ranges::any_of(selection.solvers, [&](int solver) {
      return !results.RunsOf(solver, puzzle, selection).empty();
    });
  };
  if (conditions.empty() || std::ranges::none_of(selection.cases, has_runs))
    return absl::OkStatus();
  SHUNT_ASSIGN_OR_RETURN(const Filter filter, Filter::Parse(conditions, vocabulary));
  selection.admits = [filter](const io::CaseRecord& puzzle, const io::Measurement& run) {
    return filter.Admits(puzzle, run);
  };
  std::erase_if(selection.cases, std::not_fn(has_runs));
  std::erase_if(selection.solvers,
                [&](int solver) { return !filter.Admits(results.solvers()[solver]); });
  if (std::ranges::any_of(selection.cases, has_runs)) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(selection.cases.empty() ? "no case" : "no run",
                                                 " meets --where ",
                                                 absl::StrJoin(conditions, ",")));
}

}  // namespace shunt::lab
