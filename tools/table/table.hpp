// Reads a user's table, and chooses the columns and rows to learn from.
#pragma once

#include "table/columns.hpp"

namespace cmacsim::table {

// Reads a text table of at least one row, finding its separator, decimal mark and header.
// `missing` lists the markers of a missing value. A number matches cells by value, other text
// matches in any case, and "" matches empty cells. Throws InputError.
Table read_table(const std::filesystem::path& path, const std::vector<std::string>& missing = {});

// Each entry of `inputs` and `targets` is a name, in any case, or a number from 1 such as "3".
// No targets means the last column, and no inputs means all the others. These defaults leave out
// free text, nearly empty and constant columns, row numbers and time stamps. A time series may be
// left with no inputs, since it has its own past, and takes no column of names. `categories` are
// taken for names, whatever they hold. Throws InputError.
ColumnChoice choose_columns(const Table& table, const std::vector<std::string>& inputs,
                            const std::vector<std::string>& targets, bool is_series = false,
                            const std::vector<std::string>& categories = {});

// Finds the columns chosen from `train` in `test`: by name if both tables have a header, and by
// position otherwise. `test` may be a file of predictions for `train`. Throws InputError.
ColumnChoice match_columns(const Table& test, const Table& train, const ColumnChoice& chosen);

// For each row, whether a chosen column holds a marker of a missing value.
std::vector<bool> find_missing_rows(const Table& table, const ColumnChoice& choice);

// Removes those rows, and counts them in a note. Throws InputError if no row is left.
void drop_missing_rows(Table& table, ColumnChoice& choice);

}  // namespace cmacsim::table
