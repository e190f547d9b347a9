#include "engine/straightline/exact/position.h"

#include <algorithm>
#include <span>

#include "engine/search/random.h"

namespace shunt::straightline {

Position::Position(const IdleBoard& idle, Goal goal, int shuffle)
    : time(idle.deadline()), holes(goal.holes) {
  wanted.fill(kNoGap - 1);
  int places = 0;
  idle.script().grid().ForEachOnLine(goal.line, [&](Cell cell) { wanted[places++] = cell; });
  if (shuffle > 0) search::Random(shuffle).Shuffle(std::span(wanted).first(places));
}

void Position::TakeBack(const BackwardMove& move, const IdleBoard& idle, Colour colour) {
  const auto carry = [this](CellSwap swap) {
    for (Cell& cell : wanted) cell = swap.Carry(cell);
    gap = swap.Carry(gap);
  };
  --time;
  if (gap == kNoGap) gap = move.swap.b;
  if (move.swap.a == move.swap.b) {
    wait_asleep = false;
  } else {
    const std::span<const Colour> colours = idle.at(time);
    if (move.swap.a != gap) {
      holes += static_cast<int>(colours[move.swap.a] == colour) -
               static_cast<int>(colours[move.swap.b] == colour);
    }
    asleep.RemovePlace(move.place);  // Two swaps of one wanted cell do not commute.
    carry(move.swap);
  }
  if (time > 0 && idle.script().EndsTurn(time - 1)) {
    const std::span<const CellSwap> replies = idle.script().replies(time - 1);
    std::for_each(replies.rbegin(), replies.rend(), carry);
    asleep = {};
    wait_asleep = false;
  }
}

}  // namespace shunt::straightline
