#pragma once

#include <gudhi_ext/hdbscan.h>

#include <optional>

namespace Gudhi::ext {

/// How intervals are laid over a lens.
enum class Cover : std::uint8_t {
  uniform,   ///< With equal lengths.
  quantile,  ///< With about equal numbers of points. Equal values stay together.
};

/// What becomes of the points that a clusterer calls noise.
enum class Noise : std::uint8_t {
  automatic,  ///< `attach` with the built-in HDBSCAN, and `drop`, as GUDHI does, with the caller's clusterer.
  attach,     ///< Each joins the cluster of its nearest clustered point. A patch of noise alone is one cluster.
  drop,       ///< They are left out of that patch's nodes.
};

/// Gets the points of a patch, at least two, and returns a label for each: negative for noise, and equal for the points
/// of a cluster. It is called on the calling thread.
using Clusterer = std::function<std::vector<int>(Points_view)>;

/// The settings of `mapper`. A list that goes by lens may hold one entry, which then serves every lens.
struct Mapper_options {
  std::vector<std::size_t> resolutions{};  ///< Intervals, by lens. None means (8n)^(1/5), rounded up.
  std::vector<double> gains{1.0 / 3};      ///< The share of an interval that it has in common with the next, by lens.
  Cover cover = Cover::uniform;            ///< See `Cover`.
  Hdbscan_options hdbscan{};               ///< The built-in clusterer.
  Clusterer clusterer{};                   ///< Takes the place of HDBSCAN.
  Noise noise = Noise::automatic;          ///< See `Noise`.
  std::optional<std::size_t> max_dimension{};  ///< A cap on the dimension of the nerve.
};

/// A cluster of one patch.
struct Mapper_node {
  std::vector<Index> patch;    ///< The number of its interval in each lens, counting from 0.
  std::vector<Index> members;  ///< Its rows, in increasing order.
  std::vector<double> center;  ///< The mean of its members, attached noise aside.
};

/// The nerve of the clusters. Vertex i is `nodes[i]`, numbered as by GUDHI's `MapperComplex`.
struct Mapper_complex {
  std::vector<Mapper_node> nodes;        ///< The vertices.
  std::vector<Matrix<Index>> simplices;  ///< By dimension: one simplex a row, in lexicographic order.
  std::vector<Index> noise;              ///< The rows that are in no node.

  /// Inserts the simplices into a complex such as a `Gudhi::Simplex_tree`.
  template <class Simplicial_complex>
  void create_complex(Simplicial_complex& complex) const {
    for (const Matrix<Index>& layer : simplices) {
      for (std::size_t i = 0; i < layer.rows(); ++i) {
        complex.insert_simplex(
            std::vector<typename Simplicial_complex::Vertex_handle>(layer[i].begin(), layer[i].end()));
      }
    }
  }
};

/// The Mapper complex of points under lenses, which have a row per point and a column per lens.
Mapper_complex mapper(Points_view points, Matrix_view<double> lenses, const Mapper_options& options = {},
                      const Execution& execution = {});

/// The first principal component of the standardised points, signed so that its largest entry is positive.
std::vector<double> principal_lens(Points_view points, const Execution& execution = {});

}  // namespace Gudhi::ext
