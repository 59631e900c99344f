#pragma once

#include <string_view>
#include <vector>

#include "table/record_splitter.hpp"

namespace cmacsim::table {

// The first records of a file, from which its layout is judged.
struct Sample {
  char separator = kSpaces;
  std::vector<Record> records;
};

// Splits the start of a file by the separator that makes most sense of it.
Sample take_sample(std::string_view start);

}  // namespace cmacsim::table
