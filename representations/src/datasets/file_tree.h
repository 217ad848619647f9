#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct zip;

namespace Gudhi::ext {

// Fills as much of a buffer as it can and returns that size: 0 at the end.
using Byte_source = std::function<std::size_t(std::span<char>)>;

// The files of a folder or of a zip, at any depth, without the ones that macOS adds.
class File_tree {
 public:
  explicit File_tree(std::filesystem::path root);

  // Relative to the root.
  const std::vector<std::string>& names() const { return names_; }
  Byte_source open(const std::string& name) const;

 private:
  void add(const std::filesystem::path& name);

  std::filesystem::path root_;
  std::shared_ptr<zip> archive_;
  std::vector<std::string> names_;
};

}  // namespace Gudhi::ext
