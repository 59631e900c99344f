// Data that needs no file. To add a generator, add an entry to generators() in generators.cpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cmacsim/scenario/scenario.hpp"
#include "table/table.hpp"

namespace cmacsim {

struct GeneratedTable {
  table::Table table;
  std::vector<std::string> targets;    // the last columns
  std::optional<table::Table> test{};  // if the generator has test rows of its own
};

// Runs data.generator. Throws SettingError.
GeneratedTable generate(const DataSection& data);

}  // namespace cmacsim
