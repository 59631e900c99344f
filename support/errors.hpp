#pragma once

#include <stdexcept>
#include <string>

namespace cmacsim {

// A fault in what the user gave, which ends the program with exit status 2.
class InputError : public std::runtime_error {
 public:
  // For a message that already holds the place, the cause and the remedy.
  using std::runtime_error::runtime_error;

  // Reads "place: cause. Remedy." Give `cause` and `remedy` without full stops.
  InputError(const std::string& place, const std::string& cause, const std::string& remedy)
      : std::runtime_error(place + ": " + cause + ". " + remedy + ".") {}
};

// An outside program is missing or has failed, or a file that it needs is; what() says which.
class ToolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace cmacsim
