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
  Budget budget;
  internal::Shortlist<Hashed> list;
  for (int trial = 0; trial < 200; ++trial) {
    const int scale = trial % 20 == 0 ? 30 : 1;
    internal::Selection<Hashed> selection{.width = random.Between(1U, 30U * scale),
                                          .budget = &budget};
    list.Clear();
    std::vector<Entry> all;
    for (uint32_t parent = 0, count = random.Below(400 * scale); parent < count; ++parent) {
      const Entry entry{
          {Mix(random.Below(90 * scale)), random.Below(3)}, parent, 0, random.Below(20)};
      list.Offer(entry.rank, entry, selection, [&](Entry& blank) { blank = entry; });
      all.push_back(entry);
    }
    list.Prune(selection);
    std::ranges::stable_sort(all, {}, [](const Entry& entry) {
      return std::tuple(entry.rank, entry.hash, entry.total);
    });
    std::set<uint64_t> hashes;
    std::set<uint32_t> expected;
    for (const Entry& entry : all) {
      if (hashes.size() < selection.width && hashes.insert(entry.hash).second)
        expected.insert(entry.parent);
    }
    ASSERT_TRUE(std::ranges::equal(list.candidates(), expected, {}, &Entry::parent)) << trial;
  }
}

}  // namespace
}  // namespace shunt::search
