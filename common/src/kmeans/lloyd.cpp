#include "common/src/kmeans/lloyd.h"

#include "common/src/runtime/errors.h"
#include "common/src/search/nearest.h"

namespace Gudhi::ext {
namespace {

[[gnu::always_inline]] inline void add_point(Cell_sums& sums, Points_view centers, Index cell, Point point,
                                             double weight) {
  const double* __restrict center = centers[cell].data();
  double* __restrict offset = sums.offsets[cell].data();
  sums.masses[cell] += weight;
  for (std::size_t k = 0; k < point.size(); ++k) offset[k] += weight * (point[k] - center[k]);
  sums.distortion += weight * squared_distance(point, centers[cell]);
}

// Moves the centres, and returns whether that was the last step. A move lowers the distortion by its square times the
// cell's mass.
bool take_step(const Cell_sums& sums, Points& centers, const Lloyd_options& options) {
  const double gain = sum_of(centers.rows(), [&](std::size_t cell) {
    return sums.masses[cell] > 0 ? dot(sums.offsets[cell], sums.offsets[cell]) / sums.masses[cell] : 0;
  });
  return sums.move(centers, options.tolerance) || gain < options.min_gain * sums.distortion;
}

// Lloyd's iteration on a pool that is small enough to keep ready for searching.
// After the first step few points change cells, and only those touch the sums.
class Resident_lloyd {
 public:
  Resident_lloyd(const Pool& pool, Points& centers, Job& job)
      : centers_(centers),
        job_(job),
        pieces_(pool.pieces()),
        frame_(read(pool)),
        sums_(centers.rows(), centers.cols()),
        counts_(centers.rows()),
        has_comparable_weights_(are_comparable(pieces_)) {
    job.for_each(pieces_.size(), [&](std::size_t number) {
      Piece& piece = pieces_[number];
      piece.packets = make_packets(frame_, piece.data.points, first_indices(piece.data.size()));
      piece.cells.assign(piece.data.size(), no_index);
    });
  }

  // Returns whether the centres have settled.
  bool step(const Lloyd_options& options) {
    if (!has_comparable_weights_ || sums_.distortion * max_cancellation < greatest_distortion_) forget_cells();
    const Cell_set cells(frame_, centers_);
    job_.for_each(pieces_.size(), [&](std::size_t number) { reassign(pieces_[number], cells); });
    for (const Piece& piece : pieces_) {
      for (const auto& [i, old] : piece.changes) {
        if (old != no_index) book(piece, i, old, -1);
        book(piece, i, piece.cells[i], 1);
      }
    }
    greatest_distortion_ = std::max(greatest_distortion_, sums_.distortion);
    const Points before = centers_;
    const bool settled = take_step(sums_, centers_, options);
    // The sums are now to be around the new centres.
    for (std::size_t cell = 0; cell < centers_.rows(); ++cell) {
      for (std::size_t k = 0; k < centers_.cols(); ++k) {
        const double shift = centers_[cell][k] - before[cell][k];
        sums_.distortion += shift * (sums_.masses[cell] * shift - 2 * sums_.offsets[cell][k]);
        sums_.offsets[cell][k] -= sums_.masses[cell] * shift;
      }
    }
    return settled;
  }

 private:
  // Taking a heavy or far point out of a sum again wipes out what the others have added, so the sums then start afresh.
  static constexpr double max_cancellation = 1e6;

  struct Piece {
    Weighted_points<> data;
    std::vector<Packet> packets;
    std::vector<Index> cells;
    std::vector<std::pair<Index, Index>> changes;  // a point, and the cell that it has left
  };

  // Returns a frame that holds wherever the centres may go.
  Frame read(const Pool& pool) {
    Box box(pool.dimension());
    for (std::size_t number = 0; number < pieces_.size(); ++number) {
      pool.read(number, pieces_[number].data);
      box.include(pieces_[number].data.points);
    }
    Points landmarks = centers_;
    if (box.spread() > 0) {
      landmarks.append(box.low);
      landmarks.append(box.high);
    }
    return Frame(landmarks);
  }

  static bool are_comparable(std::span<const Piece> pieces) {
    double lightest = infinity, heaviest = 0;
    for (const Piece& piece : pieces) {
      for (double weight : piece.data.weights) {
        lightest = std::min(lightest, weight);
        heaviest = std::max(heaviest, weight);
      }
    }
    return heaviest <= max_cancellation * lightest;
  }

  void forget_cells() {
    sums_ = Cell_sums(centers_.rows(), centers_.cols());
    greatest_distortion_ = 0;
    std::ranges::fill(counts_, 0);
    for (Piece& piece : pieces_) std::ranges::fill(piece.cells, no_index);
  }

  static void reassign(Piece& piece, const Cell_set& cells) {
    piece.changes.clear();
    std::array<Index, packet_size> nearest{};
    Index i = 0;
    for (const Packet& packet : piece.packets) {
      cells.find_nearest_vertices(packet, nearest);
      for (std::size_t lane = 0; lane < packet.size(); ++lane, ++i) {
        if (nearest[lane] != piece.cells[i])
          piece.changes.emplace_back(i, std::exchange(piece.cells[i], nearest[lane]));
      }
    }
  }

  void book(const Piece& piece, Index i, Index cell, int sign) {
    add_point(sums_, centers_, cell, piece.data.points[i], sign * piece.data.weights[i]);
    counts_[cell] += sign;
    if (counts_[cell] > 0) return;
    sums_.masses[cell] = 0;  // exactly, whatever round-off has left
    std::ranges::fill(sums_.offsets[cell], 0);
  }

  Points& centers_;
  Job& job_;
  std::vector<Piece> pieces_;
  Frame frame_;
  Cell_sums sums_;
  std::vector<std::ptrdiff_t> counts_;
  bool has_comparable_weights_;
  double greatest_distortion_ = 0;
};

}  // namespace

Cell_sums& Cell_sums::operator+=(const Cell_sums& other) {
  require(other.masses.size() == masses.size() && other.offsets.values().size() == offsets.values().size(),
          "these sums were taken around different centres");
  add_scaled(masses, 1, other.masses);
  add_scaled(offsets.values(), 1, other.offsets.values());
  distortion += other.distortion;
  return *this;
}

bool Cell_sums::move(Points& centers, double tolerance) const {
  require(centers.rows() == masses.size() && centers.values().size() == offsets.values().size(),
          "these sums were taken around different centres");
  const double mass = std::accumulate(masses.begin(), masses.end(), 0.0);
  if (mass == 0) return true;
  constexpr double last_digits = 1e-13;
  double moved = 0, scatter = distortion;
  for (std::size_t i = 0; i < centers.cols(); ++i) {
    const double origin = centers[0][i];
    double mean = 0;
    for (std::size_t cell = 0; cell < masses.size(); ++cell) {
      mean += (masses[cell] * (centers[cell][i] - origin) + offsets[cell][i]) / mass;
    }
    for (std::size_t cell = 0; cell < masses.size(); ++cell) {
      if (masses[cell] == 0) continue;
      const double before = centers[cell][i], from_mean = before - origin - mean;
      scatter += from_mean * (2 * offsets[cell][i] + masses[cell] * from_mean);
      centers[cell][i] += offsets[cell][i] / masses[cell];
      // Round-off can keep the centres of a settled partition trembling for ever.
      const double move = centers[cell][i] - before;
      if (std::abs(move) > last_digits * std::abs(before)) moved += square(move);
    }
  }
  // An outlier inflates the scatter, but not the distortion once it has a centre.
  const double spread = std::min(std::abs(scatter), static_cast<double>(masses.size()) * std::abs(distortion));
  return moved <= std::max(tolerance, square(last_digits)) * spread / mass / static_cast<double>(centers.cols());
}

void add_to_cells(const Cell_set& centers, const Weighted_points<>& piece, Cell_sums& sums) {
  const auto nearest = nearest_centers(centers, piece.points);
  for (std::size_t i = 0; i < piece.size(); ++i)
    add_point(sums, centers.vertices(), nearest[i], piece.points[i], piece.weights[i]);
}

Cell_sums cell_sums(const Pool& pool, Points_view centers, Job& job) {
  if (centers.rows() == 0) return {0, centers.cols()};
  const Cell_set cells(Frame(centers), centers);
  return pool.reduce(
      job, Cell_sums(centers.rows(), centers.cols()),
      [&](Cell_sums& sums, const Weighted_points<>& piece, std::size_t) { add_to_cells(cells, piece, sums); },
      [](Cell_sums& sums, const Cell_sums& more) { sums += more; });
}

void run_lloyd(const Pool& pool, Points& centers, const Lloyd_options& options, Job& job) {
  constexpr std::size_t max_resident_bytes = 128 << 20;
  const bool can_reside = pool.size() * (12 * pool.dimension() + 40) <= max_resident_bytes;
  std::optional<Resident_lloyd> resident;
  for (std::size_t iteration = 0; iteration < options.max_iterations; ++iteration) {
    // Getting the pool ready costs a few steps, which may be all that there are.
    if (can_reside && iteration == (options.min_gain > 0 ? 2 : 0)) resident.emplace(pool, centers, job);
    if (resident ? resident->step(options) : take_step(cell_sums(pool, centers, job), centers, options)) return;
  }
}

}  // namespace Gudhi::ext
