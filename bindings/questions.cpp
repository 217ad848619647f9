#include <gudhi_ext/mapper_questions.h>
#include <pybind11/native_enum.h>

#include "bindings/clouds.h"

namespace Gudhi::ext::python {
namespace {

void add_locator(py::module_& module) {
  const auto make = [](const Mapper_complex& complex, const py::object& points, Distance distance,
                       const Mapper_options& options, const Run& run) {
    const Held_cloud held(points, distance);
    const Cloud cloud = held.cloud();
    return without_gil(run,
                       [&](const Execution& execution) { return Mapper_locator(complex, cloud, options, execution); });
  };
  const auto locate = [](const Mapper_locator& locator, const py::object& points, const Array<double>& lenses,
                         const Run& run) {
    const Held_table held(points);
    const Table table = held.view();
    const Matrix_view<double> values = view_of(lenses);
    return without_gil(run, [&](const Execution& execution) { return locator.locate(table, values, execution); });
  };
  py::class_<Mapper_locator>(module, "MapperLocator").def(py::init(make)).def("locate", locate);
}

void add_contrasts(py::module_& module) {
  using Relation = Column_contrast::Relation;
  py::native_enum<Relation>(module, "Relation", "enum.Enum")
      .value("none", Relation::none)
      .value("above", Relation::above)
      .value("at_most", Relation::at_most)
      .value("equal", Relation::equal)
      .value("missing", Relation::missing)
      .value("present", Relation::present)
      .finalize();
  py::class_<Column_contrast>(module, "ColumnContrast")
      .def_property_readonly("effect", &Column_contrast::effect)
      .def_readonly("column", &Column_contrast::column)
      .def_readonly("relation", &Column_contrast::relation)
      .def_readonly("value", &Column_contrast::value)
      .def_readonly("next_value", &Column_contrast::next_value)
      .def_readonly("share", &Column_contrast::share)
      .def_readonly("share_elsewhere", &Column_contrast::share_elsewhere);
  module.def("contrast_columns", [](const py::object& rows, const std::vector<py::object>& groups,
                                    std::vector<Index> categorical, std::size_t max_columns, const Run& run) {
    const Held_table held(rows);
    const Table table = held.view();
    std::vector<std::vector<Index>> members;
    for (const py::object& group : groups) members.push_back(vector_from<Index>(group));
    const Contrast_options options{std::move(categorical), max_columns};
    return without_gil(
        run, [&](const Execution& execution) { return contrast_columns(table, members, options, execution); });
  });
}

void add_confidence(py::module_& module) {
  using Kind = Mapper_feature::Kind;
  py::native_enum<Kind>(module, "FeatureKind", "enum.Enum")
      .value("component", Kind::component)
      .value("loop", Kind::loop)
      .value("downward_flare", Kind::downward_flare)
      .value("upward_flare", Kind::upward_flare)
      .finalize();
  py::class_<Mapper_feature>(module, "MapperFeature")
      .def_readonly("kind", &Mapper_feature::kind)
      .def_readonly("nodes", &Mapper_feature::nodes)
      .def_readonly("low", &Mapper_feature::low)
      .def_readonly("high", &Mapper_feature::high)
      .def_readonly("confidence", &Mapper_feature::confidence);
  py::class_<Confidence_options>(module, "ConfidenceOptions").def(py::init<std::size_t, std::size_t, std::uint64_t>());
  module.def("confidence", [](const Mapper_complex& complex, const py::object& points, Distance distance,
                              Mapper_options options, const py::object& clusterer, const Confidence_options& bootstrap,
                              const Run& run) {
    const Held_cloud held(points, distance);
    held.set_clusterer(options, clusterer);
    const Cloud cloud = held.cloud();
    return without_gil(
        run, [&](const Execution& execution) { return confidence(complex, cloud, options, bootstrap, execution); });
  });
}

}  // namespace

void add_questions(py::module_& module) {
  add_locator(module);
  add_contrasts(module);
  add_confidence(module);
}

}  // namespace Gudhi::ext::python
