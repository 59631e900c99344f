// The rows that a scenario trains and tests on, in the user's units.
#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cmacsim/data/series.hpp"
#include "cmacsim/data/split.hpp"
#include "table/table.hpp"

namespace cmacsim {

// The training table's columns, and which of them are used.
struct Columns {
  bool has_header = false;
  std::vector<std::string> names;
  std::vector<size_t> inputs;
  std::vector<size_t> targets;
  std::map<size_t, table::Labels> labels{};  // of each category, and of a target of classes
  uint32_t usual_class = 0;                  // the commonest in training

  const std::string& input_name(size_t input) const { return names[inputs[input]]; }
  const std::string& target_name(size_t target) const { return names[targets[target]]; }
  // Its name, or its number where the name would not find the same column again.
  std::string key_of(size_t column) const;
  const table::Labels& labels_of(size_t column) const;  // none for numbers
  const table::Labels& categories(size_t input) const { return labels_of(inputs[input]); }
  const table::Labels& classes() const { return labels_of(targets[0]); }
  // The network's outputs are the targets, unless there are classes.
  size_t output_count() const {
    return classes().empty() ? targets.size() : cmac::outputs_for(classes().size());
  }
  std::string output_name(size_t output) const;
  void add(std::vector<size_t>& role, const std::string& name) {
    role.push_back(names.size());
    names.push_back(name);
  }
};

struct Series {
  SeriesSection settings;
  Columns columns;  // of the table
  Lagging lagging;
  std::vector<double> train_before;  // Lagging::outputs_before()
  std::vector<double> test_before;

  // The outputs that the test rows' targets or predictions stand for.
  std::vector<double> test_outputs(std::vector<double> targets) const {
    for (size_t i = 0; lagging.step && i < targets.size(); ++i) targets[i] += test_before[i];
    return targets;
  }
};

struct Dataset {
  Columns columns;
  Rows train;
  Rows test;
  RowStatistics statistics{};  // of the training rows
  Split split{};
  std::optional<Series> series{};  // if the rows are the lagged steps of a time series
  std::vector<std::string> notes{};
  bool stands_in = false;  // there is no table, and the rows are made up
};

Columns columns_of(const table::Table& table, const table::ColumnChoice& choice);
// Each of `choice.named` has been numbered by its labels.
Rows rows_of(const table::Table& table, const table::ColumnChoice& choice);

// Finds a trained network's inputs in a table, and its targets if `with_targets`. `source` names
// the network in messages. Throws InputError.
table::ColumnChoice find_columns(const table::Table& table, const Columns& columns,
                                 const std::filesystem::path& source, bool with_targets);
// Numbers the categories and classes of such a choice as in `columns`. Throws InputError.
void match_labels(table::Table& table, const table::ColumnChoice& choice, const Columns& columns);

// Each row's inputs, its targets if it has any, and its `predictions`, which are by [row][output].
void write_predictions(std::ostream& out, const Columns& columns, const Rows& rows,
                       const std::vector<double>& predictions);

}  // namespace cmacsim
