#include "tools/lab/results/names.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "tools/lab/results/history.h"

namespace shunt::lab {
namespace {

using Solver = Results::Solver;

// Everything that a label may add in brackets.
io::TextFields TraitsOf(const Solver& solver) {
  io::TextFields traits = solver.limits;
  traits.insert({{"spec", solver.spec},
                 {"build", solver.build.substr(0, 6)},
                 {"folder", solver.folder},
                 {"sweep", absl::StrCat(solver.version)}});
  return traits;
}

// Adds the traits that tell a solver from its namesake.
void AddDifferences(const Solver& solver, const Solver& other, std::set<std::string>& differences) {
  bool limits_differ = false;
  for (const auto& [name, value] : solver.limits) {
    if (other.limits.contains(name) && other.limits.at(name) == value) continue;
    differences.insert(name);
    limits_differ = true;
  }
  if (solver.is_version() && other.is_version() && solver.about.number != other.about.number)
    return;
  if (solver.identity != other.identity) {
    differences.insert("spec");
  } else if (solver.build != other.build) {
    differences.insert("build");
  } else if (!limits_differ && solver.limits.size() == other.limits.size() && &solver != &other &&
             !solver.parameters.empty() == !other.parameters.empty()) {
    differences.insert(solver.folder != other.folder ? "folder" : "sweep");
  }
}

// If the text is `stem` with a version and the solver's traits after it, returns what follows the
// @.
std::optional<std::string> VersionIn(absl::string_view text, const std::string& stem,
                                     const Solver& solver) {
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
                                  const std::string& version, Selection matches) {
  const auto number_of = [&](int solver) { return results.solvers()[solver].about.number; };
  std::vector<int>& solvers = matches.solvers;
  const std::string series = results.solvers()[solvers.back()].series();
  std::erase_if(solvers, [&](int solver) { return results.solvers()[solver].series() != series; });
  std::ranges::stable_sort(solvers, {}, number_of);
  const std::string numbers = absl::StrJoin(solvers, ", ", [&](std::string* out, int solver) {
    absl::StrAppend(out, number_of(solver));
  });
  if (version == "best") {
    if (const std::vector<History> histories = HistoriesOf(results, matches); !histories.empty())
      return histories.back().best();
  } else if (version == "previous") {
    if (solvers.size() > 1) return solvers[solvers.size() - 2];
  } else {
    std::erase_if(solvers, [&](int solver) {
      return !version.empty() && absl::StrCat(number_of(solver)) != version;
    });
    if (!solvers.empty()) return solvers.back();
  }
  return absl::NotFoundError(
      absl::StrCat("there is no ", text, " with runs on these cases; its versions are ", numbers));
}

}  // namespace

std::vector<std::string> LabelsOf(const Results& results, std::span<const int> solvers,
                                  bool always_numbered) {
  const auto key = [](const Solver& solver) {
    return solver.name.empty() ? solver.identity : solver.name;
  };
  std::multimap<std::string, const Solver*> namesakes;
  for (const int number : solvers)
    namesakes.emplace(key(results.solvers()[number]), &results.solvers()[number]);
  std::vector<std::string> labels;
  for (const int number : solvers) {
    const Solver& solver = results.solvers()[number];
    bool is_numbered =
        solver.is_version() && (always_numbered || results.VersionsLike(number).back() != number);
    std::set<std::string> differences;
    for (auto [other, end] = namesakes.equal_range(key(solver)); other != end; ++other) {
      AddDifferences(solver, *other->second, differences);
      is_numbered |= solver.is_version() && other->second->about.number != solver.about.number;
    }
    std::string& label = labels.emplace_back(solver.name.empty() ? solver.spec : solver.name);
    if (is_numbered) absl::StrAppend(&label, "@", solver.about.number);
    for (const std::string& name : differences)
      absl::StrAppend(&label, " [", name, " ", TraitsOf(solver).at(name), "]");
  }
  return labels;
}

bool NamesStoredSolver(const Results& results, const std::string& text) {
  return std::ranges::any_of(results.solvers(), [&](const Solver& solver) {
    return VersionIn(text, solver.name, solver) ||
           (text != solver.spec && VersionIn(text, solver.spec, solver));
  });
}

absl::StatusOr<int> FindSolver(const Results& results, const std::string& text,
                               const Selection& among) {
  constexpr size_t kMostListed = 10;
  for (const auto stem : {&Solver::name, &Solver::spec, &Solver::identity}) {
    Selection matches{{}, among.cases};
    std::string version;
    for (const int number : among.solvers) {
      const Solver& solver = results.solvers()[number];
      if (const std::optional<std::string> found = VersionIn(text, solver.*stem, solver)) {
        matches.solvers.push_back(number);
        version = *found;
      }
    }
    if (!matches.solvers.empty()) return ChooseVersion(results, text, version, std::move(matches));
  }
  const std::span listed =
      std::span(among.solvers).last(std::min(among.solvers.size(), kMostListed));
  return absl::NotFoundError(absl::StrCat(
      "no strategy is called '", text, "'; there are ",
      listed.empty() ? "none with runs" : absl::StrJoin(LabelsOf(results, listed), ", "),
      among.solvers.size() > kMostListed ? " and more" : ""));
}

}  // namespace shunt::lab
