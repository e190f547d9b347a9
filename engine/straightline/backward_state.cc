#include "engine/straightline/backward_state.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "engine/search/random.h"

namespace shunt::straightline {
namespace {

// Until there are flows to go by, a swap's promise is this for each thing that it mends.
constexpr float kHunch = 0.01F;

bool IsWait(CellSwap swap) { return swap.a == swap.b; }

bool Commute(CellSwap first, CellSwap second) {
  if (IsWait(first) || IsWait(second)) return true;
  return first.Carry(second.a) == second.a && first.Carry(second.b) == second.b;
}

}  // namespace

BackwardState::BackwardState(const Puzzle& puzzle, const Rules& rules, search::Budget& budget)
    : script_(puzzle.board.size, puzzle.turns),
      idle_(puzzle.board, script_.grid()),
      rules_(rules),
      budget_(budget) {
  frames_.reserve(8);
  options_.reserve(64);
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
    return;
  }
  Frame frame = frames_.back();
  const auto carry = [&frame](CellSwap swap) {
    for (Cell& cell : frame.wanted) cell = swap.Carry(cell);
    frame.gap = swap.Carry(frame.gap);
  };
  --frame.time;
  if (frame.gap == kNoGap) frame.gap = move.swap.b;
  if (move.swap.a != frame.gap) frame.holes -= HolesMended(frame.time, move.swap);
  carry(move.swap);
  frame.first_option = options_.size();
  if (frame.time > 0) {
    const std::span<const CellSwap> replies = script_.replies(frame.time - 1);
    std::for_each(replies.rbegin(), replies.rend(), carry);
    if (!script_.EndsTurn(frame.time - 1)) InheritFailures(frames_.back(), move.swap);
  }
  frame.next_option = options_.size();
  frame.unpriced_since.reset();
  frames_.push_back(frame);
}

void BackwardState::Undo(const Move& /*move*/) {
  options_.resize(frames_.back().first_option);
  frames_.pop_back();
  if (frames_.size() == refuted_frame_) refuted_frame_ = kNoFrame;
}

// Within a turn, a swap that failed before `swap` also fails after it if the two commute.
void BackwardState::InheritFailures(const Frame& parent, CellSwap swap) {
  if (rules_.strict || !rules_.skip_reorderings) return;
  for (uint32_t index = parent.first_option; index + 1 < parent.next_option; ++index) {
    const Option failed = options_[index];
    if (Commute(failed.swap, swap)) options_.push_back(failed);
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
  if (options_.size() == frame.next_option) return false;
  ApplyFlowBoundIfDue();
  return true;
}

void BackwardState::Offer(CellSwap swap, float promise) {
  const Frame& frame = frames_.back();
  for (uint32_t index = frame.first_option; index < frame.next_option; ++index) {
    if (options_[index].swap == swap) return;
  }
  options_.push_back({swap, promise});
}

// The swaps after which the goal's field and the count of holes both still allow a win.
void BackwardState::OfferAffordableSwaps() {
  const Frame& frame = frames_.back();
  const int slot = frame.time - 1;
  const Price* cost = goal_field_.field().at(slot);
  const int slack = goal_field_.field().Slack(slot, Wanted(frame));
  const std::span<const int> offsets = script_.grid().Offsets(script_.step(slot));
  for (const Cell cell : Wanted(frame)) {
    const int affordable = std::min(cost[cell] + slack, PriceField::kCeiling - 1);
    for (const int offset : offsets) {
      if (cost[cell + offset] > affordable) continue;
      const CellSwap swap{cell, static_cast<Cell>(cell + offset)};
      const int mended = HolesMended(slot, swap);
      if (frame.holes - mended > slot || IsWanted(swap.b)) continue;
      Offer(swap, kHunch * static_cast<float>(mended + std::min(cost[swap.a] - cost[swap.b], 2)));
    }
  }
  if (frame.gap == kNoGap || slack < 0 || frame.holes > slot) return;
  Offer({}, kHunch / 2);
  if (rules_.strict) OfferGapSwaps();
}

// A slot that the wanted cells can spare may be spent on bringing another colour to the gap.
void BackwardState::OfferGapSwaps() {
  const Frame& frame = frames_.back();
  for (const int offset : script_.grid().Offsets(script_.step(frame.time - 1))) {
    const CellSwap swap{frame.gap, static_cast<Cell>(frame.gap + offset)};
    if (script_.grid().Contains(swap.b) && !IsWanted(swap.b)) Offer(swap, 0);
  }
}

std::optional<CellSwap> BackwardState::NextOption() {
  Frame& frame = frames_.back();
  if (refuted_frame_ != kNoFrame) return std::nullopt;
  if (frame.ranked_after != flow_bounds_ && flow_goal_ == goal_) RankByFlows();
  const auto next = options_.begin() + frame.next_option;
  if (next == options_.end()) return std::nullopt;
  std::iter_swap(next, std::ranges::max_element(next, options_.end(), {}, &Option::promise));
  ++frame.next_option;
  return next->swap;
}

void BackwardState::RankByFlows() {
  Frame& frame = frames_.back();
  frame.ranked_after = flow_bounds_;
  const int slot = frame.time - 1;
  auto untried = options_.begin() + frame.next_option;
  for (const PriceField& proof : proofs_) {
    if (proof.last_time() < slot || untried == options_.end()) continue;
    const Price* cost = proof.at(slot);
    const int slack = proof.Slack(slot, Wanted(frame));
    untried = std::partition(untried, options_.end(), [&](const Option& option) {
      return slack < (option.swap.a == frame.gap ? 0 : cost[option.swap.b] - cost[option.swap.a]);
    });
  }
  frame.next_option = untried - options_.begin();
  for (; untried != options_.end(); ++untried) {
    untried->promise = untried->promise / 2 + flow_.FlowThrough(script_.turn(slot), untried->swap);
  }
}

void BackwardState::ApplyFlowBoundIfDue() {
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
