// Puts the moves of a timetable in an order in which they can be made: a topological sort.
//
// A move is a chain of steps, each shoved by the one behind it. It needs the steps that brought its
// pieces there, and the departure from the cell ahead of it. Those needs can form a cycle, which is
// a deadlock. A depth-first search through them finds either an order or such a cycle.
//
// Traffic on a tree cannot deadlock, so the search skips *feeders*: cells that are left by one side
// only, and entered only from other feeders. Most of a sparse board's steps are made on those.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/piecemover/puzzle.h"
#include "engine/piecemover/timetable/route.h"
#include "engine/piecemover/timetable/timetable.h"

namespace shunt::piecemover {

class Dispatcher {
 public:
  explicit Dispatcher(Timetable& timetable);

  // Gives up shoves until no deadlock is left. Each costs a move.
  void BreakDeadlocks();

  // Takes note that these routes have been added or removed.
  void Review(std::span<const Route> routes);
  // Whether they made a deadlock in a timetable that had none.
  [[nodiscard]] bool FindsDeadlockAlong(std::span<const Route> routes);

  // As many as the timetable's cost, once it is free of deadlocks.
  static Plan Pushes(Timetable timetable);

 private:
  // A step is named by its departure.
  struct Need {
    Stop step;
    int by;  // A place in `open_`.
  };
  // A move whose needs are being searched.
  struct Move {
    int first;   // Its rearmost step's place in `open_`. The others follow.
    Need cause;  // What led to it.
    int needs;   // Those below this place in `needs_` belong to earlier moves.
  };
  struct Marks {
    Slots opened = 0;
    Slots done = 0;
  };

  void Review(int cell);
  bool Search(Stop step);
  bool Resume();
  [[nodiscard]] Stop RearOf(Stop step, Direction direction) const;
  void Open(Need need);
  void Close();
  void Require(Stop step);
  void BreakCycle();
  void Forget();

  Timetable& timetable_;
  std::vector<uint8_t> feeders_;
  std::vector<Marks> marks_;
  std::vector<int> marked_;
  std::vector<Stop> open_;
  std::vector<Move> moves_;
  std::vector<Need> needs_;
  Plan* pushes_ = nullptr;
};

}  // namespace shunt::piecemover
