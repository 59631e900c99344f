// The rows that a scenario trains and tests on, in the user's units.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cmacsim/rows.hpp"
#include "cmacsim/scenario.hpp"
#include "table/table.hpp"

namespace cmacsim {

// The training table's columns, and which of them are used.
struct Columns {
  bool has_header = false;
  std::vector<std::string> names;
  std::vector<size_t> inputs;
  std::vector<size_t> targets;

  const std::string& input_name(size_t input) const { return names[inputs[input]]; }
  const std::string& target_name(size_t target) const { return names[targets[target]]; }
};

struct Series;

struct Dataset {
  Columns columns;
  Rows train;
  Rows test;
  std::vector<std::string> notes;
  Split split{};
  std::shared_ptr<const Series> series{};  // if the rows are the lagged steps of a time series
};

// Reads or generates the data. Throws InputError.
Dataset load_dataset(const Scenario& scenario);

// Throws SettingError.
void check_column_count(const char* key, size_t count, size_t most);

// The split of data whose test rows come apart from the training rows.
Split given_test(const DataSection& data, bool in_blocks);

Columns columns_of(const table::Table& table, const table::ColumnChoice& choice);
Rows rows_of(const table::Table& table, const table::ColumnChoice& choice);

// Finds a trained network's inputs in a table, and its targets if `with_targets`. `source` names
// the network in messages. Throws InputError.
table::ColumnChoice find_columns(const table::Table& table, const Columns& columns,
                                 const std::filesystem::path& source, bool with_targets);

}  // namespace cmacsim
