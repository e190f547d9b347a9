#include "engine/straightline/exact/quick/quick_search.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "engine/straightline/exact/quick/small_field.h"
#include "engine/straightline/exact/quick/small_set.h"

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

// The sleep set of exact/position.h, kept by wanted cell. A swap that failed before another also
// fails after it if the two commute, as they do unless it draws on a cell that the other vacated.
struct SleepSet {
  SmallSet asleep = SmallSet::None();  // Wanted cells whose swaps have all failed in this turn.
  SmallSet vacated = SmallSet::None();
};

SmallSet WholeBoard(int size) {
  SmallSet board = SmallSet::None();
  for (int row = 0; row < size; ++row) board = board | kLinesBySize[size][row];
  return board;
}

class QuickSearch {
 public:
  QuickSearch(const Puzzle& puzzle, int64_t positions)
      : size_(puzzle.board.size),
        script_(puzzle.turns, WholeBoard(size_)),
        positions_left_(positions) {
    std::array<SmallSet, kMaxColours>& start = idle_[0];
    start.fill(SmallSet::None());
    const Colour* colour = puzzle.board.colours.data();
    for (int y = 0; y < size_; ++y) {
      for (int x = 0; x < size_; ++x, ++colour) {
        start[*colour] = start[*colour] | SmallSet::Of(Square::At(x, y));
      }
    }
    for (int index = 0; index < kMaxColours; ++index) {
      if (!start[index].empty()) colours_ = index + 1;
    }
  }

  Outcome Run() {
    while (RaiseDeadline()) {
      for (int holes = 0; holes <= std::min(deadline_, size_); ++holes) {
        for (const SmallGoal goal : std::span(goals_[holes]).first(goal_counts_[holes])) {
          line_ = kLinesBySize[size_][goal.line];
          colour_ = goal.colour;
          if (!field_.Aim(script_, idle_[0][colour_], line_) || !Search(deadline_ - 1, line_, {}))
            continue;
          if (positions_left_ < 0) return {.lower_bound = deadline_};
          return {.plan = PlayForward(), .lower_bound = deadline_};
        }
      }
    }
    return {.lower_bound = deadline_ + 1};
  }

  [[nodiscard]] int64_t positions_left() const { return std::max<int64_t>(positions_left_, 0); }

 private:
  struct SmallGoal {
    uint8_t line;
    Colour colour;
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

  // Prices: a swap exchanges a wanted cell for a source beside it, which may cost `slack` more. So
  // a source of some price serves the wanted cells that cost at least that price less the slack.
  [[nodiscard]] SmallSet WithAffordableSource(int slot, SmallSet wanted, SmallSet sources,
                                              int slack) const {
    SmallSet served = SmallSet::None();
    for (int price = 0; price <= field_.dearest() + std::min(slack, 0); ++price) {
      const SmallSet dear_enough =
          price > slack ? wanted - field_.AtMost(slot, price - slack - 1) : wanted;
      served =
          served | (dear_enough & script_.Neighbours(slot, field_.AtMost(slot, price) & sources));
    }
    return served;
  }

  // Whether the colour can be on `wanted` just after the slot's swap. Also true, to end the search,
  // once the positions run out.
  [[gnu::hot, gnu::noinline]] bool Search(int slot, SmallSet wanted, SleepSet sleep) {
    if (--positions_left_ < 0) return true;

    // Holes: each earlier slot mends at most one, and this one must mend the rest.
    const SmallSet pieces = idle_[slot][colour_];
    const int must_mend = (wanted - pieces).size() - slot;
    // Prices: a cell that is too dear before this swap must be filled by it.
    const SmallSet too_dear = wanted - field_.AtMost(slot, field_.dearest());
    if (std::max(too_dear.size(), must_mend) > 1) return false;
    const int slack = field_.revenue(slot) - field_.Cost(slot, wanted);

    // The swap brings a piece from one of the sources to one of the targets.
    const SmallSet sources = (must_mend > 0 ? pieces : script_.board()) - wanted;
    SmallSet targets = WithAffordableSource(slot, wanted, sources, slack);
    if (!too_dear.empty()) targets = targets & too_dear;
    if (must_mend > 0) targets = targets - pieces;
    // Sleep sets: a sleeping cell wakes only beside a vacated one. What is pruned has failed too.
    targets = targets - (sleep.asleep - script_.Neighbours(slot, sleep.vacated));
    sleep.asleep = sleep.asleep | (wanted - targets);

    while (!targets.empty()) {
      const SmallSet to = targets.TakeFirst();
      const int most = std::min(slack + field_.Cost(slot, to), field_.dearest());
      SmallSet froms = script_.Neighbours(slot, to) & sources & field_.AtMost(slot, most);
      if (!(to & sleep.asleep).empty()) froms = froms & sleep.vacated;
      while (!froms.empty()) {
        if (TakeBack(slot, to | froms.TakeFirst(), wanted, {sleep.asleep - to, sleep.vacated | to}))
          return true;
      }
      sleep.asleep = sleep.asleep | to;
    }
    // The last swap is no wait. An earlier one may be, if no rule needs it.
    const bool may_wait = slot + 1 < deadline_ && slack >= 0 && must_mend <= 0 && too_dear.empty();
    return may_wait && TakeBack(slot, SmallSet::None(), wanted, sleep);
  }

  // An empty pair is a wait.
  bool TakeBack(int slot, SmallSet pair, SmallSet wanted, const SleepSet& sleep) {
    path_[slot] = pair;
    wanted = wanted ^ pair;
    if (slot == 0) return (wanted - idle_[0][colour_]).empty();
    return Search(slot - 1, script_.OutOf(slot, wanted),
                  script_.BeginsTurn(slot) ? SleepSet{} : sleep);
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
        const SmallSet others = script_.board() - pieces;
        const SmallSet one = (others & script_.Neighbours(slot, others)).First();
        pair = one | (others & script_.Neighbours(slot, one)).First();
      }
      if (pair.empty() || (slot + 1 == deadline_ && (line_ - pieces).empty())) return std::nullopt;
      plan[slot] = {pair.FirstSquare(), (pair ^ pair.First()).FirstSquare()};
      pieces = pieces.Swapped(pair);
    }
    return plan;
  }

  int size_;
  int colours_ = 0;
  SmallScript script_;
  int64_t positions_left_;

  int deadline_ = 0;
  // Each colour just before each slot, if the player only waits.
  std::array<std::array<SmallSet, kMaxColours>, kSlots> idle_;
  // By their holes at the deadline.
  std::array<std::array<SmallGoal, kMaxLines * kMaxColours>, SmallSet::kMaxSize + 1> goals_;
  std::array<uint16_t, SmallSet::kMaxSize + 1> goal_counts_{};

  SmallSet line_ = SmallSet::None();
  Colour colour_ = 0;
  SmallField field_;
  std::array<SmallSet, kSlots> path_;
};

}  // namespace

[[gnu::hot, gnu::flatten]] Outcome SearchQuickly(const Puzzle& puzzle, Outcome known,
                                                 int64_t positions, search::Budget& budget) {
  positions = std::min(positions, budget.work_left());
  if (puzzle.board.size > SmallSet::kMaxSize || positions <= 0) return known;
  QuickSearch search(puzzle, positions);
  Outcome outcome = search.Run();
  budget.Spend(positions - search.positions_left());
  known.Offer(std::move(outcome.plan));
  known.lower_bound = std::max(known.lower_bound, outcome.lower_bound);
  return known;
}

}  // namespace shunt::straightline
