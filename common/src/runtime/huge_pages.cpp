#include <gudhi_ext/matrix.h>
#include <sys/mman.h>

#include <memory>

namespace Gudhi::ext::detail {

void ask_for_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = 2 << 20;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr) madvise(block, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace Gudhi::ext::detail
