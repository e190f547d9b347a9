#include "engine/straightline/backward_state.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "engine/search/random.h"

namespace shunt::straightline {
namespace {

// The codes of moves that are not in a SwapSet. A gap swap adds its direction.
constexpr int kWait = SwapSet::kCodes;
constexpr int kGapSwap = kWait + 1;
constexpr int kCodeBits = 10;

// A whole unit of flow through a swap outweighs any guess at its promise.
constexpr float kPromiseOfFlow = 200;

// A short search ends sooner than the flow bound could pay for setting itself up.
constexpr double kPositionsBeforeFlows = 400;

int32_t MakeOption(int promise, int code) { return promise * (1 << kCodeBits) + code; }
int CodeOf(int32_t option) { return option & ((1 << kCodeBits) - 1); }
int PromiseOf(int32_t option) { return option >> kCodeBits; }

}  // namespace

BackwardState::BackwardState(const Puzzle& puzzle, const Rules& rules, search::Budget& budget)
    : script_(puzzle.board.size, puzzle.turns),
      idle_(puzzle.board, script_.grid()),
      rules_(rules),
      budget_(budget) {
  frames_.reserve(12);
}

bool BackwardState::SetBound(int deadline) {
  if (!idle_.can_be_won() || !script_.Reach(deadline)) return false;
  deadline_ = deadline;
  idle_.SetDeadline(script_, deadline);
  return true;
}

bool BackwardState::IsGoal() const {
  if (frames_.empty() || frames_.back().time > 0) return false;
  return !rules_.strict || idle_.at(0)[frames_.back().gap] != goal_.colour;
}

BackwardState::Identity BackwardState::Key() const {
  if (frames_.empty()) return {};
  const Frame& frame = frames_.back();
  Identity key{{}, frame.time, frame.gap, goal_.colour};
  if (!rules_.strict && frame.gap != kNoGap) key.gap = 0;
  for (const Cell cell : Wanted(frame)) key.wanted.Flip(cell);
  return key;
}

uint64_t BackwardState::Hash() const {
  if (frames_.empty()) return 0;
  const Frame& frame = frames_.back();
  const uint64_t salt = (frame.time * kMaxColours + goal_.colour) * uint64_t{kMaxCells};
  uint64_t hash = rules_.strict ? frame.gap : 0;
  for (const Cell cell : Wanted(frame)) hash += search::Mix(salt + cell);
  return hash;
}

void BackwardState::Apply(const Move& move) {
  if (move.goal) {
    goal_ = *move.goal;
    Frame& frame = frames_.emplace_back();
    frame.time = deadline_;
    frame.holes = goal_.holes;
    frame.wanted.fill(kNoCell);
    int place = 0;
    script_.grid().ForEachOnLine(goal_.line, [&](Cell cell) { frame.wanted[place++] = cell; });
    if (rules_.shuffle > 0) {
      std::span cells(frame.wanted.data(), place);
      search::Random(rules_.shuffle).Shuffle(cells);
    }
    return;
  }
  Frame& frame = frames_.emplace_back(frames_.back());
  const auto carry = [&frame](CellSwap swap) {
    for (Cell& cell : frame.wanted) cell = swap.Carry(cell);
    frame.gap = swap.Carry(frame.gap);
  };
  --frame.time;
  if (frame.gap == kNoGap) frame.gap = move.swap.b;
  if (move.swap.a == move.swap.b) {
    frame.wait_failed = false;
  } else {
    if (move.swap.a != frame.gap) frame.holes -= HolesMended(frame.time, move.swap);
    frame.failed.RemovePlace(move.place);
    carry(move.swap);
  }
  if (frame.time > 0 && script_.EndsTurn(frame.time - 1)) {
    const std::span<const CellSwap> replies = script_.replies(frame.time - 1);
    std::for_each(replies.rbegin(), replies.rend(), carry);
    frame.failed = {};
    frame.wait_failed = false;
  }
  frame.next_option = frame.end_option;
  frame.unpriced_since.reset();
}

void BackwardState::Undo(const Move& /*move*/) {
  frames_.pop_back();
  if (frames_.size() == refuted_frame_) refuted_frame_ = kNoFrame;
}

CellSwap BackwardState::SwapOf(Option option) const {
  const Frame& frame = frames_.back();
  const int code = CodeOf(option);
  if (code < kWait) {
    const Cell cell = frame.wanted[SwapSet::PlaceOf(code)];
    return {cell, static_cast<Cell>(cell + SwapSet::OffsetOf(code, script_.grid().stride()))};
  }
  if (code == kWait) return {};
  const int offset = script_.grid().Offsets(script_.step(frame.time - 1))[code - kGapSwap];
  return {frame.gap, static_cast<Cell>(frame.gap + offset)};
}

void BackwardState::NoteFailure(Option option) {
  if (rules_.strict || !rules_.skip_reorderings) return;
  if (CodeOf(option) == kWait) {
    frames_.back().wait_failed = true;
  } else {
    frames_.back().failed.Add(CodeOf(option));
  }
}

bool BackwardState::IsWanted(Cell cell) const {
  Cell matches = 0;
  for (const Cell other : frames_.back().wanted) matches |= other == cell ? 1 : 0;
  return matches != 0;
}

int BackwardState::HolesMended(int slot, CellSwap swap) const {
  const std::span<const Colour> colours = idle_.at(slot);
  return static_cast<int>(colours[swap.b] == goal_.colour) -
         static_cast<int>(colours[swap.a] == goal_.colour);
}

bool BackwardState::ListOptions() {
  goal_field_.Aim(script_, idle_, goal_, deadline_);
  Frame& frame = frames_.back();
  if (goal_field_.slack() < 0 || frame.time == 0) return false;
  frame.unpriced_since = positions_++;
  frame.ranked_after = 0;
  OfferAffordableSwaps();
  if (frame.next_option == frame.end_option) return false;
  ApplyFlowBoundIfDue();
  return true;
}

// The swaps after which the goal's field and the count of holes both still allow a win.
void BackwardState::OfferAffordableSwaps() {
  Frame& frame = frames_.back();
  const Grid& grid = script_.grid();
  const int slot = frame.time - 1;
  const std::span<const Cell> wanted = Wanted(frame);
  Price* cost = goal_field_.RowToScribbleOn(slot);

  // Swapping two wanted cells is a wait, so for now no piece may come from one.
  std::array<Price, kMaxSize> own_cost{};
  int slack = goal_field_.field().revenue(slot);
  for (size_t place = 0; place < wanted.size(); ++place) {
    own_cost[place] = std::exchange(cost[wanted[place]], PriceField::kCeiling);
    slack -= own_cost[place];
  }
  const auto spare =
      static_cast<Price>(std::clamp<int>(slack, -2 * PriceField::kCeiling, PriceField::kCeiling));
  std::array<Price, kMaxSize> limits{};
  for (size_t place = 0; place < limits.size(); ++place) {
    limits[place] = std::clamp<Price>(static_cast<Price>(own_cost[place] + spare), -1,
                                      PriceField::kCeiling - 1);
  }
  SwapSet affordable;
  affordable.AssignAffordable(wanted, limits.data(), cost, grid.stride(), script_.step(slot));
  for (size_t place = 0; place < wanted.size(); ++place) cost[wanted[place]] = own_cost[place];
  // A swap onto a cell that is now wanted did not commute with the swap that made it so.
  frame.failed.KeepOnly(affordable);

  const size_t room = frame.end_option + 8 * (wanted.size() + 2);
  if (options_.size() < room) options_.resize(2 * room);
  Option* end = &options_[frame.end_option];
  const Colour* colours = idle_.at(slot).data();
  const int must_mend = frame.holes - slot;
  affordable.ForEachExcept(
      frame.failed, grid.size(), [&, colour = goal_.colour, stride = grid.stride()](int code) {
        const int to = wanted[SwapSet::PlaceOf(code)];
        const int from = to + SwapSet::OffsetOf(code, stride);
        const int mended =
            static_cast<int>(colours[from] == colour) - static_cast<int>(colours[to] == colour);
        // Written and then kept or overwritten, since a branch here could not be predicted.
        *end = MakeOption(2 * (mended + std::min(cost[to] - cost[from], 2)), code);
        end += mended >= must_mend ? 1 : 0;
      });
  const bool may_wait = frame.gap != kNoGap && slack >= 0 && must_mend <= 0;
  *end = MakeOption(1, kWait);
  frame.end_option = end - options_.data() + (may_wait && !frame.wait_failed ? 1 : 0);
  if (rules_.strict && may_wait) OfferGapSwaps();
}

// A slot that the wanted cells can spare may be spent on bringing another colour to the gap.
void BackwardState::OfferGapSwaps() {
  Frame& frame = frames_.back();
  const int directions = std::ssize(script_.grid().Offsets(script_.step(frame.time - 1)));
  for (int direction = 0; direction < directions; ++direction) {
    const Option option = MakeOption(0, kGapSwap + direction);
    const Cell from = SwapOf(option).b;
    if (script_.grid().Contains(from) && !IsWanted(from)) options_[frame.end_option++] = option;
  }
}

bool BackwardState::NextOption(Move& move) {
  Frame& frame = frames_.back();
  if (refuted_frame_ != kNoFrame) return false;
  if (frame.ranked_after != flow_bounds_ && flow_goal_ == goal_) RankByFlows();
  if (frame.next_option == frame.end_option) return false;
  Option best = options_[frame.next_option++];
  for (Option& other : std::span(options_).first(frame.end_option).subspan(frame.next_option)) {
    const Option better = std::max(best, other);
    other ^= best ^ better;
    best = better;
  }
  move.swap = SwapOf(best);
  move.place = static_cast<int8_t>(SwapSet::PlaceOf(CodeOf(best) % kWait));
  NoteFailure(best);  // If it does not fail, nothing more is tried.
  return true;
}

void BackwardState::RankByFlows() {
  Frame& frame = frames_.back();
  frame.ranked_after = flow_bounds_;
  const int slot = frame.time - 1;
  const auto end = options_.begin() + frame.end_option;
  auto untried = options_.begin() + frame.next_option;
  for (const PriceField& proof : proofs_) {
    if (proof.last_time() < slot || untried == end) continue;
    const Price* cost = proof.at(slot);
    const int slack = proof.Slack(slot, Wanted(frame));
    untried = std::partition(untried, end, [&](Option option) {
      const CellSwap swap = SwapOf(option);
      return slack < (swap.a == frame.gap ? 0 : cost[swap.b] - cost[swap.a]);
    });
  }
  while (options_.begin() + frame.next_option != untried)
    NoteFailure(options_[frame.next_option++]);
  for (; untried != end; ++untried) {
    const float flow = flow_.FlowThrough(script_.turn(slot), SwapOf(*untried));
    *untried = MakeOption(PromiseOf(*untried) / 2 + static_cast<int>(kPromiseOfFlow * flow),
                          CodeOf(*untried));
  }
}

void BackwardState::ApplyFlowBoundIfDue() {
  if (positions_ < kPositionsBeforeFlows * rules_.patience) return;
  const double due_per_slot = rules_.patience * script_.grid().size();
  if (static_cast<double>(positions_ - last_flow_bound_at_) < due_per_slot) return;
  const auto frame = std::ranges::find_if(
      frames_, [](const Frame& candidate) { return candidate.unpriced_since.has_value(); });
  const int64_t since = std::max(frame->unpriced_since.value_or(0), last_flow_bound_at_);
  if (static_cast<double>(positions_ - since) < due_per_slot * frame->time) return;

  frame->unpriced_since.reset();
  last_flow_bound_at_ = positions_;
  ++flow_bounds_;
  if (std::exchange(flow_goal_, goal_) != goal_) proofs_.clear();
  absl::InlinedVector<Cell, kMaxSize> cells;
  for (const Cell cell : Wanted(*frame)) {
    cells.push_back(script_.AfterReplies(frame->time - 1, cell));
  }
  const Demand demand{script_, idle_.at(0), goal_.colour, frame->time, cells};
  if (!flow_.Refutes(demand, goal_field_.field(), spare_proof_, budget_)) return;

  refuted_frame_ = frame - frames_.begin();
  if (refuted_frame_ == 0) return;  // The goal has no other positions for the proof to serve.
  if (proofs_.size() < kProofsKept) proofs_.emplace_back();
  std::swap(proofs_.back(), spare_proof_);
  std::rotate(proofs_.begin(), proofs_.end() - 1, proofs_.end());
}

}  // namespace shunt::straightline
