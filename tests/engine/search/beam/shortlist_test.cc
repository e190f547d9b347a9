#include "engine/search/beam/shortlist.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include "gtest/gtest.h"

namespace shunt::search {
namespace {

struct Hashed {
  using Move = int;
  static int Hash() { return 0; }
};

TEST(Shortlist, KeepsWhatSortingAllTheDistinctOnesWould) {
  using Entry = internal::Candidate<Hashed>;
  Random random(1);
  internal::Shortlist<Entry> list;
  internal::Shortlist<Entry>::Scratch scratch;
  for (int trial = 0; trial < 200; ++trial) {
    const size_t quota = random.Between(1, 30);
    list.Reset(quota, quota);
    std::vector<Entry> all;
    for (uint32_t parent = 0, count = random.Below(400); parent < count; ++parent) {
      all.push_back({random.Below(20), Mix(random.Below(90)), random.Below(3), {}, parent, 0});
      list.Offer(all.back(), scratch);
    }
    list.Prune(scratch);
    std::ranges::stable_sort(all, {}, [](const Entry& entry) {
      return std::tuple(entry.rank, entry.hash, entry.total);
    });
    std::set<uint64_t> hashes;
    std::set<uint32_t> expected;
    for (const Entry& entry : all) {
      if (hashes.size() < quota && hashes.insert(entry.hash).second) expected.insert(entry.parent);
    }
    ASSERT_TRUE(std::ranges::equal(list.entries(), expected, {}, &Entry::parent)) << trial;
  }
}

}  // namespace
}  // namespace shunt::search
