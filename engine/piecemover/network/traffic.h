// What pieces do at a cell, without saying when.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace shunt::piecemover {

struct CellTraffic {
  std::array<int16_t, 4> departures{};  // By way.
  bool ends = false;                    // Whether a piece ends here.

  friend bool operator==(const CellTraffic&, const CellTraffic&) = default;
};

using Traffic = std::vector<CellTraffic>;  // By cell.

}  // namespace shunt::piecemover
