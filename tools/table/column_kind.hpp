#pragma once

#include <cstddef>
#include <string_view>

#include "table/columns.hpp"

namespace cmacsim::table {

// What a column seems to be, which decides whether the defaults take it.
enum class ColumnKind {
  kMeasurement,  // Perhaps with bad cells, which are then an error.
  kText,
  kEmpty,
  kConstant,
  kRowNumber,
  kTimeStamp,
  kNames,  // A few different ones, each in many rows.
};

ColumnKind kind_of(const Table& table, std::size_t index);

// Puts in `choice` the first time stamp that the rows follow.
void find_time_column(const Table& table, ColumnChoice& choice);

// Completes a sentence whose subject is the column.
std::string_view describe(ColumnKind kind);

// Whether there are enough values, each above the last, that this is unlikely to be chance.
bool rises_throughout(const Column& column);

// Distinct whole numbers under a name such as SerialNo. A "Reynolds number" may be those too.
bool may_be_identifier(const Column& column);

}  // namespace cmacsim::table
