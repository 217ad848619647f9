#pragma once

#include <gudhi_ext/matrix.h>

#include <bit>
#include <boost/intrusive/unordered_set.hpp>

namespace Gudhi::ext {

inline std::uint64_t hash_of(std::span<const double> point) {
  std::uint64_t hash = 0;
  for (double value : point) {
    hash = (hash ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x9E3779B97F4A7C15;  // + 0.0 turns -0 into 0
    hash ^= hash >> 32;
  }
  return hash;
}

// Numbers distinct items from 0, in the order of their first appearance. The caller keeps the items.
//
// The table is intrusive, since a standard one's allocations and divisions slow a fit on repeated points by a fifth.
class Numbering {
 public:
  explicit Numbering(std::size_t max_items)
      : entries_(max_items), buckets_(std::bit_ceil(2 * max_items)), table_({buckets_.data(), buckets_.size()}) {}

  // The number of the item with this hash for which is_same(number) holds, or else the next new number.
  template <class Is_same>
  Index number_of(std::uint64_t hash, const Is_same& is_same) {
    // The table goes by the low bits, so the high ones are folded in.
    const auto mix = [](std::uint64_t key) { return key * 0x9E3779B97F4A7C15 >> 32; };
    const auto matches = [&](std::uint64_t, const Entry& entry) { return is_same(number_of(entry)); };
    Table::insert_commit_data place;
    const auto [known, is_new] = table_.insert_check(hash, mix, matches, place);
    return number_of(is_new ? *table_.insert_commit(entries_[table_.size()], place) : *known);
  }

 private:
  struct Entry : boost::intrusive::unordered_set_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>,
                                                           boost::intrusive::store_hash<true>> {};
  using Table = boost::intrusive::unordered_set<Entry, boost::intrusive::power_2_buckets<true>,
                                                boost::intrusive::compare_hash<true>>;

  Index number_of(const Entry& entry) const { return static_cast<Index>(&entry - entries_.data()); }

  std::vector<Entry> entries_;
  std::vector<Table::bucket_type> buckets_;
  Table table_;
};

}  // namespace Gudhi::ext
