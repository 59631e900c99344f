// In another program, cmacsim's files lie beside this library.
#include <dlfcn.h>

#include "cmacsim/kit/kit.hpp"
#include "support/resources.hpp"

namespace {

// Naming one of the kit's functions also makes the linker keep them.
[[gnu::constructor]] void locate_installation() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&cmacsim::kit::make_model), &library);
  cmacsim::install_prefix() =
      std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
}

}  // namespace
