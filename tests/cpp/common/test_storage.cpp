#include <doctest/doctest.h>
#include <gudhi_ext/atol.h>
#include <gudhi_ext/graph_atol.h>
#include <gudhi_ext/mapper.h>
#include <gudhi_ext/model_file.h>
#include <gudhi_ext/spine.h>

#include "tests/cpp/samples.h"

namespace Gudhi::ext {
namespace {

// Every change of one byte must give a working model or a clear refusal. Returns the number of refusals.
template <class Model, class Use>
int damage(const char* name, const Use& use) {
  const std::string text = read_model_text(std::filesystem::path(MODELS_FOLDER) / name);
  Random random(0);
  int refusals = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = text;
    constexpr std::string_view bytes = "0123456789-e.,[]{}\"n\xFF";
    damaged[random.below(text.size())] = bytes[random.below(bytes.size())];
    try {
      use(Model::from_json(damaged));
    } catch (const std::invalid_argument&) {
      ++refusals;
    }
  }
  return refusals;
}

}  // namespace

TEST_CASE("version 1 files, saved from Python, open in C++") {
  const auto spine = load<Spine_classifier>(MODELS_FOLDER "/spine-v1.json");
  CHECK(spine.predict(Points{{0, 0}, {9, 9}}) == std::vector{0, 1});
  CHECK((spine.model().class_names[1] == Label("\xE5\xA4\xA7")));
  const Points point{{0, 1}};
  const Matrix<Measure> sample{{point, point}};
  CHECK(load<Atol>(MODELS_FOLDER "/atol-v1.json").transform(sample)[0][0] == 1);
  CHECK_THROWS_AS(load<Atol>(MODELS_FOLDER "/spine-v1.json"), std::invalid_argument);
}

TEST_CASE("a saved model comes back whole, in place of the file that was there") {
  Random random(0);
  const Points points = random_points(60, 2, random);
  const std::vector<Measure> measures{points};
  const auto path = std::filesystem::temp_directory_path() / ("model-" + std::to_string(std::random_device{}()));

  const Spine_classifier spine = Spine_classifier().fit(points, noisy_labels(points, 3, random));
  save(spine, path);
  CHECK(load<Spine_classifier>(path).probabilities(points) == spine.probabilities(points));
  const Atol atol = Atol({.n_centers = 5, .contrast = Contrast::laplacian}).fit(measures);
  save(atol, path);
  CHECK(load<Atol>(path).transform(measures) == atol.transform(measures));
  CHECK_THROWS_AS(save(Atol(), path), std::logic_error);
  CHECK(read_model_text(path) == atol.to_json());
  std::filesystem::remove(path);
}

TEST_CASE("a Mapper complex comes back whole, and one that lacks a face is refused") {
  Random random(0);
  const Points points = random_points(200, 2, random);
  Mapper_complex complex = mapper(Cloud(points), {Lens::principal(0), Lens::principal(1)});
  const Mapper_complex opened = Mapper_complex::from_json(complex.to_json());
  REQUIRE(opened.simplices.size() > 2);
  CHECK(opened.simplices == complex.simplices);
  CHECK(opened.lenses == complex.lenses);
  CHECK(opened.nodes.back().members == complex.nodes.back().members);
  CHECK(opened.nodes.back().center == complex.nodes.back().center);
  complex.simplices[1].resize(1);
  CHECK_THROWS_WITH(Mapper_complex::from_json(complex.to_json()), doctest::Contains("lacks a face"));
}

TEST_CASE("a Graph_atol that declined the weights still does after loading") {
  const std::vector<std::array<Index, 2>> edges{{0, 1}, {1, 2}, {2, 3}};
  const std::vector weighted{Graph(4, edges, std::array{1.0, 5.0, 2.0})}, bare{Graph(4, edges)};
  const Graph_atol atol = Graph_atol::from_json(Graph_atol::fit(weighted, {.use = {.weights = false}}).to_json());
  CHECK(atol.transform(weighted) == Graph_atol::fit(bare).transform(bare));
  CHECK(atol.contributions(weighted[0]) == atol.contributions(bare[0]));
}

TEST_CASE("damaged files are refused, or give a model that works") {
  const Points point{{0, 1}};
  CHECK(damage<Spine_classifier>("spine-v1.json", [&](const Spine_classifier& spine) { spine.probabilities(point); }) >
        100);
  CHECK(damage<Atol>("atol-v1.json", [&](const Atol& atol) { atol.transform(Matrix<Measure>{{point, point}}); }) > 100);
  CHECK_THROWS_AS(Atol::from_json(std::string(100'000, '[')), std::invalid_argument);
}

}  // namespace Gudhi::ext
