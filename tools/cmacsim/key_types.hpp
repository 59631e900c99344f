// The kinds of value that a scenario key can hold.
#pragma once

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <type_traits>

#include "cmacsim/scenario_keys.hpp"

namespace cmacsim::keys {

// what() completes "use ...".
class WrongValue : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

struct Key {
  std::string name;
  std::function<void(const Json&, const Origin&)> read;
  std::function<Json()> write;  // null if the key has no value
};

struct Limits {
  double min = -1e100;
  double max = 1e100;
};

template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
void read(const Json& value, Number& number, Limits limits) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const double given = value.is_number() ? value.get<double>() : NAN;
  if (!(given >= limits.min && given <= limits.max) || (kWhole && given != std::floor(given))) {
    throw WrongValue(
        fmt::format("a {}number from {} to {}", kWhole ? "whole " : "", limits.min, limits.max));
  }
  number = static_cast<Number>(given);
}

inline void read(const Json& value, bool& flag, Limits) {
  if (!value.is_boolean()) throw WrongValue("true or false");
  flag = value.get<bool>();
}

inline void read(const Json& value, std::string& name, Limits) {
  if (!value.is_string() && !value.is_number_integer()) throw WrongValue("a name in quotes");
  name = value.is_string() ? value.get<std::string>() : value.dump();
}

template <class T>
void read(const Json& value, std::optional<T>& field, Limits limits) {
  read(value, field.emplace(), limits);
}

// One value stands for a list of one.
template <class T>
void read(const Json& value, std::vector<T>& list, Limits limits) {
  list.clear();
  for (const Json& each : value.is_array() ? value : Json::array({value})) {
    T item{};
    read(each, item, limits);
    list.push_back(std::move(item));
  }
}

template <class T>
Json write(const T& field) {
  Json value = field;
  return value.empty() || value == "" ? Json() : value;
}

template <class T>
Json write(const std::optional<T>& field) {
  return field ? Json(*field) : Json();
}

template <class T>
Key plain(const char* name, T& field, Limits limits = {}) {
  return {name, [&field, limits](const Json& value, const Origin&) { read(value, field, limits); },
          [&field] { return write(field); }};
}

inline Key path(const char* name, std::filesystem::path& field) {
  return {name,
          [&field](const Json& value, const Origin& origin) {
            if (!value.is_string() || value == "") throw WrongValue("a file's path in quotes");
            field = origin.folder / value.get<std::string>();
          },
          [&field] { return field.empty() ? Json() : Json(absolute(field).string()); }};
}

template <class Enum>
Enum chosen_word(const Json& value, const std::vector<std::string>& words) {
  const std::string given = value.is_string() ? boost::to_lower_copy(value.get<std::string>()) : "";
  const auto found = std::find(words.begin(), words.end(), given);
  if (found == words.end()) throw WrongValue(fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
  return static_cast<Enum>(found - words.begin());
}

// `words` are in the order of the enumeration.
template <class Enum>
Key choice(const char* name, Enum& field, const std::vector<std::string>& words) {
  return {name,
          [&field, words](const Json& value, const Origin&) {
            field = chosen_word<Enum>(value, words);
          },
          [&field, words] { return Json(words.at(static_cast<size_t>(field))); }};
}

template <class Enum>
Key choice(const char* name, std::optional<Enum>& field, const std::vector<std::string>& words) {
  return {name,
          [&field, words](const Json& value, const Origin&) {
            field = chosen_word<Enum>(value, words);
          },
          [&field, words] { return field ? Json(words.at(static_cast<size_t>(*field))) : Json(); }};
}

}  // namespace cmacsim::keys
