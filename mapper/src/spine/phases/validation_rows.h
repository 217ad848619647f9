#pragma once

#include "mapper/src/spine/model/matching.h"

namespace Gudhi::ext::spine {

// The validation rows and the class that wins each, kept up to date while one class after the other changes.
class Validation_rows {
 public:
  Validation_rows(const Class_graphs& graphs, const Training_set& data, std::vector<Index> rows, Job& job);

  const Training_set& data() const { return data_; }
  std::span<const Index> rows() const { return rows_; }
  Job& job() const { return job_; }
  // Each row's nearest among the other classes. The class may then change, until it is put back.
  std::span<const Match> leave_out(int label);
  void put_back(int label);

 private:
  const Class_graphs& graphs_;
  const Training_set& data_;
  std::vector<Index> rows_;
  std::vector<Match> winners_;
  Job& job_;
};

}  // namespace Gudhi::ext::spine
