// Extended persistence by GUDHI's cone, for a complex whose vertices are numbered by their ranks. GUDHI gets ranks and
// not values, since its rescaling would move those and merge near ones.
#pragma once

#include <boost/range/irange.hpp>

#include "common/src/persistence/cohomology.h"

namespace Gudhi::ext {

struct Cone_options : Simplex_tree_options_default {
  static constexpr bool contiguous_vertices = true;
};

class Cone : public Polling_simplex_tree<Cone_options> {
 public:
  // When a simplex enters: on the way up with its highest vertex, or as a cone on the way down with its lowest.
  struct Entry {
    Simplex_handle simplex;
    bool is_descending;
    int vertex;
  };

  // The caller then inserts the other simplices.
  Cone(int vertices, Job& job) : Polling_simplex_tree(job), apex_(vertices) {
    insert_batch_vertices(boost::irange(vertices));
    for (const auto& vertex : skeleton_simplex_range(0))
      assign_filtration(vertex, *simplex_vertex_range(vertex).begin());
  }

  // Builds the cone, and calls use(birth, death) with the entries of each pair of positive length.
  template <class Use>
  void for_each_extended_pair(Job& job, const Use& use) {
    if (apex_ == 0) return;
    extend_filtration();
    job.poll();
    for_each_persistence_pair(*this, 2, [&](const auto& birth, const auto& death) {
      if (death != null_simplex()) use(entry_of(birth), entry_of(death));  // or it is the apex
    });
  }

  Entry entry_of(const Simplex_handle& simplex) {
    const auto vertices = simplex_vertex_range(simplex);  // in decreasing order
    Entry entry{simplex, *vertices.begin() == apex_, *vertices.begin()};
    if (entry.is_descending) {
      for (int vertex : vertices) entry.vertex = vertex;
    }
    return entry;
  }

 private:
  int apex_;
};

}  // namespace Gudhi::ext
