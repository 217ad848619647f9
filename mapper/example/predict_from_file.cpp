// Opens a SPINE model that was saved from Python or C++, and names the class of each row of numbers on its input.

#include <gudhi_ext/model_file.h>
#include <gudhi_ext/spine.h>

#include <iostream>
#include <iterator>

int main(int argc, char** argv) try {
  using namespace Gudhi::ext;
  if (argc != 2) throw std::invalid_argument("usage: predict_from_file MODEL < ROWS");
  const auto spine = load<Spine_classifier>(argv[1]);
  const Spine_model& model = spine.model();

  const std::vector<double> values(std::istream_iterator<double>(std::cin), {});
  const std::size_t features = model.columns();
  if (!std::cin.eof() || values.size() % features != 0) throw std::invalid_argument("expected whole rows of numbers");
  for (const int label : spine.predict({values.data(), values.size() / features, features})) {
    std::visit([](const auto& name) { std::cout << name << '\n'; }, model.name_of(label));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
