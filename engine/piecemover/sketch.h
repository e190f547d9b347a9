#pragma once

#include "engine/piecemover/layout.h"
#include "engine/piecemover/phase_plan.h"

namespace shunt::piecemover {

// An answer in the making.
struct Sketch {
  PhasePlan plan;
  Layout layout;  // The plan's last layer.
};

}  // namespace shunt::piecemover
