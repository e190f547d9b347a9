#include "io/piecemover/explanation.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/piecemover/verifier.h"
#include "io/display/table.h"
#include "io/json.h"

namespace shunt::piecemover {
namespace {

std::string BoundText(const Board& board, int lower_bound) {
  if (lower_bound == 0) return "Each colour is one group already, so no move is needed.\n";
  if (board.Counts()[kEmpty] == 0)
    return "The board is full, so no piece can move, and there is no answer.\n";
  return absl::StrCat("At least ", lower_bound, lower_bound == 1 ? " move is" : " moves are",
                      " needed.\n",
                      "The bound counts empty cells that must be filled at some time, since the "
                      "cells that are ever\n"
                      "occupied join all the pieces of each colour, and a move fills only one.\n",
                      board.ColoursPresent().size() > 1
                          ? "It lets the colours share those cells and counts nothing for sorting "
                            "them, so answers may be\nseveral times as long.\n"
                          : "");
}

}  // namespace

io::Explanation Explain(const Board& board, int lower_bound) {
  io::Json json = {
      {"game", "piecemover"}, {"lower_bound", lower_bound}, {"groups", io::Json::array()}};
  io::Table table{"Groups",
                  {"colour", "pieces", "groups", "lone pieces", "largest", "at row", "column"}};
  std::vector<Group> all = GroupsOf(board);
  std::ranges::stable_sort(all, std::greater(), &Group::pieces);
  for (const Colour colour : board.ColoursPresent()) {
    std::vector<Group> groups = all;
    std::erase_if(groups, [colour](const Group& group) { return group.colour != colour; });
    for (const Group& group : groups) {
      json["groups"].push_back({{"colour", colour},
                                {"pieces", group.pieces},
                                {"row", group.first.row},
                                {"column", group.first.column}});
    }
    const Group& largest = groups.front();
    table.rows.push_back({int{colour}, board.Counts()[colour], static_cast<int>(groups.size()),
                          static_cast<int>(std::ranges::count(groups, 1, &Group::pieces)),
                          largest.pieces, int{largest.first.row}, int{largest.first.column}});
  }
  return {absl::StrCat(BoundText(board, lower_bound), "\n", ToText(table)), io::ToLine(json)};
}

}  // namespace shunt::piecemover
