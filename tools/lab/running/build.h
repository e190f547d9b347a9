// Builds the new versions of a plan, and finds out what they were made from.

#pragma once

#include "tools/lab/planning/plan.h"
#include "tools/lab/running/context.h"

namespace shunt::lab {

// Runs --build for the solvers that are to be built.
absl::Status RunBuilds(const Plan& plan, const Context& context);

// Completes the new versions, and their solvers' ids. This comes after all the builds, since one
// may write another's files. Refuses a stored version that had another judge, or whose
// files the builds have changed.
absl::Status SealVersions(Plan& plan, const io::Judge& judge, Context& context);

}  // namespace shunt::lab
