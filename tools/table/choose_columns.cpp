#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "support/text.hpp"
#include "table/bad_cell_error.hpp"
#include "table/column_kind.hpp"
#include "table/csv_writer.hpp"
#include "table/table.hpp"

namespace cmacsim::table {
namespace {

using Indices = std::vector<std::size_t>;

template <typename Item>
bool contains(const std::vector<Item>& items, const Item& item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

std::string label(const Table& table, std::size_t index) {
  const std::string number = fmt::format("column {}", index + 1);
  const std::string& name = table.columns[index].name;
  return name == number ? number : fmt::format("{} ({})", number, in_quotes(name));
}

std::string list_choices(const Table& table) {
  constexpr std::size_t kMostListed = 20;
  const std::size_t count = table.columns.size();
  if (!table.has_header) return fmt::format("It has no header, so use numbers from 1 to {}", count);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(count, kMostListed); ++i) {
    names.push_back(in_quotes(table.columns[i].name));
  }
  return fmt::format("Use a number from 1 to {}, or one of {}{}", count, fmt::join(names, ", "),
                     count > kMostListed ? " and so on" : "");
}

// An exact match comes first, so that "t" and "T" can be different columns.
Indices columns_named(const Table& table, const std::string& name) {
  const std::string wanted = folded(without_formula_guard(name));
  Indices exact;
  Indices loose;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].name == name) exact.push_back(i);
    if (folded(without_formula_guard(table.columns[i].name)) == wanted) loose.push_back(i);
  }
  return exact.empty() ? loose : exact;
}

std::size_t find_column(const Table& table, const std::string& key) {
  const Indices named = columns_named(table, key);
  if (named.size() == 1) return named.front();
  if (named.size() > 1) {
    throw InputError(table.path.string(),
                     fmt::format("columns {} and {} are both named {}", named[0] + 1, named[1] + 1,
                                 in_quotes(key)),
                     "Rename one, or choose by number");
  }
  std::size_t number = 0;
  const char* end = key.data() + key.size();
  if (std::from_chars(key.data(), end, number).ptr == end && number >= 1 &&
      number <= table.columns.size()) {
    return number - 1;
  }
  throw InputError(table.path.string(), fmt::format("there is no column {}", in_quotes(key)),
                   key.find(',') == std::string::npos
                       ? list_choices(table)
                       : R"(Write several as a list, as in --set 'data.inputs=["a", "b"]')");
}

// The markers given, and those that would let every column of numbers be read; or none if they
// would not mend this one.
std::vector<std::string> markers_to_offer(const Table& table, const Column& faulty) {
  const bool is_numeric = faulty.number_cells > 0 && faulty.number_cells >= faulty.text_cells;
  if (!is_numeric || !contains(faulty.likely_markers, faulty.first_bad->text)) return {};
  std::vector<std::string> markers = table.markers;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const Column& column = table.columns[i];
    if (&column != &faulty && kind_of(table, i) != ColumnKind::kMeasurement) continue;
    for (const std::string& marker : column.likely_markers) {
      if (!contains(markers, marker)) markers.push_back(marker);
    }
  }
  return markers;
}

void check_cells(const Table& table, std::size_t index) {
  const auto& bad = table.columns[index].first_bad;
  if (!bad) return;
  throw BadCellError(
      place(table.path, bad->line),
      fmt::format("{} in {} {}", bad->text.empty() ? "the cell" : in_quotes(bad->text),
                  label(table, index), bad->cause),
      markers_to_offer(table, table.columns[index]));
}

void check_spread(const Table& table, std::size_t index) {
  double least = kMaxMagnitude;
  double most = -kMaxMagnitude;
  for (const double value : table.columns[index].values) {
    if (value < least) least = value;  // Never true of a missing value.
    if (value > most) most = value;
  }
  if (most <= least || most - least >= kMinSpread) return;
  throw InputError(table.path.string(),
                   fmt::format("{} varies by less than {:g}", label(table, index), kMinSpread),
                   "Give it in a smaller unit");
}

class Chooser {
 public:
  Chooser(const Table& table, const std::vector<std::string>& inputs,
          const std::vector<std::string>& targets, bool is_series,
          const std::vector<std::string>& categories)
      : table_(table), is_series_(is_series) {
    for (const std::string& key : categories) declared_.push_back(find_column(table, key));
    choice_.notes = table.notes;
    find_time_column(table, choice_);
    for (const std::string& key : inputs) take_named(key, choice_.inputs);
    for (const std::string& key : targets) take_named(key, choice_.targets);
    if (!inputs.empty() && !targets.empty()) return;
    for (std::size_t i = 0; i < table.columns.size(); ++i) kinds_.push_back(kind_for_network(i));
    if (targets.empty()) take_default_target();
    if (inputs.empty()) take_default_inputs();
    // With the inputs named, only a column that was passed over as the target needs a word.
    note_left_out(inputs.empty() ? 0 : choice_.targets.front());
  }

  const ColumnChoice& choice() const { return choice_; }

 private:
  bool is_taken(std::size_t index) const {
    return contains(choice_.inputs, index) || contains(choice_.targets, index);
  }

  ColumnKind kind_for_network(std::size_t index) const {
    if (contains(declared_, index)) return ColumnKind::kNames;
    const ColumnKind kind = kind_of(table_, index);
    return kind == ColumnKind::kNames && is_series_ ? ColumnKind::kText : kind;
  }

  void take(std::size_t index, Indices& role) {
    if ((!table_.columns[index].usable() || contains(declared_, index)) &&
        kind_for_network(index) == ColumnKind::kNames) {
      choice_.named.push_back(index);
    } else {
      check_cells(table_, index);
      check_spread(table_, index);
    }
    role.push_back(index);
  }

  void take_named(const std::string& key, Indices& role) {
    const std::size_t index = find_column(table_, key);
    if (is_taken(index)) {
      throw InputError(table_.path.string(), label(table_, index) + " is chosen twice",
                       "Name it once, in data.inputs or in data.targets");
    }
    take(index, role);
  }

  void take_default(std::size_t index, Indices& role) {
    take(index, role);
    std::string_view doubt;
    if (kinds_[index] == ColumnKind::kNames) return;
    if (kinds_[index] != ColumnKind::kMeasurement) {
      doubt = describe(kinds_[index]);
    } else if (rises_throughout(table_.columns[index])) {
      doubt = "rises in every row, as a row number or a time stamp would";
    } else if (may_be_identifier(table_.columns[index])) {
      doubt = "is named like an identifier, and no value repeats";
    }
    if (doubt.empty()) return;
    const bool is_input = &role == &choice_.inputs;
    choice_.notes.push_back(fmt::format("Using {} as {}, though it {}. Set data.{} to change that.",
                                        label(table_, index), is_input ? "an input" : "the target",
                                        doubt, is_input ? "inputs" : "targets"));
  }

  Indices free_columns(std::initializer_list<ColumnKind> kinds) const {
    Indices found;
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
      if (!is_taken(i) && std::count(kinds.begin(), kinds.end(), kinds_[i]) > 0) found.push_back(i);
    }
    return found;
  }

  Indices free_usable_columns() const {
    return free_columns({ColumnKind::kMeasurement, ColumnKind::kConstant, ColumnKind::kRowNumber,
                         ColumnKind::kTimeStamp, ColumnKind::kNames});
  }

  void take_default_target() {
    Indices candidates =
        free_columns({ColumnKind::kMeasurement, ColumnKind::kConstant, ColumnKind::kNames});
    const std::size_t needed = choice_.inputs.empty() && !is_series_ ? 2 : 1;
    if (candidates.size() < needed) candidates = free_usable_columns();
    if (candidates.empty()) fail_for_lack_of("the target");
    take_default(candidates.back(), choice_.targets);
    if (candidates.back() + 1 == kinds_.size()) return;
    choice_.notes.push_back(
        fmt::format("The target is {}, not the last column. Set data.targets to change that.",
                    label(table_, candidates.back())));
  }

  void take_default_inputs() {
    Indices candidates = free_columns({ColumnKind::kMeasurement, ColumnKind::kNames});
    if (candidates.empty() && is_series_) return;
    // A function of one variable is often sampled at 0, 1, 2, ...
    if (candidates.empty()) {
      candidates = free_columns({ColumnKind::kRowNumber, ColumnKind::kTimeStamp});
    }
    if (candidates.empty()) candidates = free_usable_columns();
    if (candidates.empty()) fail_for_lack_of("an input");
    for (const std::size_t index : candidates) take_default(index, choice_.inputs);
  }

  [[noreturn]] void fail_for_lack_of(const char* role) const {
    for (const std::size_t index : free_columns({ColumnKind::kText})) check_cells(table_, index);
    throw InputError(table_.path.string(), fmt::format("no column of numbers is left for {}", role),
                     "Give at least two, with commas, semicolons, tabs or spaces between them");
  }

  void note_left_out(std::size_t first) {
    for (std::size_t i = first; i < kinds_.size(); ++i) {
      if (is_taken(i)) continue;
      const auto& bad = table_.columns[i].first_bad;
      const bool is_dates = table_.columns[i].written_times != Direction::kNone;
      const ColumnKind kind = is_dates ? ColumnKind::kTimeStamp : kinds_[i];
      const bool has_example = kind == ColumnKind::kText && bad && !bad->text.empty();
      choice_.notes.push_back(fmt::format(
          "Left out {}: it {}{}.", label(table_, i), describe(kind),
          has_example ? fmt::format(", such as {} on line {}", in_quotes(bad->text), bad->line)
                      : ""));
    }
  }

  const Table& table_;
  bool is_series_;
  Indices declared_;
  std::vector<ColumnKind> kinds_;
  ColumnChoice choice_;
};

// Whether `test` holds predictions, after these columns of `train` in this order. Names alone would
// not tell two columns of one name apart.
bool lists_predictions_after(const Table& test, const Table& train, const Indices& columns) {
  if (test.columns.size() <= columns.size()) return false;
  return starts_with(test.columns.back().name, kPredictedPrefix) &&
         std::equal(columns.begin(), columns.end(), test.columns.begin(),
                    [&](std::size_t index, const Column& column) {
                      return without_formula_guard(column.name) ==
                             without_formula_guard(train.columns[index].name);
                    });
}

std::size_t matching_column(const Table& test, const Table& train, std::size_t index) {
  const std::string& name = train.columns[index].name;
  const Indices named = columns_named(test, name);
  // Files that cmacsim wrote name the columns of a table with no header "column 1" and so on.
  if (test.has_header && (train.has_header || named.size() == 1)) {
    if (contains(named, index)) return index;
    if (named.size() == 1) return named.front();
    throw InputError(test.path.string(),
                     fmt::format("it has {} column named {}",
                                 named.empty() ? "no" : "more than one", in_quotes(name)),
                     "Name the columns as in " + train.path.string());
  }
  if (test.columns.size() == train.columns.size()) return index;
  throw InputError(test.path.string(),
                   fmt::format("it has {} columns, but {} has {}", test.columns.size(),
                               train.path.string(), train.columns.size()),
                   "Give both tables the same columns, or give both a header");
}

}  // namespace

ColumnChoice choose_columns(const Table& table, const std::vector<std::string>& inputs,
                            const std::vector<std::string>& targets, bool is_series,
                            const std::vector<std::string>& categories) {
  return Chooser(table, inputs, targets, is_series, categories).choice();
}

ColumnChoice match_columns(const Table& test, const Table& train, const ColumnChoice& chosen) {
  const bool is_predictions = lists_predictions_after(test, train, chosen.all());
  std::size_t position = 0;
  Indices named;
  const auto match = [&](Indices indices) {
    for (std::size_t& index : indices) {
      const bool has_labels = !train.columns[index].labels.empty();
      index = is_predictions ? position++ : matching_column(test, train, index);
      has_labels ? named.push_back(index) : check_cells(test, index);
    }
    return indices;
  };
  ColumnChoice matched{match(chosen.inputs), match(chosen.targets), test.notes};
  matched.named = named;
  find_time_column(test, matched);
  return matched;
}

}  // namespace cmacsim::table
