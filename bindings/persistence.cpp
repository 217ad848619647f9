#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/extended_persistence.h>
#include <gudhi_ext/image_persistence.h>
#include <pybind11/native_enum.h>

#include "bindings/measures.h"

namespace Gudhi::ext::python {
namespace {

template <class T>
py::tuple parts_to_tuple(Extended_parts<T> parts) {
  return py::make_tuple(to_array(std::move(parts.ord0)), to_array(std::move(parts.rel1)),
                        to_array(std::move(parts.ext0)), to_array(std::move(parts.ext1)));
}

py::list alpha_diagrams(const Sample_batch& batch, std::vector<int> dimensions, bool squared, const Run& run) {
  if (batch.is_nested) throw py::value_error("each cloud must be an array of shape (points, dimension)");
  const Matrix<Points> copies = batch.points();
  const std::vector<Points_view> clouds(copies.values().begin(), copies.values().end());
  const Alpha_options options{std::move(dimensions), squared};
  return to_lists(
      without_gil(run, [&](const Execution& execution) { return alpha_persistence(clouds, options, execution); }));
}

py::list image_diagrams(const std::vector<Array<double>>& arrays, std::vector<Filtration> filtrations,
                        std::optional<double> threshold, const Run& run) {
  std::vector<Matrix_view<double>> images(arrays.size());
  std::ranges::transform(arrays, images.begin(), view_of<double>);
  const Image_options options{std::move(filtrations), threshold};
  return to_lists(
      without_gil(run, [&](const Execution& execution) { return image_persistence(images, options, execution); }));
}

// GUDHI's (dimension, (birth, death)) pairs as (birth, death, dimension) rows.
py::array_t<double> persistence_rows(const std::vector<std::pair<double, std::array<double, 2>>>& pairs) {
  Matrix<double> rows(0, 3);
  for (const auto& [dimension, interval] : pairs) rows.append(std::array{interval[0], interval[1], dimension});
  return to_array(std::move(rows));
}

}  // namespace

void add_persistence(py::module_& module) {
  module.def("extended_persistence", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(
        run, [&](const Execution& execution) { return extended_persistence(graph, span_of(values), execution); }));
  });
  module.def("extended_persistence_pairs", [](const Graph& graph, const Array<double>& values, const Run& run) {
    return parts_to_tuple(without_gil(run, [&](const Execution& execution) {
      return extended_persistence_pairs(graph, span_of(values), execution);
    }));
  });
  module.def("extended_persistence_batch", [](const Graphs& graphs, const std::vector<Array<double>>& arrays,
                                              const Run& run) {
    std::vector<Points> values(arrays.size());
    std::ranges::transform(arrays, values.begin(), [](const Array<double>& array) { return Points(view_of(array)); });
    return to_lists(
        without_gil(run, [&](const Execution& execution) { return extended_persistence(graphs, values, execution); }));
  });
  module.def("alpha_persistence", &alpha_diagrams);
  py::native_enum<Filtration>(module, "Filtration", "enum.Enum")
      .value("sublevel", Filtration::sublevel)
      .value("superlevel", Filtration::superlevel)
      .value("top", Filtration::top)
      .value("bottom", Filtration::bottom)
      .value("left", Filtration::left)
      .value("right", Filtration::right)
      .value("top_left", Filtration::top_left)
      .value("top_right", Filtration::top_right)
      .value("bottom_left", Filtration::bottom_left)
      .value("bottom_right", Filtration::bottom_right)
      .value("center", Filtration::center)
      .finalize();
  module.def("image_persistence", &image_diagrams);
  module.def("persistence_rows", &persistence_rows);
}

}  // namespace Gudhi::ext::python
