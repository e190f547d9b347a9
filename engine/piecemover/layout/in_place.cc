#include "engine/piecemover/layout/in_place.h"

#include <bitset>
#include <cmath>
#include <vector>

#include "engine/piecemover/grid/layout.h"
#include "engine/piecemover/grid/outwards.h"
#include "engine/piecemover/grid/shortest_paths.h"
#include "engine/piecemover/layout/thicken.h"

namespace shunt::piecemover {
namespace {

// Lays one colour, in a layout where the `finished` ones must stay connected.
class Bridger {
 public:
  using Colours = std::bitset<kMaxColours + 1>;

  Bridger(const Board& board, Layout& layout, Colour colour, Colours finished,
          search::Random& random, search::Budget& budget)
      : board_(board),
        layout_(layout),
        lattice_(layout.lattice()),
        colour_(colour),
        finished_(finished),
        random_(random),
        budget_(budget),
        side_(random.Pick(kDirections)),
        lean_(random.Chance(0.7) ? 1.0 / board.size : 0),
        paths_(lattice_.cells()),
        joined_(lattice_.cells()),
        barred_(lattice_.cells()) {}

  bool Run() {
    const std::optional<int> root = Root();
    if (!root) return false;
    layout_.Set(*root, colour_);
    if (!Grow(*root)) return false;
    lattice_.ForEachCell(lattice_.board(), [this](int cell) {
      if (layout_[cell] == colour_ && !joined_[cell]) layout_.Set(cell, kEmpty);
    });
    return Trim();
  }

 private:
  // A random piece, which is likely to be of a large group, or else a free cell near one.
  std::optional<int> Root() {
    std::vector<Square> pieces = board_.Pieces();
    std::erase_if(pieces, [this](Square square) { return board_[square] != colour_; });
    std::optional<int> root;
    SearchOutwards(board_, random_.Pick(pieces), [&](Square square) {
      const int cell = lattice_.CellOf(square);
      if (layout_[cell] == colour_ || (layout_[cell] == kEmpty && layout_.count(colour_) == 0))
        root = cell;
      return root.has_value();
    });
    return root;
  }

  // Bridges lean to one side of the board, which leaves the other side to the other colours.
  [[nodiscard]] std::optional<double> CostOfTaking(int cell) {
    constexpr double kDisplacing = 2.5;
    constexpr double kCutting = 12;
    const Colour there = layout_[cell];
    if (there == colour_) return 0;
    if (there == Layout::kHidden || barred_[cell]) return std::nullopt;
    const bool cuts = there != kEmpty && layout_.GroupsAround(cell, there) > 1;
    if (cuts && finished_[there]) return std::nullopt;
    const Square square = lattice_.SquareOf(cell);
    const int along = side_ < Direction::kWest ? square.row : square.column;
    const int from_side = IndexOf(side_) % 2 == 0 ? along : board_.size - 1 - along;
    const double cost = there == kEmpty ? 1 : (cuts ? kCutting : kDisplacing);
    return cost * (1 + lean_ * from_side) + 0.001 * random_.Unit();
  }

  // Joins the nearest group by a shortest path, again and again (Takahashi and Matsuyama, 1980).
  bool Grow(int root) {
    joined_[root] = true;
    paths_.Reach(root, ShortestPaths::kNoParent, 0);
    while (const std::optional<int> cell = paths_.TakeNearest()) {
      if (layout_[*cell] == colour_ && !joined_[*cell]) {
        if (!Join(*cell) && budget_.Interrupted()) return false;
        continue;
      }
      for (const int offset : lattice_.offsets()) {
        const int next = *cell + offset;
        if (paths_.cost(next) <= paths_.cost(*cell)) continue;
        if (const std::optional<double> cost = CostOfTaking(next)) paths_.Offer(next, *cell, *cost);
      }
    }
    return true;
  }

  // False if the bridge stops short, where it would cut a finished colour.
  bool Join(int piece) {
    constexpr int kEffort = 200;
    std::vector<int> path;
    for (int cell = piece; !joined_[cell]; cell = paths_.parent(cell)) path.push_back(cell);
    for (; !path.empty(); path.pop_back()) {
      const int cell = path.back();
      const Colour there = layout_[cell];
      if (finished_[there] && (layout_.count(there) == 1 || !layout_.CanSpare(cell, kEffort))) {
        Bar(cell);
        return false;
      }
      if (there != colour_) bridges_.push_back(cell);
      layout_.Set(cell, colour_);
      joined_[cell] = true;
      paths_.Reach(cell, ShortestPaths::kNoParent, 0);
    }
    return true;
  }

  // Forgets every path through the cell, and lets the cells around those look for other ways.
  void Bar(int barred) {
    std::vector<int> forgotten = {barred};
    barred_[barred] = true;
    paths_.Forget(barred);
    for (size_t index = 0; index < forgotten.size(); ++index) {
      for (const int offset : lattice_.offsets()) {
        const int cell = forgotten[index] + offset;
        if (paths_.parent(cell) == forgotten[index]) {
          paths_.Forget(cell);
          forgotten.push_back(cell);
        } else if (std::isfinite(paths_.cost(cell))) {
          paths_.Reach(cell, paths_.parent(cell), paths_.cost(cell));
        }
      }
    }
  }

  // From the far ends first, so that a small group walks back along its bridge.
  bool Trim() {
    int excess = layout_.count(colour_) - board_.Counts()[colour_];
    for (auto bridge = bridges_.rbegin(); excess > 0 && bridge != bridges_.rend(); ++bridge) {
      if (budget_.Interrupted()) return false;
      std::optional<int> spare = NearestSpare(*bridge, 0);
      if (!spare) spare = NearestSpare(*bridge, lattice_.cells());
      for (; spare && excess > 0; spare = LooseBridgeBeside(*spare), --excess)
        layout_.Set(*spare, kEmpty);
    }
    return excess <= 0;
  }

  std::optional<int> NearestSpare(int centre, int effort) {
    std::optional<int> spare;
    SearchOutwards(board_, lattice_.SquareOf(centre), [&](Square square) {
      const int cell = lattice_.CellOf(square);
      if (layout_[cell] == colour_ && layout_.CanSpare(cell, effort)) spare = cell;
      return spare.has_value();
    });
    return spare;
  }

  std::optional<int> LooseBridgeBeside(int cell) {
    for (const int offset : lattice_.offsets()) {
      const int next = cell + offset;
      if (layout_[next] == colour_ && board_[lattice_.SquareOf(next)] != colour_ &&
          layout_.CanSpare(next, 0))
        return next;
    }
    return std::nullopt;
  }

  const Board& board_;
  Layout& layout_;
  Lattice lattice_;
  Colour colour_;
  Colours finished_;
  search::Random& random_;
  search::Budget& budget_;
  Direction side_;
  double lean_;
  ShortestPaths paths_;  // From the cells that are joined.
  std::vector<bool> joined_;
  std::vector<bool> barred_;  // A finished colour cannot spare these cells.
  std::vector<int> bridges_;  // Their cells, in the order of joining.
};

}  // namespace

std::optional<Board> LayInPlace(const Board& board, search::Random& random,
                                search::Budget& budget) {
  Layout layout(board);
  std::vector<Colour> colours = board.ColoursPresent();
  random.Shuffle(colours);
  Bridger::Colours finished;
  for (const Colour colour : colours) {
    if (budget.Interrupted() || !Bridger(board, layout, colour, finished, random, budget).Run())
      return std::nullopt;
    finished[colour] = true;
  }
  Board cells = layout.ToBoard();
  return Thicken(cells, board, random) ? std::optional(cells) : std::nullopt;
}

}  // namespace shunt::piecemover
