#include "io/straightline/explanation.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "io/display/table.h"
#include "io/json.h"
#include "io/straightline/notation.h"

namespace shunt::straightline {
namespace {

std::string LineOf(const GoalFacts& facts, int size) {
  return ToString(Line::Numbered(facts.goal.line, size), size);
}

io::Cell FewestCell(const GoalFacts& facts) {
  if (facts.is_impossible) return "never";
  return {absl::StrCat(facts.lower_bound, facts.is_met ? "" : "+"), facts.lower_bound};
}

std::string Headline(const Outcome& known, std::span<const GoalFacts> goals) {
  if (known.unsolvable) return "It is proved that no line can be filled.\n";
  std::string text = known.settled()
                         ? absl::StrCat("The fewest moves is ", known.lower_bound, ".")
                         : absl::StrCat("At least ", known.lower_bound, " moves are needed");
  if (!known.settled())
    absl::StrAppend(
        &text, known.plan ? absl::StrCat(", and ", known.plan->size(), " are enough") : "", ".");
  if (known.lower_bound < 2) return text + "\n";
  const auto searched = std::ranges::count_if(goals, [&](const GoalFacts& facts) {
    return facts.estimate < known.lower_bound && !facts.is_impossible;
  });
  return absl::StrCat(text, "\nWhy ", known.lower_bound - 1, " will not do: of the ", goals.size(),
                      " goals, the estimate rules out ", std::ssize(goals) - searched,
                      searched > 0 ? absl::StrCat(", and search refutes ", searched) : "", ".\n");
}

io::Table NearestTable(std::vector<GoalFacts> goals, int size) {
  constexpr size_t kListed = 6;
  std::erase_if(goals, [](const GoalFacts& facts) { return facts.is_impossible; });
  std::ranges::stable_sort(goals, {}, [](const GoalFacts& facts) {
    return std::tuple(facts.lower_bound, !facts.is_met, facts.estimate);
  });
  goals.resize(std::min(goals.size(), kListed));
  io::Table table{"The nearest goals", {"line", "colour", "estimate", "fewest moves"}};
  for (const GoalFacts& facts : goals)
    table.rows.push_back(
        {LineOf(facts, size), int{facts.goal.colour}, facts.estimate, FewestCell(facts)});
  return table;
}

io::Table GoalTable(std::span<const GoalFacts> goals, int size) {
  io::Table table{"Each line by colour: the estimate / the fewest moves",
                  {"line"},
                  {},
                  "The estimate counts holes and distances, and is never too high. Each goal is "
                  "taken as if\nno other could end the game."};
  if (std::ranges::any_of(
          goals, [](const GoalFacts& facts) { return !facts.is_met && !facts.is_impossible; }))
    table.note += " A + marks a lower bound: the limit came first.";
  for (const GoalFacts& facts : goals) {
    if (facts.goal.line == 0)
      table.columns.push_back(absl::StrCat("colour ", int{facts.goal.colour}));
    if (facts.goal.line == std::ssize(table.rows)) table.rows.push_back({LineOf(facts, size)});
    const std::string fewest = FewestCell(facts).text;
    table.rows.back().emplace_back(
        facts.is_impossible
            ? fewest
            : absl::StrCat(facts.estimate, " / ", fewest.size() < 2 ? " " : "", fewest),
        facts.lower_bound);
  }
  return table;
}

}  // namespace

io::Explanation Explain(const Puzzle& puzzle, const Outcome& known,
                        std::span<const GoalFacts> goals) {
  using io::Json;
  const int size = puzzle.board.size;
  Json json = {{"game", "straightline"},
               {"moves", known.plan ? Json(known.plan->size()) : Json()},
               {"lower_bound", known.lower_bound},
               {"goals", Json::array()}};
  for (const GoalFacts& facts : goals) {
    json["goals"].push_back({{"line", LineOf(facts, size)},
                             {"colour", facts.goal.colour},
                             {"estimate", facts.estimate},
                             {"lower_bound", facts.lower_bound},
                             {"moves", facts.is_met ? Json(facts.lower_bound) : Json()},
                             {"impossible", facts.is_impossible}});
  }
  const io::Table nearest = NearestTable({goals.begin(), goals.end()}, size);
  return {
      absl::StrCat(Headline(known, goals), "\n", nearest.rows.empty() ? "" : ToText(nearest) + "\n",
                   ToText(GoalTable(goals, size))),
      io::ToLine(json)};
}

}  // namespace shunt::straightline
