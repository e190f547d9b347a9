// Early returns for absl::Status and absl::StatusOr, which Abseil itself does not publish.

#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define SHUNT_RETURN_IF_ERROR(expression)                                   \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

#define SHUNT_JOIN_EXPANDED(a, b) a##b
#define SHUNT_JOIN(a, b) SHUNT_JOIN_EXPANDED(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define SHUNT_ASSIGN_OR_RETURN(target, expression)                                        \
  auto SHUNT_JOIN(result_, __LINE__) = (expression);                                      \
  if (!SHUNT_JOIN(result_, __LINE__).ok()) return SHUNT_JOIN(result_, __LINE__).status(); \
  target = *std::move(SHUNT_JOIN(result_, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
