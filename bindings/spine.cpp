#include <gudhi_ext/spine.h>
#include <pybind11/native_enum.h>

#include "bindings/tables.h"

namespace Gudhi::ext::python {
namespace {

Reading reading_of(bool use_edges) { return use_edges ? Reading::complex : Reading::vertices; }

template <class Holder>
bool uses_edges(const Holder& holder) {
  return holder.reading == Reading::complex;
}

template <class Holder>
void set_use_edges(Holder& holder, bool use_edges) {
  holder.reading = reading_of(use_edges);
}

void add_spine_options(py::module_& module) {
  py::native_enum<Recipe>(module, "Recipe", "enum.Enum")
      .value("default", Recipe::standard)
      .value("paper", Recipe::paper)
      .finalize();
  py::native_enum<Metric>(module, "Metric", "enum.Enum")
      .value("learnt", Metric::learnt)
      .value("standardised", Metric::standardised)
      .value("euclidean", Metric::euclidean)
      .finalize();
  py::class_<Budget>(module, "Budget")
      .def(py::init())
      .def_static("count", &Budget::count)
      .def_static("share", &Budget::share)
      .def_static("per_class", &Budget::per_class);
  py::class_<Spine_options>(module, "SpineOptions")
      .def(py::init())
      .def_readwrite("budget", &Spine_options::budget)
      .def_readwrite("recipe", &Spine_options::recipe)
      .def_readwrite("metric", &Spine_options::metric)
      .def_readwrite("class_weights", &Spine_options::class_weights)
      .def_readwrite("class_titles", &Spine_options::class_titles)
      .def_readwrite("seed", &Spine_options::seed)
      .def_property("use_edges", &uses_edges<Spine_options>, &set_use_edges<Spine_options>);
}

void add_model(py::module_& module) {
  py::class_<Spine_graph>(module, "SpineGraph")
      .def_property_readonly("vertices", [](const Spine_graph& graph) { return copy_to_array(graph.vertices.view()); })
      .def_readonly("scale", &Spine_graph::scale)
      .def_readonly("edges", &Spine_graph::edges)
      .def_readonly("exemplars", &Spine_graph::exemplars)
      .def_readonly("screened_betti_numbers", &Spine_graph::screened_betti_numbers)
      .def_property_readonly("betti_numbers", &Spine_graph::betti_numbers);
  py::class_<Spine_model>(module, "SpineModel")
      .def_readonly("graphs", &Spine_model::graphs)
      .def_readonly("fallback_insertions", &Spine_model::fallback_insertions)
      .def_readonly("forced_removals", &Spine_model::forced_removals)
      .def_property("use_edges", &uses_edges<Spine_model>, &set_use_edges<Spine_model>)
      .def_readwrite("class_names", &Spine_model::class_names)
      .def_readwrite("feature_names", &Spine_model::feature_names)
      .def_property_readonly("metric", [](const Spine_model& model) {
        const Embedding& embedding = model.embedding;
        return py::make_tuple(embedding.scales, copy_to_array(embedding.map.view()), embedding.unit);
      });
}

void set_lens(Spine_options& options, const py::object& lens) {
  if (!lens.is_none()) options.lens = with_gil(lens, &vector_from<double>);
}

Spine_classifier fit_spine(const py::object& points, const Array<int>& labels, const Array<double>& weights,
                           Spine_options options, const py::object& lens, const py::object& on_phase, const Run& run) {
  set_lens(options, lens);
  if (!on_phase.is_none()) {
    options.on_phase = [&](std::string_view name, std::vector<Spine_graph> graphs) {
      const py::gil_scoped_acquire gil;
      on_phase(name, py::cast(std::move(graphs)));
    };
  }
  const Held_table held(points);
  const Table rows = held.view();
  // Only the model is kept, since the options refer to Python's functions, which may not outlive this call.
  return without_gil(run, [&](const Execution& execution) {
    return Spine_classifier::from_model(
        Spine_classifier(options).fit(rows, span_of(labels), execution, span_of(weights)).model());
  });
}

// Binds a method of (points, reading, execution), whose result convert() turns into Python's.
template <class Method, class Convert>
auto query(Method method, Convert convert) {
  return [=](const Spine_classifier& classifier, const py::object& points, bool use_edges, const Run& run) {
    const Held_table held(points);
    const Table rows = held.view();
    const Reading reading = reading_of(use_edges);
    return convert(
        without_gil(run, [&](const Execution& execution) { return (classifier.*method)(rows, reading, execution); }));
  };
}

py::tuple to_columns(const std::vector<Explanation>& explanations) {
  const std::size_t features = explanations.empty() ? 0 : explanations.front().place.size();
  Matrix<std::int64_t> cells(0, 4);
  Matrix<double> measures(0, 2), places(0, features), evidence(0, features);
  for (const Explanation& why : explanations) {
    cells.append(std::array<std::int64_t, 4>{why.label, why.runner_up, why.vertices[0], why.vertices[1]});
    measures.append(std::array{why.position, why.distance});
    places.append(why.place);
    evidence.append(why.evidence);
  }
  return py::make_tuple(to_array(std::move(cells)), to_array(std::move(measures)), to_array(std::move(places)),
                        to_array(std::move(evidence)));
}

py::array embed(const Spine_classifier& classifier, const py::object& points) {
  return to_array(classifier.embed(Held_table(points).view()));
}

py::array embed_vertices(const Spine_classifier& classifier, const Array<double>& vertices) {
  const Embedding& embedding = classifier.model().embedding;
  Points images = embedding.of_vertices(view_of(vertices));
  for (double& value : images.values()) value *= embedding.unit;
  return to_array(std::move(images));
}

}  // namespace

void add_spine(py::module_& module) {
  add_spine_options(module);
  add_model(module);
  py::class_<Spine_classifier> type(module, "Spine");
  make_storable(type);
  type.def(py::init(&Spine_classifier::from_model))
      .def_static("fit", &fit_spine)
      .def_property_readonly("model", [](const Spine_classifier& classifier) { return classifier.model(); })
      .def("embed", &embed)
      .def("embed_vertices", &embed_vertices)
      .def_property_readonly("columns", [](const Spine_classifier& classifier) { return classifier.model().columns(); })
      .def_property_readonly("used_columns",
                             [](const Spine_classifier& classifier) { return classifier.model().used_columns; })
      .def("predict",
           query(&Spine_classifier::predict, [](const std::vector<int>& labels) { return copy_to_array<int>(labels); }))
      .def("distances", query(&Spine_classifier::distances, &to_array<double>))
      .def("decision_function", query(&Spine_classifier::decision_function, &to_array<double>))
      .def("probabilities", query(&Spine_classifier::probabilities, &to_array<double>))
      .def("explain", query(&Spine_classifier::explain, &to_columns));
  module.def("accuracy_by_budget",
             [](const py::object& points, const Array<int>& labels, const std::vector<Budget>& budgets,
                Spine_options options, const py::object& lens, std::size_t folds, const Run& run) {
               set_lens(options, lens);
               const Held_table held(points);
               const Table rows = held.view();
               return to_array(without_gil(run, [&](const Execution& execution) {
                 return accuracy_by_budget(rows, span_of(labels), budgets, options, folds, execution);
               }));
             });
}

}  // namespace Gudhi::ext::python
