// Any bytes give an InputError, or a table whose chosen columns are whole and finite.
#include <cmath>

#include "input_file.hpp"
#include "table/labels.hpp"
#include "table/table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) try {
  using namespace cmacsim::table;
  Table table = read_table(input_file({bytes, size}), {"-9", "?"});
  ColumnChoice choice = choose_columns(table, {}, {});
  for (const size_t column : choice.named)
    number_by_labels(table, column, labels_in(table, column));
  drop_missing_rows(table, choice);
  for (const auto& columns : {choice.inputs, choice.targets}) {
    for (const size_t column : columns) {
      const std::vector<double>& values = table.columns.at(column).values;
      if (values.size() != table.rows()) std::abort();
      for (const double value : values) {
        if (!std::isfinite(value)) std::abort();
      }
    }
  }
  return 0;
} catch (const cmacsim::InputError&) {
  return 0;
}
