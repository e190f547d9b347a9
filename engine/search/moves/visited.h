// The positions that a search has met, each with the least cost at which it was reached.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../copies.h"
#include "../numbers.h"
#include "../objective.h"
#include "blocks.h"

namespace shunt::search::internal {

// The records are numbered in the order of adding.
template <typename State>
class Visited {
 public:
  using Value = typename Objective<State>::Value;

  struct Record {
    Value total;
    [[no_unique_address]] Twin<State> identity;
    bool is_dominated = false;  // By a later record.
  };

  // At its fullest, with room for the index to grow.
  static constexpr size_t kBytesPerRecord = sizeof(Record) + 48;

  [[nodiscard]] size_t size() const { return records_.size(); }
  const Record& operator[](size_t number) const { return records_[number]; }

  // Whether a position that was met is at least as good as this one. The hash must be mixed.
  [[nodiscard]] bool Dominates(uint64_t hash, const Twin<State>& identity, Value total) const {
    if (slots_.empty()) return false;
    const size_t place = Probe(hash, [&](uint32_t number) {
      return records_[number].total <= total && records_[number].identity.Dominates(identity);
    });
    return place != kNowhere && slots_[place].number != kVacant;
  }

  void Add(uint64_t hash, Twin<State> identity, Value total) {
    if (2 * (size() + 1) > slots_.size()) Grow();
    const size_t place = Probe(hash, [&](uint32_t number) {
      Record& record = records_[number];
      return record.is_dominated = total <= record.total && identity.Dominates(record.identity);
    });
    if (place != kNowhere)
      slots_[place] = {static_cast<uint32_t>(hash), static_cast<uint32_t>(size())};
    records_.Add({total, std::move(identity)});
  }

 private:
  static constexpr uint32_t kVacant = kInfinity<uint32_t>;
  static constexpr size_t kNowhere = kInfinity<size_t>;

  struct Slot {
    uint32_t hash = 0;
    uint32_t number = kVacant;
  };

  // The first slot with this hash whose record is wanted, or else a vacant one.
  [[nodiscard]] size_t Probe(uint32_t hash, auto is_wanted) const {
    const size_t mask = slots_.size() - 1;
    int compared = 0;
    size_t place = hash & mask;
    for (; slots_[place].number != kVacant; place = (place + 1) & mask) {
      if (slots_[place].hash != hash) continue;
      if (is_wanted(slots_[place].number)) break;
      if (++compared == kMostCompared) return kNowhere;
    }
    return place;
  }

  void Grow() {
    const size_t size = std::max<size_t>(2 * slots_.size(), 64);
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.number == kVacant) continue;
      const size_t place = Probe(slot.hash, [](uint32_t /*number*/) { return false; });
      if (place != kNowhere) slots_[place] = slot;
    }
  }

  std::vector<Slot> slots_;  // An open-addressed index of the records.
  Blocks<Record> records_;
};

}  // namespace shunt::search::internal
