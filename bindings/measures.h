#pragma once

#include <gudhi_ext/atol.h>

#include <set>

#include "bindings/conversions.h"

namespace Gudhi::ext::python {

// Python's samples as a table of measures. Arrays are read where they lie if they can be, and kept alive.
struct Sample_batch {
  // `weights` is None, or shaped as the samples are. `positions` settles what samples without any point look like.
  Sample_batch(const py::list& samples, const py::object& weights, std::size_t positions);

  // A copy of the points, in double precision.
  Matrix<Points> points() const;
  // Those of the measures that have points.
  std::set<std::size_t> dimensions() const;

  Matrix<Measure> table;
  bool is_nested = false;             // each sample is a list of measures
  py::object weighting = py::none();  // the function for Weighting::custom

 private:
  std::string name_of(std::size_t sample, std::size_t position) const;
  py::array numbers_from(py::handle values, std::size_t sample, std::size_t position);
  void set(std::size_t sample, std::size_t position, py::handle points, py::handle weights);

  std::vector<py::object> owners_;
};

// Python's functions join the options for one call, so that no model holds any. Either may be None.
Atol_options for_batch(Atol_options options, const Sample_batch& batch);
Atol_options with_quantiser(Atol_options options, const py::object& quantiser);

}  // namespace Gudhi::ext::python
