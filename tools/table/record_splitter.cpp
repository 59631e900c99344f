#include "table/record_splitter.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "support/text.hpp"

namespace cmacsim::table {
namespace {

// The length of the comment sign that starts a line, or 0. "#N/A" and "#12" are cells.
std::size_t comment_sign_size(std::string_view line) {
  if (starts_with(line, "```")) return line.size();
  if (line == "#" || starts_with(line, "# ") || starts_with(line, "##")) {
    return std::min(line.find_first_not_of('#'), line.size());
  }
  return 0;
}

}  // namespace

std::size_t Record::filled_size() const {
  std::size_t count = size();
  while (count > 0 && (*this)[count - 1].empty()) --count;
  return count;
}

std::string_view Record::operator[](std::size_t index) const {
  if (index >= size()) return {};
  const std::size_t begin = index == 0 ? 0 : ends_[index - 1];
  return {text_.data() + begin, ends_[index] - begin};
}

void Record::append(std::string_view cell) {
  text_ += trimmed(cell);
  ends_.push_back(text_.size());
}

void Record::replace(std::size_t index, std::string_view cell) {
  const std::size_t old_size = (*this)[index].size();
  text_.replace(ends_[index] - old_size, old_size, cell);
  for (std::size_t i = index; i < size(); ++i) ends_[i] = ends_[i] + cell.size() - old_size;
}

Record Record::as_phrases() const {
  Record phrases = *this;
  phrases.clear();
  std::string phrase;
  for (std::size_t i = 0; i < size(); ++i) {
    phrase.append(" ").append((*this)[i]);
    if (i + 1 == size() || std::binary_search(gaps_.begin(), gaps_.end(), i + 1)) {
      phrases.append(std::exchange(phrase, {}));
    }
  }
  return phrases;
}

void Record::clear() {
  gaps_.clear();
  text_.clear();
  ends_.clear();
}

RecordSplitter::RecordSplitter(char separator, Sink sink)
    : separator_(separator), sink_(std::move(sink)) {
  csv_init(&parser_, CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
}

RecordSplitter::~RecordSplitter() { csv_free(&parser_); }

bool RecordSplitter::feed(std::string_view piece) {
  while (!piece.empty()) {
    if (std::exchange(after_carriage_return_, false) && piece.front() == '\n') {
      piece.remove_prefix(1);
      continue;
    }
    const std::size_t end =
        std::find_if(piece.begin(), piece.end(), [](char c) { return c == '\n' || c == '\r'; }) -
        piece.begin();
    line_text_ += piece.substr(0, end);
    if (record_bytes_ + line_text_.size() > kMaxRecordBytes) return false;
    if (end == piece.size()) break;
    after_carriage_return_ = piece[end] == '\r';
    piece.remove_prefix(end + 1);
    split_line();
  }
  return true;
}

bool RecordSplitter::finish() {
  split_line();
  return record_bytes_ == 0;
}

void RecordSplitter::split_line() {
  if (record_bytes_ == 0) {
    const std::size_t sign = comment_sign_size(line_text_);
    record_.clear();
    record_.line = line_;
    record_.comment = sign > 0;
    line_text_.erase(0, sign);
  }
  if (separator_ == kSpaces) std::replace(line_text_.begin(), line_text_.end(), '\t', ' ');
  line_text_ += '\n';

  const auto on_cell = [](void* text, std::size_t size, void* context) {
    auto& self = *static_cast<RecordSplitter*>(context);
    if (text != nullptr) {
      self.record_.append({static_cast<const char*>(text), size});
    } else if (self.separator_ == kSpaces) {
      self.record_.append_gap();
    } else {
      self.record_.append({});
    }
  };
  // The sink may throw, so it is called once libcsv has returned.
  const auto on_end = [](int, void* context) {
    static_cast<RecordSplitter*>(context)->record_ended_ = true;
  };
  if (csv_parse(&parser_, line_text_.data(), line_text_.size(), on_cell, on_end, this) !=
      line_text_.size()) {
    throw std::bad_alloc();
  }
  // A quote left open in a comment must not swallow the rows below.
  if (record_.comment && !record_ended_) csv_fini(&parser_, on_cell, on_end, this);
  record_bytes_ += line_text_.size();
  line_text_.clear();
  ++line_;
  if (std::exchange(record_ended_, false)) {
    record_bytes_ = 0;
    if (record_.filled_size() > 0) sink_(record_);
  }
}

}  // namespace cmacsim::table
