#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/matrix.h>

namespace Gudhi::ext {

/// The settings of `hdbscan`, with scikit-learn's meaning.
struct Hdbscan_options {
  /// The fewest points that make a cluster; 0 means an eighth of the points, kept between 5 and 100.
  std::size_t min_cluster_size = 0;
  /// A point's core distance is that to its `min_samples`-th nearest point, counting itself.
  std::size_t min_samples = 5;
};

/// HDBSCAN with selection by excess of mass, in which the whole set may be one cluster.
///
/// Returns each point's cluster, counting from 0, or -1 for noise. Equal distances are crossed all at once, so the
/// partition does not depend on the order of the rows, nor on their units.
std::vector<int> hdbscan(Points_view points, const Hdbscan_options& options = {}, const Execution& execution = {});

/// The heights at which HDBSCAN's hierarchy merges: the weights of its minimum spanning tree, in increasing order.
std::vector<double> reachability_weights(Points_view points, std::size_t min_samples = 5,
                                         const Execution& execution = {});

}  // namespace Gudhi::ext
