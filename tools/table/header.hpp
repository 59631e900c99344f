#pragma once

#include <cstddef>

#include "table/separator.hpp"

namespace cmacsim::table {

// Rows of the sample, or null.
struct Header {
  const Record* names = nullptr;
  const Record* units = nullptr;
  bool omits_row_labels = false;  // R names every column but the first, which holds these.
};

// Searches the records above `first_data`. The first `least_width` columns need names.
Header find_header(const Sample& sample, std::size_t first_data, std::size_t least_width);

}  // namespace cmacsim::table
