#pragma once

#include <csv.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace cmacsim::table {

// As a separator, a space stands for any run of spaces and tabs.
constexpr char kSpaces = ' ';

// One row of the file, with its cells unquoted and trimmed.
class Record {
 public:
  std::size_t line = 0;
  bool comment = false;  // The cells are those after the comment sign.

  std::size_t size() const { return ends_.size(); }
  // The number of cells up to the last that is not empty.
  std::size_t filled_size() const;
  // Empty beyond the last cell.
  std::string_view operator[](std::size_t index) const;
  bool has_cells_of(const Record& other) const {
    return ends_ == other.ends_ && text_ == other.text_;
  }
  void append(std::string_view cell);
  void replace(std::size_t index, std::string_view cell);
  // Records that more than one space came before the next cell.
  void append_gap() { gaps_.push_back(size()); }
  // With the cells that only one space divides joined again, as in "Flow rate   Power".
  Record as_phrases() const;
  void clear();

 private:
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::size_t> gaps_;
};

// Splits text into records, counting lines whatever their ends, and drops those with no content.
class RecordSplitter {
 public:
  static constexpr std::size_t kMaxRecordBytes = 1 << 19;
  using Sink = std::function<void(const Record&)>;

  RecordSplitter(char separator, Sink sink);
  ~RecordSplitter();
  RecordSplitter(const RecordSplitter&) = delete;
  RecordSplitter& operator=(const RecordSplitter&) = delete;

  // False, with no more to be fed, if a record is longer than kMaxRecordBytes.
  [[nodiscard]] bool feed(std::string_view piece);
  // False if the text ended inside quotes.
  [[nodiscard]] bool finish();
  // Where the record that is being read began.
  std::size_t record_line() const { return record_bytes_ > 0 ? record_.line : line_; }

 private:
  void split_line();

  csv_parser parser_{};
  char separator_;
  Sink sink_;
  Record record_;
  std::string line_text_;
  std::size_t line_ = 1;
  std::size_t record_bytes_ = 0;
  bool after_carriage_return_ = false;
  bool record_ended_ = false;
};

}  // namespace cmacsim::table
