#include "engine/piecemover/fishbone/forest.h"

#include <algorithm>
#include <utility>

namespace shunt::piecemover {

Forest::Forest(const Board& board, const Board& spines)
    : lattice_(board.size), cells_(lattice_.cells()) {
  lattice_.ForEachCell(lattice_.board(), [&](int cell) {
    const Square square = lattice_.SquareOf(cell);
    cells_[cell].passing = spines[square] == kEmpty ? kAllColours : ~OnlyColour(spines[square]);
    if (board[square] != kEmpty) cells_[cell].own = OnlyColour(board[square]) & kOneOfEach;
  });
  for (const Colour colour : board.ColoursPresent()) LeadToSpine(spines, colour);
  lattice_.ForEachCell(lattice_.board(),
                       [this](int cell) { cost_ += cells_[cell].price = PriceOf(cell); });
}

void Forest::LeadToSpine(const Board& spines, Colour colour) {
  std::vector<Link> outwards;
  std::vector<bool> is_reached(cells_.size());
  const auto reach_from = [&](int next) {
    for (int way = 0; way < 4; ++way) {
      const int cell = Next(next, Reverse(way));
      if ((Passing(cell) & OnlyColour(colour)) == 0 || is_reached[cell]) continue;
      is_reached[cell] = true;
      outwards.push_back({cell, way});
    }
  };
  for (const Square square : spines.Pieces()) {
    if (spines[square] == colour) reach_from(lattice_.CellOf(square));
  }
  for (size_t next = 0; next < outwards.size();) reach_from(outwards[next++].cell);
  for (; !outwards.empty(); outwards.pop_back()) {
    const auto [cell, way] = outwards.back();
    cells_[cell].leaving[way] += DueToLeave(cell) & OnlyColour(colour);
  }
}

Load Forest::DueToLeave(int cell) const {
  Load load = cells_[cell].own;
  for (int way = 0; way < 4; ++way) load += Arriving(cell, way);
  return load & Passing(cell);
}

int Forest::PriceOf(int cell) const {
  const Cell& here = cells_[cell];
  int price = 0;
  for (int way = 0; way < 4; ++way) {
    const Load arriving = Arriving(cell, way);
    price -= (arriving & ~here.passing) != 0 ? kEntryDiscount : 0;
    if (here.leaving[way] == 0) continue;
    const int leaving = PiecesIn(here.leaving[way]);
    const int shoves = PiecesIn(arriving & here.passing);
    price += kMove * (std::max(leaving - shoves, 1) + std::max(leaving - kCapacity, 0));
    price += leaving > shoves && shoves > 0 && here.own == 0 ? kJunctionToll : 0;
  }
  return price;
}

inline Forest::Cell& Forest::Touch(int cell) {
  Cell& here = cells_[cell];
  if (std::exchange(here.edit, edits_) != edits_)
    saved_.push_back({cell, here.price, here.leaving});
  return here;
}

// Takes the load off the link, and off all that follow it.
void Forest::Withdraw(Link link, Load load) {
  while (true) {
    cells_[link.cell].leaving[link.way] -= load;
    link.cell = Next(link.cell, link.way);
    const Cell& here = Touch(link.cell);
    load &= here.passing;
    if (load == 0 || here.holds) return;
    // The colours may part here. The last of them are followed by this loop.
    for (Load part = 0; (part = load & ColoursIn(here.leaving[link.way])) != load; load -= part) {
      if (part != 0) Withdraw(link, part);
      link.way = (link.way + 1) % 4;
    }
  }
}

// False if some of the load would leave the board, or go round in a circle.
bool Forest::Send(Link link, Load load, int steps_left) {
  while (true) {
    cells_[link.cell].leaving[link.way] += load;
    link.cell = Next(link.cell, link.way);
    if (!IsOnBoard(link.cell) || --steps_left < 0) return false;
    const Cell& here = Touch(link.cell);
    load &= here.passing;
    if (load == 0 || here.holds) return true;
    if (Leaving(link.cell) == here.leaving[link.way]) continue;
    if (here.leaving[link.way] == 0) link.way = WayOf(link.cell, kAllColours);
    for (int way = 0; way < 4; ++way) {
      const Load part = way == link.way ? 0 : load & ColoursIn(here.leaving[way]);
      if (part != 0 && !Send({link.cell, way}, part, steps_left)) return false;
      load -= part;
    }
    if (load == 0) return true;
  }
}

// Pieces are held at the links' cells, so that each path is walked once however many links it has.
void Forest::TryEdit(std::span<const Link> links, Load colours, int allowance) {
  ++edits_;
  saved_.clear();
  for (size_t left = links.size(); left > 0; --left) {
    const int cell = links[left - 1].cell;
    Touch(cell).holds = true;
    for (int way = 0; way < 4; ++way) {
      if (const Load load = Leaving(cell, way) & colours; load != 0) Withdraw({cell, way}, load);
    }
  }
  bool all_arrive = true;
  for (const Link link : links) {
    if (!std::exchange(cells_[link.cell].holds, false) || !all_arrive) continue;
    const Load load = DueToLeave(link.cell) & colours;
    all_arrive = load == 0 || Send(link, load, 2 * lattice_.size());
  }
  if (all_arrive) {
    int rise = 0;
    for (const Saved& old : saved_)
      rise += (cells_[old.cell].price = PriceOf(old.cell)) - old.price;
    if (rise <= allowance) {
      cost_ += rise;
      return;
    }
  }
  for (const Saved& old : saved_) {
    cells_[old.cell].leaving = old.leaving;
    cells_[old.cell].price = old.price;
  }
}

}  // namespace shunt::piecemover
