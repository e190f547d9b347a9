#include "tools/lab/results/names.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "tools/lab/results/comparison.h"

namespace shunt::lab {
namespace {

// Everything that a label may add in brackets.
io::TextFields TraitsOf(const Results::Solver& solver) {
  io::TextFields traits = solver.limits;
  traits.insert({{"spec", solver.spec},
                 {"build", solver.id.build.substr(0, 6)},
                 {"folder", solver.folder},
                 {"sweep", absl::StrCat(solver.id.version)}});
  return traits;
}

// Adds the traits that tell a solver from its namesake.
void AddDifferences(const Results::Solver& solver, const Results::Solver& other,
                    std::set<std::string>& differences) {
  bool limits_differ = false;
  for (const auto& [name, value] : solver.limits) {
    if (other.limits.contains(name) && other.limits.at(name) == value) continue;
    differences.insert(name);
    limits_differ = true;
  }
  if (solver.is_version() && other.is_version() && solver.id.version != other.id.version) return;
  if (solver.id.identity != other.id.identity) {
    differences.insert("spec");
  } else if (solver.id.build != other.id.build) {
    differences.insert("build");
  } else if (!limits_differ && solver.limits.size() == other.limits.size() && &solver != &other &&
             !solver.parameters.empty() == !other.parameters.empty()) {
    differences.insert(solver.folder != other.folder ? "folder" : "sweep");
  }
}

bool HasLaterVersion(const Results& results, const Results::Solver& solver) {
  return std::ranges::any_of(results.solvers(), [&](const Results::Solver& other) {
    return other.id.version > solver.id.version && other.id.series == solver.id.series &&
           other.folder == solver.folder;
  });
}

// If the text is `stem` with a version and the solver's traits after it, returns what follows the
// @.
std::optional<std::string> VersionIn(absl::string_view text, const std::string& stem,
                                     const Results::Solver& solver) {
  if (stem.empty() || !absl::ConsumePrefix(&text, stem)) return std::nullopt;
  std::string version;
  if (solver.is_version() && absl::ConsumePrefix(&text, "@")) {
    version = std::string(text.substr(0, text.find(' ')));
    text.remove_prefix(version.size());
    const bool is_number = !version.empty() && std::ranges::all_of(version, absl::ascii_isdigit);
    if (!is_number && version != "previous" && version != "best") return std::nullopt;
  }
  for (const auto& [name, value] : TraitsOf(solver))
    absl::ConsumePrefix(&text, absl::StrCat(" [", name, " ", value, "]"));
  return text.empty() ? std::optional(version) : std::nullopt;
}

absl::StatusOr<int> ChooseVersion(const Results& results, const std::string& text,
                                  const std::string& version, std::vector<int> solvers) {
  const auto number_of = [&](int solver) { return results.solvers()[solver].id.version; };
  const std::string series = results.solvers()[solvers.back()].id.series;
  std::erase_if(solvers, [&](int solver) { return results.solvers()[solver].id.series != series; });
  std::ranges::stable_sort(solvers, {}, number_of);
  const std::string numbers = absl::StrJoin(solvers, ", ", [&](std::string* out, int solver) {
    absl::StrAppend(out, number_of(solver));
  });
  if (version == "best") {
    std::erase_if(solvers, [&](int solver) { return results.solvers()[solver].has_other_judge; });
    if (solvers.empty()) return OtherJudgeError(text);
    if (const auto best = BestVersionOf(results, solvers)) return *best;
    return absl::NotFoundError(absl::StrCat(
        "there is no ", text, ": each version has always failed, or is clearly beaten by another"));
  }
  if (version == "previous") {
    if (solvers.size() > 1) return solvers[solvers.size() - 2];
  } else {
    std::erase_if(solvers, [&](int solver) {
      return !version.empty() && absl::StrCat(number_of(solver)) != version;
    });
    if (!solvers.empty()) return solvers.back();
  }
  return absl::NotFoundError(absl::StrCat("there is no ", text, "; its versions are ", numbers));
}

}  // namespace

std::vector<std::string> LabelsOf(const Results& results, std::span<const int> solvers,
                                  bool always_numbered) {
  const auto key = [](const Results::Solver& solver) {
    return solver.name.empty() ? solver.id.identity : solver.name;
  };
  std::multimap<std::string, const Results::Solver*> namesakes;
  for (const int number : solvers)
    namesakes.emplace(key(results.solvers()[number]), &results.solvers()[number]);
  std::vector<std::string> labels;
  for (const int number : solvers) {
    const Results::Solver& solver = results.solvers()[number];
    bool is_numbered = solver.is_version() && (always_numbered || HasLaterVersion(results, solver));
    std::set<std::string> differences;
    for (auto [other, end] = namesakes.equal_range(key(solver)); other != end; ++other) {
      AddDifferences(solver, *other->second, differences);
      is_numbered |= solver.is_version() && other->second->id.version != solver.id.version;
    }
    std::string& label = labels.emplace_back(solver.name.empty() ? solver.spec : solver.name);
    if (is_numbered) absl::StrAppend(&label, "@", solver.id.version);
    for (const std::string& name : differences)
      absl::StrAppend(&label, " [", name, " ", TraitsOf(solver).at(name), "]");
  }
  return labels;
}

absl::Status OtherJudgeError(const std::string& label) {
  return absl::FailedPreconditionError(absl::StrCat(
      label, " was judged by another scorer, or by other rules, so its values cannot be compared"));
}

bool NamesStoredSolver(const Results& results, const std::string& text) {
  return std::ranges::any_of(results.solvers(), [&](const Results::Solver& solver) {
    return VersionIn(text, solver.name, solver) ||
           (text != solver.spec && VersionIn(text, solver.spec, solver));
  });
}

absl::StatusOr<int> FindSolver(const Results& results, const std::string& text,
                               std::span<const int> among) {
  constexpr size_t kMostListed = 10;
  // A name comes before a spec, and a spec as it was typed before its usual form.
  for (size_t stem = 0; stem < 3; ++stem) {
    std::vector<int> matches;
    std::string version;
    for (const int number : among) {
      const Results::Solver& solver = results.solvers()[number];
      const std::array stems = {&solver.name, &solver.spec, &solver.id.identity};
      if (const std::optional<std::string> found = VersionIn(text, *stems[stem], solver)) {
        matches.push_back(number);
        version = *found;
      }
    }
    if (!matches.empty()) return ChooseVersion(results, text, version, std::move(matches));
  }
  const std::span listed = among.last(std::min(among.size(), kMostListed));
  return absl::NotFoundError(absl::StrCat(
      "no strategy is called '", text, "'; there are ",
      listed.empty() ? "none with runs" : absl::StrJoin(LabelsOf(results, listed), ", "),
      among.size() > kMostListed ? " and more" : ""));
}

}  // namespace shunt::lab
