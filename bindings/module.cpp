#include "bindings/conversions.h"

namespace Gudhi::ext::python {
namespace {

void translate_errors(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const std::filesystem::filesystem_error& error) {
    const py::handle os_error = PyExc_OSError;  // which picks the subclass for the code
    const py::object raised = os_error(error.code().value(), error.code().message(), py::str(py::cast(error.path1())));
    py::set_error(py::type::of(raised), raised);
  } catch (const std::invalid_argument& error) {
    // A message may quote a file that is not UTF-8.
    py::set_error(PyExc_ValueError, py::bytes(error.what()).attr("decode")("utf-8", "replace"));
  }
}

}  // namespace
}  // namespace Gudhi::ext::python

PYBIND11_MODULE(_core, module) {
  using namespace Gudhi::ext::python;
  py::register_local_exception_translator(translate_errors);
  add_storage(module);
  add_atol(module);
  add_atol_fitting(module);
  add_diagram_features(module);
  add_graph(module);
  add_heat(module);
  add_persistence(module);
  add_graph_features(module);
  add_datasets(module);
  add_clustering(module);
  add_complex(module);
  add_questions(module);
  add_spine(module);
}
