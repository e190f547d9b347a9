// Reads the 465 numbers of a pyramid, row by row from the top. Prints the number of swaps, and then
// the row and column of both places of each. With `log`, it describes every so many layers on
// stderr.
//
//   pyramid SECONDS [bonus=N] [most_alike=N] [threads=N] [log=N]

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "../input.h"
#include "pyramid.h"
#include "shunt/search.h"

namespace {

std::vector<int> ReadNumbers(Words words) {
  std::vector<int> numbers;
  while (numbers.size() < kNumbers) {
    double next = 0;
    if (ReadNumber(words.Peek(), next) && std::ranges::count(numbers, next) > 0)
      words.Refuse("a number that has not come before");
    numbers.push_back(words.TakeInteger("a number of the pyramid", 0, kNumbers - 1));
  }
  words.ExpectEnd();
  return numbers;
}

}  // namespace

int main(int argc, char** argv) try {
  namespace search = shunt::search;
  std::map<std::string, double> options = {
      {"bonus", 600}, {"most_alike", 0}, {"threads", 1}, {"log", 0}};
  search::Budget budget(
      search::Seconds(ReadArguments(argc, argv, options,
                                    "pyramid SECONDS [bonus=N] "
                                    "[most_alike=N] [threads=N] [log=N] < case")));
  // A larger bonus would overflow the rank.
  const auto whole = [&](const char* name) {
    return static_cast<int>(std::min(options[name], 1e6));
  };
  const Pyramid start(ReadNumbers(Words(std::cin)), whole("bonus"));
  search::BeamSettings settings{.threads = whole("threads")};
  if (whole("most_alike") > 0) settings.most_alike = whole("most_alike");
  if (const int every = whole("log"); every > 0) {
    settings.on_layer = [every](const search::LayerReport& layer) {
      if (layer.turn % every != 0) return;
      std::cerr << "pass " << layer.pass << ", turn " << layer.turn << ": kept " << layer.kept
                << " of " << layer.children << ", merged " << layer.merged << ", width "
                << layer.width << '\n';
    };
  }

  const auto result = search::SolveByBeam(start, budget, settings);
  std::cout << result.answer.value().size() << '\n';
  for (const Pyramid::Move& swap : *result.answer) {
    std::cout << RowOf(swap.from) << ' ' << ColumnOf(swap.from) << ' ' << RowOf(swap.to) << ' '
              << ColumnOf(swap.to) << '\n';
  }
  std::cerr << "Score = " << result.value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return dynamic_cast<const BadInput*>(&error) != nullptr ? 2 : 1;
}
