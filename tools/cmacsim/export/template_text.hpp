// Puts values and users' names into exported text.
#pragma once

#include <fmt/format.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cmacsim::exporting {

using Values = std::map<std::string, std::string>;

// Replaces each @NAME@ once, so a value is never read as a template.
std::string fill_template(const std::string& text, const Values& values);

// Keeps the lines between "@ONLY name@" and "@END@" if `wanted` has that name.
std::string keep_sections(const std::string& text, const std::vector<std::string>& wanted);

// A C++ literal of exactly these bytes.
std::string string_literal(std::string_view text);

// Text that Markdown shows as it is, on one line and in one table cell.
std::string markdown_text(std::string_view text);

// The inside of an array's braces. An empty list gives one 0, since C++ has no empty arrays.
template <class Number>
std::string initialiser_lines(const std::vector<Number>& numbers) {
  constexpr size_t kPerLine = 12;
  std::string text = numbers.empty() ? "    0," : "";
  for (size_t i = 0; i < numbers.size(); ++i) {
    const char* lead = i == 0 ? "    " : i % kPerLine == 0 ? "\n    " : " ";
    fmt::format_to(std::back_inserter(text), "{}{},", lead, numbers[i]);
  }
  return text;
}

// One line for each of `count` items, with no line end after the last.
template <class Line>
std::string lines(size_t count, Line line) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += (i == 0 ? "" : "\n") + line(i);
  return text;
}

}  // namespace cmacsim::exporting
