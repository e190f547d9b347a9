#include "engine/piecemover/anneal/vacancies.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace shunt::piecemover {
namespace {

// A vacancy may lie on a loop already. Looking costs time, so it is done now and then.
constexpr double kLoopChance = 0.2;
constexpr double kLongLoopChance = 0.06;
constexpr int kLoopEffort = 50;
constexpr int kLongLoopEffort = 600;
constexpr int kBypassEffort = 120;
// The search stops where an end would need less than this share of the noise to win.
constexpr double kLuckyDraw = 0.3;

}  // namespace

// The ends that one search finds: the best that is sure, and those that would need a bypass.
// Each costs its moves and some noise.
class Vacancies::EndChoice {
 public:
  EndChoice(const RouteFinder& finder, const Terms& terms, search::Random& random)
      : finder_(finder), terms_(terms), random_(random), limit_(terms.limit) {}

  [[nodiscard]] bool open() const { return finder_.cost() < limit_; }
  [[nodiscard]] const PricedEnd& best() const { return best_; }

  void Offer(End end) {
    const double cost = Price();
    if (cost >= best_.cost) return;
    best_ = {cost, end};
    limit_ = std::min(limit_, static_cast<int>(cost - kLuckyDraw * terms_.noise));
  }

  void OfferBypass(End end) {
    if (bypass_count_ < bypasses_.size()) bypasses_[bypass_count_++] = {Price(), end};
  }

  std::span<PricedEnd> CheaperBypasses() {
    return {bypasses_.data(),
            std::remove_if(bypasses_.data(), bypasses_.data() + bypass_count_,
                           [this](const PricedEnd& bypass) { return bypass.cost >= best_.cost; })};
  }

 private:
  double Price() { return finder_.cost() + terms_.noise * random_.Unit(); }

  const RouteFinder& finder_;
  const Terms& terms_;
  search::Random& random_;
  int limit_;
  PricedEnd best_{std::numeric_limits<double>::infinity(), {}};
  std::array<PricedEnd, 32> bypasses_;
  size_t bypass_count_ = 0;
};

Vacancies::Vacancies(const Ruin& ruin, const Timetable& timetable, Layout& layout,
                     const Window& layout_window, search::Random& random)
    : timetable_(timetable), layout_(layout), layout_window_(layout_window), random_(random) {
  for (const Route& route : ruin.routes()) vacancies_[count_++] = {route.end, route.colour};
  DropSpareVacancies(kEmpty, 0);
  if (random.Chance(kLoopChance)) {
    DropSpareVacancies(kEmpty, random.Chance(kLongLoopChance) ? kLongLoopEffort : kLoopEffort);
  }
}

void Vacancies::IncludeIn(Window& window, Colour colour) const {
  for (const Vacancy& vacancy : std::span(vacancies_).first(count_)) {
    if (vacancy.colour == colour) window.Include(timetable_[vacancy.stop.cell].square);
  }
}

void Vacancies::Set(int cell, Colour colour) {
  undo_[changes_++] = {cell, layout_[cell]};
  layout_.Set(cell, colour);
}

void Vacancies::RestoreLayout() {
  while (changes_-- > 0) layout_.Set(undo_[changes_].first, undo_[changes_].second);
}

// Drops the vacancies that can be spared, of one colour or of all. Dropping one may free the next.
void Vacancies::DropSpareVacancies(Colour only, int effort) {
  for (bool again = true; std::exchange(again, false); effort = 0) {
    for (int index = count_ - 1; index >= 0; --index) {
      const auto [stop, colour] = vacancies_[index];
      if ((only != kEmpty && colour != only) || stop.slot != kLastSlot ||
          !layout_window_.Contains(timetable_[stop.cell].square) ||
          !layout_.CanSpare(stop.cell, effort)) {
        continue;
      }
      Set(stop.cell, kEmpty);
      ++credits_[colour];
      vacancies_[index] = vacancies_[--count_];
      again = true;
    }
  }
}

// The colour's vacancies that are cells of the layout, and not the rest of a route.
void Vacancies::ForEachFinalCell(Colour colour, auto visit) {
  for (const Vacancy& vacancy : open()) {
    if (vacancy.colour == colour && vacancy.stop.slot == kLastSlot) visit(vacancy.stop.cell);
  }
}

// A cell that closes a loop through a vacancy, which is then dropped.
std::optional<Vacancies::End> Vacancies::FindBypass(Colour colour, std::span<PricedEnd> ends,
                                                    int tries) {
  std::ranges::sort(ends, {}, &PricedEnd::cost);
  for (const PricedEnd& bypass : ends.first(std::min<size_t>(ends.size(), tries))) {
    layout_.Set(bypass.end.reach->cell, colour);
    DropSpareVacancies(colour, kBypassEffort);
    layout_.Set(bypass.end.reach->cell, kEmpty);
    if (credits_[colour] > 0) return bypass.end;
  }
  return std::nullopt;
}

void Vacancies::OfferVacancies(const RouteFinder& finder, const Route& old, EndChoice& choice) {
  for (const auto& [stop, wanted] : open()) {
    // Pieces that exchanged their ends within one slot could form a loop with no piece on it.
    if (wanted != old.colour || (stop.slot == old.start.slot && stop != old.end)) continue;
    if (const auto* reach = finder.Find(stop)) choice.Offer({reach, stop.slot});
  }
}

// Any cell beside the colour if it `extends`, and otherwise one that might close a loop.
void Vacancies::OfferNewCells(const RouteFinder& finder, Colour colour, bool extends,
                              EndChoice& choice) {
  const int least_sides = extends ? std::min(layout_.count(colour), 1) : 2;
  for (const RouteFinder::Reach& reach : finder.newest()) {
    // One branch for all three, since none of them alone could be predicted.
    const int suits = static_cast<int>(Has(reach.slots, kLastSlot)) &
                      static_cast<int>(layout_[reach.cell] == kEmpty) &
                      static_cast<int>(layout_.SidesOn(reach.cell, colour) >= least_sides);
    if (suits == 0 || !layout_window_.Contains(timetable_[reach.cell].square)) continue;
    if (extends) {
      choice.Offer({&reach, kLastSlot});
    } else if (layout_.GroupsAround(reach.cell, colour) > 1) {
      choice.OfferBypass({&reach, kLastSlot});
    }
  }
}

std::optional<Vacancies::End> Vacancies::Claim(RouteFinder& finder, const Route& old,
                                               const Terms& terms) {
  const Colour colour = old.colour;
  const bool extends = credits_[colour] > 0;
  bool bypasses = false;
  if (!extends && terms.bypass_tries > 0) {
    // A bypass must touch the colour's real pieces, not the vacancy that it is to replace.
    ForEachFinalCell(colour, [&](int cell) {
      layout_.Hide(cell);
      bypasses = true;
    });
  }
  EndChoice choice(finder, terms, random_);
  while (choice.open() && finder.Advance()) {
    OfferVacancies(finder, old, choice);
    if (extends || bypasses) OfferNewCells(finder, colour, extends, choice);
  }
  if (bypasses) ForEachFinalCell(colour, [&](int cell) { layout_.Reveal(cell, colour); });

  const End end =
      FindBypass(colour, choice.CheaperBypasses(), terms.bypass_tries).value_or(choice.best().end);
  if (end.reach == nullptr) return std::nullopt;
  const Stop stop{end.reach->cell, end.slot};
  if (const auto filled = std::ranges::find(open(), stop, &Vacancy::stop); filled != open().end()) {
    *filled = vacancies_[--count_];
  } else {
    Set(stop.cell, colour);
    --credits_[colour];
    DropSpareVacancies(colour, 0);
  }
  return end;
}

}  // namespace shunt::piecemover
