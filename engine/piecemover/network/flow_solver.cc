#include "engine/piecemover/network/flow_solver.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace shunt::piecemover {
namespace {

// Of a cell that starts and ends with so many pieces, 0 or 1, and gains so many along one axis.
constexpr int CostOfFills(int at_start, int at_end, int gain) {
  const int other_gain = at_end - at_start - gain;
  return std::max(std::max(gain, 0) + std::max(other_gain, 0), 1 - at_start);
}

// The least cost, up to kNever, and the value that has it.
std::pair<int, int> Cheapest(Range values, auto cost) {
  std::pair best(FlowSolver::kNever, 0);
  for (int value = values.low; value <= values.high; ++value)
    best = std::min(best, {cost(value), value});
  return best;
}

}  // namespace

FlowSolver::FlowSolver(const Lattice& lattice, int reach)
    : tables_(2 * lattice.cells() + 9, reach), cells_(lattice.cells()) {
  int table = 0;
  while (table < 2 * lattice.cells()) branches_.push_back({.costs = tables_[table++]});
  nothing_.costs = tables_[table++];
  nothing_.costs[0] = 0;
  never_ = tables_[table++];
  for (Cost*& costs : scratch_) costs = tables_[table++];
  for (const int piece : {0, 1}) {
    fills_[piece] = tables_[table++];
    straight_[piece] = tables_[table++];
    for (int flow = -reach; flow < reach; ++flow) {
      fills_[piece][flow] = static_cast<Cost>(CostOfFills(piece, 1, flow));
      straight_[piece][flow] = static_cast<Cost>(CostOfFills(piece, 1, 0));
    }
  }
}

int FlowSolver::Solve(const Tracks& tracks, const Traffic& others, int root) {
  tracks_ = &tracks;
  for (size_t index = 0; index < cells_.size(); ++index) {
    Cell& cell = cells_[index];
    cell = {.edited = updates_ + 1, .taken = others[index].ends};
    for (int way = 0; way < 4; ++way)
      cell.shared |= (others[index].departures[way] > 0 ? 1 : 0) << way;
  }
  return Update(root);
}

[[gnu::always_inline]] inline FlowSolver::Branch FlowSolver::Together(const Branch& first,
                                                                      const Branch& second,
                                                                      Cost* costs) const {
  if (&first == &nothing_ || &second == &nothing_) return &first == &nothing_ ? second : first;
  const bool first_is_wider = first.flows.length() > second.flows.length();
  const Branch& narrow = first_is_wider ? second : first;
  tables_.Convolve(costs, (first_is_wider ? first : second).costs, narrow.flows, 0,
                   [&](int flow) { return narrow.costs[flow]; });
  const int most = tables_.reach() - 1;
  costs[-most - 1] = kNever;
  return {costs,
          first.pieces + second.pieces,
          {std::max(first.flows.low + second.flows.low, -most),
           std::min(first.flows.high + second.flows.high, most)}};
}

[[gnu::always_inline]] inline FlowSolver::Fork FlowSolver::ForkAt(int cell, int way_up) {
  const unsigned ways_down = tracks_->links(cell) & ~(1U << way_up);
  std::array<const Branch*, 4> branches = {&nothing_, &nothing_, &nothing_, &nothing_};
  for (unsigned ways = ways_down; ways != 0; ways &= ways - 1)
    branches[std::countr_zero(ways)] = &BranchAt(tracks_->Next(cell, std::countr_zero(ways)));
  const int axis = way_up / 2 % 2;
  const auto on_axis = [&](int one) {
    return Together(*branches[2 * one], *branches[2 * one + 1], scratch_[one]);
  };
  return {branches, axis, tracks_->HasPiece(cell) ? 1 : 0, on_axis(axis), on_axis(1 - axis)};
}

// With the whole core in one of the branches: the cost, and the way to it.
std::pair<int, int> FlowSolver::CheapestOffCore(const Fork& fork) const {
  return Cheapest({0, 3}, [&](int way_to_core) {
    int cost = 0;
    int gain = 0;
    for (int way = 0; way < 4; ++way) {
      const int flow = fork.branches[way]->pieces - (way == way_to_core ? tracks_->pieces() : 0);
      cost += tables_.At(fork.branches[way]->costs, flow);
      gain += way / 2 != fork.axis ? flow : 0;
    }
    return cost + CostOfFills(fork.piece, 0, gain);
  });
}

// Sets all but the costs with the cell in the core. It is off the core if the branch has none of
// the core, and may be if the branch has all of it.
[[gnu::always_inline]] inline void FlowSolver::Complete(int cell, const Branch& along,
                                                        const Branch& across, Branch& branch) {
  const int most = tables_.reach() - 1;
  const int piece = tracks_->HasPiece(cell) ? 1 : 0;
  branch.pieces = along.pieces + across.pieces + piece;
  branch.flows = {std::max(along.flows.low + across.flows.low + piece - 1, -most),
                  std::min(branch.pieces, most)};
  branch.costs[-most - 1] = kNever;
  if (branch.pieces <= most) {
    const int cost = along.costs[along.pieces] + across.costs[across.pieces] +
                     CostOfFills(piece, 0, across.pieces);
    branch.costs[branch.pieces] = static_cast<Cost>(std::min(cost, kNever));
  }
  if (const int flow = branch.pieces - tracks_->pieces(); flow >= branch.flows.low) {
    const int cost = CheapestOffCore(ForkAt(cell, branch.way_up)).first;
    branch.costs[flow] = static_cast<Cost>(std::min<int>(branch.costs[flow], cost));
  }
}

// The same as TabulateFork(), for the many cells with one branch below them.
[[gnu::always_inline]] inline void FlowSolver::TabulateChain(int cell, int way_down,
                                                             Branch& branch) {
  const Branch& below = BranchAt(tracks_->Next(cell, way_down));
  const int piece = tracks_->HasPiece(cell) ? 1 : 0;
  const bool turns = way_down != Reverse(branch.way_up);
  const Cost* own = cells_[cell].taken ? never_
                    : turns            ? fills_[piece] + 1 - piece
                                       : straight_[piece];
  tables_.Add(branch.costs, below.costs + 1 - piece, own);
  Complete(cell, turns ? nothing_ : below, turns ? below : nothing_, branch);
}

void FlowSolver::TabulateFork(int cell, Branch& branch) {
  const Fork fork = ForkAt(cell, branch.way_up);
  const Cost* fills = cells_[cell].taken ? never_ : fills_[fork.piece];
  if (fork.across.flows.length() <= fork.along.flows.length()) {
    tables_.Convolve(
        branch.costs, fork.along.costs, fork.across.flows, fork.piece - 1,
        [&](int flow) { return std::min(fork.across.costs[flow] + fills[flow], kNever); });
  } else {
    tables_.Add(scratch_[2], fork.across.costs, fills);
    tables_.Convolve(branch.costs, scratch_[2], fork.along.flows, fork.piece - 1,
                     [&](int flow) { return fork.along.costs[flow]; });
  }
  Complete(cell, fork.along, fork.across, branch);
}

[[gnu::always_inline]] inline void FlowSolver::Tabulate(int cell, int way_up) {
  Cell& here = cells_[cell];
  Branch& branch = branches_[2 * cell + (here.copy ^= 1)];
  branch.way_up = way_up;
  if (way_up == kNoWay) return TabulateFork(cell, branch);
  const unsigned ways_down = tracks_->links(cell) & ~(1U << way_up);
  std::has_single_bit(ways_down) ? TabulateChain(cell, std::countr_zero(ways_down), branch)
                                 : TabulateFork(cell, branch);
  const int inwards = cells_[tracks_->Next(cell, way_up)].shared >> Reverse(way_up) & 1;
  const int outwards = here.shared >> way_up & 1;
  if (inwards + outwards > 0)
    tables_.Discount(branch.costs, static_cast<Cost>(inwards), static_cast<Cost>(outwards));
}

void FlowSolver::MarkEdited(int cell) {
  while (std::exchange(cells_[cell].edited, updates_) != updates_ && WayToRoot(cell) != kNoWay)
    cell = tracks_->Next(cell, WayToRoot(cell));
}

int FlowSolver::Update(int root) {
  ++updates_;
  for (const auto [cell, way] : tracks_->edits()) {
    MarkEdited(cell);
    MarkEdited(tracks_->Next(cell, way));
  }
  old_root_ = std::exchange(root_, root);
  updated_.assign(1, {root, kNoWay});
  for (size_t next = 0; next < updated_.size(); ++next) {
    const auto [cell, way_up] = updated_[next];
    for (unsigned ways = tracks_->links(cell) & ~(1U << way_up); ways != 0; ways &= ways - 1) {
      const int way = std::countr_zero(ways);
      const int below = tracks_->Next(cell, way);
      if (cells_[below].edited == updates_ || WayToRoot(below) != Reverse(way))
        updated_.push_back({below, Reverse(way)});
    }
  }
  for (size_t left = updated_.size(); left-- > 0;)
    Tabulate(updated_[left].cell, updated_[left].way);
  // A branch that others carry may cost less than nothing, and so wear a little off kNever.
  const int cost = BranchAt(root).costs[0];
  return cost < kNever / 2 ? cost : kNever;
}

void FlowSolver::Undo() {
  for (const Link link : updated_) cells_[link.cell].copy ^= 1;
  root_ = old_root_;
}

// Repeats the choice that Tabulate() made for this flow out of the cell.
std::array<int, 4> FlowSolver::CheapestInflows(int cell, const Fork& fork, int flow,
                                               bool& ends) const {
  const int inflow = flow + 1 - fork.piece;
  const auto [cost_in_core, across] =
      Cheapest(cells_[cell].taken ? Range{} : fork.across.flows, [&](int one) {
        return fork.across.costs[one] + fills_[fork.piece][one] +
               tables_.At(fork.along.costs, inflow - one);
      });
  const auto [cost_off_core, way_to_core] = CheapestOffCore(fork);
  const int cells_in_core = BranchAt(cell).pieces - flow;
  ends = cells_in_core > 0 && (cells_in_core < tracks_->pieces() || cost_in_core <= cost_off_core);

  std::array<int, 4> inflows{};
  for (int way = 0; way < 4 && !ends; ++way)
    inflows[way] = fork.branches[way]->pieces - (way == way_to_core ? cells_in_core : 0);
  for (int way = 0; way < 4 && ends; way += 2) {
    const int both = way / 2 == fork.axis ? inflow - across : across;
    inflows[way] = Cheapest(fork.branches[way]->flows, [&](int one) {
                     return fork.branches[way]->costs[one] +
                            tables_.At(fork.branches[way + 1]->costs, both - one);
                   }).second;
    inflows[way + 1] = both - inflows[way];
  }
  return inflows;
}

Traffic FlowSolver::CheapestTraffic() {
  Traffic traffic(cells_.size());
  for (std::vector<std::pair<int, int>> tops = {{root_, 0}}; !tops.empty();) {
    const auto [cell, flow] = tops.back();
    tops.pop_back();
    const Fork fork = ForkAt(cell, WayToRoot(cell));
    const std::array<int, 4> inflows = CheapestInflows(cell, fork, flow, traffic[cell].ends);
    for (int way = 0; way < 4; ++way) {
      if (fork.branches[way] == &nothing_) continue;
      const int below = tracks_->Next(cell, way);
      traffic[below].departures[Reverse(way)] = static_cast<int16_t>(std::max(inflows[way], 0));
      traffic[cell].departures[way] = static_cast<int16_t>(std::max(-inflows[way], 0));
      tops.emplace_back(below, inflows[way]);
    }
  }
  return traffic;
}

}  // namespace shunt::piecemover
