// What turns the pickles of earlier releases into today's models.
#pragma once

#include <gudhi_ext/vertex_measures.h>

namespace Gudhi::ext::python {

// 0.1.0 kept the labels of NetworkX graphs as Python prints them: "0.0001", "(6, 0)" or "[np.int64(6), True]".
// This lets each be found under the spelling that such numbers get today.
void add_aliases_for_printed_labels(Vertex_measures& model);

}  // namespace Gudhi::ext::python
