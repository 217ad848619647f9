#include "common/src/search/bound_kernels.h"

#include <algorithm>
#include <bit>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/src/search/bound_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace Gudhi::ext::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, packet_size / 2>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr Floats floats;
constexpr Ints ints;
constexpr float none = std::numeric_limits<float>::infinity();

// Each vertex's bounds. The lanes of one pass lie together, so that they take the least room in the cache.
struct Bound_table {
  HWY_INLINE float* at(std::size_t vertex, std::size_t lane) const {
    const std::size_t pass = 2 * hn::Lanes(floats);
    return data + (lane / pass * vertices + vertex) * pass + lane % pass;
  }

  float* HWY_RESTRICT data;
  std::size_t vertices;
};

HWY_INLINE Bound_table table_in(Lane_floats* space, const Cell_floats& cells) {
  return {space->data(), cells.vertex_count + vertex_tile};
}

HWY_INLINE Lane_mask mask_bits(hn::Mask<Floats> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(floats, mask, bytes.data());
  return bytes[0] | Lane_mask{bytes[1]} << 8;
}

void convert(const Lane_points& points, std::span<const double> origin, double scale, double far,
             Lane_floats* HWY_RESTRICT coordinates, Lane_floats& norms) {
  const std::size_t dimension = origin.size();
  const hn::CappedTag<double, 8> doubles;
  const hn::Rebind<float, decltype(doubles)> narrowed;
  const std::size_t width = hn::Lanes(doubles);
  constexpr std::size_t strip = 8;
  alignas(64) std::array<std::array<double, packet_size>, strip> columns;
  for (std::size_t first = 0; first < dimension; first += strip) {
    const std::size_t count = std::min(strip, dimension - first);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t lane = 0; lane < packet_size; ++lane) columns[i][lane] = points[lane][first + i];
    }
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t lane = 0; lane < packet_size; lane += width) {
        const auto shifted = hn::Sub(hn::Load(doubles, &columns[i][lane]), hn::Set(doubles, origin[first + i]));
        const auto scaled = hn::Mul(shifted, hn::Set(doubles, scale));
        const auto clamped = hn::Min(hn::Max(scaled, hn::Set(doubles, -far)), hn::Set(doubles, far));
        hn::Store(hn::DemoteTo(narrowed, clamped), narrowed, &coordinates[first + i][lane]);
      }
    }
  }
  for (std::size_t lane = 0; lane < packet_size; lane += hn::Lanes(floats)) {
    Vector sum = hn::Zero(floats);
    for (std::size_t i = 0; i < dimension; ++i) {
      const Vector x = hn::Load(floats, &coordinates[i][lane]);
      sum = hn::MulAdd(x, x, sum);
    }
    hn::Store(sum, floats, &norms[lane]);
  }
}

// Fills two vectors of lanes in every row of the table, and hands them to use(vertex, left, right).
template <class Use>
HWY_INLINE void bound_vertices(const Query_floats& queries, const Cell_floats& cells, std::size_t lane,
                               Bound_table table, const Use& use) {
  const std::size_t width = hn::Lanes(floats);
  const std::size_t dimension = queries.coordinates.size();
  const Lane_floats* HWY_RESTRICT query = queries.coordinates.data();
  const float* HWY_RESTRICT norms = cells.norms;
  const float* HWY_RESTRICT rows = cells.coordinates;
  const std::size_t count = cells.vertex_count;
  const auto emit = [&](std::size_t vertex, Vector left, Vector right) HWY_ATTR {
    hn::Store(left, floats, table.at(vertex, lane));
    hn::Store(right, floats, table.at(vertex, lane) + width);
    use(vertex, left, right);
  };
  for (std::size_t v = 0; v < count; v += vertex_tile, rows += vertex_tile * dimension) {
    Vector left0 = hn::Set(floats, norms[v]), right0 = left0;
    Vector left1 = hn::Set(floats, norms[v + 1]), right1 = left1;
    Vector left2 = hn::Set(floats, norms[v + 2]), right2 = left2;
    Vector left3 = hn::Set(floats, norms[v + 3]), right3 = left3;
    for (std::size_t i = 0; i < dimension; ++i) {
      const Vector x = hn::Load(floats, &query[i][lane]);
      const Vector y = hn::Load(floats, &query[i][lane + width]);
      const auto step = [&](std::size_t row, Vector& left, Vector& right) HWY_ATTR {
        const Vector coordinate = hn::Set(floats, rows[row * dimension + i]);
        left = hn::MulAdd(coordinate, x, left);
        right = hn::MulAdd(coordinate, y, right);
      };
      step(0, left0, right0);
      step(1, left1, right1);
      step(2, left2, right2);
      step(3, left3, right3);
    }
    emit(v, left0, right0);
    emit(v + 1, left1, right1);
    emit(v + 2, left2, right2);
    emit(v + 3, left3, right3);
  }
}

// The squared distance to the point at t of an edge is (1 - t) A + t B - t (1 - t) L, given those to its ends and its
// squared length. That rises with A and B and falls with L, so bounds go in and a bound comes out.
HWY_INLINE Vector bound_edge(const Edge_floats& edge, Bound_table table, std::size_t lane, Vector margin) {
  const Vector at_a = hn::Load(floats, table.at(edge.a, lane));
  const Vector difference = hn::Sub(at_a, hn::Load(floats, table.at(edge.b, lane)));
  const Vector length = hn::Set(floats, edge.length);
  const Vector slope = hn::Add(difference, length);
  const Vector unclamped = hn::Mul(slope, hn::Set(floats, edge.half_inverse));
  const Vector t = hn::Min(hn::Max(unclamped, hn::Zero(floats)), hn::Set(floats, 1.0F));
  const Vector bound = hn::NegMulAdd(t, hn::NegMulAdd(t, length, slope), hn::Sub(at_a, hn::Set(floats, edge.slack)));
  const auto inside = hn::Lt(hn::Abs(difference), hn::Add(margin, hn::Set(floats, edge.reach)));
  return hn::IfThenElse(inside, bound, hn::Set(floats, none));
}

// A cheaper and weaker bound, which rules most edges out: no point of an edge is far from both its ends.
HWY_INLINE hn::Mask<Floats> may_undercut(const Edge_floats& edge, Bound_table table, std::size_t lane, Vector limit) {
  const Vector nearer = hn::Min(hn::Load(floats, table.at(edge.a, lane)), hn::Load(floats, table.at(edge.b, lane)));
  return hn::Lt(hn::Sub(nearer, hn::Set(floats, edge.dip)), limit);
}

HWY_INLINE void keep_least(Vector bound, std::size_t cell, Vector& least, Vector& second, hn::Vec<Ints>& where) {
  const auto lower = hn::RebindMask(ints, hn::Lt(bound, least));
  where = hn::IfThenElse(lower, hn::Set(ints, static_cast<std::int32_t>(cell)), where);
  second = hn::Min(second, hn::Max(least, bound));
  least = hn::Min(least, bound);
}

Lane_mask find_least(const Query_floats& queries, const Cell_floats& cells, const Lane_floats& limits,
                     Lane_floats* space, Least_bounds& result) {
  const Bound_table table = table_in(space, cells);
  const std::size_t width = hn::Lanes(floats);
  Lane_mask in_range = 0;
  for (std::size_t lane = 0; lane < packet_size; lane += 2 * width) {
    Vector least0 = hn::Set(floats, none), least1 = least0, second0 = least0, second1 = least0;
    auto where0 = hn::Zero(ints), where1 = where0;
    const auto keep = [&](std::size_t cell, Vector left, Vector right) HWY_ATTR {
      keep_least(left, cell, least0, second0, where0);
      keep_least(right, cell, least1, second1, where1);
    };
    bound_vertices(queries, cells, lane, table, keep);
    const Vector margin0 = hn::Load(floats, &queries.margins[lane]);
    const Vector margin1 = hn::Load(floats, &queries.margins[lane + width]);
    const Vector limit0 = hn::Load(floats, &limits[lane]), limit1 = hn::Load(floats, &limits[lane + width]);
    // Edges are shortlisted as bits, since a branch could not be predicted and a store would hold up the next loads.
    for (std::size_t begin = 0; begin < cells.edges.size(); begin += 64) {
      const Vector wanted0 = hn::Min(second0, limit0), wanted1 = hn::Min(second1, limit1);
      std::uint64_t shortlist = 0;
      for (std::size_t e = std::min(cells.edges.size(), begin + 64); e-- > begin;) {
        const Edge_floats& edge = cells.edges[e];
        const auto near =
            hn::Or(may_undercut(edge, table, lane, wanted0), may_undercut(edge, table, lane + width, wanted1));
        shortlist = 2 * shortlist + !hn::AllFalse(floats, near);
      }
      for (; shortlist != 0; shortlist &= shortlist - 1) {
        const std::size_t e = begin + std::countr_zero(shortlist);
        const Edge_floats& edge = cells.edges[e];
        keep(cells.vertex_count + e, bound_edge(edge, table, lane, margin0),
             bound_edge(edge, table, lane + width, margin1));
      }
    }
    hn::Store(least0, floats, &result.least[lane]);
    hn::Store(least1, floats, &result.least[lane + width]);
    hn::Store(second0, floats, &result.second[lane]);
    hn::Store(second1, floats, &result.second[lane + width]);
    hn::Store(where0, ints, &result.cell[lane]);
    hn::Store(where1, ints, &result.cell[lane + width]);
    in_range |= (mask_bits(hn::Lt(least0, limit0)) | mask_bits(hn::Lt(least1, limit1)) << width) << lane;
  }
  return in_range;
}

// The vertices are dealt into groups, and only each group's least bound is ranked.
void find_ranked(const Query_floats& queries, const Cell_floats& cells, std::size_t count, Lane_floats* space,
                 Lane_floats& result) {
  const Bound_table table = table_in(space, cells);
  const std::size_t width = hn::Lanes(floats), groups = std::min(cells.vertex_count, 3 * count);
  for (std::size_t lane = 0; lane < packet_size; lane += 2 * width)
    bound_vertices(queries, cells, lane, table, [](std::size_t, Vector, Vector) HWY_ATTR {});
  std::array<Lane_floats, max_ranked_bounds> ranked;
  for (std::size_t rank = 0; rank < count; ++rank) ranked[rank].fill(none);
  for (std::size_t group = 0; group < groups; ++group) {
    for (std::size_t lane = 0; lane < packet_size; lane += width) {
      Vector least = hn::Set(floats, none);
      for (std::size_t vertex = group; vertex < cells.vertex_count; vertex += groups)
        least = hn::Min(least, hn::Load(floats, table.at(vertex, lane)));
      for (std::size_t rank = 0; rank < count; ++rank) {
        const Vector held = hn::Load(floats, &ranked[rank][lane]);
        hn::Store(hn::Min(held, least), floats, &ranked[rank][lane]);
        least = hn::Max(held, least);
      }
    }
  }
  result = ranked[count - 1];
}

void visit_below(const Query_floats& queries, const Cell_floats& cells, Lane_floats* space, const Lane_floats& limits,
                 bool reuse, const std::function<void(std::size_t, Index)>& visit) {
  const Bound_table table = table_in(space, cells);
  const std::size_t width = hn::Lanes(floats);
  const auto test = [&](Vector bound, std::size_t lane, std::size_t cell) HWY_ATTR {
    const auto below = hn::Lt(bound, hn::Load(floats, &limits[lane]));
    if (HWY_LIKELY(hn::AllFalse(floats, below))) return;
    for (Lane_mask bits = mask_bits(below); bits != 0; bits &= bits - 1) {
      visit(lane + std::countr_zero(bits), static_cast<Index>(cell));
    }
  };
  for (std::size_t lane = 0; !reuse && lane < packet_size; lane += 2 * width) {
    bound_vertices(queries, cells, lane, table, [](std::size_t, Vector, Vector) HWY_ATTR {});
  }
  for (std::size_t lane = 0; lane < packet_size; lane += width) {
    if (hn::AllTrue(floats, hn::Eq(hn::Load(floats, &limits[lane]), hn::Set(floats, -none)))) continue;
    std::size_t cell = 0;
    for (; cell < cells.vertex_count; ++cell) test(hn::Load(floats, table.at(cell, lane)), lane, cell);
    const Vector margin = hn::Load(floats, &queries.margins[lane]);
    for (const Edge_floats& edge : cells.edges) {
      if (!hn::AllFalse(floats, may_undercut(edge, table, lane, hn::Load(floats, &limits[lane])))) {
        test(bound_edge(edge, table, lane, margin), lane, cell);
      }
      ++cell;
    }
  }
}

Lane_mask near_box(const Query_floats& queries, const float* box, float shrink, const Lane_floats& limits) {
  const std::size_t dimension = queries.coordinates.size();
  Lane_mask near = 0;
  for (std::size_t lane = 0; lane < packet_size; lane += hn::Lanes(floats)) {
    Vector sum = hn::Zero(floats);
    for (std::size_t i = 0; i < dimension; ++i) {
      const Vector x = hn::Load(floats, &queries.coordinates[i][lane]);
      const Vector gap = hn::Sub(x, hn::Min(hn::Max(x, hn::Set(floats, box[i])), hn::Set(floats, box[dimension + i])));
      sum = hn::MulAdd(gap, gap, sum);
    }
    const Vector bound = hn::MulSub(sum, hn::Set(floats, shrink), hn::Load(floats, &queries.norms[lane]));
    near |= mask_bits(hn::Lt(bound, hn::Load(floats, &limits[lane]))) << lane;
  }
  return near;
}

}  // namespace Gudhi::ext::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace Gudhi::ext {
namespace {

HWY_EXPORT(convert);
HWY_EXPORT(find_least);
HWY_EXPORT(find_ranked);
HWY_EXPORT(visit_below);
HWY_EXPORT(near_box);

Lane_floats* vertex_table(const Cell_floats& cells) {
  thread_local std::vector<Lane_floats> table;
  if (table.size() < cells.vertex_count + vertex_tile) table.resize(cells.vertex_count + vertex_tile);
  return table.data();
}

}  // namespace

void convert_queries(const Lane_points& points, std::span<const double> origin, double scale, double far,
                     Lane_floats* coordinates, Lane_floats& norms) {
  HWY_DYNAMIC_DISPATCH(convert)(points, origin, scale, far, coordinates, norms);
}

Lane_mask find_least_bounds(const Query_floats& queries, const Cell_floats& cells, const Lane_floats& limits,
                            Least_bounds& result) {
  return HWY_DYNAMIC_DISPATCH(find_least)(queries, cells, limits, vertex_table(cells), result);
}

void find_ranked_bounds(const Query_floats& queries, const Cell_floats& cells, std::size_t count, Lane_floats& result) {
  HWY_DYNAMIC_DISPATCH(find_ranked)(queries, cells, count, vertex_table(cells), result);
}

void visit_bounds_below(const Query_floats& queries, const Cell_floats& cells, const Lane_floats& limits, bool reuse,
                        const std::function<void(std::size_t, Index)>& visit) {
  HWY_DYNAMIC_DISPATCH(visit_below)(queries, cells, vertex_table(cells), limits, reuse, visit);
}

Lane_mask lanes_near_box(const Query_floats& queries, const float* box, float shrink, const Lane_floats& limits) {
  return HWY_DYNAMIC_DISPATCH(near_box)(queries, box, shrink, limits);
}

}  // namespace Gudhi::ext
#endif
