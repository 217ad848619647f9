#include <gudhi_ext/diagram_atol.h>
#include <pybind11/native_enum.h>

#include "bindings/measures.h"

namespace Gudhi::ext::python {

void add_diagram_features(py::module_& module) {
  py::native_enum<Statistic>(module, "Statistic", "enum.Enum")
      .value("count", Statistic::count)
      .value("persistence", Statistic::persistence)
      .value("share", Statistic::share)
      .value("longest", Statistic::longest)
      .value("essential", Statistic::essential)
      .value("unused", Statistic::unused)
      .finalize();
  py::class_<Diagram_feature>(module, "DiagramFeature")
      .def_readonly("position", &Diagram_feature::position)
      .def_readonly("statistic", &Diagram_feature::statistic)
      .def_readonly("center", &Diagram_feature::center)
      .def_readonly("scale", &Diagram_feature::scale)
      .def_readonly("bandwidth", &Diagram_feature::bandwidth);

  py::class_<Diagram_atol> type(module, "DiagramAtol");
  make_storable(type);
  type.def(py::init([](std::size_t n_centers, std::vector<double> scales, bool essential, std::uint64_t seed) {
        return Diagram_atol({n_centers, std::move(scales), essential, seed});
      }))
      .def("fitted",
           [](Diagram_atol model, const Sample_batch& batch, const Run& run) {
             return without_gil(run, [&](const Execution& execution) { return model.fit(batch.table, execution); });
           })
      .def("fitted",
           [](Diagram_atol model, const Summary& total, const Run& run) {
             return without_gil(run, [&](const Execution& execution) { return model.fit(total, execution); });
           })
      .def("summarise",
           [](const Diagram_atol& model, const Sample_batch& batch, const Run& run) {
             return without_gil(run,
                                [&](const Execution& execution) { return model.summarise(batch.table, execution); });
           })
      .def("transform",
           [](const Diagram_atol& model, const Sample_batch& batch, const Run& run) {
             return to_array(
                 without_gil(run, [&](const Execution& execution) { return model.transform(batch.table, execution); }));
           })
      .def("contributions",
           [](const Diagram_atol& model, const Sample_batch& batch, const Run& run) {
             return to_array(without_gil(run, [&](const Execution& execution) {
               return model.contributions(batch.table.values(), execution);
             }));
           })
      .def("features", &Diagram_atol::features)
      .def("options",
           [](const Diagram_atol& model) {
             return std::tuple(model.options().n_centers, model.options().scales, model.options().essential);
           })
      .def_property_readonly("n_positions", &Diagram_atol::num_positions);
}

}  // namespace Gudhi::ext::python
