#include "engine/piecemover/network/track_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace shunt::piecemover {
namespace {

constexpr int kNoCell = -1;
constexpr int kChangesPerCell = 3;
constexpr double kSlack = 1.25;
constexpr double kGrowChance = 0.04;
constexpr double kSlideChance = 0.15;

int AnyWay(unsigned ways, search::Random& random) {
  for (int skipped = random.Below(std::popcount(ways)); skipped > 0; --skipped) ways &= ways - 1;
  return std::countr_zero(ways);
}

}  // namespace

TrackSearch::TrackSearch(Tracks tracks, double spacing)
    : tracks_(std::move(tracks)),
      longest_leg_(static_cast<int>(std::ceil(spacing))),
      root_(tracks_.anchor()) {}

bool TrackSearch::Resume(FlowSolver& solver, const Traffic& others) {
  solver_ = &solver;
  cost_ = solver.Solve(tracks_, others, root_);
  return cost_ < FlowSolver::kNever;
}

// The root walks round the tree with one hand on it, and so passes every cell.
void TrackSearch::MoveOn() {
  constexpr std::array kClockwise = {3, 2, 0, 1};
  heading_ = kClockwise[Reverse(heading_)];
  while (!tracks_.IsLinked(root_, heading_)) heading_ = kClockwise[heading_];
  const int next = tracks_.Next(root_, heading_);
  // Flows at the very end of the tables may fit as seen from one side only.
  if (const int cost = solver_->Update(next); cost < FlowSolver::kNever) {
    cost_ = cost;
    root_ = next;
  } else {
    solver_->Undo();
    heading_ = Reverse(heading_);
  }
}

int TrackSearch::CellNearEdits() const {
  if (tracks_.links(root_) != 0) return root_;
  for (const auto [cell, way] : tracks_.edits()) {
    if (tracks_.links(cell) != 0) return cell;
    if (tracks_.links(tracks_.Next(cell, way)) != 0) return tracks_.Next(cell, way);
  }
  return tracks_.anchor();
}

bool TrackSearch::Edit(int most_growth, search::Random& random) {
  const double kind = random.Unit();
  if (kind < (tracks_.IsDeadEnd(root_) ? 0.5 : kGrowChance)) return GrowOrTrim(random);
  return kind > 1 - kSlideChance ? Slide(random) : Regraft(most_growth, random);
}

void TrackSearch::TryChange(search::Random& random, double allowance) {
  if (tracks_.links(root_) == 0) return;
  if (++changes_ >= kChangesPerCell) {
    changes_ = 0;
    MoveOn();
  }
  // A new cell costs a move, and fewer turns seldom make up for more than one.
  const int most_growth = static_cast<int>(allowance + kSlack);
  if (!Edit(most_growth, random) || tracks_.growth() > most_growth) return tracks_.Undo();
  const int root = CellNearEdits();
  const int cost = solver_->Update(root);
  if (cost < FlowSolver::kNever && cost <= cost_ + allowance) {
    cost_ = cost;
    root_ = root;
    return tracks_.Keep();
  }
  solver_->Undo();
  tracks_.Undo();
}

// Goes from the root over free cells, turning once at most. Returns the cell of the tree that it
// meets, if it soon does.
int TrackSearch::CastRay(search::Random& random) {
  int cell = root_;
  const unsigned free_ways = ~tracks_.links(cell) & 0xf;
  if (free_ways == 0) return kNoCell;
  int way = AnyWay(free_ways, random);
  const int first_leg = random.Between(1, 2 * longest_leg_);
  ray_.clear();
  while (std::ssize(ray_) <= 2 * longest_leg_ && tracks_.IsOnBoard(cell)) {
    if (std::ssize(ray_) == first_leg && first_leg <= longest_leg_) way = Turned(way, random);
    ray_.push_back({cell, way});
    cell = tracks_.Next(cell, way);
    if (tracks_.links(cell) != 0) return cell;
  }
  return kNoCell;
}

// Of the key paths from the cell to the root that are long enough, returns where one begins. Long
// ones are likelier, and so are the first and the last, which change the fewest flows.
int TrackSearch::ChooseCut(int from, int least_length, search::Random& random) const {
  constexpr double kPreference = 0.3;
  constexpr double kShortLoop = 60;
  int best = kNoCell;
  double best_score = std::numeric_limits<double>::lowest();
  double left = kShortLoop / random.Unit();  // Long loops are dear to price, and are tried less.
  for (int cell = from; cell != root_;) {
    const int first = cell;
    int length = 0;
    do {
      cell = tracks_.Next(cell, solver_->WayToRoot(cell));
      ++length;
    } while (cell != root_ && !tracks_.IsKey(cell));
    left -= length;
    if (left < 0) return kNoCell;
    if (length < least_length) continue;
    const int merit = std::min(length - static_cast<int>(ray_.size()), 1) +
                      (first == from || cell == root_ ? 1 : 0);
    const double score = random.Unit() + kPreference * merit;
    if (score > best_score) {
      best_score = score;
      best = first;
    }
  }
  return best;
}

// Key-path exchange: closes a loop with a new path, and opens it elsewhere.
bool TrackSearch::Regraft(int most_growth, search::Random& random) {
  const int met = CastRay(random);
  if (met == kNoCell) return false;
  const int cut = ChooseCut(met, static_cast<int>(ray_.size()) - most_growth, random);
  if (cut == kNoCell) return false;
  for (const auto [cell, way] : ray_) tracks_.Toggle(cell, way);
  const int way = solver_->WayToRoot(cut);
  tracks_.Toggle(cut, way);
  tracks_.Prune(cut);
  tracks_.Prune(tracks_.Next(cut, way));
  return true;
}

// Each cell of the old run is linked across to the new one, which keeps the tracks a tree.
bool TrackSearch::SlideOnce(int first, int last, int way, int side) {
  const int end = tracks_.Next(last, way);
  for (int cell = first; cell != end; cell = tracks_.Next(cell, way)) {
    const int beside = tracks_.Next(cell, side);
    if (!tracks_.IsOnBoard(beside) || (tracks_.links(beside) != 0 && !tracks_.IsLinked(cell, side)))
      return false;
  }
  for (int cell = first; cell != end; cell = tracks_.Next(cell, way)) {
    if (!tracks_.IsLinked(cell, side)) tracks_.Toggle(cell, side);
    if (cell == last) break;
    tracks_.Toggle(cell, way);
    tracks_.Toggle(tracks_.Next(cell, side), way);
  }
  for (int cell = first; cell != end; cell = tracks_.Next(cell, way)) tracks_.Prune(cell);
  return true;
}

// Moves a straight run sideways, with all that joins it.
bool TrackSearch::Slide(search::Random& random) {
  constexpr double kStopChance = 0.4;  // At each key cell, if only part of the run is to move.
  constexpr double kFurtherChance = 0.4;
  const double stop_chance = random.Chance(0.5) ? 0 : kStopChance;
  const auto end_of_run = [&](int cell, int way) {
    while (tracks_.IsLinked(cell, way) && !(tracks_.IsKey(cell) && random.Chance(stop_chance)))
      cell = tracks_.Next(cell, way);
    return cell;
  };
  const int way = AnyWay(tracks_.links(root_), random);
  const int side = Turned(way, random);
  int first = end_of_run(root_, Reverse(way));
  int last = end_of_run(tracks_.Next(root_, way), way);
  while (SlideOnce(first, last, way, side)) {
    first = tracks_.Next(first, side);
    last = tracks_.Next(last, side);
    const bool is_whole = tracks_.IsLinked(first, way) && tracks_.IsLinked(last, Reverse(way));
    if (!is_whole || !random.Chance(kFurtherChance)) return true;
  }
  return false;
}

// A dead end lets a train run on, and leave there the pieces that the core has no other place for.
bool TrackSearch::GrowOrTrim(search::Random& random) {
  const int root = root_;
  const bool trims = tracks_.IsDeadEnd(root) && random.Chance(0.5);
  const int way = trims ? std::countr_zero(tracks_.links(root)) : random.Below(4);
  const int next = tracks_.Next(root, way);
  if (!trims && (!tracks_.IsOnBoard(next) || tracks_.links(next) != 0)) return false;
  tracks_.Toggle(root, way);
  return true;
}

}  // namespace shunt::piecemover
