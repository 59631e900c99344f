#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace cmacsim {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

// Without spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

// The form in which names are compared: case, Unicode composition and the choice of space, hyphen
// or underscore between words make no difference.
std::string folded(std::string_view name);

// With spaces for control characters, which would break a line or drive the terminal.
std::string printable(std::string_view text);

// For a message: printable, shortened and in quotes.
std::string in_quotes(std::string_view text);

// A line of a summary.
inline std::string labelled(std::string label, const std::string& text) {
  label.resize(std::max<std::size_t>(label.size(), 11), ' ');
  return label + printable(text) + '\n';
}

std::string place(const std::filesystem::path& path, std::size_t line);

}  // namespace cmacsim
