#include "representations/src/datasets/file_tree.h"

#include <zip.h>

#include <fstream>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

namespace fs = std::filesystem;

constexpr zip_uint64_t max_unpacked_size = zip_uint64_t{8} << 30;

std::shared_ptr<std::ifstream> open_file(const fs::path& path) {
  auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!*file) throw fs::filesystem_error("cannot open", path, std::error_code(errno, std::generic_category()));
  return file;
}

}  // namespace

File_tree::File_tree(fs::path root) : root_(std::move(root)) {
  if (fs::is_directory(root_)) {
    for (const auto& entry : fs::recursive_directory_iterator(root_, fs::directory_options::skip_permission_denied)) {
      if (entry.is_regular_file()) add(entry.path().lexically_relative(root_));
    }
  } else {
    require(!fs::is_other(root_), root_.string(), " is neither a folder nor a zip");
    open_file(root_);
    zip* const archive = zip_open(root_.c_str(), ZIP_RDONLY, nullptr);
    require(archive != nullptr, root_.string(),
            " is neither a folder nor a whole zip; a download may have been cut short");
    archive_.reset(archive, zip_discard);
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
      if (const char* name = zip_get_name(archive, i, 0)) add(name);
    }
  }
  std::ranges::sort(names_);
}

void File_tree::add(const fs::path& name) {
  const auto is_hidden = [](const fs::path& part) {
    return part == "__MACOSX" || (part.string().starts_with('.') && part != ".");
  };
  if (std::none_of(name.begin(), name.end(), is_hidden)) names_.push_back(name.string());
}

Byte_source File_tree::open(const std::string& name) const {
  if (!archive_) {
    return [path = root_ / name, file = open_file(root_ / name)](std::span<char> buffer) {
      if (file->read(buffer.data(), std::ssize(buffer)).bad()) {
        throw fs::filesystem_error("cannot read", path, std::make_error_code(std::errc::io_error));
      }
      return static_cast<std::size_t>(file->gcount());
    };
  }
  zip_stat_t status;
  const bool listed = zip_stat(archive_.get(), name.c_str(), 0, &status) == 0;
  zip_file_t* const opened = listed ? zip_fopen(archive_.get(), name.c_str(), 0) : nullptr;
  if (opened == nullptr) reject(name, " cannot be unpacked: ", zip_strerror(archive_.get()));
  const std::shared_ptr<zip_file_t> file(opened, zip_fclose);
  require(status.size <= max_unpacked_size, name, " unpacks to ", status.size, " bytes, past the limit of ",
          max_unpacked_size);
  return [name, file, left = status.size](std::span<char> buffer) mutable {
    const zip_int64_t size = zip_fread(file.get(), buffer.data(), buffer.size());
    if (size < 0) reject(name, " is damaged in the zip: ", zip_file_strerror(file.get()));
    require(std::cmp_less_equal(size, left), name, " is damaged in the zip: it is longer than the zip says");
    left -= size;
    return static_cast<std::size_t>(size);
  };
}

}  // namespace Gudhi::ext
