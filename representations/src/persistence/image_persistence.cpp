#include <gudhi/Persistence_on_rectangle.h>
#include <gudhi_ext/image_persistence.h>

#include "common/src/runtime/errors.h"
#include "common/src/runtime/job.h"

namespace Gudhi::ext {
namespace {

using Image = Matrix_view<double>;

// Within this, the vertices of a complex can be numbered by an Index.
constexpr std::size_t max_pixels = 1'000'000'000;

void check_image(Image image, std::size_t number) {
  const auto pixels = image.values();
  require(!pixels.empty() && pixels.size() <= max_pixels, "image ", number, " has ", pixels.size(),
          " pixels; expected from 1 to the limit of ", max_pixels);
  const auto bad = std::ranges::find_if(pixels, [](double value) { return !std::isfinite(value); });
  require(bad == pixels.end(), "image ", number, " has NaN or infinity in row ",
          static_cast<std::size_t>(bad - pixels.begin()) / image.cols());
}

// The distance of a pixel from where a sweep starts.
double height_of(Filtration sweep, Image image, std::size_t row, std::size_t column) {
  const auto top = static_cast<double>(row), bottom = static_cast<double>(image.rows() - 1 - row);
  const auto left = static_cast<double>(column), right = static_cast<double>(image.cols() - 1 - column);
  switch (sweep) {
    case Filtration::top:
      return top;
    case Filtration::bottom:
      return bottom;
    case Filtration::left:
      return left;
    case Filtration::right:
      return right;
    case Filtration::top_left:
      return top + left;
    case Filtration::top_right:
      return top + right;
    case Filtration::bottom_left:
      return bottom + left;
    case Filtration::bottom_right:
      return bottom + right;
    default:
      return std::sqrt(square(top - bottom) + square(left - right)) / 2;
  }
}

// When each pixel appears. GUDHI's own callers give it at least three rows and columns, and repeating the last changes
// no diagram.
Matrix<double> filtered(Image image, Filtration filtration, double threshold) {
  double end = 0;
  for (std::size_t row : {std::size_t{0}, image.rows() - 1}) {
    for (std::size_t column : {std::size_t{0}, image.cols() - 1})
      end = std::max(end, height_of(filtration, image, row, column) + 1);
  }
  const auto time_of = [&](std::size_t row, std::size_t column) {
    const double value = image[row][column];
    if (filtration == Filtration::sublevel) return value;
    if (filtration == Filtration::superlevel) return 0 - value;  // never -0
    return value > threshold ? height_of(filtration, image, row, column) : end;
  };
  Matrix<double> times(std::max<std::size_t>(image.rows(), 3), std::max<std::size_t>(image.cols(), 3));
  for (std::size_t row = 0; row < times.rows(); ++row) {
    for (std::size_t column = 0; column < times.cols(); ++column) {
      times[row][column] = time_of(std::min(row, image.rows() - 1), std::min(column, image.cols() - 1));
    }
  }
  return times;
}

std::array<Points, 2> diagrams_of(const Matrix<double>& times) {
  std::array<std::vector<std::array<double, 2>>, 2> intervals;
  const auto into = [&](std::size_t dimension) {
    return [&list = intervals[dimension]](double birth, double death) {
      if (birth < death) list.push_back({birth, death});
    };
  };
  const double first_birth = cubical_complex::persistence_on_rectangle_from_top_cells(
      times.data(), static_cast<Index>(times.rows()), static_cast<Index>(times.cols()), into(0), into(1));
  intervals[0].push_back({first_birth, infinity});
  std::array diagrams{Points(0, 2), Points(0, 2)};
  for (std::size_t dimension = 0; dimension < 2; ++dimension) {
    std::ranges::sort(intervals[dimension]);
    for (const auto& interval : intervals[dimension]) diagrams[dimension].append(interval);
  }
  return diagrams;
}

}  // namespace

Matrix<Points> image_persistence(std::span<const Image> images, const Image_options& options,
                                 const Execution& execution) {
  require(!options.filtrations.empty(), "filtrations is empty; give at least one");
  require(std::isfinite(options.threshold.value_or(0)), "the threshold must be finite");
  Job job(execution);
  Matrix<Points> diagrams(images.size(), 2 * options.filtrations.size());
  job.begin("cubical complexes", images.size());
  job.for_each(images.size(), [&](std::size_t i) {
    check_image(images[i], i);
    const auto [least, greatest] = std::ranges::minmax(images[i].values());
    const double threshold = options.threshold.value_or(least < greatest ? std::midpoint(least, greatest) : 0);
    auto out = diagrams[i].begin();
    for (Filtration filtration : options.filtrations) {
      out = std::ranges::move(diagrams_of(filtered(images[i], filtration, threshold)), out).out;
      job.poll();
    }
    job.advance();
  });
  return diagrams;
}

}  // namespace Gudhi::ext
