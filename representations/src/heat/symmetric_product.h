#pragma once

#include <gudhi_ext/matrix.h>

#include "common/src/runtime/job.h"

namespace Gudhi::ext {

// A square matrix that others own, padded with zeros to the whole tiles that multiply_symmetric needs.
struct Square {
  static constexpr std::size_t strip = 24;
  static std::size_t padded(std::size_t size) { return (size + strip - 1) / strip * strip; }

  std::span<double> operator[](std::size_t row) const { return {data + row * padded(size), size}; }

  double* data;
  std::size_t size;
};

// So many of them, in one block.
class Squares {
 public:
  Squares(std::size_t count, std::size_t size)
      : values_(count, Square::padded(size) * Square::padded(size)), size_(size) {}
  Square operator[](std::size_t number) { return {values_[number].data(), size_}; }

 private:
  Matrix<double> values_;
  std::size_t size_;
};

// The product of two symmetric matrices that commute, which is symmetric, and so takes half the work. Unlike
// `multiply`, this fuses its operations, and SIMD targets differ by round-off.
void multiply_symmetric(Square left, Square right, Square out, Job& job);

}  // namespace Gudhi::ext
