// Ways to scale the features. Each takes a column's median to 0, which keeps a sparse column sparse.
#pragma once

#include "mapper/src/spine/phases/column_survey.h"

namespace Gudhi::ext::spine {

// The two linear ones: one factor for all features, and a deviation of 1 for each.
Embedding euclidean_units(std::span<const Column> columns);
Embedding standardised_units(std::span<const Column> columns);

// Those that a learnt metric may start from. They clip, warp, and ignore constant columns.
enum class Start : std::uint8_t {
  standardised,  // tamed, with a deviation of 1 within the classes
  raw,           // tamed, with one factor for all
  normalised,    // made about normal, then standardised likewise
};
Embedding starting_units(std::span<const Column> columns, Start start);

// Shrinks the columns that say little about the class by themselves. Returns false if none says anything.
bool weigh_by_relevance(Embedding& units, std::span<const Column> columns);

}  // namespace Gudhi::ext::spine
