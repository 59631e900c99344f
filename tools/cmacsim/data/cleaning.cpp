#include "cmacsim/data/cleaning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/text.hpp"

namespace cmacsim {
namespace {

constexpr size_t kLeastRowsForStrays = 8;
constexpr size_t kMostStraysNamed = 5;

// The gap, in spans of the other values, beyond which `count` cells of `all` are strays. Many cells
// of many values are a second range of the signal, and many of one value may be a setting.
double stray_gap(size_t count, size_t different, size_t all) {
  constexpr size_t kMostCodes = 3;
  if (30 * count <= all) return 4;
  return different <= kMostCodes ? 10 : HUGE_VAL;
}

// Goes outward from the bulk, whose far end is `from`, and returns the last value before a gap.
template <class Iterator>
double last_before_gap(Iterator edge, Iterator end, double from, size_t all) {
  size_t different = 0;
  for (Iterator each = edge + 1; each != end; ++each) different += *each != each[-1];
  double bulk = 0;
  for (Iterator next = edge + 1; next != end; ++next) {
    const double span = std::abs(next[-1] - from);
    if (bulk == 0) bulk = span;
    // A tail that has already grown by leaps may take a longer one.
    const double usual = span > 0 ? span * (span / bulk) : HUGE_VAL;
    if (std::abs(*next - next[-1]) > stray_gap(end - next, different, all) * usual) return next[-1];
    different -= *next != next[-1];
  }
  return end[-1];
}

core::InputRange range_without_strays(std::vector<double> values) {
  if (values.size() < kLeastRowsForStrays) return {-HUGE_VAL, HUGE_VAL};
  const size_t tail = std::max<size_t>(values.size() / 10, 1);
  const auto low = values.begin() + tail;
  const auto high = values.end() - 1 - tail;
  std::nth_element(values.begin(), low, values.end());
  std::nth_element(low + 1, high, values.end());
  std::sort(values.begin(), low);
  std::sort(high, values.end());
  // Each side is held against all that the other keeps, so that a skewed column loses nothing.
  const auto lowest = [&](double top) {
    return last_before_gap(values.rend() - 1 - tail, values.rend(), top, values.size());
  };
  const auto highest = [&](double bottom) {
    return last_before_gap(high, values.end(), bottom, values.size());
  };
  return {lowest(highest(*low)), highest(lowest(*high))};
}

// What instruments write for "no reading": a row of nines, a full word, or SCPI's overload.
bool is_code(double value) {
  const double size = std::abs(value);
  for (const double nines : {999.0, 9999.0, 99999.0, 999999.0}) {
    if (size == nines || size == nines + 0.9 || size == nines + 0.99) return true;
  }
  return value == -99 || size == 32767 || value == -32768 || value == 65535 ||
         (size >= 9e37 && size < 1e39);
}

// Whether these rows share a narrow range of `other` beyond chance, as those of a rare mode do.
// A burst counts once, since its rows are alike anyway.
bool go_with(const std::vector<size_t>& rows, const std::vector<double>& other) {
  core::InputRange range{HUGE_VAL, -HUGE_VAL};
  double bursts = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    range = {std::fmin(range.low, other[rows[i]]), std::fmax(range.high, other[rows[i]])};
    bursts += i == 0 || rows[i] != rows[i - 1] + 1;
  }
  const double within = std::count_if(other.begin(), other.end(), [&](double value) {
    return !(value < range.low || value > range.high);
  });
  return bursts >= 3 && bursts * std::pow(within / other.size(), bursts - 1) < 1e-3;
}

// The range of a column, outside which its cells are strays.
core::InputRange kept_range(const table::Table& table, size_t index,
                            const std::vector<size_t>& chosen) {
  const std::vector<double>& all = table.columns[index].values;
  const size_t codes = std::count_if(all.begin(), all.end(), is_code);
  const auto is_reading = [&](double v) {
    return !std::isnan(v) && (2 * codes > all.size() || !is_code(v));
  };
  std::vector<double> readings;
  std::copy_if(all.begin(), all.end(), std::back_inserter(readings), is_reading);
  core::InputRange kept = range_without_strays(std::move(readings));
  std::vector<size_t> far;
  for (size_t row = 0; row < all.size(); ++row) {
    if ((all[row] < kept.low || all[row] > kept.high) && is_reading(all[row])) far.push_back(row);
  }
  const auto explains = [&](size_t other) {
    return other != index && go_with(far, table.columns[other].values);
  };
  const auto keep = [&](double v) { kept = {std::min(kept.low, v), std::max(kept.high, v)}; };
  if (!far.empty() && std::any_of(chosen.begin(), chosen.end(), explains)) {
    for (const size_t row : far) keep(all[row]);
  }
  const auto [low, high] = kept;
  for (const double value : all) {
    if (low == high ? !std::isnan(value)
                    : value >= 2 * low - high && value <= 2 * high - low && !is_reading(value))
      keep(value);
  }
  return kept;
}

struct Strays {
  std::vector<std::string> places;  // a phrase for each column that has any
  std::vector<double> values;       // each different one, of all columns
};

// Marks as missing the few cells that lie several times the span of all others away from them.
Strays marked_strays(table::Table& table, const table::ColumnChoice& choice,
                     const DataSection& data) {
  Strays strays;
  if (data.strays == OnStrays::kKeep) return strays;
  std::set<double> different;
  for (const size_t index : choice.all()) {
    table::Column& column = table.columns[index];
    if (!column.labels.empty()) continue;
    const core::InputRange kept = kept_range(table, index, choice.all());
    std::vector<std::string> named;
    size_t count = 0;
    for (size_t row = 0; row < table.rows(); ++row) {
      double& value = column.values[row];
      if (!(value < kept.low || value > kept.high)) continue;
      if (++count <= kMostStraysNamed) {
        named.push_back(fmt::format("{} on line {}", value, table.lines[row]));
      }
      different.insert(std::exchange(value, NAN));
    }
    if (count == 0) continue;
    if (count > named.size()) named.push_back(fmt::format("and {} more", count - named.size()));
    strays.places.push_back(fmt::format("{} runs from {:g} to {:g}, but has {}",
                                        in_quotes(column.name), kept.low, kept.high,
                                        fmt::join(named, ", ")));
  }
  strays.values.assign(different.begin(), different.end());
  return strays;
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
                  "such values, and data.strays = \"keep\" learns from them.",
                  before - table.rows(), before, table.path.filename().string(),
                  fmt::join(strays.places, "; ")));
}

void prepare_steps(table::Table& table, const table::ColumnChoice& choice, const DataSection& data,
                   std::vector<std::string>& notes) {
  if (Strays strays = marked_strays(table, choice, data); !strays.places.empty()) {
    constexpr size_t kMostOffered = 10;
    strays.values.resize(std::min(strays.values.size(), kMostOffered));
    throw InputError(table.path.string(), fmt::to_string(fmt::join(strays.places, "; ")),
                     fmt::format("If these are no measurements, add --set 'data.missing=[{}]'; if "
                                 "they are, --set data.strays=keep",
                                 fmt::join(strays.values, ", ")));
  }
  if (choice.is_newest_first) {
    for (table::Column& column : table.columns)
      std::reverse(column.values.begin(), column.values.end());
    std::reverse(table.lines.begin(), table.lines.end());
    notes.push_back(fmt::format("Time runs backward in {}, so it was read from its last row.",
                                table.path.filename().string()));
  }
  for (const size_t index : choice.all()) {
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

}  // namespace cmacsim
