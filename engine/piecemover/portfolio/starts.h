// The ways to begin a plan, as a table. portfolio.h says how they are chosen among.

#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "engine/piecemover/anneal/race.h"
#include "engine/piecemover/anneal/traits.h"
#include "engine/piecemover/puzzle.h"
#include "engine/search/budget.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

// What a start works with. The board's colours are 1, 2 and so on.
struct Task {
  Board board;
  Traits traits;
  Tuning tuning;
  Tuning fishbone_tuning;
  int threads;
  search::Random random;
  size_t moves_to_beat;
};

struct Start {
  const char* name;
  const char* phase;  // What it does.
  const char* help;
  bool (*suits)(const Board&, const Traits&);
  // Its part of the time that is left. One that takes all of it draws a fresh layout, and gives the
  // time back only if it fails.
  double share;
  std::optional<Plan> (*run)(Task&, search::Budget&);

  [[nodiscard]] bool is_fresh() const { return share == 1; }
};

bool IsMostlyJoined(const Board& board, const Traits& traits);
bool HasFewStrays(const Board& board, const Traits& traits);
bool HasPattern(const Board& board, const Traits& traits);
bool SuitsFishbone(const Board& board, const Traits& traits);
bool SuitsNetwork(const Board& board, const Traits& traits);
bool IsLoose(const Board& board, const Traits& traits);
inline bool IsAnyBoard(const Board& /*board*/, const Traits& /*traits*/) { return true; }

std::optional<Plan> StartByMending(Task& task, search::Budget& budget);
std::optional<Plan> StartByFerrying(Task& task, search::Budget& budget);
std::optional<Plan> StartByExtruding(Task& task, search::Budget& budget);
std::optional<Plan> StartInPlace(Task& task, search::Budget& budget);
std::optional<Plan> StartFromFishbone(Task& task, search::Budget& budget);
std::optional<Plan> StartFromNetwork(Task& task, search::Budget& budget);
std::optional<Plan> StartFromRibbon(Task& task, search::Budget& budget);
std::optional<Plan> StartBySpreading(Task& task, search::Budget& budget);

inline constexpr auto kStarts = std::to_array<Start>({
    {"mend", "joining groups by single pushes",
     "Try the pushes that join groups, if the board is mostly joined.", IsMostlyJoined, 0.2,
     StartByMending},
    {"ferry", "ferrying strays home", "Try carrying pieces home one by one, if few are astray.",
     HasFewStrays, 0.1, StartByFerrying},
    {"extrude", "pushing bridges out of the groups",
     "Try extruding bridges, on a board that is mostly joined.", IsMostlyJoined, 0.1,
     StartByExtruding},
    {"in_place", "bridging the groups where they stand",
     "Try a layout that keeps the groups, if there is a pattern.", HasPattern, 0.2, StartInPlace},
    {"fishbone", "annealing a fishbone",
     "Start from a fishbone, for 2 to 4 colours that are not dense.", SuitsFishbone, 1,
     StartFromFishbone},
    {"network", "annealing a network of tracks",
     "Failing that, start from a network, for 1 or 2 colours.", SuitsNetwork, 1, StartFromNetwork},
    {"ribbon", "annealing a ribbon",
     "Failing that, start from a ribbon, unless the pieces are packed.", IsLoose, 1,
     StartFromRibbon},
    {"spread", "spreading the pieces out", "Failing that, spread the pieces out for a ribbon.",
     IsAnyBoard, 1, StartBySpreading},
});

}  // namespace shunt::piecemover
