// A fit in parts. Its rounds and summaries are pickled only to travel between the machines of one fit.

#include <gudhi_ext/atol_fitting.h>

#include "bindings/measures.h"

namespace Gudhi::ext::python {
namespace {

using Measure_state = std::tuple<py::array, Array<double>, double>;
using Sketch_state = std::tuple<std::size_t, std::vector<Measure_state>, bool>;
using Sums_state = std::tuple<std::vector<double>, Array<double>, double>;
using Summary_state = std::tuple<std::size_t, std::vector<Sketch_state>, std::vector<Sums_state>>;
using Question_state = std::tuple<int, bool, std::size_t, Array<double>, double>;
using Round_state = std::tuple<Weighting, double, Array<bool>, std::vector<Question_state>>;

Measure_state pack_measure(const Measure& measure) {
  const auto to_any_array = [](auto points) -> py::array { return copy_to_array(points); };
  return {std::visit(to_any_array, measure.points), copy_to_array(measure.weights), measure.factor};
}

Measure unpack_measure(const Measure_state& state) {
  const auto& [points, weights, factor] = state;
  Measure measure = points.itemsize() == sizeof(float)
                        ? Measure(Matrix(view_of(Array<float>(points))), vector_from<double>(weights))
                        : Measure(Matrix(view_of(Array<double>(points))), vector_from<double>(weights));
  measure.factor = factor;
  return measure;
}

Summary_state pack_summary(const Summary& summary) {
  std::vector<Sketch_state> sketches;
  for (const Sketch& sketch : summary.sketches) {
    std::vector<Measure_state> measures;
    std::ranges::transform(sketch.measures, std::back_inserter(measures), pack_measure);
    sketches.emplace_back(sketch.centers, std::move(measures), sketch.is_thinned);
  }
  std::vector<Sums_state> sums;
  for (const Cell_sums& own : summary.sums)
    sums.emplace_back(own.masses, copy_to_array(own.offsets.view()), own.distortion);
  return {summary.samples, std::move(sketches), std::move(sums)};
}

Summary unpack_summary(const Summary_state& state) {
  const auto& [samples, sketches, sums] = state;
  Summary summary{samples};
  for (const auto& [centers, measures, is_thinned] : sketches) {
    Sketch& sketch = summary.sketches.emplace_back(Sketch{centers, {}, is_thinned});
    std::ranges::transform(measures, std::back_inserter(sketch.measures), unpack_measure);
  }
  for (const auto& [masses, offsets, distortion] : sums) {
    Cell_sums& own = summary.sums.emplace_back(0, 0);
    own.masses = masses;
    own.offsets = Points(view_of(offsets));
    own.distortion = distortion;
  }
  return summary;
}

Round_state pack_round(const Atol_round& round) {
  Array<bool> chosen(std::ssize(round.chosen));
  std::ranges::copy(round.chosen, chosen.mutable_data());
  std::vector<Question_state> questions;
  for (const auto& [need, is_for_all, n_centers, centers, radius] : round.questions)
    questions.emplace_back(static_cast<int>(need), is_for_all, n_centers, copy_to_array(centers.view()), radius);
  return {round.weighing.weighting, round.weighing.persistence_power, chosen, std::move(questions)};
}

Atol_round unpack_round(const Round_state& state) {
  const auto& [weighting, power, chosen, questions] = state;
  Atol_round round{{.weighting = weighting, .persistence_power = power}, vector_from<bool>(chosen)};
  for (const auto& [need, is_for_all, n_centers, centers, radius] : questions) {
    round.questions.push_back(
        {static_cast<Atol_round::Need>(need), is_for_all, n_centers, Points(view_of(centers)), radius});
  }
  return round;
}

Summary add_summaries(const std::vector<const Summary*>& parts) {
  Summary total;
  for (const Summary* part : parts) total += *part;
  return total;
}

Summary summarise_part(Atol_round round, const Sample_batch& batch, std::size_t first, const Run& run) {
  round.weighing = for_batch(round.weighing, batch);
  return without_gil(run, [&](const Execution& execution) { return round.summarise(batch.table, first, execution); });
}

}  // namespace

void add_atol_fitting(py::module_& module) {
  py::class_<Summary> summary(module, "Summary");
  make_picklable(summary, &pack_summary, &unpack_summary);
  module.def("add_summaries", &add_summaries, py::call_guard<py::gil_scoped_release>());

  py::class_<Atol_round> round(module, "AtolRound");
  make_picklable(round.def("summarise", &summarise_part), &pack_round, &unpack_round);

  py::class_<Atol_fitting>(module, "AtolFitting")
      .def(py::init([](const Atol_options& options, const py::object& quantiser, std::size_t samples,
                       std::size_t positions) {
             return Atol_fitting(with_quantiser(options, quantiser), samples, positions);
           }),
           py::keep_alive<1, 3>())
      .def_property_readonly("is_done", &Atol_fitting::is_done)
      .def_property_readonly("round", [](const Atol_fitting& fitting) { return fitting.round(); })
      .def("advance",
           [](Atol_fitting& fitting, const Summary& total, const Run& run) {
             without_gil(run, [&](const Execution& execution) { fitting.advance(total, execution); });
           })
      .def("codebooks", [](const Atol_fitting& fitting) { return fitting.model().codebooks(); });
}

}  // namespace Gudhi::ext::python
