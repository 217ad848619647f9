#include "common/src/search/packet.h"

#include <cmath>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

Frame::Frame(Points_view points) : origin(points.cols()), tolerance(tolerance_in(points.cols())) {
  constexpr std::size_t max_dimension = 1'000'000;
  require(points.cols() <= max_dimension, "the dimension ", points.cols(), " is past the limit of ", max_dimension);
  if (points.rows() == 0) return;
  // A median, since one outlier would drag a mean away from all the other points.
  std::vector<double> sample(std::min<std::size_t>(points.rows(), 31));
  for (std::size_t axis = 0; axis < origin.size(); ++axis) {
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = points[i * points.rows() / sample.size()][axis];
    origin[axis] = quantile_of(sample, 0.5);
  }
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample[i] = squared_distance(points[i * points.rows() / sample.size()], origin);
  std::erase(sample, 0);
  const double usual = sample.empty() ? infinity : std::sqrt(quantile_of(sample, 0.5));
  const double spread = std::min(Box(points).spread(), max_reach * usual);
  if (spread > 0) scale = width / std::max(spread, min_spread);
}

void Packet::convert(const Frame& frame) {
  const std::size_t dimension = frame.dimension();
  floats_.coordinates.resize(dimension);
  Lane_floats& norms = floats_.norms;
  for (std::size_t lane = size_; lane < packet_size; ++lane) points_[lane] = frame.origin.data();
  convert_queries(points_, frame.origin, frame.scale, Frame::far, floats_.coordinates.data(), norms);
  radius_scale_ = square(frame.scale) * (1 + 0x1p-22);
  constexpr double underflow = 1e-30;
  for (std::size_t lane = 0; lane < packet_size; ++lane) {
    const double error = frame.tolerance * norms[lane] + underflow;
    offsets_[lane] = error - norms[lane];
    // The bounds of a clamped point may be far too low, so their differences say nothing.
    floats_.margins[lane] = static_cast<float>(Frame::may_be_clamped(norms[lane]) ? infinity : 2 * error);
    limits_[lane] = lane < size_ ? std::numeric_limits<float>::max() : closed;
  }
}

std::vector<Packet> make_packets(const Frame& frame, Points_view points, std::span<const Index> rows) {
  std::vector<Packet> packets((rows.size() + packet_size - 1) / packet_size);
  for (std::size_t i = 0; i < packets.size(); ++i) {
    const auto part = rows.subspan(i * packet_size);
    packets[i].load(frame, std::min(packet_size, part.size()), [&](std::size_t lane) { return points[part[lane]]; });
  }
  return packets;
}

}  // namespace Gudhi::ext
