// Reads the number of places, the travel time from each to each, and then each one's earliest and
// latest time. Prints a tour from the depot, and on stderr a proved bound and its travel time.
//
//   windows SECONDS [threads=N] [neighbourhood_share=S]

#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../input.h"
#include "network.h"
#include "route.h"
#include "shunt/search.h"

namespace {

Network ReadNetwork(Words words) {
  // The times of a whole tour then fit in an int.
  constexpr int kLongestTravel = 4'000'000;
  constexpr int kLastMoment = 1'000'000'000;
  const int count = words.TakeInteger("the number of places", 1, kMostPlaces);
  Matrix travel(count, std::vector<int>(count));
  for (std::vector<int>& row : travel) {
    for (int& time : row) time = words.TakeInteger("a travel time", 0, kLongestTravel);
  }
  std::vector<Window> windows(count);
  for (Window& window : windows) {
    window.earliest = words.TakeInteger("an earliest time", 0, kLastMoment);
    window.latest = words.TakeInteger("a latest time", window.earliest, kLastMoment);
  }
  words.ExpectEnd();
  return {travel, windows};
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  std::map<std::string, double> options = {{"threads", 1}, {"neighbourhood_share", 0.3}};
  search::Budget budget(search::Seconds(ReadArguments(
      argc, argv, options, "windows SECONDS [threads=N] [neighbourhood_share=S] < case")));
  const Network network = ReadNetwork(Words(std::cin));

  const auto result = search::SolveByBeam(Route(network), budget,
                                          {.turns = network.size(),
                                           .threads = static_cast<int>(options["threads"]),
                                           .neighbourhood_share = options["neighbourhood_share"]});
  if (!result.answer) {
    std::cerr << (result.end == search::End::kNoAnswer ? "no tour keeps the windows\n"
                                                       : "no tour was found in the time\n");
    return 1;
  }
  for (int place = 0; const Route::Move& move : *result.answer)
    std::cout << std::exchange(place, move.place) << '\n';
  std::cerr << "[DATA] expanded = " << result.statistics.work << '\n';
  if (result.bound) std::cerr << "Bound = " << *result.bound << '\n';
  std::cerr << "Score = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1;
}
