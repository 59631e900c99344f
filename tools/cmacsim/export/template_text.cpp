#include "cmacsim/export/template_text.hpp"

#include <algorithm>
#include <sstream>

#include <cctype>

#include "support/text.hpp"

namespace cmacsim::exporting {

std::string fill_template(const std::string& text, const Values& values) {
  std::string filled;
  size_t done = 0;
  for (size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
    const size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", at + 1);
    if (end == std::string::npos || end == at + 1 || text[end] != '@') continue;
    filled.append(text, done, at - done).append(values.at(text.substr(at + 1, end - at - 1)));
    done = end + 1;
    at = end;
  }
  return filled.append(text, done);
}

std::string keep_sections(const std::string& text, const std::vector<std::string>& wanted) {
  std::istringstream all(text);
  std::string kept;
  bool keeps = true;
  for (std::string line; std::getline(all, line);) {
    if (line.rfind("@ONLY ", 0) == 0 || line == "@END@") {
      const auto is_it = [&](const std::string& name) { return line == "@ONLY " + name + "@"; };
      keeps = line == "@END@" || std::any_of(wanted.begin(), wanted.end(), is_it);
    } else if (keeps) {
      kept += line + '\n';
    }
  }
  return kept;
}

std::string string_literal(std::string_view text) {
  constexpr std::string_view kPlain = " _-.,()[]%^";
  std::string literal = "\"";
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    const bool plain = std::isalnum(byte) != 0 || kPlain.find(each) != std::string_view::npos;
    // Unlike a hexadecimal escape, an octal one cannot run on into the next character.
    literal += plain ? std::string(1, each) : fmt::format("\\{:03o}", byte);
  }
  return literal + '"';
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view kHarmless = "-.,()%/";
  std::string escaped;
  for (const char each : printable(text)) {
    const bool is_markup = std::ispunct(static_cast<unsigned char>(each)) != 0 &&
                           kHarmless.find(each) == std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{:d};", each) : std::string(1, each);
  }
  return escaped;
}

}  // namespace cmacsim::exporting
