#include "engine/straightline/exact/backward_state.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace shunt::straightline {
namespace {

// The codes of moves that are not in a SwapSet. A gap swap adds its direction.
constexpr int kWait = SwapSet::kCodes;
constexpr int kGapSwap = kWait + 1;
constexpr int kCodeBits = 10;

// A whole unit of flow through a swap outweighs any guess at its promise.
constexpr float kPromiseOfFlow = 200;

// In flow intervals. A short search ends sooner than the flow bound could pay for its setting up.
constexpr double kFlowWarmUp = 400;

int32_t MakeCandidate(int promise, int code) { return promise * (1 << kCodeBits) + code; }
int CodeOf(int32_t candidate) { return candidate & ((1 << kCodeBits) - 1); }
int PromiseOf(int32_t candidate) { return candidate >> kCodeBits; }

}  // namespace

BackwardState::BackwardState(const Script& script, const ExactOptions& options, const Scope& scope,
                             search::Budget& budget)
    : script_(script),
      scope_(scope),
      sleep_sets_(options.sleep_sets),
      budget_(budget),
      idle_(script),
      flows_(options.flow_interval * script.grid().size(), options.flow_interval * kFlowWarmUp) {}

bool BackwardState::SetBound(int deadline) {
  if (!idle_.can_be_won()) return false;
  idle_.SetDeadline(deadline);
  return true;
}

// The rule of holes lets only a position with none reach time 0.
bool BackwardState::IsGoal() const {
  if (path_.empty() || path_.back().time > 0) return false;
  return !minds_gap_ || idle_.at(0)[path_.back().gap] != goal_.colour;
}

void BackwardState::Apply(const Move& move) {
  if (move.goal) {
    goal_ = *move.goal;
    minds_gap_ = scope_.minds_gap || goal_.holes == 0;
    path_.emplace_back(idle_, goal_, scope_.shuffle);
    return;
  }
  Node& node = path_.emplace_back(path_.back());
  node.TakeBack(move, idle_, goal_.colour);
  node.next = node.end;
  node.awaits_flows_since.reset();
}

void BackwardState::Undo(const Move& /*move*/) {
  path_.pop_back();
  if (path_.size() == refuted_) refuted_.reset();
}

CellSwap BackwardState::SwapOf(Candidate candidate) const {
  const Node& node = path_.back();
  const int code = CodeOf(candidate);
  if (code < kWait) {
    const Cell cell = node.wanted[SwapSet::PlaceOf(code)];
    return {cell, static_cast<Cell>(cell + SwapSet::OffsetOf(code, script_.grid().stride()))};
  }
  if (code == kWait) return {};
  const int offset = script_.grid().Offsets(script_.step(node.time - 1))[code - kGapSwap];
  return {node.gap, static_cast<Cell>(node.gap + offset)};
}

bool BackwardState::ListCandidates() {
  goal_field_.Aim(idle_, goal_);
  Node& node = path_.back();
  if (goal_field_.slack() < 0 || node.time == 0) return false;
  node.awaits_flows_since = flows_.Tick();
  node.ranked_after = 0;

  SwapSet affordable;
  const int slack = FindAffordableSwaps(affordable);
  // A sleeping swap from a cell that is now wanted did not commute with the one that made it so.
  node.asleep.KeepOnly(affordable);
  OfferSwaps(affordable);
  // The last swap is no wait. An earlier one may be, if the prices and the holes can spare it.
  if (node.gap != Position::kNoGap && slack >= 0 && node.holes < node.time) {
    if (!node.wait_asleep) candidates_[node.end++] = MakeCandidate(1, kWait);
    if (minds_gap_) OfferGapSwaps();
  }
  if (minds_gap_) DropWhatDisplacesNothing();
  if (node.next == node.end) return false;
  ApplyFlowBoundIfDue();
  return true;
}

// Prices: before the slot the wanted cells leave some slack, which is returned. A swap exchanges
// one of them for a neighbour, which may therefore cost that much more.
int BackwardState::FindAffordableSwaps(SwapSet& affordable) {
  constexpr Price kCeiling = PriceField::kCeiling;
  const int slot = path_.back().time - 1;
  const std::span<const Cell> wanted = Wanted(path_.back());
  Price* cost = goal_field_.MutableRow(slot);

  // Swapping two wanted cells is a wait, so meanwhile they are priced out of reach.
  std::array<Price, kMaxSize> own_cost{};
  int slack = goal_field_.field().revenue(slot);
  for (size_t place = 0; place < wanted.size(); ++place) {
    own_cost[place] = std::exchange(cost[wanted[place]], kCeiling);
    slack -= own_cost[place];
  }
  const auto spare = static_cast<Price>(std::clamp<int>(slack, -2 * kCeiling, kCeiling));
  std::array<Price, kMaxSize> limits{};
  for (size_t place = 0; place < limits.size(); ++place) {
    limits[place] =
        std::clamp<Price>(static_cast<Price>(own_cost[place] + spare), -1, kCeiling - 1);
  }
  affordable.AssignAffordable(wanted, limits.data(), cost, script_.grid().stride(),
                              script_.step(slot));
  for (size_t place = 0; place < wanted.size(); ++place) cost[wanted[place]] = own_cost[place];
  return slack;
}

// Holes: the swap must mend those that the earlier slots cannot.
void BackwardState::OfferSwaps(const SwapSet& affordable) {
  Node& node = path_.back();
  const Grid& grid = script_.grid();
  const int slot = node.time - 1;
  const size_t room = node.end + 8 * (grid.size() + 2);
  if (candidates_.size() < room) candidates_.resize(2 * room);
  Candidate* end = &candidates_[node.end];
  const Price* cost = goal_field_.field().at(slot);
  const Colour* colours = idle_.at(slot).data();
  const int must_mend = node.holes - slot;
  affordable.ForEachExcept(
      node.asleep, grid.size(), [&, colour = goal_.colour, stride = grid.stride()](int code) {
        const int to = node.wanted[SwapSet::PlaceOf(code)];
        const int from = to + SwapSet::OffsetOf(code, stride);
        const int mended =
            static_cast<int>(colours[from] == colour) - static_cast<int>(colours[to] == colour);
        // Written and then kept or overwritten, since a branch here could not be predicted.
        *end = MakeCandidate(2 * (mended + std::min(cost[to] - cost[from], 2)), code);
        end += mended >= must_mend ? 1 : 0;
      });
  node.end = end - candidates_.data();
}

// A slot that the wanted cells can spare may be spent on bringing another colour to the gap.
void BackwardState::OfferGapSwaps() {
  Node& node = path_.back();
  const int directions = std::ssize(script_.grid().Offsets(script_.step(node.time - 1)));
  for (int direction = 0; direction < directions; ++direction) {
    const Candidate candidate = MakeCandidate(0, kGapSwap + direction);
    const Cell from = SwapOf(candidate).b;
    if (script_.grid().Contains(from) && std::ranges::count(node.wanted, from) == 0) {
      candidates_[node.end++] = candidate;
    }
  }
}

// Gap: what is left is also ranked by how much nearer it brings the gap to another colour.
void BackwardState::DropWhatDisplacesNothing() {
  constexpr int kPromiseOfGap = 4;
  Node& node = path_.back();
  gap_field_.Aim(idle_, goal_.colour);
  const Price* swaps_needed = gap_field_.at(node.time - 1);
  uint32_t kept = node.next;
  for (const Candidate candidate : std::span(candidates_).first(node.end).subspan(node.next)) {
    const CellSwap swap = SwapOf(candidate);
    const Cell gap = node.gap == Position::kNoGap ? swap.a : swap.Carry(node.gap);
    const Cell displaced = CodeOf(candidate) < kWait ? swap.a : gap;
    if (std::max(swaps_needed[gap], swaps_needed[displaced]) == PriceField::kCeiling) continue;
    candidates_[kept++] =
        MakeCandidate(PromiseOf(candidate) - kPromiseOfGap * swaps_needed[gap], CodeOf(candidate));
  }
  node.end = kept;
}

// Flows: the highest position that has not had the bound gets it, since refuting it saves most.
void BackwardState::ApplyFlowBoundIfDue() {
  if (!flows_.IsDue(0, 1)) return;
  const auto node = std::ranges::find_if(
      path_, [](const Node& other) { return other.awaits_flows_since.has_value(); });
  if (!flows_.IsDue(node->awaits_flows_since.value_or(0), node->time)) return;
  node->awaits_flows_since.reset();
  absl::InlinedVector<Cell, kMaxSize> cells;
  for (const Cell cell : Wanted(*node)) cells.push_back(script_.AfterReplies(node->time - 1, cell));
  const Subgoal subgoal{script_, idle_.at(0), goal_.colour, node->time, cells};
  if (!flows_.Refutes(goal_, subgoal, goal_field_.field(), budget_)) return;
  refuted_ = node - path_.begin();
  if (node != path_.begin()) flows_.KeepProof();  // Otherwise the goal has no position left.
}

bool BackwardState::TakeBestCandidate(Move& move) {
  Node& node = path_.back();
  if (refuted_) return false;
  if (node.ranked_after != flows_.uses() && flows_.Knows(goal_)) {
    node.ranked_after = flows_.uses();
    DropWhatProofsRefute();
    RankByFlows();
  }
  if (node.next == node.end) return false;
  // One pass of a selection sort, without branches.
  Candidate best = candidates_[node.next++];
  for (Candidate& other : std::span(candidates_).first(node.end).subspan(node.next)) {
    const Candidate worse = std::min(best, other);
    best = std::max(best, other);
    other = worse;
  }
  move.swap = SwapOf(best);
  move.place = static_cast<int8_t>(SwapSet::PlaceOf(CodeOf(best) % kWait));
  PutToSleep(best);  // Early, but if it does not fail then nothing more is tried.
  return true;
}

// Prices again, in the fields that the flow bound has left.
void BackwardState::DropWhatProofsRefute() {
  Node& node = path_.back();
  const int slot = node.time - 1;
  const auto end = candidates_.begin() + node.end;
  auto untried = candidates_.begin() + node.next;
  for (const PriceField& proof : flows_.proofs()) {
    if (proof.last_time() < slot || untried == end) continue;
    const Price* cost = proof.at(slot);
    const int slack = proof.Slack(slot, Wanted(node));
    untried = std::partition(untried, end, [&](Candidate candidate) {
      const CellSwap swap = SwapOf(candidate);
      return slack < (swap.a == node.gap ? 0 : cost[swap.b] - cost[swap.a]);
    });
  }
  while (candidates_.begin() + node.next != untried) PutToSleep(candidates_[node.next++]);
}

void BackwardState::RankByFlows() {
  const Node& node = path_.back();
  for (Candidate& candidate : std::span(candidates_).first(node.end).subspan(node.next)) {
    const float flow = flows_.bound().FlowThrough(script_.turn(node.time - 1), SwapOf(candidate));
    candidate = MakeCandidate(PromiseOf(candidate) / 2 + static_cast<int>(kPromiseOfFlow * flow),
                              CodeOf(candidate));
  }
}

void BackwardState::PutToSleep(Candidate candidate) {
  if (!sleep_sets_ || minds_gap_) return;  // Sleep sets take no account of the gap.
  if (CodeOf(candidate) == kWait) {
    path_.back().wait_asleep = true;
  } else {
    path_.back().asleep.Add(CodeOf(candidate));
  }
}

}  // namespace shunt::straightline
