// Reads the number of cities and then "x y" for each. Prints a tour, and its length on stderr.
//
//   tour SECONDS [neighbours=N] [hot=T] [cold=T] [threads=N] [seed=N]

#include <iostream>
#include <map>
#include <sstream>
#include <string>

#include "shunt/search.h"
#include "tour.h"

namespace {

// Reads SECONDS and then name=value for any of the options. False if anything else is there.
bool ReadArguments(int argc, char** argv, double& seconds, std::map<std::string, double>& options) {
  const auto read = [](const std::string& text, double& value) {
    std::istringstream stream(text);
    return stream >> value && stream.eof() && value >= 0 && value <= 1e9;
  };
  bool valid = argc > 1 && read(argv[1], seconds);
  for (int index = 2; index < argc && valid; ++index) {
    const std::string word = argv[index];
    const auto option = options.find(word.substr(0, word.find('=')));
    valid = option != options.end() && read(word.substr(word.find('=') + 1), option->second);
  }
  return valid;
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  double seconds = 0;
  std::map<std::string, double> options = {
      {"neighbours", 8}, {"hot", -1}, {"cold", -1}, {"threads", 1}, {"seed", 1}};
  if (!ReadArguments(argc, argv, seconds, options)) {
    std::cerr
        << "usage: tour SECONDS [neighbours=N] [hot=T] [cold=T] [threads=N] [seed=N] < case\n";
    return 2;
  }
  search::Budget budget(search::Seconds(seconds));
  size_t count = 0;
  std::cin >> count;
  std::vector<Map::City> cities;
  for (Map::City city{}; cities.size() < count && std::cin >> city.x >> city.y;)
    cities.push_back(city);
  if (count == 0 || cities.size() < count) {
    std::cerr << "expected the number of cities, then x and y for each\n";
    return 2;
  }
  const Map map(std::move(cities), std::max(static_cast<int>(options["neighbours"]), 1));
  search::AnnealSettings settings{.threads = static_cast<int>(options["threads"]),
                                  .seed = static_cast<uint64_t>(options["seed"])};
  if (options["hot"] >= 0) settings.hot = options["hot"];
  if (options["cold"] >= 0) settings.cold = options["cold"];

  const auto result = search::SolveByAnnealing(Tour(map), budget, settings);
  for (const int city : result.answer.value().order()) std::cout << city << '\n';
  std::cerr << "[DATA] cities = " << count << "\nScore = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
