// A small board as a problem for the library's beam and IDA*, searched push by push.

#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "engine/piecemover/bounds/dual_ascent.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// A board with few pieces, push by push, for the search core. It is a sorted list of the pieces, so
// its costs do not grow with the board's size.
class Position {
 public:
  static constexpr int kMaxPieces = 64;

  struct Move {
    Push push;
    uint8_t run = 0;  // The number of pieces that move.
  };
  using Pieces = absl::InlinedVector<Piece, 16>;

  explicit Position(const Board& board);

  void ForEachMove(auto visit) {
    // A copy, because `visit` reorders the pieces for a while.
    for (const Piece piece : Pieces(pieces_)) {
      for (const Direction direction : kDirections) {
        const Push push{piece.square, direction};
        if (const uint8_t run = RunOf(push); run > 0) visit(Move{push, run});
      }
    }
  }
  void Apply(const Move& move);
  void Undo(const Move& move);
  [[nodiscard]] bool IsGoal() const { return Gaps() == 0; }
  [[nodiscard]] uint64_t Hash() const;
  [[nodiscard]] const Pieces& Key() const { return pieces_; }

  // A lower bound on the moves left.
  [[nodiscard]] int LeastMoves() const;

  // Two for each empty cell along a shortest spanning tree of each colour, and one for each break.
  // This guess guides a beam well, but is no bound.
  [[nodiscard]] int Gaps() const;

 private:
  [[nodiscard]] uint8_t RunOf(Push push) const;  // 0 if the run would leave the board.
  [[nodiscard]] int CellsToBridge(const Piece& from) const;

  int size_;
  Pieces pieces_;
};

// A position for IDA*. It takes the Steiner bound of each position that is expanded, and if that
// leaves no move to spare, tries only the pushes that fill a cell which the bound counts.
class BoundedPosition : public Position {
 public:
  using Position::Position;

  [[nodiscard]] int Bound() const { return LeastMoves(); }
  bool SetBound(int moves) {
    moves_left_ = moves;
    return true;
  }
  void ForEachMove(auto visit) {
    for (const Move& move : UsefulMoves()) visit(move);
  }
  void Apply(const Move& move) {
    Position::Apply(move);
    --moves_left_;
  }
  void Undo(const Move& move) {
    Position::Undo(move);
    ++moves_left_;
  }

 private:
  [[gnu::noinline]] absl::InlinedVector<Move, 64> UsefulMoves();

  int moves_left_ = 0;
  DualAscent ascent_;
};

// The same, ranked for beam search.
struct GuidedPosition : Position {
  using Position::Position;
  [[nodiscard]] int Estimate() const { return Gaps(); }
};

}  // namespace shunt::piecemover
