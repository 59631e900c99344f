#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "table/cell.hpp"
#include "table/separator.hpp"

namespace cmacsim::table {

struct Layout {
  std::size_t first_data_line = 0;
  std::size_t width = 0;
  std::size_t least_width = 0;        // A row may leave off remarks at its end, but no number.
  std::vector<std::string> names{};   // `width` of them, some perhaps empty; none without a header.
  std::vector<std::string> units{};   // The row below the names, if it is not data.
  std::vector<Record> header_rows{};  // The names, and any rows between them and the data.
  std::vector<std::string> notes{};
};

// Tells titles, the header and the data apart. Throws InputError.
Layout find_layout(const std::filesystem::path& path, Sample sample, const MissingMarkers& markers);

}  // namespace cmacsim::table
