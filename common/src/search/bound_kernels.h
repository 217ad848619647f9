// Single-precision lower bounds on squared distances, for 32 queries at a time.
//
// The bounds only decide which distances are worth computing in double precision, so no result depends on how a SIMD
// target rounds. All of them leave out the query's squared norm, which the limits take into account instead.
#pragma once

#include <gudhi_ext/matrix.h>

#include <array>
#include <functional>

namespace Gudhi::ext {

inline constexpr std::size_t packet_size = 32;
inline constexpr std::size_t vertex_tile = 4;

struct alignas(64) Lane_floats : std::array<float, packet_size> {};
using Lane_mask = std::uint32_t;

struct Query_floats {
  std::vector<Lane_floats> coordinates;
  Lane_floats norms{};    // squared
  Lane_floats margins{};  // the query's share of the error on the difference of two bounds
};

struct Edge_floats {
  Index a, b;
  float length;        // squared, rounded up
  float half_inverse;  // 0.5 / length
  float reach;         // a foot is inside the edge only if the bounds at its ends differ by less than this
  float slack;
  float dip;  // how far below the nearer end's bound the edge's can be
};

// Vertex i is cell i, and edge e is cell vertex_count + e.
struct Cell_floats {
  const float* coordinates;  // times -2, one vertex a row, padded to whole tiles
  const float* norms;        // squared, less the slack; infinite where there is no vertex
  std::size_t vertex_count;
  std::span<const Edge_floats> edges;
};

struct Least_bounds {
  Lane_floats least, second;
  alignas(64) std::array<std::int32_t, packet_size> cell;
};

using Lane_points = std::array<const double*, packet_size>;

// Transposes (point - origin) * scale, clamped to [-far, far], into `coordinates`, and sums its squares.
void convert_queries(const Lane_points& points, std::span<const double> origin, double scale, double far,
                     Lane_floats* coordinates, Lane_floats& norms);

// Finds each query's two lowest bounds, and returns the lanes whose lowest is below their limit. What the others get is
// of no use.
Lane_mask find_least_bounds(const Query_floats& queries, const Cell_floats& cells, const Lane_floats& limits,
                            Least_bounds& result);

// For each query, a value that at least `count` of the vertices' bounds do not exceed, and not many more; or infinity.
inline constexpr std::size_t max_ranked_bounds = 24;
void find_ranked_bounds(const Query_floats& queries, const Cell_floats& cells, std::size_t count, Lane_floats& result);

// Calls visit(lane, cell) wherever a bound is below the lane's limit, which the visitor may lower as it goes.
// With `reuse`, the queries and cells are those of this thread's previous call, whose vertex bounds are still at hand.
void visit_bounds_below(const Query_floats& queries, const Cell_floats& cells, const Lane_floats& limits, bool reuse,
                        const std::function<void(std::size_t, Index)>& visit);

// The lanes whose limit a box may be within. `box` holds the low corner, then the high one.
Lane_mask lanes_near_box(const Query_floats& queries, const float* box, float shrink, const Lane_floats& limits);

}  // namespace Gudhi::ext
