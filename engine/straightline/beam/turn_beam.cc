#include "engine/straightline/beam/turn_beam.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "engine/search/beam.h"
#include "engine/straightline/beam/matching.h"
#include "engine/straightline/model/bitboard.h"

namespace shunt::straightline {
namespace {

constexpr int kMaxFirstBranch = 128;

struct TurnMove {
  std::array<CellSwap, kMaxSwapsInTurn> swaps{};
  int8_t length = 0;
  bool wins = false;
  int32_t spare = 0;
};

// The pieces of one colour, on their way to one target.
template <typename Bits>
class TurnState {
 public:
  using Move = TurnMove;

  TurnState(const Script& script, const Target& target, int branch, int first_branch)
      : script_(&script), target_(&target), branch_(branch), first_branch_(first_branch) {
    const Grid& grid = script.grid();
    for (int cell = 0; cell < grid.cells(); ++cell) {
      if (grid.Contains(cell) &&
          script.puzzle().board[grid.SquareAt(cell)] == target.goal().colour) {
        pieces_.Flip(cell);
      }
    }
    grid.ForEachOnLine(target.goal().line, [this](Cell cell) { line_.Flip(cell); });
  }

  [[nodiscard]] static int Cost(const Move& move) { return move.length; }
  [[nodiscard]] static int Rank(const Move& move) { return -move.spare; }
  [[nodiscard]] static bool IsGoal(const Move& move) { return move.wins; }
  [[nodiscard]] uint64_t Hash() const {
    return pieces_.Hash(target_->goal().line * kMaxColours + target_->goal().colour);
  }

  // A turn has too many orders of swaps to list, so it is built by a small beam of its own.
  void ForEachMove(auto visit) {
    const int end = std::min(time_ + script_->slots_left_in_turn(time_), target_->deadline());
    const int branch = time_ == 0 ? first_branch_ : branch_;
    thread_local std::vector<PartialTurn> partials;
    partials.assign(1, {pieces_, {}});
    for (int slot = time_; slot < end && !partials.empty(); ++slot) {
      AddSwap(slot, branch, partials);
      if (!partials.empty() && partials.front().move.wins) return visit(partials.front().move);
    }
    if (end == target_->deadline()) return;
    for (const PartialTurn& partial : partials) visit(partial.move);
  }

  void Apply(const Move& move) {
    for (const CellSwap swap : move.swaps) pieces_.Apply(swap);
    time_ += move.length;
    for (const CellSwap reply : script_->replies(time_ - 1)) pieces_.Apply(reply);
  }

 private:
  struct PartialTurn {
    Bits pieces;
    TurnMove move;
  };
  struct Candidate {
    int guessed_spare;
    int partial;
    CellSwap swap;
  };

  // Candidates are cheap guesses. This many for each partial turn kept are then assigned exactly.
  static constexpr int kCandidatesPerPartial = 2;
  static constexpr int kFailuresPerPartial = 4;

  // Replaces the partial turns with the best that are one swap longer, best first.
  [[gnu::noinline]] void AddSwap(int slot, int branch, std::vector<PartialTurn>& partials) const {
    thread_local std::vector<Candidate> candidates;
    thread_local std::vector<PartialTurn> longer;
    candidates.clear();
    longer.clear();
    for (int partial = 0; partial < std::ssize(partials); ++partial) {
      ListCandidates(partials[partial].pieces, partial, slot, candidates);
    }
    const auto worse = [](const Candidate& a, const Candidate& b) {
      return a.guessed_spare < b.guessed_spare;
    };
    std::ranges::make_heap(candidates, worse);
    int failures_left = kFailuresPerPartial * branch;
    for (; !candidates.empty() && std::ssize(longer) < kCandidatesPerPartial * branch &&
           failures_left > 0;
         candidates.pop_back()) {
      std::ranges::pop_heap(candidates, worse);
      PartialTurn partial = partials[candidates.back().partial];
      if (Play(candidates.back().swap, slot, partial) &&
          std::ranges::find(longer, partial.pieces, &PartialTurn::pieces) == longer.end()) {
        partial.move.spare = partial.move.wins
                                 ? std::numeric_limits<int32_t>::max()
                                 : Matching(*target_, slot, CellsOf(partial.pieces)).spare();
        if (partial.move.spare >= 0) {
          longer.push_back(partial);
        } else {
          --failures_left;
        }
      }
    }
    std::ranges::sort(longer, std::greater(),
                      [](const PartialTurn& partial) { return partial.move.spare; });
    partials.assign(longer.begin(), longer.begin() + std::min<int>(branch, std::ssize(longer)));
  }

  void ListCandidates(const Bits& pieces, int partial, int slot,
                      std::vector<Candidate>& candidates) const {
    const Grid& grid = script_->grid();
    const Step step = script_->step(slot);
    const Matching matching(*target_, slot, CellsOf(pieces));
    const auto wait = grid.FindSwap(
        step, [&](CellSwap swap) { return pieces.Has(swap.a) == pieces.Has(swap.b); });
    if (wait) candidates.push_back({matching.spare(), partial, *wait});
    for (int piece = 0; piece < std::ssize(matching.cells()); ++piece) {
      const Cell from = matching.cells()[piece];
      for (const int offset : grid.Offsets(step)) {
        const auto to = static_cast<Cell>(from + offset);
        if (!grid.Contains(to) || pieces.Has(to)) continue;
        const Matching::Saving saving = matching.SavingIfMoved(piece, to);
        const bool mere_wait = saving.at_most == 0 && !matching.Uses(piece);
        if (matching.spare() + saving.at_most < 0 || (mere_wait && wait)) continue;
        const int guess = (3 * saving.at_most + saving.at_least) / 4;
        candidates.push_back({matching.spare() + guess, partial, {from, to}});
      }
    }
  }

  // Returns false if the last swap would be left with nothing to fill.
  bool Play(CellSwap swap, int slot, PartialTurn& partial) const {
    const bool was_full = partial.pieces.Covers(line_);
    partial.pieces.Apply(swap);
    partial.move.swaps[partial.move.length++] = swap;
    partial.move.wins = !was_full && partial.pieces.Covers(line_);
    return partial.move.wins || slot + 2 != target_->deadline() ||
           !IsFullAfter(slot, partial.pieces);
  }

  static absl::InlinedVector<Cell, kMaxCells> CellsOf(const Bits& pieces) {
    absl::InlinedVector<Cell, kMaxCells> cells;
    pieces.ForEach([&cells](Cell cell) { cells.push_back(cell); });
    return cells;
  }

  [[nodiscard]] bool IsFullAfter(int slot, Bits pieces) const {
    for (const CellSwap reply : script_->replies(slot)) pieces.Apply(reply);
    return pieces.Covers(line_);
  }

  const Script* script_;
  const Target* target_;
  Bits pieces_;
  Bits line_;
  int branch_;
  int first_branch_;
  int time_ = 0;
};

}  // namespace

std::optional<Plan> SearchByTurns(const Script& script, std::span<const Target> targets,
                                  const TurnBeamOptions& options, search::Workers& workers,
                                  search::Budget& budget) {
  // The first layer has few parents, and would otherwise leave most of the width unused.
  const int first_branch =
      std::max(options.branch, std::min<int>(options.width / std::ssize(targets), kMaxFirstBranch));
  const auto path = WithBitboard(script.grid().size(), [&]<typename Bits>(Bits) {
    std::vector<TurnState<Bits>> starts;
    for (const Target& target : targets)
      starts.emplace_back(script, target, options.branch, first_branch);
    // The script may be only the rest of a game, so its answers are not the game's progress.
    search::Budget aside = budget.Aside(search::kUnlimitedWork);
    // The same cells at a later turn are another position, so none is remembered. With a
    // `to_beat`, a pass that fails is not followed by a greedy one.
    return search::SolveByBeam(starts, aside,
                               {.width = options.width,
                                .remember = false,
                                .first_width = options.width,
                                .to_beat = script.slots() + 1,
                                .workers = &workers})
        .answer;
  });
  if (!path) return std::nullopt;
  Plan plan;
  for (const TurnMove& move : *path) {
    for (const CellSwap swap : std::span(move.swaps).first(move.length)) {
      plan.push_back(script.grid().SwapAt(swap));
    }
  }
  return plan;
}

}  // namespace shunt::straightline
