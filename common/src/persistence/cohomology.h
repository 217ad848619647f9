#pragma once

#include <gudhi/Persistent_cohomology.h>
#include <gudhi/Simplex_tree.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// A Simplex_tree that keeps a job responsive while GUDHI's algorithms work on it, by hiding the calls that they make
// for every simplex.
template <class Options>
class Polling_simplex_tree : public Simplex_tree<Options> {
 public:
  using Base = Simplex_tree<Options>;

  explicit Polling_simplex_tree(Job& job) : pulse_(job) {}

  void assign_key(const typename Base::Simplex_handle& simplex, typename Base::Simplex_key key) {
    pulse_();
    Base::assign_key(simplex, key);
  }
  template <class Vertices>
  auto insert_simplex_and_subfaces(const Vertices& vertices, typename Base::Filtration_value value) {
    pulse_();
    return Base::insert_simplex_and_subfaces(vertices, value);
  }

  // GUDHI's own order breaks ties by walking the vertices of both simplices. Any order that puts faces first gives the
  // same diagram, and this one is several times faster to sort.
  void sort_simplices() {
    struct Entry {
      typename Base::Filtration_value value;
      int dimension;
      typename Base::Simplex_handle simplex;
    };
    std::vector<Entry> entries;
    entries.reserve(this->num_simplices());
    this->for_each_simplex([&](const auto& simplex, int dimension) {
      entries.push_back({this->filtration(simplex), dimension, simplex});
    });
    std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
      pulse_();
      return a.value != b.value ? a.value < b.value : a.dimension < b.dimension;
    });
    sorted_.reserve(entries.size());
    for (const Entry& entry : entries) sorted_.push_back(entry.simplex);
  }
  const auto& filtration_simplex_range() const { return sorted_; }
  typename Base::Simplex_handle simplex(typename Base::Simplex_key key) const { return sorted_[key]; }

 private:
  Pulse pulse_;
  std::vector<typename Base::Simplex_handle> sorted_;
};

// Calls use(birth, death) on the simplices of each persistence pair of positive length, below the top dimension.
template <class Options, class Use>
void for_each_persistence_pair(Polling_simplex_tree<Options>& complex, int characteristic, const Use& use) {
  complex.sort_simplices();
  persistent_cohomology::Persistent_cohomology<Polling_simplex_tree<Options>, persistent_cohomology::Field_Zp>
      cohomology(complex, complex.dimension() == 0);
  cohomology.init_coefficients(characteristic);
  cohomology.compute_persistent_cohomology();
  for (const auto& pair : cohomology.get_persistent_pairs()) use(std::get<0>(pair), std::get<1>(pair));
}

}  // namespace Gudhi::ext
