#include "engine/piecemover/pushes/loosen.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/piecemover/pushes/push_recorder.h"

namespace shunt::piecemover {
namespace {

constexpr double kPitch = 1.7;

// The nearest places that are a pitch apart, in the same order. Less the pitches before it, each is
// no lower than the last, so this is isotonic regression, by pooling adjacent violators.
std::vector<int> SpreadOut(const std::vector<int>& places, int size) {
  struct Pool {
    double sum;
    int count;
    [[nodiscard]] double mean() const { return sum / count; }
  };
  const int gaps = static_cast<int>(places.size()) - 1;
  const double pitch = std::min(kPitch, (size - 1.0) / std::max(gaps, 1));
  std::vector<Pool> pools;
  for (int index = 0; index <= gaps; ++index) {
    Pool pool{places[index] - pitch * index, 1};
    for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back())
      pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
    pools.push_back(pool);
  }
  std::vector<int> spread;
  for (const Pool& pool : pools) {
    const double first =
        std::round(std::clamp(pool.mean(), 0.0, std::max(size - 1 - pitch * gaps, 0.0)));
    for (int member = 0; member < pool.count; ++member) {
      const int index = static_cast<int>(spread.size());
      spread.push_back(std::min(static_cast<int>(first + pitch * index), size - 1 - gaps + index));
    }
  }
  return spread;
}

// Moves those pieces of a line that must go `ahead`, the rearmost first, so that it shoves the
// rest.
void PushAlong(Square origin, Direction ahead, const std::vector<int>& goals, Board& board,
               Plan& plan) {
  int place = -1;
  for (const int goal : goals) {
    while (board[origin.Towards(ahead, ++place)] == kEmpty) {
    }
    for (; place < goal; ++place) {
      plan.push_back({origin.Towards(ahead, place), ahead});
      Play(plan.back(), board).IgnoreError();
    }
  }
}

void LoosenLine(Square origin, Direction ahead, Board& board, Plan& plan) {
  const int last = board.size - 1;
  std::vector<int> places;
  for (int place = 0; place <= last; ++place) {
    if (board[origin.Towards(ahead, place)] != kEmpty) places.push_back(place);
  }
  std::vector<int> goals = SpreadOut(places, board.size);
  PushAlong(origin, ahead, goals, board, plan);
  std::reverse(goals.begin(), goals.end());
  for (int& goal : goals) goal = last - goal;
  PushAlong(origin.Towards(ahead, last), Opposite(ahead), goals, board, plan);
}

}  // namespace

bool IsPacked(const Board& board) {
  constexpr int kOneIn = 8;
  const std::vector<Square> pieces = board.Pieces();
  const auto is_buried = [&](Square piece) {
    bool buried = true;
    for (const Direction first : kDirections) {
      for (const Direction second : kDirections) {
        for (const Square near : {piece.Towards(first), piece.Towards(first).Towards(second)})
          buried &= !board.Contains(near) || board[near] != kEmpty;
      }
    }
    return buried;
  };
  return kOneIn * std::ranges::count_if(pieces, is_buried) > std::ssize(pieces);
}

Plan Loosen(Board board) {
  Plan plan;
  for (int row = 0; row < board.size; ++row)
    LoosenLine(Square::At(row, 0), Direction::kEast, board, plan);
  for (int column = 0; column < board.size; ++column)
    LoosenLine(Square::At(0, column), Direction::kSouth, board, plan);
  return plan;
}

Plan MoveOffEdges(const Board& board, const Group& group) {
  constexpr int kLane = 2;
  Board members = Board::Empty(board.size);
  for (Board others = board; const Square member : TakeGroup(others, group.first))
    members[member] = group.colour;
  PushRecorder recorder(board);
  for (const Direction inwards : kDirections) {
    for (int depth = 0; depth < kLane; ++depth) {
      for (const Square member : members.Pieces()) {
        const Push push{member, inwards};
        if (!board.Contains(member.Towards(inwards, -1 - depth)) && recorder.Make(push))
          Play(push, members).IgnoreError();
      }
    }
  }
  return recorder.TakePlan();
}

}  // namespace shunt::piecemover
