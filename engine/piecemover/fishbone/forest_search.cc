#include "engine/piecemover/fishbone/forest_search.h"

#include <algorithm>
#include <utility>

namespace shunt::piecemover {

// How many links would be left unused without the load.
int ForestSearch::LinksOnlyFor(Link link, Load load) const {
  int count = 0;
  for (; load != 0 && forest_.Leaving(link.cell, link.way) == load; ++count) {
    link.cell = forest_.Next(link.cell, link.way);
    load &= forest_.Passing(link.cell);
    if (load != 0) link.way = forest_.WayOf(link.cell, ColoursIn(load));
  }
  return count;
}

// Goes over unused cells, turning once at most, until it meets the forest or the load's spines. Now
// and then it crosses a path of other colours.
bool ForestSearch::CastRay(Link ray, Load load, int most_links, search::Random& random) {
  constexpr double kCrossingChance = 0.2;
  links_.push_back(ray);
  const int first_leg = random.Chance(0.5) ? random.Between(1, longest_leg_) : 0;
  for (int length = 1; length <= most_links; ++length) {
    ray.cell = forest_.Next(ray.cell, ray.way);
    if (!forest_.IsOnBoard(ray.cell)) return false;
    load &= forest_.Passing(ray.cell);
    if (load == 0) return true;
    if (const Load there = forest_.Leaving(ray.cell); there != 0) {
      if ((forest_.Leaving(ray.cell, Reverse(ray.way)) & ColoursIn(load)) != 0) return false;
      if ((there & ColoursIn(load)) != 0 || !random.Chance(kCrossingChance)) return true;
      links_.push_back(ray);
    } else if (length == first_leg) {
      ray.way = Turned(ray.way, random);
      links_.push_back(ray);
    }
  }
  return false;
}

// Joins a branch on at another place. A heavy one may go further, to save its pieces a turn.
bool ForestSearch::Regraft(Link link, Load load, int most_growth, search::Random& random) {
  const int way = random.Below(4);
  if ((forest_.Arriving(link.cell, Reverse(way)) & ColoursIn(load)) != 0) return false;
  const int most_links = LinksOnlyFor(link, load) + most_growth + std::min(PiecesIn(load) / 2, 6);
  return CastRay({link.cell, way}, load, most_links, random) &&
         (way != link.way || links_.size() > 1);
}

// Turns round the path from the link to a junction further on, and joins its first cell on anew.
bool ForestSearch::Reroot(Link link, int most_growth, search::Random& random) {
  constexpr double kFurtherChance = 0.4;
  constexpr size_t kLongestPath = 40;
  const Link ray{link.cell, link.way ^ random.Between(1, 3)};
  if (forest_.Arriving(ray.cell, Reverse(ray.way)) != 0) return false;
  Load load = forest_.Leaving(link.cell, link.way);
  do {
    const int next = forest_.Next(link.cell, link.way);
    if ((load & ~forest_.Passing(next)) != 0 || links_.size() == kLongestPath) return false;
    links_.push_back({next, Reverse(link.way)});
    link = {next, forest_.WayOf(next, ColoursIn(load))};
  } while (std::exchange(load, forest_.Leaving(link.cell, link.way)) == load ||
           random.Chance(kFurtherChance));
  std::ranges::reverse(links_);
  return CastRay(ray, load, LinksOnlyFor(link, load) + most_growth, random);
}

// Moves a straight run sideways, with all that joins it.
bool ForestSearch::Slide(Link link, search::Random& random) {
  constexpr double kStopChance = 0.2;  // At each junction, if only part of the run is to move.
  constexpr double kFurtherChance = 0.35;
  const int way = link.way;
  const int side = Turned(way, random);
  const int ahead = forest_.lattice().offsets()[way];
  const int aside = forest_.lattice().offsets()[side];
  const double stop_chance = random.Chance(0.5) ? 0 : kStopChance;
  const auto end_of_run = [&](int cell, int offset) {
    for (Load next = 0; (next = forest_.Leaving(cell + offset, way)) != 0; cell += offset) {
      if (next != forest_.Leaving(cell, way) && random.Chance(stop_chance)) break;
    }
    return cell;
  };
  const int first = end_of_run(link.cell, -ahead);
  const int end = end_of_run(link.cell, ahead) + ahead;
  int shift = 0;
  do {
    if (!forest_.IsOnBoard(first + shift + aside)) return false;
    for (int cell = first + shift; cell != end + shift; cell += ahead) {
      if (forest_.Leaving(cell) != 0) links_.push_back({cell, side});
    }
    shift += aside;
  } while (random.Chance(kFurtherChance));
  for (int cell = first + shift; cell != end + shift; cell += ahead) links_.push_back({cell, way});
  // If the run ended by turning away, the new one turns back to there.
  for (; shift != 0 && forest_.Leaving(end, Reverse(side)) != 0; shift -= aside)
    links_.push_back({end + shift, Reverse(side)});
  return true;
}

void ForestSearch::TryChange(search::Random& random, double allowance) {
  constexpr double kSlideChance = 0.1;
  constexpr double kRerootChance = 0.3;
  constexpr double kOneColourChance = 0.1;
  for (int left = forest_.lattice().cells(); left > 0; --left) {
    if (++cell_ == forest_.lattice().cells()) cell_ = 0;
    if (forest_.Leaving(cell_) != 0) break;
  }
  if (forest_.Leaving(cell_) == 0) return;
  Link link{cell_, random.Below(4)};
  while (forest_.Leaving(cell_, link.way) == 0) link.way = (link.way + 1) % 4;

  // A new link costs a move, and fewer turns seldom make up for more than two.
  const int most_growth = static_cast<int>(allowance) + 2;
  Load colours = kAllColours;
  bool is_listed = false;
  links_.clear();
  if (const double kind = random.Unit(); kind < kSlideChance) {
    is_listed = Slide(link, random);
  } else if (kind < kSlideChance + kRerootChance) {
    is_listed = Reroot(link, most_growth, random);
  } else {
    Load load = forest_.Leaving(cell_, link.way);
    if (random.Chance(kOneColourChance)) load &= OnlyColour(random.Between(1, kForestColours));
    colours = ColoursIn(load);
    is_listed = load != 0 && Regraft(link, load, most_growth, random);
  }
  if (is_listed) forest_.TryEdit(links_, colours, static_cast<int>(allowance * Forest::kMove));
}

}  // namespace shunt::piecemover
