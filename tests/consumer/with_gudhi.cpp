#include <gudhi/Simplex_tree.h>
#include <gudhi_ext/mapper.h>

std::size_t mapper_vertices(Gudhi::ext::Points_view points) {
  const std::vector<double> lens = Gudhi::ext::principal_lens(points);
  Gudhi::Simplex_tree<> tree;
  Gudhi::ext::mapper(points, {lens.data(), lens.size(), 1}, {.resolutions = {2}}).create_complex(tree);
  return tree.num_vertices();
}
