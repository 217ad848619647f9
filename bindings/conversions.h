// How matrices and the Execution cross between C++ and Python.
#pragma once

#include <gudhi_ext/execution.h>
#include <gudhi_ext/graph.h>
#include <gudhi_ext/matrix.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>

namespace Gudhi::ext::python {

namespace py = pybind11;
using namespace py::literals;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

using Graphs = std::vector<const Graph*>;

template <class T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

template <class T>
Matrix_view<T> view_of(const Array<T>& array) {
  if (array.ndim() != 2)
    throw py::value_error("expected a 2-D array, got a " + std::to_string(array.ndim()) + "-D one");
  return {array.data(), static_cast<std::size_t>(array.shape(0)), static_cast<std::size_t>(array.shape(1))};
}

template <class T>
py::array_t<T> copy_to_array(std::span<const T> values) {
  return py::array_t<T>(std::ssize(values), values.data());
}

template <class T>
py::array_t<T> copy_to_array(Matrix_view<T> matrix) {
  py::array_t<T> array({matrix.rows(), matrix.cols()});
  std::ranges::copy(matrix.values(), array.mutable_data());
  return array;
}

// A large matrix is handed over; for a small one, a copy costs less than the capsule.
template <class T>
py::array_t<T> to_array(Matrix<T> matrix) {
  if (matrix.values().size() <= 256) return copy_to_array(matrix.view());
  auto owned = std::make_unique<Matrix<T>>(std::move(matrix));
  const py::capsule owner(owned.get(), [](void* pointer) { delete static_cast<Matrix<T>*>(pointer); });
  const Matrix<T>& kept = *owned.release();
  return py::array_t<T>({kept.rows(), kept.cols()}, kept.data(), owner);
}

// A list of arrays for each row of the table.
inline py::list to_lists(Matrix<Points> table) {
  py::list rows(table.rows());
  for (std::size_t i = 0; i < table.rows(); ++i) {
    py::list row(table.cols());
    for (std::size_t k = 0; k < table.cols(); ++k) row[k] = to_array(std::move(table[i][k]));
    rows[i] = std::move(row);
  }
  return rows;
}

inline void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// Python's side of an Execution: a thread count, and None or a function of (stage, done, total).
using Run = std::pair<int, py::object>;

// Runs work(execution) without the GIL, taking it back now and then to look for Ctrl-C and to report progress.
template <class Work>
auto without_gil(const Run& run, const Work& work) {
  using Clock = std::chrono::steady_clock;
  const bool reports = !run.second.is_none();
  auto last_look = Clock::now();
  const auto on_progress = [&](const Progress& progress) {
    if (!reports && Clock::now() - last_look < std::chrono::milliseconds(40)) return;
    const py::gil_scoped_acquire gil;
    check_signals();
    if (reports) run.second(progress.stage, progress.done, progress.total);
    last_look = Clock::now();
  };
  const py::gil_scoped_release released;
  return work(Execution{run.first, std::cref(on_progress)});
}

// Wraps a Python function of arrays so that C++ can call it without the GIL. The function must outlive the wrapper.
template <class Convert>
auto with_gil(py::handle function, Convert convert) {
  return [function, convert](const auto&... arguments) {
    const py::gil_scoped_acquire gil;
    return convert(function(copy_to_array(arguments)...));
  };
}

template <class T>
std::vector<T> vector_from(const py::object& values) {
  const Array<T> array(values);
  return std::vector<T>(array.data(), array.data() + array.size());
}

// pybind11's own route aborts the interpreter under the pickle protocols 0 and 1. That of protocol 2 serves them all.
template <class Type, class Get, class Set>
void make_picklable(py::class_<Type>& type, Get get_state, Set from_state) {
  type.def(py::pickle(std::move(get_state), std::move(from_state))).def("__reduce_ex__", [](py::handle self, int) {
    return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, 2);
  });
}

// The estimators of 0.1.0 pickled their C++ models: as the text of a model file, or as a tuple that `from_parts` reads.
template <class Model>
void make_storable(py::class_<Model>& type, Model (*from_parts)(const py::tuple&) = nullptr) {
  const auto restore = [from_parts](const py::tuple& state) {
    return from_parts && state.size() > 1 ? from_parts(state) : Model::from_json(state[0].cast<std::string>());
  };
  type.def("to_json", &Model::to_json, "notes"_a).def_static("from_json", &Model::from_json, "text"_a);
  make_picklable(type, [](const Model& model) { return py::make_tuple(model.to_json()); }, restore);
}

// One for each topic, in the file of that name.
void add_storage(py::module_& module);
void add_atol(py::module_& module);
void add_atol_fitting(py::module_& module);
void add_diagram_features(py::module_& module);
void add_graph(py::module_& module);
void add_heat(py::module_& module);
void add_persistence(py::module_& module);
void add_graph_features(py::module_& module);
void add_datasets(py::module_& module);
void add_clustering(py::module_& module);
void add_complex(py::module_& module);
void add_questions(py::module_& module);
void add_spine(py::module_& module);

}  // namespace Gudhi::ext::python
