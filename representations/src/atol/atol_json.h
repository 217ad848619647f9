// An Atol as the body of a model file, or as a part of another model's.
#pragma once

#include <gudhi_ext/atol.h>

#include "common/src/storage/model_json.h"

namespace Gudhi::ext {

Json atol_to_json(const Atol& atol);
Atol atol_from_json(const Json& model);

}  // namespace Gudhi::ext
