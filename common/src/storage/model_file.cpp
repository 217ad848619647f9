#include <gudhi_ext/model_file.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <memory>
#include <random>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded, const char* action, const fs::path& path) {
  if (!succeeded) throw fs::filesystem_error(action, path, std::error_code(errno, std::generic_category()));
}

}  // namespace

std::string read_model_text(const fs::path& path) {
  constexpr std::uintmax_t max_size = std::uintmax_t{2} << 30;
  const std::uintmax_t size = fs::file_size(path);
  require(size <= max_size, "the model file has ", size, " bytes, past the limit of ", max_size);
  std::string text(size, '\0');
  std::ifstream file(path, std::ios::binary);
  check(file.read(text.data(), std::ssize(text)).good(), "cannot read the model", path);
  return text;
}

void write_model_text(const fs::path& path, std::string_view text) {
  constexpr const char* action = "cannot save the model";
  const fs::path target = fs::weakly_canonical(path);  // writes through a symbolic link
  const fs::file_status old = fs::status(target);
  errno = fs::is_directory(old) ? EISDIR : EINVAL;
  check(!fs::exists(old) || fs::is_regular_file(old), action, path);

  const fs::path draft = target.parent_path() / concatenate(".gudhi-ext-", std::random_device{}(), ".tmp");
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(draft.c_str(), "wbx"), std::fclose);
  check(file != nullptr, action, path);
  try {
    if (fs::exists(old)) fs::permissions(draft, old.permissions());
    const bool written = std::fwrite(text.data(), 1, text.size(), file.get()) == text.size();
    check(written && std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0, action, path);
    fs::rename(draft, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace Gudhi::ext
