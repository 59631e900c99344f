#include "cmacsim/cleaning.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cmacsim/strays.hpp"
#include "support/text.hpp"

namespace cmacsim {
namespace {

Strays marked_strays(table::Table& table, const table::ColumnChoice& choice,
                     const DataSection& data) {
  return data.strays == OnStrays::kKeep ? Strays{} : mark_strays(table, choice);
}

// Returns how many it filled. A gap at either end takes the nearest value.
size_t interpolate(std::vector<double>& values) {
  const auto is_missing = [](double value) { return std::isnan(value); };
  size_t filled = 0;
  for (auto gap = values.begin();
       (gap = std::find_if(gap, values.end(), is_missing)) != values.end();) {
    const auto end = std::find_if_not(gap, values.end(), is_missing);
    if (gap == values.begin() && end == values.end()) return values.size();
    const double before = gap == values.begin() ? *end : gap[-1];
    const double after = end == values.end() ? before : *end;
    const double steps = end - gap + 1;
    for (double step = 1; gap != end; ++gap, ++step, ++filled) {
      *gap = before + (after - before) * step / steps;
    }
  }
  return filled;
}

}  // namespace

void skip_unusable_rows(table::Table& table, table::ColumnChoice& choice, const DataSection& data) {
  table::drop_missing_rows(table, choice);
  const Strays strays = marked_strays(table, choice, data);
  if (strays.places.empty()) return;
  const size_t before = table.rows();
  table::ColumnChoice without_notes = choice;
  table::drop_missing_rows(table, without_notes);
  choice.notes.push_back(
      fmt::format("Skipped {} of the {} rows of {} for stray values: {}. data.missing can name "
                  "such values, and "
                  "data.strays = \"keep\" learns from them.",
                  before - table.rows(), before, table.path.filename().string(),
                  fmt::join(strays.places, "; ")));
}

void fill_missing_steps(table::Table& table, const table::ColumnChoice& choice,
                        const DataSection& data, std::vector<std::string>& notes) {
  if (Strays strays = marked_strays(table, choice, data); !strays.places.empty()) {
    constexpr size_t kMostOffered = 10;
    strays.values.resize(std::min(strays.values.size(), kMostOffered));
    throw InputError(table.path.string(), fmt::to_string(fmt::join(strays.places, "; ")),
                     fmt::format("If these are no measurements, add --set 'data.missing=[{}]'; if "
                                 "they are, --set data.strays=keep",
                                 fmt::join(strays.values, ", ")));
  }
  for (const auto* role : {&choice.inputs, &choice.targets}) {
    for (const size_t index : *role) {
      table::Column& column = table.columns[index];
      const size_t filled = interpolate(column.values);
      if (2 * filled > table.rows()) {
        throw InputError(table.path.string(),
                         fmt::format("most of {} is missing", in_quotes(column.name)),
                         "Check data.missing, or choose other columns");
      }
      if (filled == 0) continue;
      notes.push_back(fmt::format(
          "A time series can skip no step, so {} missing values of {} in {} were interpolated.",
          filled, in_quotes(column.name), table.path.filename().string()));
    }
  }
}

}  // namespace cmacsim
