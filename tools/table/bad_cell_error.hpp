#pragma once

#include <string>
#include <vector>

#include "support/errors.hpp"

namespace cmacsim::table {

// A chosen column holds a cell that cannot be learned from.
class BadCellError : public InputError {
 public:
  // With `markers` as the markers of a missing value, the table could be read. None if they would
  // not help.
  BadCellError(std::string place, std::string cause, std::vector<std::string> markers,
               const std::string& wanted = "a plain number");

  // The same fault, for a command that takes each marker after `option` and keeps its row.
  InputError for_option(const std::string& option) const;

 private:
  std::string place_;
  std::string cause_;
  std::vector<std::string> markers_;
  std::string wanted_;
};

}  // namespace cmacsim::table
