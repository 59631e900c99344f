// The kinds of value that a scenario key can hold.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>
#include <type_traits>

#include "support/errors.hpp"
#include "support/json.hpp"
#include "support/suggestion.hpp"
#include "support/text.hpp"

namespace cmacsim::keys {

// what() completes "use ...".
class WrongValue : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

using Folder = const std::filesystem::path&;  // that a relative path starts from

struct Key {
  std::string name;
  std::function<void(const Json&, Folder)> read;
  std::function<Json()> write;  // null if the key has no value
  bool applies = true;          // to the scenario as it stands
};

inline Key only_if(bool applies, Key key) {
  key.applies = applies;
  return key;
}

// Throws InputError: "<lead> no key ...", and the nearest name or else `advice`.
inline Key find(const std::vector<Key>& known, const std::string& name, const std::string& lead,
                const char* advice) {
  std::vector<std::string> names;
  for (const Key& key : known) {
    if (key.name == name) return key;
    names.push_back(key.name);
  }
  throw InputError(
      fmt::format("{} no key {}. {}", lead, in_quotes(name), suggestion(name, names, advice)));
}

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
  return {name, [&field, limits](const Json& value, Folder) { read(value, field, limits); },
          [&field] { return write(field); }};
}

// For a number that is left out while it is 0.
template <class Number>
Key unless_zero(const char* name, Number& field, Limits limits) {
  return only_if(field != 0, plain(name, field, limits));
}

inline Key path(const char* name, std::filesystem::path& field) {
  return {name,
          [&field](const Json& value, Folder folder) {
            if (!value.is_string() || value == "") throw WrongValue("a file's path in quotes");
            field = folder / value.get<std::string>();
          },
          [&field] { return field.empty() ? Json() : Json(absolute(field).string()); }};
}

// `words` are in the order of the enumeration.
template <class Enum>
Key choice(const char* name, Enum& field, const std::vector<std::string>& words) {
  return {name,
          [&field, words](const Json& value, Folder) {
            const std::string given =
                value.is_string() ? boost::to_lower_copy(value.get<std::string>()) : "";
            const auto found = std::find(words.begin(), words.end(), given);
            if (found == words.end()) {
              throw WrongValue(fmt::format("\"{}\"", fmt::join(words, "\" or \"")));
            }
            field = static_cast<Enum>(found - words.begin());
          },
          [&field, words] { return Json(words.at(static_cast<size_t>(field))); }};
}

}  // namespace cmacsim::keys
