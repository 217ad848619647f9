#include <gudhi_ext/model_file.h>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

void add_storage(py::module_& module) {
  py::class_<Settings_only> type(module, "SettingsOnly");
  make_storable(type.def(py::init()));
  module.def("read_model_text", [](const std::filesystem::path& path) { return py::bytes(read_model_text(path)); });
  module.def("write_model_text", &write_model_text, py::call_guard<py::gil_scoped_release>());
  module.def("read_model_header", [](std::string_view text) {
    const Model_header header = read_model_header(text);
    return std::pair(header.kind, header.notes);
  });
}

}  // namespace Gudhi::ext::python
