// An option that goes by position, by lens or by centre holds an entry for each, or one entry that serves all.
#pragma once

#include <vector>

#include "common/src/runtime/errors.h"

namespace Gudhi::ext {

template <class T>
void require_one_or_each(const std::vector<T>& list, const char* entries, std::size_t count, const char* places) {
  require(list.size() == 1 || list.size() == count, "got ", list.size(), ' ', entries, " for ", count, ' ', places);
}

template <class T>
const T& entry_for(const std::vector<T>& list, std::size_t place) {
  return list[list.size() == 1 ? 0 : place];
}

}  // namespace Gudhi::ext
