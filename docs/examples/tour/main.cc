// Reads a TSPLIB file of cities in the plane, or the number of cities and then "x y" for each.
// Prints a tour, with the cities numbered from 0, and its length on stderr.
//
//   tour SECONDS [neighbours=N] [hot=T] [cold=T] [threads=N] [seed=N]

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../input.h"
#include "shunt/search.h"
#include "tour.h"

namespace {

constexpr int kMostCities = 1'000'000;

Map::City ReadCity(Words& words) {
  constexpr const char* kWhat = "a coordinate from -1e12 to 1e12";
  return {words.TakeReal(kWhat, -1e12, 1e12), words.TakeReal(kWhat, -1e12, 1e12)};
}

Map ReadPlain(Words& words, int neighbours) {
  std::vector<Map::City> cities(words.TakeInteger("the number of cities", 1, kMostCities));
  for (Map::City& city : cities) city = ReadCity(words);
  words.ExpectEnd();
  return {std::move(cities), neighbours, {}};
}

Map ReadTsplib(Words& words, int neighbours) {
  const std::map<std::string, Map::Metric> metrics = {{"EUC_2D", {}},
                                                      {"CEIL_2D", {.rounds_up = true}},
                                                      {"ATT", {.rounds_up = true, .divisor = 10}}};
  auto metric = metrics.end();
  std::vector<Map::City> cities;
  while (words.Peek() != "NODE_COORD_SECTION") {
    const std::string& key = words.Peek();
    if (key == "DIMENSION") {
      words.Take();
      cities.resize(words.TakeInteger("the number of cities", 1, kMostCities));
    } else if (key == "TYPE") {
      words.Take();
      if (words.Peek() != "TSP") words.Refuse("the type TSP");
      words.SkipLine();
    } else if (key == "EDGE_WEIGHT_TYPE") {
      words.Take();
      metric = metrics.find(words.Peek());
      if (metric == metrics.end()) words.Refuse("distances of type EUC_2D, CEIL_2D or ATT");
      words.Take();
    } else if (key == "NAME" || key == "COMMENT" || key.ends_with("_TYPE") ||
               key.ends_with("_FORMAT")) {
      words.SkipLine();
    } else {
      words.Refuse("the number of cities, or a TSPLIB heading with NODE_COORD_SECTION");
    }
  }
  if (cities.empty() || metric == metrics.end()) words.Refuse("DIMENSION and EDGE_WEIGHT_TYPE");
  words.Take();
  for (int number = 1; Map::City & city : cities) {
    words.TakeInteger("the next city's number", number, number);
    city = ReadCity(words);
    ++number;
  }
  if (words.Peek() == "EOF") words.Take();
  words.ExpectEnd();
  return {std::move(cities), neighbours, metric->second};
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  std::map<std::string, double> options = {
      {"neighbours", 10}, {"hot", -1}, {"cold", -1}, {"threads", 1}, {"seed", 1}};
  search::Budget budget(search::Seconds(
      ReadArguments(argc, argv, options,
                    "tour SECONDS [neighbours=N] [hot=T] [cold=T] [threads=N] [seed=N] < case")));
  Words words(std::cin);
  const int neighbours = std::clamp(static_cast<int>(options["neighbours"]), 1, 100);
  double count = 0;
  const Map map = (ReadNumber(words.Peek(), count) ? ReadPlain : ReadTsplib)(words, neighbours);
  search::AnnealSettings settings{.threads = static_cast<int>(options["threads"]),
                                  .seed = static_cast<uint64_t>(options["seed"])};
  if (options["hot"] >= 0) settings.hot = options["hot"];
  if (options["cold"] >= 0) settings.cold = options["cold"];

  const auto result = search::SolveByAnnealing(Tour(map), budget, settings);
  for (const int city : result.answer.value().order()) std::cout << city << '\n';
  std::cerr << "[DATA] cities = " << map.cities.size() << "\nScore = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1;
}
