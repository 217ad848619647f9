#include "mapper/src/complex/nerve_persistence.h"

#include <gudhi/Bottleneck.h>

#include <map>

#include "common/src/persistence/cone.h"

namespace Gudhi::ext {
namespace {

// The edges and triangles, with each node under its rank.
void insert_nerve(const Mapper_complex& complex, std::span<const Index> rising, Cone& cone) {
  std::vector<int> ranks(complex.nodes.size()), simplex;
  for (int rank = 0; Index node : rising) ranks[node] = rank++;
  for (std::size_t dimension = 1; dimension <= 2 && dimension < complex.simplices.size(); ++dimension) {
    const Matrix<Index>& layer = complex.simplices[dimension];
    for (std::size_t row = 0; row < layer.rows(); ++row) {
      simplex.clear();
      for (Index node : layer[row]) simplex.push_back(ranks[node]);
      cone.insert_simplex(simplex);
    }
  }
}

// Nothing for a void, or for a loop that is filled on the way.
std::optional<Mapper_feature::Kind> kind_of(int dimension, const Cone::Entry& birth, const Cone::Entry& death) {
  using enum Mapper_feature::Kind;
  if (birth.is_descending) return dimension == 1 ? std::optional(upward_flare) : std::nullopt;
  if (dimension == 0) return death.is_descending ? component : downward_flare;
  return dimension == 1 && death.is_descending ? std::optional(loop) : std::nullopt;
}

}  // namespace

Nerve_persistence nerve_persistence(const Mapper_complex& complex, std::span<const Index> rising, Job& job) {
  Cone cone(static_cast<int>(rising.size()), job);
  insert_nerve(complex, rising, cone);
  const auto ends_of = [&](const Cone::Simplex_handle& edge) {
    auto vertex = cone.simplex_vertex_range(edge).begin();
    const Index top = rising[*vertex];
    return std::array{top, rising[*++vertex]};
  };

  Nerve_persistence result;
  std::map<std::array<Index, 2>, std::size_t> loop_closed_by;
  cone.for_each_extended_pair(job, [&](const Cone::Entry& birth, const Cone::Entry& death) {
    const auto kind = kind_of(cone.dimension(birth.simplex), birth, death);
    if (!kind) return;
    if (kind == Mapper_feature::Kind::loop) loop_closed_by[ends_of(birth.simplex)] = result.pairs.size();
    const auto [bottom, top] = std::minmax(birth.vertex, death.vertex);
    result.pairs.push_back({*kind, rising[bottom], rising[top]});
  });
  for (const auto& simplex : cone.filtration_simplex_range()) {
    if (cone.dimension(simplex) != 1 || cone.entry_of(simplex).is_descending) continue;
    const auto loop = loop_closed_by.find(ends_of(simplex));
    if (loop != loop_closed_by.end()) result.pairs[loop->second].closing = static_cast<Index>(result.edges.size());
    result.edges.push_back(ends_of(simplex));
  }
  return result;
}

double bottleneck_bound(const Diagram_points& a, const Diagram_points& b, double slack) {
  return persistence_diagram::bottleneck_distance(a, b, slack / 2) + slack / 2;
}

}  // namespace Gudhi::ext
