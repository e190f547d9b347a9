#include "engine/piecemover/gather/conveyors.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/piecemover/gather/conveyor_rows.h"
#include "engine/piecemover/lattice.h"
#include "engine/piecemover/pushes/push_recorder.h"

namespace shunt::piecemover {
namespace {

using ByColour = std::array<int, kMaxColours + 1>;

// How many bins each colour needs, if a bin holds as many as there are rows above the conveyor.
ByColour CountBins(const Board& board, const std::vector<int>& rows) {
  ByColour pieces{};
  ByColour bins{};
  for (const Square piece : board.Pieces()) {
    const auto below = std::ranges::upper_bound(rows, piece.row);
    const int room = below == rows.begin() ? rows.front() : below[-1];
    const Colour colour = board[piece];
    bins[colour] = std::max(bins[colour], (++pieces[colour] + room - 1) / room);
  }
  return bins;
}

// Invariant: in the bins' columns, only sorted pieces lie north of the conveyor. Each colour fills
// its eastmost bin that has room, so the bins that it uses are adjacent.
class Sorter {
 public:
  Sorter(const Board& board, std::vector<int> rows)
      : recorder_(board),
        size_(board.size),
        rows_(std::move(rows)),
        colours_(board.ColoursPresent()),
        stored_(size_),
        feeders_(size_) {
    const ByColour bins = CountBins(board, rows_);
    const int width = std::reduce(bins.begin(), bins.end());
    const int westmost = std::ranges::min(board.Pieces(), {}, &Square::column).column;
    bins_.low = std::clamp((size_ - width) / 2, 0, westmost);
    bins_.high = bins_.low - 1;
    for (const Colour colour : colours_) first_bins_[colour] = bins_.high += bins[colour];
  }

  std::optional<Plan> Run() {
    if (bins_.high >= size_ - 1 || !ClearBins()) return std::nullopt;
    for (size_t index = 0; index < rows_.size(); ++index) {
      Begin(rows_[index], index + 1 < rows_.size() ? rows_[index + 1] : size_);
      // It takes several rounds only if more pieces lie west of their bins than the row can hold.
      do {
        if (!SweepEast()) return std::nullopt;
        SweepWest();
      } while (std::ranges::any_of(feeders_, [this](Range feeder) { return feeder.high > row_; }));
    }
    CloseBins();
    return recorder_.TakePlan();
  }

 private:
  [[nodiscard]] Colour At(int row, int column) const {
    return recorder_.board()[Square::At(row, column)];
  }
  bool Make(int row, int column, Direction direction) {
    return recorder_.Make({Square::At(row, column), direction});
  }

  // Moves the pieces out of the bins' columns, down to the first conveyor and off it.
  bool ClearBins() {
    for (int column = bins_.low; column <= bins_.high; ++column) {
      for (int row = 0; row <= rows_.front(); ++row) {
        if (At(row, column) != kEmpty && !Make(row, column, Direction::kSouth) &&
            !Make(row, column, Direction::kEast))
          return false;
      }
    }
    return true;
  }

  // Decides which pieces the conveyor takes: all that are left north of it, and those south of it
  // as far as the widest gap before the next.
  void Begin(int row, int next_row) {
    row_ = row;
    open_bins_ = first_bins_;
    for (const Colour colour : colours_) SkipFullBins(colour);
    for (int column = 0; column < size_; ++column) {
      Range& feeder = feeders_[column] = {bins_.Contains(column) ? row : 0, row};
      while (feeder.low < row && At(feeder.low, column) == kEmpty) ++feeder.low;
      const bool takes_all = bins_.Contains(column) || next_row == size_;
      int widest_gap = 0;
      for (int last = row, place = row + 1; place <= next_row; ++place) {
        if (place < next_row && At(place, column) == kEmpty) continue;
        if (takes_all || place - last > widest_gap) feeder.high = last;
        widest_gap = std::max(widest_gap, place - std::exchange(last, place));
      }
    }
  }

  void SkipFullBins(Colour colour) {
    while (open_bins_[colour] > 0 && stored_[open_bins_[colour]] >= row_) --open_bins_[colour];
  }

  // The colour of the piece that the column would feed next, if any.
  [[nodiscard]] Colour NextIn(int column) const {
    const Range feeder = feeders_[column];
    const int step = feeder.low < row_ ? -1 : 1;
    for (int row = row_ + step; feeder.Contains(row); row += step) {
      if (At(row, column) != kEmpty) return At(row, column);
    }
    return kEmpty;
  }

  void Feed(int column) {
    Range& feeder = feeders_[column];
    const bool from_north = feeder.low < row_;
    while (At(row_, column) == kEmpty) {
      from_north ? Make(feeder.low++, column, Direction::kSouth)
                 : Make(feeder.high--, column, Direction::kNorth);
    }
  }

  [[nodiscard]] bool IsWestOfItsBin(Colour colour, int column) const {
    return colour != kEmpty && column < open_bins_[colour];
  }

  void DropIntoBins() {
    for (const Colour colour : colours_) {
      for (int& bin = open_bins_[colour]; At(row_, bin) == colour; SkipFullBins(colour)) {
        Make(row_, bin, Direction::kNorth);
        ++stored_[bin];
      }
    }
  }

  // Brings the pieces that lie west of their bins past them. False if the train meets the edge.
  bool SweepEast() {
    int room = size_ - 1 - bins_.high;
    for (int column = 0; column < size_; ++column) room -= At(row_, column) != kEmpty ? 1 : 0;
    for (int column = bins_.low; column < bins_.high; ++column) {
      const auto must_feed = [&] {
        for (int row = row_ + 1; row <= feeders_[column].high && room > 0; ++row) {
          if (IsWestOfItsBin(At(row, column), column)) return true;
        }
        return false;
      };
      for (DropIntoBins(); IsWestOfItsBin(At(row_, column), column) || must_feed();
           DropIntoBins()) {
        if (At(row_, column) == kEmpty) {
          Feed(column);
          --room;
        } else if (!Make(row_, column, Direction::kEast)) {
          return false;
        }
      }
    }
    return true;
  }

  void SweepWest() {
    const auto can_feed = [this](int column) {
      return NextIn(column) != kEmpty && !IsWestOfItsBin(NextIn(column), column);
    };
    // A piece that waits on the conveyor is shoved for nothing.
    for (int column = bins_.low; column < size_; ++column) {
      if (At(row_, column) == kEmpty && can_feed(column)) Feed(column);
    }
    for (int column = size_ - 1; column >= bins_.low; --column) {
      for (DropIntoBins(); At(row_, column) != kEmpty || can_feed(column); DropIntoBins()) {
        if (At(row_, column) == kEmpty) {
          Feed(column);
        } else {
          Make(row_, column, Direction::kWest);
        }
      }
    }
  }

  // Each bin's pieces are pushed together, up to a row that all the bins have reached.
  void CloseBins() {
    const auto top_of = [this](int column) {
      int row = 0;
      while (row < size_ && At(row, column) == kEmpty) ++row;
      return row;
    };
    for (int low = bins_.low; const Colour colour : colours_) {
      const int high = first_bins_[colour];
      int top = size_;
      for (int column = low; column <= high; ++column) top = std::min(top, top_of(column));
      for (; low <= high; ++low) {
        for (int row = row_ - 1; row >= top + stored_[low]; --row) {
          if (At(row, low) != kEmpty) Make(row, low, Direction::kNorth);
        }
      }
    }
  }

  PushRecorder recorder_;
  int size_;
  std::vector<int> rows_;
  std::vector<Colour> colours_;
  Range bins_;               // The columns of them all.
  ByColour first_bins_{};    // The eastmost of each colour,
  ByColour open_bins_{};     // and the one that it is filling.
  std::vector<int> stored_;  // By column.
  int row_ = 0;              // The conveyor that is in use.
  std::vector<Range>
      feeders_;  // By column, the rows of the furthest pieces that it has yet to feed.
};

}  // namespace

std::optional<Plan> SortOnConveyors(const Board& board) {
  if (board.Pieces().empty()) return Plan();
  // The more pieces there are near the top, the more room the bins need above the first conveyor.
  for (const int tenths : {1, 2, 4, 5, 7}) {
    const int first = std::max(board.size * tenths / 10, 1);
    const int most_pieces = board.size / (tenths == 1 ? 2 : 2 * tenths);
    if (auto plan = Sorter(board, ConveyorRows(board, first, most_pieces)).Run()) return plan;
  }
  return std::nullopt;
}

}  // namespace shunt::piecemover
