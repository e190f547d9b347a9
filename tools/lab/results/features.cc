#include "tools/lab/results/features.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "engine/search/status_macros.h"

namespace shunt::lab {
namespace {

std::string Brief(double value) {
  return absl::StrFormat("%.*g", std::abs(value) < 1 ? 2 : 6, value);
}

absl::StatusOr<bool> Holds(const io::CaseRecord& puzzle, absl::string_view condition) {
  const size_t first = std::min(condition.find_first_of("<>=!"), condition.size());
  const size_t last = std::min(condition.find_first_not_of("<>=!", first), condition.size());
  const absl::string_view relation = condition.substr(first, last - first);
  double bound = 0;
  if (!absl::SimpleAtod(condition.substr(last), &bound) ||
      !absl::StrContains(" < <= = == != >= > ", absl::StrCat(" ", relation, " "))) {
    return absl::InvalidArgumentError(
        absl::StrCat("--where takes conditions such as size>=50, not '", condition, "'"));
  }
  SHUNT_ASSIGN_OR_RETURN(
      const double value,
      FeatureOf(puzzle, std::string(absl::StripAsciiWhitespace(condition.substr(0, first)))));
  if (relation == "!=") return value != bound;
  if (value == bound) return absl::StrContains(relation, '=');
  return absl::StrContains(relation, value < bound ? '<' : '>');
}

}  // namespace

absl::StatusOr<double> FeatureOf(const io::CaseRecord& puzzle, const std::string& name) {
  const auto found = std::ranges::find(puzzle.features, name, &io::Features::value_type::first);
  if (found != puzzle.features.end()) return found->second;
  std::string known;
  for (const auto& feature : puzzle.features)
    absl::StrAppend(&known, known.empty() ? "" : ", ", feature.first);
  return absl::InvalidArgumentError(
      absl::StrCat("unknown feature '", name, "'; there are ",
                   known.empty() ? "none: a solver gives them as '[DATA] name = 5'" : known));
}

absl::StatusOr<bool> Satisfies(const io::CaseRecord& puzzle,
                               std::span<const std::string> conditions) {
  bool all = true;
  for (const std::string& list : conditions) {
    for (const absl::string_view condition : absl::StrSplit(list, ',')) {
      SHUNT_ASSIGN_OR_RETURN(const bool holds, Holds(puzzle, condition));
      all &= holds;
    }
  }
  return all;
}

absl::Status KeepWhere(const Results& results, std::span<const std::string> conditions,
                       std::vector<int>& cases) {
  absl::Status failure;
  bool any_judged = cases.empty();
  std::erase_if(cases, [&](int puzzle) {
    const absl::StatusOr<bool> wanted = Satisfies(results.cases()[puzzle], conditions);
    failure.Update(wanted.status());
    any_judged |= wanted.ok();
    return !wanted.value_or(false);
  });
  return any_judged ? absl::OkStatus() : failure;
}

std::vector<Bin> BinsFor(std::vector<double> values) {
  constexpr size_t kFewValues = 6;
  constexpr size_t kBins = 4;
  std::ranges::sort(values);
  std::vector<double> highs = values;
  highs.erase(std::unique(highs.begin(), highs.end()), highs.end());
  if (highs.size() > kFewValues) {
    highs.clear();
    for (size_t bin = 1; bin <= kBins; ++bin)
      highs.push_back(values[values.size() * bin / kBins - 1]);
  }
  std::vector<Bin> bins;
  auto low = values.begin();
  for (const double high : highs) {
    if (low == values.end() || *low > high) continue;
    bins.push_back({*low == high ? Brief(high) : Brief(*low) + " to " + Brief(high), high});
    low = std::ranges::upper_bound(values, high);
  }
  return bins;
}

}  // namespace shunt::lab
