// Times one feature through the C++ interface. Its argument is a JSON request from benchmarks/measuring.py.

#include <gudhi_ext/alpha_persistence.h>
#include <gudhi_ext/datasets.h>
#include <gudhi_ext/diagram_atol.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/heat_kernel.h>
#include <gudhi_ext/mapper_questions.h>
#include <gudhi_ext/spine.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "benchmarks/peak_rate.h"

namespace {

using namespace Gudhi::ext;
using Json = nlohmann::json;

// The last axis makes the columns.
Points read_array(const Json& array) {
  const std::string file = array["file"];
  const std::size_t cols = array["shape"].back();
  Points points(std::filesystem::file_size(file) / sizeof(double) / cols, cols);
  std::ifstream(file, std::ios::binary)
      .read(reinterpret_cast<char*>(points.data()), static_cast<std::streamsize>(points.values().size_bytes()));
  return points;
}

template <class Item, class T>
std::vector<Item> split(Matrix_view<T> points, std::size_t count) {
  std::vector<Item> parts(count);
  for (std::size_t i = 0; i < count; ++i)
    parts[i] = points.slice(i * points.rows() / count, (i + 1) * points.rows() / count);
  return parts;
}

template <class Range>
double total(const Range& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

template <class Work, class Summarise>
Json timed(const Work& work, const Summarise& summarise) {
  std::vector<double> times;
  double sum = 0;
  while (total(times) < 0.7 && times.size() < 2000) {
    const auto start = std::chrono::steady_clock::now();
    const auto result = work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    sum = summarise(result);
  }
  std::ranges::sort(times);
  return {{"seconds", times[times.size() / 2]}, {"sum", sum}};
}

double sum_of_matrix(const Matrix<double>& matrix) { return total(matrix.values()); }

Json time_graphs(const std::string& work, const Json& request) {
  const std::string path = request["path"];
  if (work == "read_tu")
    return timed([&] { return read_tu(path); }, [](const Tu_dataset& data) { return data.graphs.size(); });
  std::vector<Graph> all = read_tu(path).graphs, graphs;
  for (std::size_t i = 0; i < all.size(); i += request["stride"].get<std::size_t>())
    graphs.push_back(std::move(all[i]));
  if (work == "graph_atol") return timed([&] { return Graph_atol::fit(graphs).transform(graphs); }, sum_of_matrix);
  if (work == "graph_atol_transform") {
    const Graph_atol atol = Graph_atol::fit(graphs);
    return timed([&] { return atol.transform(graphs); }, sum_of_matrix);
  }
  const auto pipeline = [&] {
    const Matrix<Points> diagrams = heat_kernel_persistence(graphs, std::array{0.1, 10.0});
    const Matrix<Measure> samples = as_measures(diagrams);
    return Atol({.n_centers = 10, .contrast = Contrast::laplacian, .calibration_fraction = 0.1})
        .fit(samples)
        .transform(samples);
  };
  return timed(pipeline, sum_of_matrix);
}

Json time_one_graph(const std::string& work, const Json& request) {
  const Points rows = read_array(request["edges"]);
  std::vector<std::array<Index, 2>> edges;
  std::vector<double> weights;
  Index last = 0;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    edges.push_back({static_cast<Index>(rows[i][0]), static_cast<Index>(rows[i][1])});
    weights.push_back(rows[i][2]);
    last = std::max(last, edges.back()[1]);
  }
  const Graph graph(last + 1, edges, weights);
  if (work == "signature")
    return timed([&] { return heat_kernel_signature(graph, std::array{0.1, 10.0}); }, sum_of_matrix);
  const Points values = read_array(request["values"]);
  return timed([&] { return extended_persistence(graph, values.values()).ext1; }, sum_of_matrix);
}

Json time_clouds(const std::string& work, const Json& request) {
  const Points points = read_array(request["clouds"]);
  const std::size_t count = request["clouds"]["shape"][0];
  if (work == "alpha") {
    const auto clouds = split<Points_view>(points.view(), count);
    return timed([&] { return alpha_persistence(clouds); },
                 [](const Matrix<Points>& diagrams) { return diagrams[0][1].rows(); });
  }
  Matrix<float> singles(request.value("single", false) ? points.rows() : 0, points.cols());
  std::copy_n(points.data(), singles.values().size(), singles.data());
  const auto measures =
      singles.rows() > 0 ? split<Measure>(singles.view(), count) : split<Measure>(points.view(), count);
  const Contrast contrast = request["contrast"] == "laplacian" ? Contrast::laplacian : Contrast::gaussian;
  if (work == "atol_transform") {
    Atol atol({.contrast = contrast, .quantiser = Quantiser::given, .given_centers = {read_array(request["centers"])}});
    atol.fit(measures);
    return timed([&] { return atol.transform(measures); }, sum_of_matrix);
  }
  Atol atol({.n_centers = request["centers"], .contrast = contrast, .calibration_fraction = request["fraction"]});
  if (work == "atol_fit") return timed([&] { return atol.fit(measures).codebooks()[0].centers; }, sum_of_matrix);
  return timed([&] { return atol.fit(measures).transform(measures); }, sum_of_matrix);
}

Json time_diagrams(const std::string& /*work*/, const Json& request) {
  const Points points = read_array(request["points"]), sizes = read_array(request["sizes"]);
  Matrix<Measure> diagrams(sizes.rows(), sizes.cols());
  for (std::size_t i = 0, begin = 0; i < sizes.values().size(); ++i) {
    const std::size_t end = begin + static_cast<std::size_t>(sizes.values()[i]);
    diagrams.values()[i] = points.view().slice(std::exchange(begin, end), end);
  }
  const Samples training(diagrams.data(), request["training"], diagrams.cols());
  return timed([&] { return Diagram_atol().fit(training).transform(diagrams); }, sum_of_matrix);
}

Json time_question(const std::string& work, const Points& points) {
  const Mapper_complex complex = mapper(points);
  if (work == "confidence")
    return timed([&] { return confidence(complex, points); }, [](const auto& features) { return features.size(); });
  if (work == "describe") {
    return timed([&] { return describe(complex, std::array<Index, 1>{0}, points); },
                 [](const auto& contrasts) { return contrasts.front().effect(); });
  }
  const Mapper_locator locator(complex, points);
  return timed([&] { return locator.locate(points); }, [](const auto& nodes) { return nodes.back().back(); });
}

Json time_rows(const std::string& work, const Json& request) {
  const Points points = read_array(request["X"]);
  if (work == "confidence" || work == "describe" || work == "locate") return time_question(work, points);
  if (work == "mapper") {
    const Points lens = read_array(request["lens"]);
    const Mapper_options options{{request["resolution"].get<std::size_t>()}, {request["gain"].get<double>()}};
    return timed([&] { return mapper(points, lens, options); },
                 [](const Mapper_complex& complex) { return complex.nodes.size(); });
  }
  const Points target = read_array(request["y"]);
  const std::vector<int> labels(target.values().begin(), target.values().end());
  Spine_classifier spine;
  if (work == "spine_fit")
    return timed([&] { return spine.fit(points, labels).model().graphs[0].vertices; }, sum_of_matrix);
  const Points queries = read_array(request["queries"]);
  spine.fit(points, labels);
  return timed([&] { return spine.predict(queries); }, total<std::vector<int>>);
}

Json time_peak(const std::string& /*work*/, const Json& /*request*/) { return {{"seconds", 1}, {"sum", peak_rate()}}; }

}  // namespace

int main(int argc, char** argv) try {
  const Json request = Json::parse(argc == 2 ? argv[1] : "");
  const auto time = request.contains("path")     ? time_graphs
                    : request.contains("edges")  ? time_one_graph
                    : request.contains("clouds") ? time_clouds
                    : request.contains("sizes")  ? time_diagrams
                    : request.contains("X")      ? time_rows
                                                 : time_peak;
  std::cout << time(request["work"], request) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
