// Solves each 15-puzzle on standard input: a line of the 16 tiles, row by row, with 0 for the
// blank.
//
//   fifteen ida|a_star|beam [THREADS]

#include <algorithm>
#include <array>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "fifteen.h"
#include "shunt/search.h"

namespace {

namespace search = shunt::search;
using Moves = std::vector<Fifteen::Move>;

std::optional<Moves> Solve(const Fifteen& start, const std::string& method, int threads) {
  search::Budget budget(search::Seconds(600));
  if (method == "ida") return search::SolveByIda(start, budget, {.threads = threads}).answer;
  if (method == "a_star") return search::SolveByAStar(start, budget).answer;
  constexpr int kWidth = 10'000;
  return search::SolveByBeam(start, budget, {.width = kWidth, .threads = threads}).answer;
}

// Half of all arrangements cannot be solved: each move is a swap, and one step of the blank.
bool IsSolvable(const std::array<int, 16>& tiles) {
  int parity = 0;
  for (int cell = 0; cell < 16; ++cell) {
    if (std::ranges::count(tiles, cell) != 1) return false;
    if (tiles[cell] == 0) parity += cell / 4 + cell % 4;
    for (int before = 0; before < cell; ++before) parity += tiles[before] > tiles[cell] ? 1 : 0;
  }
  return parity % 2 == 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string method = argc > 1 ? argv[1] : "";
  int threads = 1;
  if (argc > 2) std::istringstream(argv[2]) >> threads;
  if ((method != "ida" && method != "a_star" && method != "beam") || threads < 1) {
    std::cerr << "usage: fifteen ida|a_star|beam [THREADS] < puzzles\n";
    return 2;
  }
  int number = 1;
  for (std::string line; std::getline(std::cin >> std::ws, line); ++number) {
    std::istringstream fields(line);
    std::array<int, 16> tiles{};
    for (int& tile : tiles) fields >> tile;
    if (!fields || !IsSolvable(tiles)) {
      std::cerr << "puzzle " << number << " is not a solvable arrangement of 0 to 15\n";
      return 2;
    }
    const std::optional<Moves> moves = Solve(Fifteen(tiles), method, threads);
    if (!moves) return 4;
    std::cout << moves->size() << " moves; the blank goes to";
    for (const Fifteen::Move move : *moves) std::cout << ' ' << int{move.to};
    std::cout << '\n' << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
