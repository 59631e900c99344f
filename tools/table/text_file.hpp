#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace cmacsim::table {

// A file as UTF-8, a piece at a time, so that its size costs no memory and a pipe can be read.
class TextFile {
 public:
  // Throws InputError if the file cannot be read or is too large.
  explicit TextFile(const std::filesystem::path& path);

  // The next piece, valid until the next call; empty at the end.
  std::string_view read();

 private:
  std::filesystem::path path_;
  std::ifstream file_;
  std::uintmax_t bytes_read_ = 0;
  std::string bytes_;
  std::string text_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

// Throws InputError, saying how to get a table, if the start of a file is not text.
void refuse_binary_file(const std::filesystem::path& path, std::string_view start);

}  // namespace cmacsim::table
