#include <gudhi_ext/mapper.h>

#include <ranges>

#include "common/src/storage/model_json.h"

namespace Gudhi::ext {
namespace {

std::vector<Index> indices_from(const Json& list, std::size_t end, const char* name) {
  require(list.is_array(), name, " must be a list");
  std::vector<Index> indices;
  for (const Json& value : list) indices.push_back(static_cast<Index>(count_from(value, end, name)));
  return indices;
}

std::vector<Index> increasing_indices_from(const Json& list, std::size_t end, const char* name) {
  std::vector<Index> indices = indices_from(list, end, name);
  require(std::ranges::adjacent_find(indices, std::greater_equal{}) == indices.end(), name, " must increase");
  return indices;
}

// A complex that lacked faces would swell to 2^dimension simplices in a Simplex_tree.
void require_faces(std::span<const Index> simplex, const Matrix<Index>& faces) {
  const auto face_at = [&](std::size_t row) { return faces[row]; };
  for (std::size_t left_out = 0; left_out < simplex.size(); ++left_out) {
    std::vector<Index> face(simplex.begin(), simplex.end());
    face.erase(face.begin() + static_cast<std::ptrdiff_t>(left_out));
    const auto rows = std::views::iota(std::size_t{0}, faces.rows()) | std::views::transform(face_at);
    require(std::ranges::binary_search(rows, std::span<const Index>(face), std::ranges::lexicographical_compare),
            "a simplex lacks a face");
  }
}

std::vector<Matrix<Index>> simplices_from(const Json& layers, std::size_t nodes) {
  std::vector<Matrix<Index>> simplices;
  for (const Json& list : layers) {
    require(list.is_array(), "simplices must hold lists");
    Matrix<Index> layer(0, simplices.size() + 1);
    for (const Json& entry : list) {
      const std::vector<Index> simplex = increasing_indices_from(entry, nodes, "a simplex's vertices");
      require(layer.rows() == 0 || std::ranges::lexicographical_compare(layer[layer.rows() - 1], simplex),
              "the simplices must be in lexicographic order");
      layer.append(simplex);
      if (!simplices.empty()) require_faces(simplex, simplices.back());
    }
    simplices.push_back(std::move(layer));
  }
  return simplices;
}

}  // namespace

std::string Mapper_complex::to_json(std::string_view notes) const {
  Json body{{"nodes", Json::array()}, {"simplices", Json::array()}, {"noise", noise}, {"lenses", rows_to_json(lenses)}};
  for (const Mapper_node& node : nodes)
    body["nodes"].push_back({{"patch", node.patch}, {"members", node.members}, {"center", node.center}});
  for (const Matrix<Index>& layer : simplices) body["simplices"].push_back(rows_to_json(layer));
  return wrap_model("mapper", body, notes);
}

Mapper_complex Mapper_complex::from_json(std::string_view text) {
  Mapper_complex complex;
  unwrap_model(text, "mapper", [&](const Json& body) {
    const Json& lenses = list_at(body, "lenses");
    complex.lenses = points_from(lenses, lenses.empty() ? 0 : lenses[0].size(), "lenses");
    const std::size_t rows = complex.lenses.rows();
    for (const Json& node : list_at(body, "nodes")) {
      const Json& center = list_at(node, "center");
      complex.nodes.push_back({indices_from(node.at("patch"), no_index, "patch"),
                               increasing_indices_from(node.at("members"), rows, "members"),
                               numbers_from(center, center.size(), "center")});
    }
    complex.simplices = simplices_from(list_at(body, "simplices"), complex.nodes.size());
    complex.noise = increasing_indices_from(body.at("noise"), rows, "noise");
  });
  return complex;
}

}  // namespace Gudhi::ext
