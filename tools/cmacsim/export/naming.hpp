// Gives an export's modules, namespace and FuseSoC core a name of their own.
#pragma once

#include <string>

namespace cmacsim::exporting {

class Naming {
 public:
  // An empty name leaves the usual ones. Throws InputError if a language would not take it.
  explicit Naming(std::string name);

  // For our own text and file names, before any of the user's text is put in.
  std::string operator()(const std::string& text) const;
  // The driver keeps its names, as every export has the same one.
  std::string in_firmware(const std::string& text) const;

 private:
  std::string name_;
};

}  // namespace cmacsim::exporting
