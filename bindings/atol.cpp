#include <gudhi_ext/atol.h>
#include <pybind11/native_enum.h>

#include "bindings/measures.h"

namespace Gudhi::ext::python {
namespace {

void add_options(py::module_& module) {
  py::native_enum<Contrast>(module, "Contrast", "enum.Enum")
      .value("gaussian", Contrast::gaussian)
      .value("laplacian", Contrast::laplacian)
      .value("indicator", Contrast::indicator)
      .finalize();
  py::native_enum<Weighting>(module, "Weighting", "enum.Enum")
      .value("cloud", Weighting::cloud)
      .value("iidproba", Weighting::iidproba)
      .value("persistence", Weighting::persistence)
      .value("custom", Weighting::custom)
      .finalize();
  py::native_enum<Quantiser>(module, "Quantiser", "enum.Enum")
      .value("lloyd", Quantiser::lloyd)
      .value("macqueen", Quantiser::macqueen)
      .value("grid", Quantiser::grid)
      .value("given", Quantiser::given)
      .value("custom", Quantiser::custom)
      .finalize();
  py::class_<Atol_options>(module, "AtolOptions")
      .def(py::init())
      .def_readwrite("n_centers", &Atol_options::n_centers)
      .def_readwrite("contrast", &Atol_options::contrast)
      .def_readwrite("weighting", &Atol_options::weighting)
      .def_readwrite("quantiser", &Atol_options::quantiser)
      .def_readwrite("calibration_fraction", &Atol_options::calibration_fraction)
      .def_readwrite("bandwidths", &Atol_options::bandwidths)
      .def_readwrite("max_iterations", &Atol_options::max_iterations)
      .def_readwrite("tolerance", &Atol_options::tolerance)
      .def_readwrite("seed", &Atol_options::seed)
      .def_readwrite("n_centers_by_position", &Atol_options::n_centers_by_position)
      .def_readwrite("bandwidth_scale", &Atol_options::bandwidth_scale)
      .def_readwrite("persistence_power", &Atol_options::persistence_power)
      .def_readwrite("needs_weights", &Atol_options::needs_weights)
      .def("give_centers", [](Atol_options& options, const Array<double>& centers) {
        options.given_centers.emplace_back(view_of(centers));
      });
}

void add_codebook(py::module_& module) {
  py::class_<Codebook>(module, "Codebook")
      .def(py::init([](std::size_t columns, const Array<double>& centers, std::vector<double> bandwidths) {
        return Codebook{columns, Points(view_of(centers)), std::move(bandwidths), {}};
      }))
      .def_readonly("columns", &Codebook::columns)
      .def_readonly("bandwidths", &Codebook::bandwidths)
      .def_property_readonly("centers", [](const Codebook& codebook) { return copy_to_array(codebook.centers.view()); })
      .def("contrast_values", [](const Codebook& codebook, const Array<double>& points, Contrast contrast) {
        return to_array(contrast_values(view_of(points), codebook, contrast));
      });
}

Atol for_batch(const Atol& atol, const Sample_batch& batch) {
  return {for_batch(atol.options(), batch), atol.codebooks()};
}

Atol fit(const Atol_options& options, const py::object& quantiser, const Sample_batch& batch, const Run& run) {
  const Atol_options used = with_quantiser(for_batch(options, batch), quantiser);
  return without_gil(run, [&](const Execution& execution) {
    return Atol(options, Atol(used).fit(batch.table, execution).codebooks());
  });
}

Atol partial_fit(const Atol_options& options, const std::vector<Codebook>& so_far, const Sample_batch& batch,
                 const Run& run) {
  Atol atol = so_far.empty() ? Atol(for_batch(options, batch)) : Atol(for_batch(options, batch), so_far);
  return without_gil(run, [&](const Execution& execution) {
    return Atol(options, atol.partial_fit(batch.table, execution).codebooks());
  });
}

Matrix<double> transform(const Atol& atol, const Sample_batch& batch, const Execution& execution) {
  if (batch.weighting.is_none()) return atol.transform(batch.table, execution);
  return for_batch(atol, batch).transform(batch.table, execution);
}

}  // namespace

void add_atol(py::module_& module) {
  add_options(module);
  add_codebook(module);
  py::class_<Sample_batch>(module, "Samples")
      .def(py::init<const py::list&, const py::object&, std::size_t>())
      .def("arrays", [](const Sample_batch& batch) { return to_lists(batch.points()); })
      .def("dimensions", &Sample_batch::dimensions)
      .def_property_readonly("n_positions", [](const Sample_batch& batch) { return batch.table.cols(); })
      .def_readwrite("weighting", &Sample_batch::weighting)
      .def_readonly("is_nested", &Sample_batch::is_nested);

  py::class_<Atol> type(module, "Atol");
  make_storable(type);
  type.def(py::init<Atol_options, std::vector<Codebook>>())
      .def_static("fit", &fit)
      .def_static("partial_fit", &partial_fit)
      .def("transform",
           [](const Atol& atol, const Sample_batch& batch, const Run& run) {
             return to_array(
                 without_gil(run, [&](const Execution& execution) { return transform(atol, batch, execution); }));
           })
      .def_property_readonly("options", [](const Atol& atol) { return atol.options(); })
      .def_property_readonly("codebooks", [](const Atol& atol) { return atol.codebooks(); });
}

}  // namespace Gudhi::ext::python
