#include "table/separator.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "support/text.hpp"
#include "table/cell.hpp"

namespace cmacsim::table {
namespace {

constexpr std::size_t kSampleRecords = 1000;

// How well one separator explains the rows in which it finds a number and another cell.
struct Trial {
  Sample sample;
  std::size_t rows = 0;
  std::size_t digits_in_numbers = 0;
  std::size_t text_cells = 0;
  std::set<std::size_t> widths;

  void score(const Record& record) {
    std::size_t digits = 0;
    std::size_t texts = 0;
    std::size_t filled = 0;
    for (std::size_t i = 0; i < record.size(); ++i) {
      const std::string_view text = record[i];
      const CellKind kind = parse_cell(text).kind;
      if (kind == CellKind::kNumber) digits += std::count_if(text.begin(), text.end(), is_digit);
      texts += kind == CellKind::kText ? 1 : 0;
      filled += text.empty() ? 0 : 1;
    }
    if (record.comment || filled < 2 || digits == 0) return;
    ++rows;
    digits_in_numbers += digits;
    text_cells += texts;
    widths.insert(record.size());
  }
};

Trial try_separator(std::string_view start, char separator) {
  constexpr std::size_t kStepBytes = 4096;
  Trial trial;
  trial.sample.separator = separator;
  auto& records = trial.sample.records;
  RecordSplitter splitter(separator, [&](const Record& record) {
    records.push_back(record);
    trial.score(record);
  });
  // Faults are reported by the reading that follows, which knows where the file really ends.
  bool sound = true;
  for (; sound && !start.empty() && records.size() < kSampleRecords;
       start.remove_prefix(std::min(kStepBytes, start.size()))) {
    sound = splitter.feed(start.substr(0, kStepBytes));
  }
  if (sound && start.empty()) static_cast<void>(splitter.finish());
  return trial;
}

// Spaces also stand inside text and dates, so they need more than digits in their favour.
bool spaces_fit_better(const Trial& spaces, const Trial& best) {
  if (2 * best.rows < spaces.rows) return true;
  if (spaces.rows < best.rows || spaces.digits_in_numbers < best.digits_in_numbers) return false;
  const bool aligned_by_tabs =
      best.sample.separator == '\t' && best.widths.size() > 1 && spaces.widths.size() == 1;
  return spaces.text_cells < best.text_cells ||
         (spaces.text_cells == best.text_cells && aligned_by_tabs);
}

}  // namespace

Sample take_sample(std::string_view start) {
  // The comma comes last and loses ties, because it may be a decimal mark.
  Trial best = try_separator(start, '\t');
  for (const char separator : {';', '|', ','}) {
    Trial trial = try_separator(start, separator);
    if (trial.digits_in_numbers > best.digits_in_numbers) best = std::move(trial);
  }
  Trial spaces = try_separator(start, kSpaces);
  return std::move(spaces_fit_better(spaces, best) ? spaces.sample : best.sample);
}

}  // namespace cmacsim::table
