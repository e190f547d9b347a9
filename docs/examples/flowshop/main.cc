// Reads a flow shop. Prints an order of the jobs, and its cost on stderr. The case is one of:
//   - "jobs machines", and then a row of times for each machine;
//   - "jobs machines", and then a row of "machine time" pairs for each job, as in OR-Library;
//   - one of Taillard's files. If that holds several cases, `case` says which, from 1.
//
//   flowshop SECONDS [case=N] [idle=WEIGHT] [width=N] [threads=N]

#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../input.h"
#include "flowshop.h"
#include "shunt/search.h"

namespace {

constexpr int kMostTimes = 10'000'000;
constexpr int kLongestTime = 1'000'000'000;

Shop ReadShop(Words& words) {
  const bool is_taillard = words.Peek() == "number";
  if (is_taillard) words.SkipLine();
  const int jobs = words.TakeInteger("the number of jobs", 1, kMostTimes);
  const int machines = words.TakeInteger("the number of machines", 1, kMostTimes / jobs);
  if (is_taillard) {
    words.SkipLine();  // A seed and two bounds.
    if (words.Peek() != "processing") words.Refuse("\"processing times\"");
    words.SkipLine();
  }
  std::vector<int> times(static_cast<size_t>(jobs) * machines);
  const bool has_pairs = !is_taillard && words.left() == 2 * times.size();
  for (int index = 0; index < jobs * machines; ++index) {
    if (has_pairs) words.TakeInteger("the next machine", index % machines, index % machines);
    times[has_pairs ? index : index % jobs * machines + index / jobs] =
        words.TakeInteger("a processing time", 0, kLongestTime);
  }
  return {machines, std::move(times)};
}

// `number` is 0 if none was chosen.
Shop ChooseShop(Words words, size_t number) {
  std::vector<Shop> shops = {ReadShop(words)};
  while (words.Peek() == "number") shops.push_back(ReadShop(words));
  words.ExpectEnd();
  if (number > shops.size() || (number == 0 && shops.size() > 1))
    throw BadInput("choose a case with case=N, from 1 to " + std::to_string(shops.size()));
  return shops[number > 0 ? number - 1 : 0];
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  std::map<std::string, double> options = {{"case", 0}, {"idle", -1}, {"width", 0}, {"threads", 1}};
  search::Budget budget(search::Seconds(
      ReadArguments(argc, argv, options,
                    "flowshop SECONDS [case=N] [idle=WEIGHT] [width=N] [threads=N] < case")));
  Shop shop = ChooseShop(Words(std::cin), static_cast<size_t>(options["case"]));
  if (options["idle"] >= 0) shop.idle_weight = options["idle"];
  search::BeamSettings settings{.turns = shop.jobs,
                                .threads = static_cast<int>(options["threads"])};
  if (options["width"] >= 1) settings.width = static_cast<int>(options["width"]);

  const auto result = search::SolveByBeam(Schedule(shop), budget, settings);
  for (const Schedule::Move& move : result.answer.value()) std::cout << move.job << '\n';
  std::cerr << "[DATA] jobs = " << shop.jobs << "\n[DATA] machines = " << shop.machines
            << "\nScore = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1;
}
