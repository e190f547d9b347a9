#include "engine/piecemover/network/network.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/piecemover/lattice.h"
#include "engine/piecemover/network/flow_solver.h"
#include "engine/piecemover/network/track_search.h"
#include "engine/piecemover/network/tracks.h"

namespace shunt::piecemover {
namespace {

constexpr double kTurnSeconds = 0.02;
constexpr double kLeastRounds = 12;
constexpr double kMostRounds = 1000;
constexpr int kLongestReach = 64;
constexpr int kEditsPerStep = 8;

// Longer trains seldom pay, and short tables are faster.
int ReachFor(double spacing) { return spacing < 2.8 ? 8 : 16; }

Traffic OthersThan(size_t colour, const Network& network) {
  Traffic others(network[colour].size());
  for (const Traffic& traffic : network) {
    for (size_t cell = 0; cell < others.size() && &traffic != &network[colour]; ++cell) {
      others[cell].ends |= traffic[cell].ends;
      for (int way = 0; way < 4; ++way)
        others[cell].departures[way] += traffic[cell].departures[way];
    }
  }
  return others;
}

}  // namespace

std::optional<Network> AnnealNetwork(const Board& board, const Board& layout,
                                     const NetworkOptions& options, search::Random& random,
                                     search::Budget& budget) {
  const Lattice lattice(board.size);
  std::vector<TrackSearch> searches;
  Network network;
  for (const Colour colour : board.ColoursPresent()) {
    searches.emplace_back(Tracks(board, layout, colour), options.spacing);
    network.emplace_back(lattice.cells());
  }
  for (const Square square : layout.Pieces())
    network[layout[square] - 1][lattice.CellOf(square)].ends = true;

  // The first tracks may need longer tables than good ones do.
  const int least_reach = ReachFor(options.spacing);
  FlowSolver solver(lattice, least_reach);
  const int rounds = static_cast<int>(
      std::clamp<double>(options.seconds / kTurnSeconds / static_cast<double>(network.size()),
                         kLeastRounds, kMostRounds));
  for (int round = 0; round < rounds && (round == 0 || !budget.Exhausted()); ++round) {
    if (round == rounds / 8 && solver.reach() > least_reach)
      solver = FlowSolver(lattice, least_reach);
    const double temperature = options.schedule.TemperatureAt((round + 0.5) / rounds);
    search::Budget round_budget = budget.Stage(1.0 / (rounds - round));
    for (size_t colour = 0; colour < network.size(); ++colour) {
      while (!searches[colour].Resume(solver, OthersThan(colour, network))) {
        if (solver.reach() == kLongestReach) return std::nullopt;
        solver = FlowSolver(lattice, 2 * solver.reach());
      }
      search::Budget turn = round_budget.Stage(1.0 / static_cast<double>(network.size() - colour));
      search::Anneal(searches[colour], {temperature, temperature, kEditsPerStep}, random, turn);
      network[colour] = solver.CheapestTraffic();
    }
    if (searches.size() == 1 && searches.front().cost() <= options.enough) break;
  }
  return network;
}

Board LayoutOf(const Network& network, int size) {
  const Lattice lattice(size);
  Board layout = Board::Empty(size);
  for (Colour colour = 1; const Traffic& traffic : network) {
    lattice.ForEachCell(lattice.board(), [&](int cell) {
      if (traffic[cell].ends) layout[lattice.SquareOf(cell)] = colour;
    });
    ++colour;
  }
  return layout;
}

std::vector<Journey> JourneysOf(Network network, const Board& board) {
  const Lattice lattice(board.size);
  std::vector<Journey> journeys;
  for (const Square start : board.Pieces()) {
    Traffic& left = network[board[start] - 1];
    int cell = lattice.CellOf(start);
    for (int heading = 0; !std::exchange(left[cell].ends, false);
         cell += lattice.offsets()[heading]) {
      std::array<int16_t, 4>& departures = left[cell].departures;
      if (departures[heading] == 0)
        heading = std::ranges::max_element(departures) - departures.begin();
      --departures[heading];
    }
    journeys.push_back({board[start], start, lattice.SquareOf(cell)});
  }
  return journeys;
}

}  // namespace shunt::piecemover
