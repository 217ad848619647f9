#pragma once

#include <gudhi_ext/cloud.h>
#include <gudhi_ext/hdbscan.h>

#include <array>
#include <optional>
#include <string>

namespace Gudhi::ext {

/// A function on the points. Components and eigenvectors count from 0.
struct Lens {
  /// Where the values come from.
  enum class Kind : std::uint8_t { given, principal, eccentricity, density, spectral };

  /// The caller's own, with one value a row.
  static Lens of(std::vector<double> values) { return {Kind::given, 0, std::move(values)}; }
  /// A principal component, in the cloud's own units and distance. Outliers have no say in its direction.
  static Lens principal(std::size_t component = 0) { return {Kind::principal, component}; }
  /// The mean distance to all the rows, or to 1024 of them where there are more.
  static Lens eccentricity() { return {Kind::eccentricity}; }
  /// The logarithm of the density, up to a constant, as the nearest neighbours show it.
  static Lens density() { return {Kind::density}; }
  /// A lowest eigenvector of the neighbour graph's Laplacian, the constant one aside. It runs from 0 to 1 along each
  /// component, however that is bent.
  static Lens spectral(std::size_t eigenvector = 0) { return {Kind::spectral, eigenvector}; }

  Kind kind = Kind::principal;   ///< See `Kind`.
  std::size_t number = 0;        ///< Of the component or eigenvector.
  std::vector<double> values{};  ///< Of a given lens.
};

/// How intervals are laid over a lens.
enum class Cover : std::uint8_t {
  uniform,    ///< With equal lengths, from the lowest value to the highest, as in GUDHI.
  quantile,   ///< With about equal numbers of points. Equal values stay together.
  trimmed,    ///< With equal lengths, once outliers have joined the outer ones and wide gaps have been closed.
  automatic,  ///< `trimmed` with the neighbour graph, and `uniform` with any other clustering, or with bounds.
};

/// The built-in ways to cluster a patch.
enum class Clustering : std::uint8_t {
  neighbours,  ///< By one neighbour graph of the whole cloud, which adapts to the density.
  hdbscan,     ///< By `hdbscan` on each patch alone. It needs dense points.
};

/// What becomes of the points that a clustering calls noise.
enum class Noise : std::uint8_t {
  automatic,  ///< `attach` with a built-in clustering, and `drop`, as GUDHI does, with the caller's clusterer.
  attach,     ///< Each joins its nearest clustered point. A patch of noise alone is one cluster.
  drop,       ///< They are left out of that patch's nodes.
};

/// Gets the points of a patch, at least two, and returns a label for each: negative for noise, and equal for the points
/// of a cluster. It is called on the calling thread. Under the cosine or the correlation the points have length 1, and
/// precomputed distances come as the patch's square block.
using Clusterer = std::function<std::vector<int>(Points_view)>;
/// The same, from the numbers of the patch's rows. This one serves sparse points too.
using Row_clusterer = std::function<std::vector<int>(std::span<const Index>)>;

/// The settings of `mapper`. A list that goes by lens may hold one entry, which then serves every lens.
struct Mapper_options {
  std::vector<std::size_t> resolutions{};  ///< Intervals, by lens. None means as many as suit the number of points.
  std::vector<double> gains{1.0 / 3};      ///< The share of an interval that it has in common with the next, by lens.
  Cover cover = Cover::automatic;          ///< See `Cover`.
  /// The sizes for either built-in clustering. The neighbour graph calls groups of under `min_samples` points noise,
  /// and also, if it is not 0, a patch's clusters of under `min_cluster_size`.
  Hdbscan_options hdbscan{};
  Clusterer clusterer{};           ///< Takes the place of the built-in clustering.
  Noise noise = Noise::automatic;  ///< See `Noise`.
  /// A cap on the dimension of the nerve. A built-in clustering under three lenses or more has 2 by default.
  std::optional<std::size_t> max_dimension{};
  Clustering clustering = Clustering::neighbours;  ///< See `Clustering`.
  Row_clusterer row_clusterer{};                   ///< Takes the place of `clusterer`.
  /// The two ends of a uniform cover, by lens, where NaN means the lens's own end. As in GUDHI, the values below and
  /// above then have an interval each, the first and the last, which overlap no other.
  std::vector<std::array<double, 2>> bounds{};
  /// A node of fewer rows keeps its number, as in GUDHI, but is left out of the nerve.
  std::size_t min_node_size = 0;
};

/// A cluster of one patch.
struct Mapper_node {
  std::vector<Index> patch;    ///< The number of its interval in each lens, counting from 0.
  std::vector<Index> members;  ///< Its rows, in increasing order.
  std::vector<double> center;  ///< The mean of its members, attached noise aside; none unless points are dense.
};

/// The nerve of the clusters. Vertex i is `nodes[i]`. With the caller's clusterer and gains under 1/2, they are
/// numbered as by GUDHI's `MapperComplex`.
struct Mapper_complex {
  std::vector<Mapper_node> nodes;        ///< The clusters.
  std::vector<Matrix<Index>> simplices;  ///< By dimension: one simplex a row, in lexicographic order.
  std::vector<Index> noise;              ///< The rows that are in no vertex.
  Matrix<double> lenses{};               ///< A row per point and a column per lens.

  /// The text of a model file; see `save`.
  std::string to_json(std::string_view notes = "{}") const;
  /// The complex in a model file's text; see `load`.
  static Mapper_complex from_json(std::string_view text);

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

/// The Mapper complex of a cloud.
Mapper_complex mapper(const Cloud& cloud, const std::vector<Lens>& lenses = {Lens::principal()},
                      const Mapper_options& options = {}, const Execution& execution = {});

/// The same under the caller's lenses, which have a row per point and a column per lens.
Mapper_complex mapper(Points_view points, Matrix_view<double> lenses, const Mapper_options& options = {},
                      const Execution& execution = {});

/// The first principal component of the standardised points, signed so that its largest entry is positive.
std::vector<double> principal_lens(Points_view points, const Execution& execution = {});

}  // namespace Gudhi::ext
