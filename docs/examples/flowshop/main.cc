// Reads "jobs machines" and then a line of times for each machine. Prints an order of the jobs,
// and its cost on stderr.
//
//   flowshop SECONDS [idle=WEIGHT] [width=N] [threads=N]

#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <string>

#include "flowshop.h"
#include "shunt/search.h"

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

std::optional<Shop> ReadShop() {
  int jobs = 0;
  int machines = 0;
  std::cin >> jobs >> machines;
  if (jobs < 1 || machines < 1 || jobs > 10'000'000 / machines) return std::nullopt;
  std::vector<int> times(static_cast<size_t>(jobs) * machines);
  for (int machine = 0; machine < machines; ++machine) {
    for (int job = 0; job < jobs; ++job) std::cin >> times[job * machines + machine];
  }
  if (!std::cin || std::ranges::min(times) < 0) return std::nullopt;
  return Shop(machines, std::move(times));
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  double seconds = 0;
  std::map<std::string, double> options = {{"idle", -1}, {"width", 0}, {"threads", 1}};
  if (!ReadArguments(argc, argv, seconds, options)) {
    std::cerr << "usage: flowshop SECONDS [idle=WEIGHT] [width=N] [threads=N] < case\n";
    return 2;
  }
  search::Budget budget(search::Seconds(seconds));
  std::optional<Shop> shop = ReadShop();
  if (!shop) {
    std::cerr << "expected the numbers of jobs and machines, then each machine's times\n";
    return 2;
  }
  if (options["idle"] >= 0) shop->idle_weight = options["idle"];
  search::BeamSettings settings{.turns = shop->jobs,
                                .threads = static_cast<int>(options["threads"])};
  if (options["width"] >= 1) settings.width = static_cast<int>(options["width"]);

  const auto result = search::SolveByBeam(Schedule(*shop), budget, settings);
  for (const Schedule::Move& move : result.answer.value()) std::cout << move.job << '\n';
  std::cerr << "[DATA] jobs = " << shop->jobs << "\n[DATA] machines = " << shop->machines
            << "\nScore = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
