#include "table/binary_file.hpp"

#include <algorithm>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace cmacsim::table {
namespace {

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

void refuse_binary_file(const std::filesystem::path& path, std::string_view start) {
  if (!is_binary(start)) return;
  throw InputError(path.string(), "this is not a text table", way_to_a_table(path));
}

}  // namespace cmacsim::table
