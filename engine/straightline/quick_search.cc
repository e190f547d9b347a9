#include "engine/straightline/quick_search.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "engine/straightline/small_script.h"
#include "engine/straightline/small_set.h"

namespace shunt::straightline {
namespace {

constexpr int kSlots = SmallScript::kMaxSlots;
constexpr int kMaxLines = Line::CountOn(SmallSet::kMaxSize);
using Lines = std::array<SmallSet, kMaxLines>;

constexpr auto kLinesBySize = [] {
  std::array<Lines, SmallSet::kMaxSize + 1> all{};
  for (int size = kMinSize; size <= SmallSet::kMaxSize; ++size) {
    for (int line = 0; line < Line::CountOn(size); ++line) {
      for (int place = 0; place < size; ++place) {
        const Square square = Line::Numbered(line, size).SquareAt(place, size);
        all[size][line] = all[size][line] | SmallSet::Of(square);
      }
    }
  }
  return all;
}();

class QuickSearch {
 public:
  QuickSearch(const Puzzle& puzzle, int64_t positions)
      : size_(puzzle.board.size), script_(puzzle.turns), positions_left_(positions) {
    std::array<SmallSet, kMaxColours>& start = idle_[0];
    start.fill(SmallSet::None());
    const Colour* colour = puzzle.board.colours.data();
    for (int y = 0; y < size_; ++y) {
      for (int x = 0; x < size_; ++x, ++colour) {
        start[*colour] = start[*colour] | SmallSet::Of(Square::At(x, y));
      }
    }
    for (int index = 0; index < kMaxColours; ++index) {
      board_ = board_ | start[index];
      if (!start[index].empty()) colours_ = index + 1;
    }
  }

  Outcome Run() {
    while (RaiseDeadline()) {
      for (int holes = 0; holes <= std::min(deadline_, size_); ++holes) {
        for (const Goal goal : std::span(goals_[holes]).first(goal_counts_[holes])) {
          if (!Aim(goal) || !TakeBack(deadline_ - 1, line_, {})) continue;
          if (positions_left_ < 0) return {.lower_bound = deadline_};
          return {.plan = PlayForward(), .lower_bound = deadline_};
        }
      }
    }
    return {.lower_bound = deadline_ + 1};
  }

  [[nodiscard]] int64_t positions_left() const { return std::max<int64_t>(positions_left_, 0); }

 private:
  struct Goal {
    uint8_t line;
    Colour colour;
  };
  // What has been tried in this turn. A swap that failed before another also fails after it if the
  // two commute, which they do unless the other one vacated the cell that it draws on.
  struct Tried {
    SmallSet failed = SmallSet::None();  // Wanted cells whose swaps have all failed.
    SmallSet vacated = SmallSet::None();
  };

  bool RaiseDeadline() {
    if (!script_.AddSlot()) return false;
    const int slot = deadline_++;
    for (int colour = 0; colour < colours_ && slot > 0; ++colour) {
      idle_[slot][colour] = script_.Into(slot, idle_[slot - 1][colour]);
    }
    if (script_.BeginsTurn(slot)) ListGoals(idle_[slot]);
    return true;
  }

  void ListGoals(const std::array<SmallSet, kMaxColours>& pieces) {
    goal_counts_ = {};
    const int colours = colours_;
    const Lines& lines = kLinesBySize[size_];
    for (int line = 0, count = Line::CountOn(size_); line < count; ++line) {
      for (int colour = 0; colour < colours; ++colour) {
        const int holes = (lines[line] - pieces[colour]).size();
        goals_[holes][goal_counts_[holes]++] = {static_cast<uint8_t>(line),
                                                static_cast<Colour>(colour)};
      }
    }
  }

  [[nodiscard]] SmallSet Neighbours(int slot, SmallSet cells) const {
    return cells.Neighbours(script_.step(slot)) & board_;
  }

  // Makes the field that goal_field.h describes. Returns false if the nearest pieces are too far.
  bool Aim(Goal goal) {
    line_ = kLinesBySize[size_][goal.line];
    colour_ = goal.colour;
    const SmallSet pieces = idle_[0][colour_];
    std::array<SmallSet, kSlots + 1> within;  // The pieces within so many swaps of the line.
    std::array<SmallSet, kSlots> nearer;      // By slot, the cells within one swap fewer.
    int slack = deadline_;
    int radius = 0;
    tolls_ = 0;
    for (;; ++radius) {
      SmallSet cells = line_;
      for (int slot = deadline_ - 1; slot >= 0; --slot) {
        const SmallSet stepped = radius > 0 ? Neighbours(slot, nearer[slot]) : SmallSet::None();
        nearer[slot] = cells;
        cells = script_.OutOf(slot, cells | stepped);
      }
      within[radius] = cells & pieces;
      const int missing = size_ - within[radius].size();
      if (missing <= 0) break;
      slack -= missing;
      if (slack < 0) return false;
      tolls_ += size_ - missing;
    }

    // Each piece of a win pays at least the radius, so none can pay more than this.
    dearest_ = radius + slack;
    for (int price = 0; price <= dearest_; ++price) {
      SmallSet cells = price < radius ? pieces - within[radius - price - 1] : pieces;
      field_[0][price] = cells;
      for (int slot = 1; slot < deadline_; ++slot) {
        if (price > 0) cells = cells | Neighbours(slot - 1, field_[slot - 1][price - 1]);
        field_[slot][price] = cells = script_.Into(slot, cells);
      }
    }
    return true;
  }

  // Whether the colour can be on `wanted` just after the slot's swap. Also true, to end the search,
  // once the positions run out.
  bool TakeBack(int slot, SmallSet wanted, Tried tried) {
    if (--positions_left_ < 0) return true;
    const SmallSet* field = field_[slot].data();
    const SmallSet pieces = idle_[slot][colour_];
    const SmallSet beyond = wanted - field[dearest_];
    const int must_mend = (wanted - pieces).size() - slot;
    if (std::max(beyond.size(), must_mend) > 1) return false;
    int slack = tolls_ + slot;
    for (int price = 0; price < dearest_; ++price) slack -= (wanted - field[price]).size();

    const SmallSet sources = (must_mend > 0 ? pieces : board_) - wanted;
    SmallSet movers = SmallSet::None();
    for (int price = 0; price <= std::min(dearest_, dearest_ + slack); ++price) {
      const SmallSet dear = price > slack ? wanted - field[price - slack - 1] : wanted;
      movers = movers | (dear & Neighbours(slot, field[price] & sources));
    }
    if (!beyond.empty()) movers = movers & beyond;
    if (must_mend > 0) movers = movers - pieces;
    movers = movers - (tried.failed - Neighbours(slot, tried.vacated));
    tried.failed = tried.failed | (wanted - movers);

    while (!movers.empty()) {
      const SmallSet to = movers.First();
      movers = movers ^ to;
      int limit = slack;
      for (int price = 0; price < dearest_; ++price) limit += (to & field[price]).empty() ? 1 : 0;
      SmallSet froms = Neighbours(slot, to) & sources & field[std::min(limit, dearest_)];
      if (!(to & tried.failed).empty()) froms = froms & tried.vacated;
      while (!froms.empty()) {
        const SmallSet from = froms.First();
        froms = froms ^ from;
        const Tried next{tried.failed - to, tried.vacated | to};
        if (Play(slot, to | from, wanted, next)) return true;
      }
      tried.failed = tried.failed | to;
    }
    const bool may_wait = slot + 1 < deadline_ && slack >= 0 && must_mend <= 0 && beyond.empty();
    return may_wait && Play(slot, SmallSet::None(), wanted, tried);
  }

  // An empty pair is a wait.
  bool Play(int slot, SmallSet pair, SmallSet wanted, const Tried& tried) {
    path_[slot] = pair;
    wanted = wanted ^ pair;
    if (slot == 0) return (wanted - idle_[0][colour_]).empty();
    return TakeBack(slot - 1, script_.OutOf(slot, wanted),
                    script_.BeginsTurn(slot) ? Tried{} : tried);
  }

  // Fails in the rare games that need more care: if there is no pair to wait with, or the line is
  // full before the last swap.
  [[nodiscard]] std::optional<Plan> PlayForward() const {
    Plan plan(deadline_);
    SmallSet pieces = idle_[0][colour_];
    for (int slot = 0; slot < deadline_; ++slot) {
      pieces = script_.Into(slot, pieces);
      SmallSet pair = path_[slot];
      if (pair.empty()) {
        const SmallSet others = board_ - pieces;
        const SmallSet one = (others & Neighbours(slot, others)).First();
        pair = one | (others & Neighbours(slot, one)).First();
      }
      if (pair.empty() || (slot + 1 == deadline_ && (line_ - pieces).empty())) return std::nullopt;
      plan[slot] = {pair.FirstSquare(), (pair ^ pair.First()).FirstSquare()};
      pieces = pieces.Swapped(pair);
    }
    return plan;
  }

  int size_;
  int colours_ = 0;
  SmallSet board_ = SmallSet::None();
  SmallScript script_;
  int64_t positions_left_;

  int deadline_ = 0;
  // Each colour just before each slot, if the player only waits.
  std::array<std::array<SmallSet, kMaxColours>, kSlots> idle_;
  // By their holes at the deadline.
  std::array<std::array<Goal, kMaxLines * kMaxColours>, SmallSet::kMaxSize + 1> goals_;
  std::array<uint16_t, SmallSet::kMaxSize + 1> goal_counts_{};

  SmallSet line_ = SmallSet::None();
  Colour colour_ = 0;
  int tolls_ = 0;
  int dearest_ = 0;
  // By slot and price, the cells on which a piece can be just before that slot for no more.
  std::array<std::array<SmallSet, kSlots + 1>, kSlots> field_;
  std::array<SmallSet, kSlots> path_;
};

}  // namespace

Outcome SearchQuickly(const Puzzle& puzzle, int64_t positions, search::Budget& budget) {
  positions = std::min(positions, budget.work_left());
  if (puzzle.board.size > SmallSet::kMaxSize || positions <= 0) return {};
  QuickSearch search(puzzle, positions);
  Outcome outcome = search.Run();
  budget.Spend(positions - search.positions_left());
  return outcome;
}

}  // namespace shunt::straightline
