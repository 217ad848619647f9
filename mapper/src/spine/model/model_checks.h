#pragma once

#include <gudhi_ext/spine.h>

namespace Gudhi::ext::spine {

// Throws unless the parts fit together.
void check_model(const Spine_model& model);

}  // namespace Gudhi::ext::spine
