#include "support/text.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/utf8.h>

#include <stdexcept>

namespace cmacsim {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\u00a0";
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty()) {
    if (is_blank(text.front())) {
      text.remove_prefix(1);
    } else if (is_blank(text.back())) {
      text.remove_suffix(1);
    } else if (starts_with(text, kNoBreakSpace)) {
      text.remove_prefix(2);
    } else if (text.size() >= 2 && text.substr(text.size() - 2) == kNoBreakSpace) {
      text.remove_suffix(2);
    } else {
      break;
    }
  }
  return text;
}

std::string folded(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const auto* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  std::string result;
  normalizer->normalize(icu::UnicodeString::fromUTF8(trimmed(name)), status).toUTF8String(result);
  std::replace_if(
      result.begin(), result.end(), [](char c) { return c == '_' || c == '-'; }, ' ');
  return result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::replace_if(
      result.begin(), result.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  // U+0080 to U+009F are control characters too.
  for (auto at = result.find('\xc2'); at != std::string::npos; at = result.find('\xc2', at + 1)) {
    if ((static_cast<unsigned char>(result[at + 1]) & 0xe0) == 0x80) result.replace(at, 2, " ");
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t size = 60;
  if (text.size() <= size) return fmt::format("\"{}\"", printable(text));
  while (size > 0 && U8_IS_TRAIL(text[size])) --size;
  return fmt::format("\"{}...\"", printable(text.substr(0, size)));
}

std::string place(const std::filesystem::path& path, std::size_t line) {
  return fmt::format("{}:{}", path.string(), line);
}

}  // namespace cmacsim
