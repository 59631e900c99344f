#pragma once

#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

#include "fixtures/scratch_folder.hpp"
#include "table/table.hpp"

namespace cmacsim::tests {

using Strings = std::vector<std::string>;
using Numbers = std::vector<double>;
using Indices = std::vector<std::size_t>;

inline void check_says(const std::string& text, const std::string& part) {
  BOOST_TEST(text.find(part) != std::string::npos, "'" << text << "' should say '" << part << "'");
}

template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

struct TableFixture : ScratchFolder {
  table::Table read(const std::string& bytes, const Strings& missing = {}) const {
    return table::read_table(write("data.csv", bytes), missing);
  }

  table::ColumnChoice choose(const std::string& bytes, const Strings& inputs = {},
                             const Strings& targets = {}) const {
    return table::choose_columns(read(bytes), inputs, targets);
  }

  std::string refusal_of(const std::string& bytes, const Strings& inputs = {},
                         const Strings& targets = {}) const {
    return refusal([&] { choose(bytes, inputs, targets); });
  }
};

}  // namespace cmacsim::tests
