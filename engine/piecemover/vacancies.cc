#include "engine/piecemover/vacancies.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

namespace shunt::piecemover {
namespace {

// A vacancy may lie on a loop already. Looking costs time, so it is done now and then.
constexpr double kLoopChance = 0.2;
constexpr double kLongLoopChance = 0.06;
constexpr int kLoopEffort = 50;
constexpr int kLongLoopEffort = 600;
constexpr int kBypassEffort = 120;

using Cells = uint8_t __attribute__((vector_size(16)));

Cells Load(const uint8_t* from) {
  Cells cells;
  std::memcpy(&cells, from, sizeof(cells));
  return cells;
}

}  // namespace

Vacancies::Vacancies(const Ruin& ruin, Layout& layout, const Window& pliable,
                     search::Random& random)
    : layer_(ruin.period().last), layout_(layout), pliable_(pliable), random_(random) {
  for (const Ruin::Removed& piece : ruin.removed())
    vacancies_[count_++] = {piece.route.At(layer_), piece.route.colour};
  Release(kEmpty, 0);
  if (random.Chance(kLoopChance))
    Release(kEmpty, random.Chance(kLongLoopChance) ? kLongLoopEffort : kLoopEffort);
}

void Vacancies::IncludeIn(Window& window, Colour colour) const {
  for (const Vacancy& vacancy : std::span(vacancies_).first(count_)) {
    if (vacancy.colour == colour) window.Include(layer_, vacancy.spot);
  }
}

void Vacancies::Set(Spot spot, Colour colour) {
  undo_[changes_++] = {spot, layout_[layout_.CellOf(spot)]};
  layout_.Set(layout_.CellOf(spot), colour);
}

void Vacancies::RestoreLayout() {
  while (changes_-- > 0) layout_.Set(layout_.CellOf(undo_[changes_].spot), undo_[changes_].colour);
}

// Drops the vacancies that can be spared, of one colour or of all. Dropping one may free the next.
void Vacancies::Release(Colour only, int effort) {
  for (bool again = true; std::exchange(again, false); effort = 0) {
    for (int index = count_ - 1; index >= 0; --index) {
      const auto [spot, colour] = vacancies_[index];
      if ((only != kEmpty && colour != only) || !pliable_.Contains(0, spot) ||
          !layout_.CanSpare(layout_.CellOf(spot), effort)) {
        continue;
      }
      Set(spot, kEmpty);
      ++released_[colour];
      vacancies_[index] = vacancies_[--count_];
      again = true;
    }
  }
}

int Vacancies::Blur(Spot spot, int cost, const RouteFinder& finder, const Terms& terms) {
  return cost + random_.Below(terms.noise + 1) +
         (spot == terms.shunned ? 2 * finder.move_cost() : 0);
}

// The empty cells that cost less than `limit`, and have at least that many sides on the colour.
void Vacancies::ForEachBeside(const RouteFinder& finder, int sides, const int& limit,
                              auto visit) const {
  const Colour colour = finder.request().colour;
  const Range rows = finder.request().window.positions(0);
  const Range columns = finder.request().window.lines(0);
  const int pitch = layout_.pitch();
  for (int first = columns.low; first <= columns.high; first += sizeof(Cells)) {
    const uint8_t* costs = finder.CostsFrom({rows.low, first});
    const Colour* cells = layout_.data() + layout_.CellOf({rows.low, first});
    for (int row = rows.low; row <= rows.high; ++row, costs += kBlockLines, cells += pitch) {
      const auto minus_sides = (Load(cells - 1) == colour) + (Load(cells + 1) == colour) +
                               (Load(cells - pitch) == colour) + (Load(cells + pitch) == colour);
      const auto open = (minus_sides <= static_cast<int8_t>(-sides)) & (Load(cells) == kEmpty) &
                        (Load(costs) < static_cast<uint8_t>(limit));
      const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(open & 1);
      for (uint64_t bits = low | high << 1; bits != 0; bits &= bits - 1) {
        const int lane = std::countr_zero(bits) / 8 + std::countr_zero(bits) % 8 * 8;
        const Spot spot{row, first + lane};
        if (spot.line <= columns.high && pliable_.Contains(0, spot)) visit(spot, costs[lane]);
      }
    }
  }
}

// Any cell beside the colour, once one of its vacancies has been dropped.
std::optional<Spot> Vacancies::FindExtension(const RouteFinder& finder, Terms terms, int to_beat) {
  std::optional<Spot> best;
  ForEachBeside(finder, std::min(layout_.count(finder.request().colour), 1), terms.limit,
                [&](Spot spot, int cost) {
                  cost = Blur(spot, cost, finder, terms);
                  if (cost >= to_beat) return;
                  to_beat = cost;
                  terms.limit = std::min(terms.limit, cost);
                  best = spot;
                });
  return best;
}

// A cell that closes a loop through a vacancy, which is then dropped.
std::optional<Spot> Vacancies::FindBypass(const RouteFinder& finder, Terms terms, int to_beat) {
  const Colour colour = finder.request().colour;
  const auto paint_vacancies = [&](Colour paint) {
    for (const Vacancy& vacancy : std::span(vacancies_).first(count_)) {
      if (vacancy.colour == colour) layout_.Set(layout_.CellOf(vacancy.spot), paint);
    }
  };
  std::array<std::pair<int, int>, 32> offers;  // A cost and a cell.
  size_t offered = 0;
  paint_vacancies(colour % kMaxColours + 1);  // A bypass must not lean on what it bypasses.
  ForEachBeside(finder, 2, terms.limit, [&](Spot spot, int cost) {
    cost = Blur(spot, cost, finder, terms);
    if (cost < to_beat && offered < offers.size() &&
        layout_.GroupsAround(layout_.CellOf(spot), colour) > 1) {
      offers[offered++] = {cost, layout_.CellOf(spot)};
    }
  });
  paint_vacancies(colour);
  std::sort(offers.begin(), offers.begin() + offered);
  for (const auto& [cost, cell] :
       std::span(offers).first(std::min<size_t>(offered, terms.rejoins))) {
    layout_.Set(cell, colour);
    Release(colour, kBypassEffort);
    layout_.Set(cell, kEmpty);
    if (released_[colour] > 0) return layout_.SpotOf(cell);
  }
  return std::nullopt;
}

std::optional<Spot> Vacancies::Claim(const RouteFinder& finder, Terms terms) {
  const Colour colour = finder.request().colour;
  terms.limit = std::clamp(terms.limit, 0, kOutOfReach);
  Vacancy* chosen = nullptr;
  int best = terms.limit + terms.noise + 2 * finder.move_cost();
  for (Vacancy& vacancy : std::span(vacancies_).first(count_)) {
    if (vacancy.colour != colour || finder.CostOf(vacancy.spot) >= terms.limit) continue;
    if (const int cost = Blur(vacancy.spot, finder.CostOf(vacancy.spot), finder, terms);
        cost < best) {
      best = cost;
      chosen = &vacancy;
    }
  }
  terms.limit = std::min(terms.limit, best);
  if (!pliable_.empty() && (released_[colour] > 0 || terms.rejoins > 0)) {
    if (const auto added = released_[colour] > 0 ? FindExtension(finder, terms, best)
                                                 : FindBypass(finder, terms, best)) {
      Set(*added, colour);
      --released_[colour];
      Release(colour, 0);
      return added;
    }
  }
  if (chosen == nullptr) return std::nullopt;
  return std::exchange(*chosen, vacancies_[--count_]).spot;
}

}  // namespace shunt::piecemover
