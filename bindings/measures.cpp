#include "bindings/measures.h"

#include <optional>

namespace Gudhi::ext::python {
namespace {

// An empty list or 1-D array could be anything, so it has no depth.
std::optional<py::ssize_t> depth_of(py::handle value, int levels_left = 4) {
  if (py::isinstance<py::array>(value)) {
    const auto array = py::reinterpret_borrow<py::array>(value);
    if (array.ndim() == 1 && array.size() == 0) return std::nullopt;
    if (array.ndim() == 0 || array.dtype().kind() != 'O') return array.ndim();
  } else if (!py::isinstance<py::list>(value) && !py::isinstance<py::tuple>(value)) {
    if (!py::hasattr(value, "__array__") || levels_left == 0) return 0;
    const py::array array = py::array::ensure(value);
    return array ? depth_of(array, levels_left - 1) : 0;
  }
  if (levels_left == 0) return 0;
  for (py::handle item : value) {
    if (const auto depth = depth_of(item, levels_left - 1)) return *depth + 1;
  }
  return std::nullopt;
}

py::list items_of(py::handle values, std::size_t count, const std::string& name, const char* items) {
  if (!py::isinstance<py::iterable>(values)) throw py::value_error(name + " must be a list of " + items);
  py::list list(py::reinterpret_borrow<py::object>(values));
  if (list.size() == count) return list;
  throw py::value_error(name + " has " + std::to_string(list.size()) + " " + items + ", expected " +
                        std::to_string(count));
}

}  // namespace

Sample_batch::Sample_batch(const py::list& samples, const py::object& weights, std::size_t positions) {
  std::optional<py::ssize_t> depth;
  for (std::size_t i = 0; i < samples.size() && !depth; ++i) {
    depth = depth_of(samples[i]);
    if (depth > 2) positions = py::len(samples[i]);
  }
  // With no point anywhere, [[], []] is two empty measures.
  if (!depth && !samples.empty() && py::isinstance<py::list>(samples[0]))
    positions = std::max(positions, py::len(samples[0]));
  is_nested = depth ? *depth > 2 : positions > 1;
  table = Matrix<Measure>(samples.size(), is_nested ? positions : 1);
  owners_.reserve(table.values().size());
  const bool is_weighted = !weights.is_none();
  const py::list weight_list = is_weighted ? items_of(weights, samples.size(), "sample_weight", "entries") : py::list();
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (i % 256 == 255) check_signals();
    const py::object own_weights = is_weighted ? py::object(weight_list[i]) : py::none();
    if (!is_nested) {
      set(i, 0, samples[i], own_weights);
      continue;
    }
    const std::string name = "sample " + std::to_string(i);
    const py::list measures = items_of(samples[i], positions, name, "measures");
    const py::list lists = own_weights.is_none() ? py::list() : items_of(own_weights, positions, name, "weight arrays");
    for (std::size_t k = 0; k < positions; ++k)
      set(i, k, measures[k], lists.empty() ? py::none() : py::object(lists[k]));
  }
}

Matrix<Points> Sample_batch::points() const {
  Matrix<Points> copies(table.rows(), table.cols());
  std::ranges::transform(table.values(), copies.data(), &Measure::copy_of_points);
  return copies;
}

std::set<std::size_t> Sample_batch::dimensions() const {
  std::set<std::size_t> found;
  for (const Measure& measure : table.values()) {
    if (measure.size() > 0) found.insert(measure.dimension());
  }
  return found;
}

std::string Sample_batch::name_of(std::size_t sample, std::size_t position) const {
  return "sample " + std::to_string(sample) + (is_nested ? ", measure " + std::to_string(position) : "");
}

// An aligned, contiguous array of float64, or of float32 if that is what the values are.
py::array Sample_batch::numbers_from(py::handle values, std::size_t sample, std::size_t position) {
  py::array array = py::array::ensure(values, py::detail::npy_api::NPY_ARRAY_ALIGNED_);
  if (!array.is(values) && py::hasattr(values, "recordmask") && values.attr("mask").attr("any")().cast<bool>()) {
    throw py::value_error(name_of(sample, position) + " has masked values; drop them with numpy.ma.compress_rows");
  }
  if (array && std::string_view("fiubO").find(array.dtype().kind()) != std::string_view::npos) {
    if (!Array<double>::check_(array) && !Array<float>::check_(array)) {
      const bool is_single = array.dtype().kind() == 'f' && array.itemsize() == sizeof(float);
      array = is_single ? py::array(Array<float>::ensure(array)) : py::array(Array<double>::ensure(array));
    }
    if (array) return py::reinterpret_borrow<py::array>(owners_.emplace_back(array));
  }
  throw py::value_error(name_of(sample, position) + " is not a rectangular array of real numbers");
}

void Sample_batch::set(std::size_t sample, std::size_t position, py::handle points, py::handle weights) {
  Measure& measure = table[sample][position];
  const py::array array = numbers_from(points, sample, position);
  if (array.ndim() == 2) {
    const auto rows = static_cast<std::size_t>(array.shape(0)), cols = static_cast<std::size_t>(array.shape(1));
    measure = array.itemsize() == sizeof(float)
                  ? Measure(Matrix_view(static_cast<const float*>(array.data()), rows, cols))
                  : Measure(Matrix_view(static_cast<const double*>(array.data()), rows, cols));
  } else if (array.size() > 0) {
    throw py::value_error(name_of(sample, position) + " has the shape " + std::string(py::str(array.attr("shape"))) +
                          ", expected (points, dimension); X must be a list of such arrays");
  }
  if (weights.is_none()) return;
  const Array<double> values(numbers_from(weights, sample, position));
  owners_.push_back(values);
  measure.weights = span_of(values);
  if (values.ndim() != 1 || measure.weights.size() != measure.size()) {
    throw py::value_error(name_of(sample, position) + " has " + std::to_string(measure.size()) +
                          " points but weights of shape " + std::string(py::str(values.attr("shape"))));
  }
}

Atol_options for_batch(Atol_options options, const Sample_batch& batch) {
  if (!batch.weighting.is_none()) options.custom_weighting = with_gil(batch.weighting, vector_from<double>);
  return options;
}

Atol_options with_quantiser(Atol_options options, const py::object& quantiser) {
  const auto to_points = [](const Array<double>& centers) { return Points(view_of(centers)); };
  if (!quantiser.is_none()) options.custom_quantiser = with_gil(quantiser, to_points);
  return options;
}

}  // namespace Gudhi::ext::python
