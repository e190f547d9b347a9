// The rules, played out on a plain board. Every answer is replayed here before it is written.

#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "engine/piecemover/puzzle.h"

namespace shunt::piecemover {

// A push that would put a piece off the board is legal and changes nothing. One that names no
// piece is an error.
absl::Status Play(Push push, Board& board);

// The board after pushes that are all legal.
Board Played(std::span<const Push> plan, Board board);

// Pieces of one colour that are connected.
struct Group {
  Colour colour = kEmpty;
  Square first;  // Row by row.
  int pieces = 0;
};

// Takes the piece's group off the board, and returns its squares.
std::vector<Square> TakeGroup(Board& board, Square piece);

std::vector<Group> GroupsOf(const Board& board);

// How many connected groups each colour forms, indexed by colour.
std::array<int, kMaxColours + 1> CountGroups(const Board& board);

// Names the first colour that is in several groups, and a cell of the smallest.
absl::Status CheckConnected(const Board& board);

absl::Status Verify(Board board, const Plan& plan);

}  // namespace shunt::piecemover
