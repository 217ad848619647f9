#include <gudhi_ext/model_file.h>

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

void add_model_files(py::module_& module) {
  module.def("read_model_text", [](const std::filesystem::path& path) { return py::bytes(read_model_text(path)); });
  module.def("write_model_text", &write_model_text, py::call_guard<py::gil_scoped_release>());
  module.def("read_model_header", [](std::string_view text) {
    const Model_header header = read_model_header(text);
    return std::pair(header.kind, header.notes);
  });
}

}  // namespace
}  // namespace Gudhi::ext::python

PYBIND11_MODULE(_core, module) {
  using namespace Gudhi::ext::python;
  py::register_local_exception_translator(translate_errors);
  add_model_files(module);
  add_atol(module);
  add_graphs(module);
  add_mapper(module);
  add_spine(module);
}
