// Groups failed runs by their cause.

#pragma once

#include <string>
#include <vector>

#include "tools/lab/results/scoreboard.h"

namespace shunt::lab {

// One solver's runs that failed in the same way, and the first of them.
struct FailureKind {
  int runs = 0;
  int puzzle = 0;
  const io::Measurement* first = nullptr;
  std::string gist;  // In one line.
};

// The commonest first.
std::vector<FailureKind> FailureKindsOf(const Scoreboard& board, const Standing& standing);

}  // namespace shunt::lab
