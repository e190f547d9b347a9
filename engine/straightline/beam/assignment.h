// Solves the assignment problem, by which the beam ranks its positions.

#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/straightline/bounds/price_field.h"
#include "engine/straightline/puzzle.h"

namespace shunt::straightline {

inline constexpr int kMaxCandidates = 2 * kMaxSize;

struct Assignment {
  int cost = 0;
  std::array<int8_t, kMaxCandidates> place_of{};  // For each piece; -1 if it is not used.
  // Duals: no piece costs less at a place than the place's value less the piece's own.
  std::array<int, kMaxSize> place_value{};
  std::array<int, kMaxCandidates> piece_value{};
};

// The cheapest way to give each of `places` places a piece of its own, by shortest augmenting
// paths (the Hungarian method). costs[piece][place]; there are at least as many pieces as places.
Assignment Assign(std::span<const Price* const> costs, int places);

}  // namespace shunt::straightline
