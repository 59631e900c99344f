// A table in memory, and the limits on its size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/errors.hpp"
#include "table/time_order.hpp"

namespace cmacsim::table {

constexpr std::size_t kMaxRows = 20'000'000;
constexpr std::size_t kMaxColumns = 4096;
constexpr std::size_t kMaxCells = 200'000'000;
constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{2} << 30;
// Within these, squared errors and their sums neither overflow nor vanish.
constexpr double kMaxMagnitude = 1e100;
constexpr double kMinSpread = 1e-100;

// A cell that cannot be learned from.
struct BadCell {
  std::size_t line = 0;
  std::string text;
  std::string cause;  // Completes "the cell ...": "is empty", "is not a number".
};

using Labels = std::vector<std::string>;

// The cells of a column that has few different ones.
struct Labelling {
  static constexpr std::size_t kMostLabels = 255;
  static constexpr std::uint8_t kNone = 255;

  Labels labels;
  std::vector<std::uint8_t> of_row;  // A place in `labels`, or kNone for a marker or a gap.
  std::size_t gaps = 0;              // Cells that are empty, or say that a value is missing.
  std::optional<BadCell> first_gap{};
};

struct Column {
  std::string name;  // From the header, or "column 3". Valid UTF-8.
  std::string unit;  // From a row below the names, if there is one.
  // One for each row: finite, or NaN for a marker of a missing value. None if `first_bad` is set.
  std::vector<double> values;
  std::optional<BadCell> first_bad;
  std::vector<std::string> likely_markers;  // The first few different bad cells that are short.
  std::size_t number_cells = 0;
  std::size_t text_cells = 0;  // The other cells are empty, or say that a value is missing.
  Direction written_times = Direction::kNone;  // Of dates or clock times.
  std::optional<Labelling> labelling{};        // Only if `first_bad` is set.
  Labels labels{};                             // If the values are places in this list.

  bool usable() const { return !first_bad; }
};

struct Table {
  std::filesystem::path path;
  bool has_header = false;
  std::vector<Column> columns;
  std::vector<std::uint32_t> lines;    // The line of the file on which each row starts, from 1.
  std::vector<std::string> notes;      // What was skipped while reading, for the user.
  std::vector<std::string> markers{};  // Of a missing value, as given to read_table().

  std::size_t rows() const { return lines.size(); }
};

// Indices into Table::columns, all of them usable or named.
struct ColumnChoice {
  std::vector<std::size_t> inputs;
  std::vector<std::size_t> targets;
  std::vector<std::string> notes;  // Table::notes, then each column left out and why.
  // A time stamp that the rows follow, rising or falling. It may be chosen or not, and may be text.
  std::optional<std::size_t> time_column{};
  bool is_newest_first = false;      // That time stamp falls.
  std::vector<std::size_t> named{};  // Those that number_by_labels() must be given.

  std::vector<std::size_t> all() const {
    std::vector<std::size_t> both = inputs;
    both.insert(both.end(), targets.begin(), targets.end());
    return both;
  }
};

}  // namespace cmacsim::table
