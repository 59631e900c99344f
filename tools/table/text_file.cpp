#include "table/text_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "support/text.hpp"
#include "table/columns.hpp"

namespace cmacsim::table {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;

void check_file_size(const std::filesystem::path& path, std::uintmax_t bytes) {
  if (bytes <= kMaxFileBytes) return;
  throw InputError(path.string(),
                   fmt::format("the file is over the limit of {} GiB", kMaxFileBytes >> 30),
                   "Keep fewer rows or columns");
}

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
  throw InputError(path.string(), fmt::format("cannot read the file ({})", std::strerror(errno)),
                   "Check the path and its permissions");
}

bool is_foreign_to_text(unsigned char byte) {
  return byte < ' ' && std::string_view("\t\n\v\f\r\x1a\x1b").find(static_cast<char>(byte)) ==
                           std::string_view::npos;
}

// A tenth of compressed bytes are foreign to text, and more of stored numbers. A text file may have
// a few from a noisy serial line, and zeros at its end if its logger lost power.
bool is_binary(std::string_view start) {
  constexpr std::size_t kSignatureBytes = 16;
  constexpr std::size_t kSampleBytes = 1 << 16;
  constexpr std::size_t kBytesForEachStray = 50;
  if (start.substr(0, kSignatureBytes).find('\0') != std::string_view::npos) return true;
  start = start.substr(0, std::min(kSampleBytes, start.find_last_not_of('\0') + 1));
  const std::size_t strays = std::count_if(start.begin(), start.end(), is_foreign_to_text);
  return strays > 2 && strays * kBytesForEachStray > start.size();
}

const char* way_to_a_table(const std::filesystem::path& path) {
  const std::string extension = folded(path.extension().string());
  if (is_one_of(extension, {".gz", ".tgz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".tar"})) {
    return "Unpack it, and give the table that it holds";
  }
  if (is_one_of(extension, {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers"})) {
    return "Open it in the spreadsheet program, and save the sheet as CSV";
  }
  if (extension == ".mat") {
    return "Load it in MATLAB, and save it as CSV with writematrix or writetable";
  }
  if (is_one_of(extension, {".npy", ".npz"})) {
    return "Load it in NumPy, and save it with numpy.savetxt";
  }
  return "Unpack it if it is compressed, or have the program that wrote it save CSV, in UTF-8";
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path) : path_(path), file_(path, std::ios::binary) {
  if (!file_) fail_to_read(path);
  std::error_code has_no_size;
  const auto size = std::filesystem::file_size(path, has_no_size);
  if (!has_no_size) check_file_size(path, size);
  bytes_.resize(size != 0 && size < kPieceBytes ? size + 1 : kPieceBytes);
  // A byte that is not valid becomes U+FFFD, which takes three.
  text_.resize(3 * bytes_.size() + 16);
}

std::string_view TextFile::read() {
  if (file_.eof()) return {};
  file_.read(bytes_.data(), static_cast<std::streamsize>(bytes_.size()));
  if (file_.bad()) fail_to_read(path_);
  const auto count = static_cast<std::int32_t>(file_.gcount());
  check_file_size(path_, bytes_read_ += count);

  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_bytes = 0;
  if (from_.isNull()) {
    const char* encoding = ucnv_detectUnicodeSignature(bytes_.data(), count, &mark_bytes, &status);
    from_.adoptInstead(ucnv_open(encoding != nullptr ? encoding : "UTF-8", &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
  }
  const char* source = bytes_.data() + mark_bytes;
  char* target = text_.data();
  ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, text_.data() + text_.size(), &source,
                 bytes_.data() + count, pivot_.data(), &pivot_source_, &pivot_target_,
                 pivot_.data() + pivot_.size(), /*reset=*/0, /*flush=*/file_.eof() ? 1 : 0,
                 &status);
  if (U_FAILURE(status)) {
    throw InputError(path_.string(), fmt::format("cannot decode it ({})", u_errorName(status)),
                     "Save it as UTF-8");
  }
  return {text_.data(), static_cast<std::size_t>(target - text_.data())};
}

void refuse_binary_file(const std::filesystem::path& path, std::string_view start) {
  if (is_binary(start)) {
    throw InputError(path.string(), "this is not a text table", way_to_a_table(path));
  }
}

}  // namespace cmacsim::table
