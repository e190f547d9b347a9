#include "engine/piecemover/vacancies.h"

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
class Vacancies::Auction {
 public:
  Auction(const RouteFinder& finder, const Terms& terms, search::Random& random)
      : finder_(finder), terms_(terms), random_(random), limit_(terms.limit) {}

  [[nodiscard]] bool open() const { return finder_.cost() < limit_; }
  [[nodiscard]] const Offer& best() const { return best_; }

  void Bid(End end) {
    const double cost = Price();
    if (cost >= best_.cost) return;
    best_ = {cost, end};
    limit_ = std::min(limit_, static_cast<int>(cost - kLuckyDraw * terms_.noise));
  }

  void BidForBypass(End end) {
    if (bypass_count_ < bypasses_.size()) bypasses_[bypass_count_++] = {Price(), end};
  }

  std::span<Offer> CheaperBypasses() {
    return {bypasses_.data(),
            std::remove_if(bypasses_.data(), bypasses_.data() + bypass_count_,
                           [this](const Offer& offer) { return offer.cost >= best_.cost; })};
  }

 private:
  double Price() { return finder_.cost() + terms_.noise * random_.Unit(); }

  const RouteFinder& finder_;
  const Terms& terms_;
  search::Random& random_;
  int limit_;
  Offer best_{std::numeric_limits<double>::infinity(), {}};
  std::array<Offer, 32> bypasses_;
  size_t bypass_count_ = 0;
};

Vacancies::Vacancies(const Ruin& ruin, const Timetable& timetable, Layout& layout,
                     const Window& pliable, search::Random& random)
    : timetable_(timetable), layout_(layout), pliable_(pliable), random_(random) {
  for (const Route& route : ruin.routes()) vacancies_[count_++] = {route.end, route.colour};
  Release(kEmpty, 0);
  if (random.Chance(kLoopChance)) {
    Release(kEmpty, random.Chance(kLongLoopChance) ? kLongLoopEffort : kLoopEffort);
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
void Vacancies::Release(Colour only, int effort) {
  for (bool again = true; std::exchange(again, false); effort = 0) {
    for (int index = count_ - 1; index >= 0; --index) {
      const auto [stop, colour] = vacancies_[index];
      if ((only != kEmpty && colour != only) || stop.slot != kLastSlot ||
          !pliable_.Contains(timetable_[stop.cell].square) ||
          !layout_.CanSpare(stop.cell, effort)) {
        continue;
      }
      Set(stop.cell, kEmpty);
      ++released_[colour];
      vacancies_[index] = vacancies_[--count_];
      again = true;
    }
  }
}

void Vacancies::Paint(Colour colour, Colour paint) {
  for (const Vacancy& vacancy : open()) {
    if (vacancy.colour == colour && vacancy.stop.slot == kLastSlot) {
      layout_.Set(vacancy.stop.cell, paint);
    }
  }
}

// A cell that closes a loop through a vacancy, which is then dropped.
std::optional<Vacancies::End> Vacancies::FindBypass(Colour colour, std::span<Offer> offers,
                                                    int tries) {
  std::ranges::sort(offers, {}, &Offer::cost);
  for (const Offer& offer : offers.first(std::min<size_t>(offers.size(), tries))) {
    layout_.Set(offer.end.reach->cell, colour);
    Release(colour, kBypassEffort);
    layout_.Set(offer.end.reach->cell, kEmpty);
    if (released_[colour] > 0) return offer.end;
  }
  return std::nullopt;
}

void Vacancies::BidForVacancies(const RouteFinder& finder, const Route& old, Auction& auction) {
  for (const auto& [stop, wanted] : open()) {
    // Pieces that exchanged their ends within one slot could form a loop with no piece on it.
    if (wanted != old.colour || (stop.slot == old.start.slot && stop != old.end)) continue;
    if (const auto* reach = finder.Find(stop)) auction.Bid({reach, stop.slot});
  }
}

// Any cell beside the colour if it `extends`, and otherwise one that might close a loop.
void Vacancies::BidForNewCells(const RouteFinder& finder, Colour colour, bool extends,
                               Auction& auction) {
  const int sides = extends ? std::min(layout_.count(colour), 1) : 2;
  for (const RouteFinder::Reach& reach : finder.newest()) {
    const int stays = static_cast<int>(reach.slots >> kLastSlot) &
                      static_cast<int>(layout_[reach.cell] == kEmpty);
    if (((layout_.SidesOn(reach.cell, colour) + 1) & -stays) <= sides ||
        !pliable_.Contains(timetable_[reach.cell].square)) {
      continue;
    }
    if (extends) {
      auction.Bid({&reach, kLastSlot});
    } else if (layout_.GroupsAround(reach.cell, colour) > 1) {
      auction.BidForBypass({&reach, kLastSlot});
    }
  }
}

std::optional<Vacancies::End> Vacancies::Claim(RouteFinder& finder, const Route& old,
                                               const Terms& terms) {
  const Colour colour = old.colour;
  const bool extends = released_[colour] > 0;
  const bool bypasses = !extends && terms.rejoins > 0 &&
                        std::ranges::any_of(open(), [colour](const Vacancy& vacancy) {
                          return vacancy.colour == colour && vacancy.stop.slot == kLastSlot;
                        });
  // A bypass must not lean on what it bypasses.
  if (bypasses) Paint(colour, colour % kMaxColours + 1);
  Auction auction(finder, terms, random_);
  while (auction.open() && finder.Advance()) {
    BidForVacancies(finder, old, auction);
    if (extends || bypasses) BidForNewCells(finder, colour, extends, auction);
  }
  if (bypasses) Paint(colour, colour);

  const End end =
      FindBypass(colour, auction.CheaperBypasses(), terms.rejoins).value_or(auction.best().end);
  if (end.reach == nullptr) return std::nullopt;
  const Stop stop{end.reach->cell, end.slot};
  if (const auto filled = std::ranges::find(open(), stop, &Vacancy::stop); filled != open().end()) {
    *filled = vacancies_[--count_];
  } else {
    Set(stop.cell, colour);
    --released_[colour];
    Release(colour, 0);
  }
  return end;
}

}  // namespace shunt::piecemover
