// A network in memory that is fitted, asked and taught, with no file and no test rows.
#pragma once

#include "cmacsim/network/learner.hpp"
#include "cmacsim/network/weights_file.hpp"
#include "support/progress.hpp"

namespace cmacsim::kit {

class LiveNetwork {
 public:
  // From the bytes of a weights file. These throw InputError.
  LiveNetwork(const std::string& bytes, const std::string& source);
  // Chooses and trains as `cmacsim run` does on its training rows.
  static LiveNetwork fit(const std::vector<std::string>& settings, table::Table table,
                         table::ColumnChoice choice, const Progress& progress);

  const SavedNetwork& saved();
  std::string bytes();
  const Columns& columns() const { return saved_.columns; }

  // One epoch. With classes, the rows' one target is the number of each's.
  void learn(Rows rows);
  // `answers` has a value for each target of each row, or the number of its class. Returns how many
  // inputs were clamped, or nothing if one is not finite.
  std::optional<size_t> predict(const double* inputs, size_t rows, double* answers);

  std::vector<std::string> notes;  // of the fit

 private:
  SavedNetwork saved_;
  std::unique_ptr<CoreLearner> learner_;
  std::optional<core::RowEncoder> encode_;
};

}  // namespace cmacsim::kit
