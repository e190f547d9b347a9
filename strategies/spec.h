// Parses and prints the text by which a user chooses a strategy.

#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "strategies/parameter.h"
#include "strategies/strategy.h"

namespace shunt::strategies {

// A strategy with values for some of its parameters: `name` or `name:key=value,key=value`.
struct Spec {
  const Strategy* strategy = nullptr;
  Settings settings;

  // With the parameters that were given, in the order of their declaration.
  [[nodiscard]] std::string ToString() const;
  // Without defaults, so that specs which run alike are spelled alike.
  [[nodiscard]] std::string Identity() const;
};

absl::StatusOr<Spec> ParseSpec(absl::string_view text, Catalogue catalogue);

}  // namespace shunt::strategies
