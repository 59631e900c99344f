// Any bytes give an InputError, or a library of cells.
#include "cmacsim/cells/library.hpp"
#include "input_file.hpp"
#include "support/errors.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) try {
  cmacsim::cells::read_library(input_file({bytes, size}));
  return 0;
} catch (const cmacsim::InputError&) {
  return 0;
}
