#include "engine/piecemover/pushes/push_recorder.h"

namespace shunt::piecemover {

bool PushRecorder::Make(Push push) {
  Square hole = push.from;
  while (board_.Contains(hole) && board_[hole] != kEmpty) hole = hole.Towards(push.direction);
  if (!board_.Contains(hole)) return false;
  Colour carried = kEmpty;
  for (Square square = push.from; square != hole; square = square.Towards(push.direction))
    std::swap(carried, board_[square]);
  board_[hole] = carried;
  plan_.push_back(push);
  return true;
}

bool PushRecorder::Vacate(Square square) {
  if (board_[square] == kEmpty) return true;
  queue_ = {{square, 0, {}}};
  Lock(square);
  size_t hole = 0;
  for (; hole < queue_.size() && board_[queue_[hole].square] != kEmpty; ++hole) {
    for (const Direction direction : kDirections) {
      const Square next = queue_[hole].square.Towards(direction);
      if (!IsOpen(next)) continue;
      Lock(next);
      queue_.push_back({next, hole, direction});
    }
  }
  for (const Visit& visit : queue_) locked_[visit.square] = 0;
  if (hole == queue_.size()) return false;
  // Steps in one line are a single push from the rear.
  for (; hole != 0; hole = queue_[hole].parent) {
    const Visit& before = queue_[queue_[hole].parent];
    if (queue_[hole].parent == 0 || before.direction != queue_[hole].direction)
      Make({before.square, queue_[hole].direction});
  }
  return true;
}

bool PushRecorder::Carry(Push push) {
  Lock(push.from);
  const bool has_room = Vacate(push.from.Towards(push.direction));
  locked_[push.from] = 0;
  return has_room && Make(push);
}

}  // namespace shunt::piecemover
