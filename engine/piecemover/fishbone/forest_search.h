// The state that is annealed on a forest. A change can move a trunk that dozens of pieces use.

#pragma once

#include <vector>

#include "engine/piecemover/fishbone/forest.h"
#include "engine/search/random.h"

namespace shunt::piecemover {

class ForestSearch {
 public:
  // `spacing` is the usual distance between two pieces.
  ForestSearch(Forest& forest, double spacing)
      : forest_(forest), longest_leg_(1 + static_cast<int>(2 * spacing)) {}

  void TryChange(search::Random& random, double allowance);

 private:
  // These list the links of an edit at a link that is in use. They return false if they could not,
  // or if the edit would add more than `most_growth` links to the forest.
  bool Regraft(Link link, Load load, int most_growth, search::Random& random);
  bool Reroot(Link link, int most_growth, search::Random& random);
  bool Slide(Link link, search::Random& random);

  [[nodiscard]] int LinksOnlyFor(Link link, Load load) const;
  bool CastRay(Link ray, Load load, int most_links, search::Random& random);

  Forest& forest_;
  int longest_leg_;
  int cell_ = 0;  // The changes sweep over the board.
  std::vector<Link> links_;
};

}  // namespace shunt::piecemover
